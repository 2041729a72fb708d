// Searches the window between two probes for the first crossing at which one event fires.
//
// A function that is never steeper than L has no zero between two probes when |f0| + |f1| exceeds
// L times their distance. The search splits every other span, earliest first, and discards no
// probe. It takes L from the spans that it has lately passed, with a margin.
//
// Where the functions are polynomials, a window holds at most one zero, and the search only pins
// down the polynomial's root.
#pragma once

#include "ode/events/bisection.hpp"

namespace math_engine::ode {

/// Where a search ended, if not at the end of its window.
struct Finding {
    /// On the surface or just past it, unless the search gave up here.
    Probe at{never, 0};
    std::int32_t heading = 0;
    bool by_guard = false;
    /// The farthest probe that was seen to be past the surface too, as a fraction.
    double witness = never;
    const char* why_it_gave_up = nullptr;
};

inline constexpr const char* too_many_dips =
    "the function of an event or a stop condition comes near zero too often to be searched for "
    "its first crossing; set a shorter context.maximum_step_seconds";

template <class Prober>
class CrossingSearch {
  public:
    /// It moves `watch` along as far as it searches.
    CrossingSearch(Prober& prober, std::size_t index, Span window, Watch& watch)
        : prober_(prober), index_(index), trigger_(prober.trigger(index)), window_(window),
          watch_(watch), steepness_(min(watch.steepness * prober.step.length, DBL_MAX)) {}

    /// Goes no further than the fraction `limit`.
    Status run(double limit, Finding& out) {
        MATH_ENGINE_TRY(search(limit, out));
        watch_.steepness = steepness_ / prober_.step.length;
        return ok;
    }

  private:
    /// How much steeper the function may be inside a span than it has been seen to be.
    static constexpr double margin = 4;
    /// Ripples that the probes do not resolve show only once they stand out from the trend, which
    /// may be just before they reach zero. So wide spans have a wider margin; noise costs 256
    /// probes a window.
    static constexpr double wide_margin = 24;
    static constexpr double wide_share = 0x1p-8;
    /// The steepness halves in eight spans, so that a fast fall does not slow the slide that
    /// follows.
    static constexpr double fading = 11.0 / 12;

    static constexpr std::uint64_t most_probes = 1U << 21;
    static constexpr std::uint64_t most_jumps = 1024;
    /// Noise is measured from this many jumps.
    static constexpr std::uint64_t jump_sample = 16;
    /// After each so many probes, the search asks whether it is following rounding errors.
    static constexpr std::uint64_t probe_sample = 1024;

    Status search(double limit, Finding& out) {
        Probe left = window_.left;
        pending_[count_++] = window_.right;
        MATH_ENGINE_TRY(arm_at(left, out));
        // To follow a function off its surface from the least double on would take 12,000 probes.
        head_start_ =
            Prober::trusts_first_step && !is_armed() && in_steps(left.fraction) == 0 ? 1 : 0;
        for (std::uint64_t probes = 0; count_ > 0 && left.fraction < limit && !out.by_guard;) {
            const Span span{left, pending_[count_ - 1]};
            const bool fires =
                is_armed() && crosses(left.value, span.right.value) && is_watched(span.rise());
            if (fires && span.ulps() == 1) {
                out = {span.right, span.rise() < 0 ? -1 : 1, false, witness(left)};
                return ok;
            }
            const bool passes =
                !fires && (has_polynomials() || is_clear(span) || is_monotone(span));
            if (!passes && (fires || !is_finest(span))) {
                if (++probes > most_probes) {
                    return give_up(left, too_many_dips, out);
                }
                MATH_ENGINE_TRY(probes % probe_sample == 0 ? allow_for_rounding(left) : ok);
                MATH_ENGINE_TRY(probe(split(span), pending_[count_++]));
                continue;
            }

            steepness_ *= fading;
            if (passes) {
                steepness_ = min(max(steepness_, steepness_of(span)), DBL_MAX);
            } else {
                MATH_ENGINE_TRY(count_jump(span));
            }
            if (is_lost(left)) {
                return give_up(left, too_noisy, out);
            }
            last_rise_ = span.rise();
            left = pending_[--count_];
            if (watch_.guard * last_rise_ <= 0) {
                foot_ = left;
            }
            MATH_ENGINE_TRY(guard_after(span));
            MATH_ENGINE_TRY(arm_at(left, out));
        }
        return expects_stop_ ? give_up(window_.left, too_noisy, out) : ok;
    }

