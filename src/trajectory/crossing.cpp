// A function that is never steeper than L has no zero between two probes when |f0| + |f1| exceeds
// L times their distance. The search splits every other span, earliest first, and discards no
// probe. It takes L from the spans that it has lately passed, with a margin.
#include "trajectory/crossing.hpp"

namespace math_engine::trajectory {
namespace {

/// How much steeper the function may be inside a span than it has been seen to be.
constexpr double margin = 4;
/// Ripples that the probes do not resolve show only once they stand out from the trend, which may
/// be just before they reach zero. So wide spans have a wider margin; noise costs 256 probes a
/// window.
constexpr double wide_margin = 24;
constexpr double wide_share = 0x1p-8;
/// The steepness halves in eight spans, so that a fast fall does not slow the slide that follows.
constexpr double fading = 11.0 / 12;

constexpr std::uint64_t most_probes = 1U << 21;
constexpr std::uint64_t most_jumps = 1024;
/// Noise is measured from this many jumps.
constexpr std::uint64_t jump_sample = 16;

struct Span {
    Probe left;
    Probe right;

    [[nodiscard]] double width() const { return right.fraction - left.fraction; }
    [[nodiscard]] double rise() const { return right.value - left.value; }
    [[nodiscard]] std::uint64_t ulps() const {
        return bits_of(right.fraction) - bits_of(left.fraction);
    }

    /// Off centre, so that a periodic function cannot keep step with the probes. Counted in ulps,
    /// so that fewer than 64 splits reach any fraction, however near 0.
    [[nodiscard]] double split() const {
        return std::bit_cast<double>(bits_of(left.fraction) + ulps() / 2 - ulps() / 16);
    }
};

class Search {
  public:
    Search(Prober& prober, const StopCondition& condition, Span window, Watch& watch)
        : prober_(prober), condition_(condition), window_(window), watch_(watch) {}

    Status run(double limit, Finding& out) {
        Probe left = window_.left;
        pending_[count_++] = window_.right;
        MATH_ENGINE_TRY(arm_at(left));
        for (std::uint64_t probes = 0; count_ > 0 && left.fraction < limit;) {
            const Span span{left, pending_[count_ - 1]};
            const bool fires =
                watch_.armed && crosses(left.value, span.right.value) && is_watched(span.rise());
            if (fires && span.ulps() == 1) {
                out = {span.right, witness(left)};
                return ok;
            }
            const bool passes = !fires && (is_clear(span) || is_monotone(span));
            if (!passes && (fires || !is_finest(span))) {
                if (++probes > most_probes) {
                    return give_up(left, too_many_dips, out);
                }
                MATH_ENGINE_TRY(prober_.probe(condition_, span.split(), pending_[count_++]));
                continue;
            }

            watch_.steepness *= fading;
            if (passes) {
                watch_.steepness = min(max(watch_.steepness, steepness_of(span)), DBL_MAX);
            } else {
                MATH_ENGINE_TRY(count_jump(span));
            }
            if (is_lost(left)) {
                return give_up(left, too_noisy, out);
            }
            last_rise_ = span.rise();
            left = pending_[--count_];
            MATH_ENGINE_TRY(arm_at(left));
        }
        return expects_stop_ ? give_up(window_.left, too_noisy, out) : ok;
    }

  private:
    static constexpr const char* too_many_dips =
        "request.stop_conditions.function comes near zero too often to be searched for its first "
        "crossing; set a shorter context.maximum_step_seconds";
    static constexpr const char* too_noisy =
        "request.stop_conditions.function jumps too often near zero to be searched for its first "
        "crossing; smooth it, or set its surface_tolerance above its noise";

    static Status give_up(const Probe& at, const char* reason, Finding& out) {
        out = {at, never, reason};
        return ok;
    }

    [[nodiscard]] bool is_watched(double rise) const {
        return (condition_.direction &
                (rise < 0 ? MATH_ENGINE_STOP_FALLING : MATH_ENGINE_STOP_RISING)) != 0;
    }

    /// The span's part of the elapsed time is down to rounding.
    [[nodiscard]] bool is_finest(const Span& span) const {
        return span.width() <= 0x1p-50 * prober_.path.in_substeps(span.right.fraction) + DBL_MIN;
    }

    /// Of the window, or of the elapsed time where that is the finer scale.
    [[nodiscard]] double share_of(const Span& span) const {
        return span.width() / min(window_.width(), prober_.path.in_substeps(span.right.fraction));
    }

    [[nodiscard]] double change_of(const Span& span) const {
        return max(abs(span.rise()) - noise_, 0);
    }

