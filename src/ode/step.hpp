// A step of any state space, and the stretch of time that it lies in.
#pragma once

#include "core/status.hpp"
#include "numeric/binary64.hpp"

namespace math_engine::ode {

/// Time from a start or a breakpoint to the next breakpoint or the end. Steps count elapsed time
/// from its start, so that a late start costs them no precision and a backward run needs no code.
struct Segment {
    double start;
    double end;
    double length;
    double direction; ///< 1 or -1.

    static Segment between(double start, double end, double direction) {
        return {start, end, abs(end - start), direction};
    }

    /// `time` moved on by `duration`, but not past the end.
    [[nodiscard]] double later(double time, double duration) const {
        return direction * min(direction * time + duration, direction * end);
    }

    /// Exactly `end` at the full length, and never past it.
    [[nodiscard]] double time_at(double elapsed) const {
        return elapsed < length ? later(start, elapsed) : end;
    }

    [[nodiscard]] double elapsed_at(double time) const { return direction * (time - start); }

    /// Whether the run reaches `first` no later than `second`. False for NaN.
    [[nodiscard]] bool in_order(double first, double second) const {
        return direction * first <= direction * second;
    }

    /// Where a fixed step ends that starts at `elapsed`.
    [[nodiscard]] double next_multiple(double elapsed, double fixed) const {
        // No run takes 2^52 steps, and an event's time need not be a multiple.
        const auto done = static_cast<std::uint64_t>(min(elapsed / fixed, 0x1p52));
        double next = static_cast<double>(done + 1) * fixed;
        if (next <= elapsed) {
            next = static_cast<double>(done + 2) * fixed;
        }
        return next < nearly_all * length ? next : length;
    }

    /// Where an adaptive one does, of at most `longest`.
    [[nodiscard]] double step_end(double elapsed, double longest) const {
        const double remaining = length - elapsed;
        if (remaining / 4 < longest) {
            // Near the end, share out what remains, lest a sliver be left over.
            const int pieces = 1 + static_cast<int>(remaining / longest * nearly_all);
            return pieces == 1 ? length : elapsed + remaining / pieces;
        }
        return elapsed + longest;
    }

    /// Forgives the rounding by which ten steps of 0.1 fall short of 1.
    static constexpr double nearly_all = 1 - 0x1p-42;
};

/// One trial. The driver fills all but the error.
struct Step {
    Segment segment;
    double start = 0; ///< Elapsed, as is `end`.
    double end = 0;
    double length = 0;        ///< end - start
    double h = 0;             ///< The length, with the sign of the direction.
    double error = 0;         ///< As a fraction of the tolerance.
    bool wants_dense = false; ///< If it passes.

    void cover(double from, double to) {
        start = from;
        end = to;
        length = to - from;
        h = segment.direction * length;
    }

    [[nodiscard]] double elapsed_at(double fraction) const {
        return fraction < 1 ? min(start + fraction * length, end) : end;
    }

    [[nodiscard]] double time_at(double fraction) const {
        return segment.time_at(elapsed_at(fraction));
    }
};

/// Two embedded estimates, as fractions of the tolerance.
struct Estimates {
    double fifth;
    double third;
    /// The angle that the state space turned through exactly, unseen by the stages, rad.
    double turn;
    bool may_have_corner = false; ///< In the rate, within the step.
};

/// What a trial returns when a stage is not finite, or absurd. A shorter trial may do better, so
/// this is no failure yet, and it never leaves the engine.
inline constexpr Status invalid_stage = 1;

/// What a run returns to hand its next step to an ensemble's lanes. It goes on as after a failure.
inline constexpr Status paused = 2;

/// Beyond this a stage is absurd, unless the start is nearly as large. Stages of a trial that is
/// far too long can square themselves up to 1e300, and a callback is entitled to fail on those.
inline constexpr double ordinary_size = 1e30;

/// For the max norms of a stage, of the step's start and of the slope there.
inline bool is_absurd(double stage, double origin, double slope, double length) {
    return stage > max(ordinary_size, 0x1p40 * (origin + length * slope));
}

} // namespace math_engine::ode