    static constexpr const char* too_noisy =
        "the function of an event or a stop condition jumps too often near zero to be searched for "
        "its first crossing; smooth it, or set its surface_tolerance above its noise";

    static Status give_up(const Probe& at, const char* reason, Finding& out) {
        out = {.at = at, .why_it_gave_up = reason};
        return ok;
    }

    Status probe(double fraction, Probe& out) {
        MATH_ENGINE_TRY(prober_.move_to(fraction));
        out.fraction = fraction;
        return prober_.evaluate(index_, out.value);
    }

    [[nodiscard]] bool has_polynomials() const {
        if constexpr (Prober::may_have_polynomials) {
            return prober_.has_polynomials();
        }
        return false;
    }

    double split(const Span& span) {
        if constexpr (Prober::may_have_polynomials) {
            if (prober_.has_polynomials() && !near_root_.has_root()) {
                near_root_ =
                    ProbesNearRoot(prober_.root(index_, span.left.fraction, span.right.fraction));
            }
        }
        return near_root_.split(span);
    }

    [[nodiscard]] double in_steps(double fraction) const {
        return head_start_ + prober_.in_steps(fraction);
    }

    [[nodiscard]] bool is_armed() const { return watch_.armed != 0; }

    [[nodiscard]] bool is_watched(double rise) const {
        return trigger_.watches(rise, prober_.step.segment.direction);
    }

    /// At this width, the span's part of the elapsed time is down to rounding.
    [[nodiscard]] double finest_width(const Span& span) const {
        return 0x1p-50 * in_steps(span.right.fraction) + DBL_MIN;
    }

    [[nodiscard]] bool is_finest(const Span& span) const {
        return span.width() <= finest_width(span);
    }

    /// Of the window, or of the elapsed time where that is the finer scale.
    [[nodiscard]] double share_of(const Span& span) const {
        return span.width() / min(window_.width(), in_steps(span.right.fraction));
    }

    [[nodiscard]] double change_of(const Span& span) const {
        return max(abs(span.rise()) - noise_, 0);
    }

    /// Under a directed rounding a state moves by an ulp in any span at all, however narrow.
    [[nodiscard]] double steepness_of(const Span& span) const {
        const double from_start =
            Prober::trusts_first_step && span.left.fraction == 0 ? 0x1p-50 : 0;
        return change_of(span) / max(span.width(), max(finest_width(span), from_start));
    }

    /// The function is too far from zero to get there and back.
    [[nodiscard]] bool is_clear(const Span& span) const {
        double reach = max(change_of(span), steepness_ * span.width());
        if (count_ > 1) {
            // The next span is evidence too, but a jump there must not split this one for ever.
            const Span next{span.right, pending_[count_ - 2]};
            if (next.width() < 8 * span.width()) {
                reach = max(reach, change_of(next) * (span.width() / next.width()));
            }
        }
        const double there_and_back = abs(span.left.value) + abs(span.right.value);
        return max(there_and_back, is_armed() ? 0 : surface_) >= margin_for(span) * reach;
    }

