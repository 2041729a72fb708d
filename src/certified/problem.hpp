// What is to be certified, once it has passed its checks.
#pragma once

#include <math_engine/math_engine_certified.h>

#include "certified/ball.hpp"
#include "model/tape.hpp"

namespace math_engine::certified {

using model::Instruction;
using model::Operation;
using model::Recurrence;
using model::Slot;
using model::Tape;

using Request = math_engine_certified_request_f64_t;
using Setting = math_engine_certified_setting_f64_t;
using BallArgument = math_engine_ball_f64_t;

struct Precision {
    static constexpr std::size_t most_terms = 32;
    static constexpr std::size_t most_fine_terms = 22; ///< Of a series in double words.

    bool has_fine_centre;
    /// Up to an order, a step follows how the solution depends on its start. Beyond it, the radius
    /// of a coefficient covers that. It is the first of these in a short run, and at most the
    /// second.
    std::size_t first_followed_order;
    std::size_t last_followed_order;
    /// Of each series. The bound on a slope's tail needs at least 16.
    std::size_t term_count;
    /// The tail that a step may leave at the rim of its disc, as a share of each state's size.
    double tolerance;
};

struct Problem {
    Tape tape;
    Precision precision;
    std::span<const Setting> settings;
    std::size_t uncertain_count;
    Fine start_time;
    Fine duration;    ///< Of which the middle is not negative.
    double direction; ///< 1 or -1.

    /// The states and then the events, whose series a step encloses.
    [[nodiscard]] std::size_t tracked_count() const { return tape.state_count + tape.event_count; }
    [[nodiscard]] Slot tracked_slot(std::size_t index) const {
        return index < tape.state_count ? static_cast<Slot>(model::first_state_slot + index)
                                        : tape.events()[index - tape.state_count].value;
    }

    [[nodiscard]] std::size_t column_count() const { return tape.state_count + uncertain_count; }
    [[nodiscard]] std::size_t row_count() const { return 1 + tape.state_count + tape.output_count; }

    /// Its time since the start, counted in the direction of the run.
    [[nodiscard]] Fine elapsed_at(const Fine& time) const {
        return direction > 0 ? time - start_time : start_time - time;
    }
    [[nodiscard]] Fine time_at(const Fine& elapsed) const {
        return is_zero(elapsed) ? start_time
               : direction > 0  ? start_time + elapsed
                                : start_time - elapsed;
    }
};

Status open_request(const Request* request, Problem& out);

inline Fine ball_of(const BallArgument& given) {
    return {two_sum(given.high, given.low), given.radius};
}

/// Of numeric/decimal.hpp.
inline Fine ball_of(const DoubleWord<double>& decimal) {
    const double radius = 0x1p-104 * abs(decimal.hi) + 4 * least_subnormal;
    return {two_sum(decimal.hi, decimal.lo), decimal.lo != 0 ? radius : 0};
}

/// A radius that is more than a decimal's rounding is followed as a variable of its own.
inline bool is_uncertain(const BallArgument& given) {
    return given.radius > 0x1p-96 * abs(given.high) + least_radius;
}

} // namespace math_engine::certified