    [[nodiscard]] double steepness_of(const Span& span) const {
        return change_of(span) / span.width();
    }

    /// The function is too far from zero to get there and back.
    [[nodiscard]] bool is_clear(const Span& span) const {
        double reach = max(change_of(span), watch_.steepness * span.width());
        if (count_ > 1) {
            // The next span is evidence too, but a jump there must not split this one for ever.
            const Span next{span.right, pending_[count_ - 2]};
            if (next.width() < 8 * span.width()) {
                reach = max(reach, change_of(next) * (span.width() / next.width()));
            }
        }
        const double there_and_back = abs(span.left.value) + abs(span.right.value);
        return max(there_and_back, watch_.armed ? 0 : surface_) >= margin_for(span) * reach;
    }

    [[nodiscard]] double margin_for(const Span& span) const {
        // The first window is a share of the first substep, which may be as long as the caller's
        // guess at an end. There a span may cover many time scales only if nothing happens in it.
        if (prober_.path.in_substeps(span.left.fraction) < span.width() / 2) {
            return 0x1p20;
        }
        return share_of(span) > wide_share ? wide_margin : margin;
    }

    /// The span is short, and it and its neighbours head the way that is not watched. To split such
    /// a crossing further would only find rounding errors that seem to cross back.
    [[nodiscard]] bool is_monotone(const Span& span) const {
        const double next_rise = count_ > 1 ? pending_[count_ - 2].value - span.right.value : 0;
        const auto opposes = [&](double rise) { return crosses(rise, span.rise()); };
        const bool is_flanked = last_rise_ != 0 && next_rise != 0;
        return span.rise() != 0 && !is_watched(span.rise()) && !opposes(last_rise_) &&
               !opposes(next_rise) && 0.75 * watch_.steepness <= steepness_of(span) &&
               share_of(span) <= (is_flanked ? 0x1p-12 : 0x1p-24);
    }

    /// A start is on the surface within its tolerance and the rounding of the state.
    Status arm_at(const Probe& probe) {
        if (!watch_.armed && abs(probe.value) > surface_) {
            double rounding = 0;
            if (condition_.surface_tolerance > 0) {
                MATH_ENGINE_TRY(prober_.rounding_at(condition_, probe, rounding));
            }
            surface_ = condition_.surface_tolerance + rounding;
            watch_.armed = abs(probe.value) > surface_;
        }
        return ok;
    }

    /// A span that is not clear at the finest width holds a jump. Many jumps are noise, which no
    /// splitting resolves, so the search then looks at the trend alone. It may do so if the noise
    /// is mere rounding, or if it is small beside the trend and the condition fires within it.
    Status count_jump(const Span& span) {
        largest_jump_ = max(largest_jump_, abs(span.rise()));
        if (++jumps_ % jump_sample != 0) {
            return ok;
        }
        double rounding = 0;
        MATH_ENGINE_TRY(prober_.rounding_at(condition_, span.left, rounding));
        const bool is_rounding = largest_jump_ <= 2 * condition_.surface_tolerance + 4 * rounding;
        const bool is_small = jumps_ == most_jumps && 64 * largest_jump_ <= abs(window_.rise());
        if (is_rounding || is_small) {
            noise_ = max(noise_, 2 * largest_jump_);
            watch_.steepness = 0;
            expects_stop_ = expects_stop_ || !is_rounding;
        }
        largest_jump_ = 0;
        return ok;
    }

    [[nodiscard]] bool is_lost(const Probe& at) const {
        return expects_stop_ ? abs(at.value) > 16 * noise_ : jumps_ > most_jumps;
    }

    [[nodiscard]] double witness(const Probe& before) const {
        std::size_t last = count_ - 1;
        while (last > 0 && crosses(before.value, pending_[last - 1].value)) {
            --last;
        }
        return pending_[last].fraction;
    }

    Prober& prober_;
    StopCondition condition_;
    Span window_;
    Watch& watch_;

    /// The probes that have yet to be passed, the nearest last.
    Probe pending_[64];
    std::size_t count_ = 0;
    double last_rise_ = 0;
    double surface_ = condition_.surface_tolerance;

    std::uint64_t jumps_ = 0;
    double largest_jump_ = 0;
    double noise_ = 0;
    bool expects_stop_ = false;
};

} // namespace

Status find_crossing(Prober& prober, const StopCondition& condition, Probe first, Probe last,
                     double limit, Watch& watch, Finding& out) {
    return Search(prober, condition, {first, last}, watch).run(limit, out);
}

} // namespace math_engine::trajectory