    [[nodiscard]] double margin_for(const Span& span) const {
        // The first window is a share of the first step, which may be as long as the caller's
        // guess at an end. There a span may cover many time scales only if nothing happens in it.
        if (in_steps(span.left.fraction) < span.width() / 2) {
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
               !opposes(next_rise) && 0.75 * steepness_ <= steepness_of(span) &&
               share_of(span) <= (is_flanked ? 0x1p-12 : 0x1p-24);
    }

    /// A function is on its surface within its tolerance and the rounding of the state.
    Status arm_at(const Probe& probe, Finding& out) {
        const double height = probe.value - watch_.offset;
        const auto is_off = [&] { return abs(height) > surface_ + abs(watch_.offset); };
        if (is_armed() || !is_off()) {
            return ok;
        }
        double rounding = 0;
        if (trigger_.adds_rounding) {
            MATH_ENGINE_TRY(prober_.rounding_at(index_, probe, rounding));
        }
        surface_ = trigger_.surface_tolerance + rounding;
        if (is_off()) {
            if (watch_.guard * height > 0) {
                const bool at_once = is_finest({window_.left, foot_});
                out = {at_once ? window_.left : foot_, watch_.guard, true};
            }
            watch_ = clear_watch;
        }
        return ok;
    }

    /// Another event's instant can fall among the rounding errors of a crossing that is not
    /// watched, and they seem to cross back. So such a function is put on its surface, and fires
    /// only if it leaves on the side from which it came.
    Status guard_after(const Span& span) {
        if (!is_armed() || !crosses(span.left.value, span.right.value)) {
            return ok;
        }
        double rounding = 0;
        MATH_ENGINE_TRY(prober_.rounding_at(index_, span.right, rounding));
        const bool ends_window = count_ == 0;
        if (abs(span.right.value) <= rounding + (ends_window ? trigger_.surface_tolerance : 0)) {
            watch_.armed = 0;
            watch_.guard = span.left.value > 0 ? 1 : -1;
        }
        return ok;
    }

    /// A span that is not clear at the finest width holds a jump. Many jumps are noise, which no
    /// splitting resolves, so the search then looks at the trend alone. It may do so if the noise
    /// is mere rounding, or if it is small beside the trend and the event fires within it.
    Status count_jump(const Span& span) {
        largest_jump_ = max(largest_jump_, abs(span.rise()));
        if (++jumps_ % jump_sample != 0) {
            return ok;
        }
        double rounding = 0;
        MATH_ENGINE_TRY(prober_.rounding_at(index_, span.left, rounding));
        const bool is_rounding = largest_jump_ <= 2 * trigger_.surface_tolerance + 4 * rounding;
        const bool is_small = jumps_ == most_jumps && 64 * largest_jump_ <= abs(window_.rise());
        if (is_rounding || is_small) {
            noise_ = max(noise_, 2 * largest_jump_);
            steepness_ = 0;
            expects_stop_ = expects_stop_ || !is_rounding;
        }
        largest_jump_ = 0;
        return ok;
    }

    /// A function that lingers a few roundings from zero, as on a curved floor, shows no jumps: its
    /// spans pass, but only once they are as narrow as the ripples of its rounding.
    Status allow_for_rounding(const Probe& at) {
        double rounding = 0;
        MATH_ENGINE_TRY(prober_.rounding_at(index_, at, rounding));
        if (abs(at.value) <= 16 * rounding) {
            noise_ = max(noise_, 2 * rounding);
        }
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
    std::size_t index_;
    Trigger trigger_;
    Span window_;
    Watch& watch_;
    double steepness_;      ///< For each step.
    double head_start_ = 0; ///< Steps that are counted as elapsed besides.

    ProbesNearRoot near_root_;

    /// The probes that have yet to be passed, the nearest last: those of a bisection, and two for
    /// each spread.
    Probe pending_[64 + 2 * 10];
    std::size_t count_ = 0;
    double last_rise_ = 0;
    /// Where the function last set out towards its guarded side.
    Probe foot_ = window_.left;
    double surface_ = trigger_.surface_tolerance;

    std::uint64_t jumps_ = 0;
    double largest_jump_ = 0;
    double noise_ = 0;
    bool expects_stop_ = false;
};

} // namespace math_engine::ode
