// Where to split a span that holds a crossing.
#pragma once

#include "numeric/choose.hpp"
#include "ode/events/probe.hpp"

#include <initializer_list>

namespace math_engine::ode {

struct Span {
    Probe left;
    Probe right;

    [[nodiscard]] double width() const { return right.fraction - left.fraction; }
    [[nodiscard]] double rise() const { return right.value - left.value; }
    [[nodiscard]] std::uint64_t ulps() const {
        return bits_of(right.fraction) - bits_of(left.fraction);
    }

    /// Keeps the part with the first crossing. Returns whether that is before the probe.
    bool narrow_to(const Probe& probe) {
        const bool is_past = crosses(left.value, probe.value);
        (is_past ? right : left) = probe;
        return is_past;
    }

    /// Off centre, so that a periodic function cannot keep step with the probes. Counted in ulps,
    /// so that fewer than 64 splits reach any fraction, however near 0.
    [[nodiscard]] double split() const {
        return std::bit_cast<double>(bits_of(left.fraction) + ulps() / 2 - ulps() / 16);
    }
};

/// Rounding puts a function's zero a few ulps from the root of its polynomial, so the probes move
/// out from there until they enclose it.
class ProbesNearRoot {
  public:
    /// Until it has a root, it splits as a span does.
    ProbesNearRoot() = default;
    explicit ProbesNearRoot(double root) : root_(bits_of(abs(root))), spread_(1) {}

    [[nodiscard]] bool has_root() const { return spread_ != 0; }

    double split(const Span& span) {
        const auto is_inside = [&](std::uint64_t bits) {
            return bits > bits_of(span.left.fraction) && bits < bits_of(span.right.fraction);
        };
        for (; spread_ != 0 && spread_ < widest_spread; spread_ *= 8) {
            for (const std::uint64_t bits : {root_ + spread_, root_ - spread_}) {
                if (is_inside(bits)) {
                    return std::bit_cast<double>(bits);
                }
            }
        }
        return span.split();
    }

  private:
    static constexpr std::uint64_t widest_spread = 1U << 30;

    std::uint64_t root_ = 0;   ///< Its bits,
    std::uint64_t spread_ = 0; ///< and how many ulps from it to probe.
};

/// Between two states that are drawn together on a surface. Halving would never reach 0, which is
/// where most surfaces are.
template <class T>
inline T middle_of(const T& before, const T& past) {
    const auto straddles = (before > 0.0 && past < 0.0) || (before < 0.0 && past > 0.0);
    return select(straddles, T(0), past + (0.5 * before - 0.5 * past));
}

/// Events that fire by this fraction share the instant of the one at `fraction`. `in_steps` is the
/// elapsed time there.
inline double end_of_tie(double fraction, double in_steps) {
    return min(fraction + 0x1p-48 * in_steps, 1);
}

} // namespace math_engine::ode
