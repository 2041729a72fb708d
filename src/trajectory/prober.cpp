#include "trajectory/prober.hpp"

namespace math_engine::trajectory {

using namespace adaptive;

Status Prober::instant_at(double fraction, Instant& out) const {
    Waypoint point;
    MATH_ENGINE_TRY(path.waypoint_at(fraction, point));
    point.write(out.state, path.frame_id);
    out.time = path.substep.interval.time_at(path.elapsed_at(fraction));
    return ok;
}

Status Prober::evaluate(const StopCondition& condition, const Instant& at, double& out_value) {
    constexpr std::uint64_t calls_between_cancels = 1024;
    if (calls_since_cancel_ >= calls_between_cancels && asks_cancel) {
        calls_since_cancel_ = 0;
        MATH_ENGINE_TRY(budget_.check_cancel());
    }
    ++calls_since_cancel_;
    out_value = unwritten;
    MATH_ENGINE_TRY(check_callback_status<"request.stop_conditions.function">(budget_.traps.call(
        condition.function, at.time, &at.state, condition.user_data, &out_value)));
    return check_finite<"the value of request.stop_conditions.function">(out_value);
}

Status Prober::probe(const StopCondition& condition, double fraction, Probe& out) {
    Instant at;
    MATH_ENGINE_TRY(instant_at(fraction, at));
    out.fraction = fraction;
    return evaluate(condition, at, out.value);
}

Status Prober::rounding_at(const StopCondition& condition, const Probe& probe, double& out) {
    // A move this much larger, scaled back, measures the slope and not a jump or noise.
    constexpr double magnification = 0x1p10;
    constexpr double move = magnification * 0x1p-51;
    Instant at;
    MATH_ENGINE_TRY(instant_at(probe.fraction, at));
    out = 0;
    const auto add_effect = [&](double& number, double moved) {
        const double original = number;
        double value = probe.value;
        if (moved != original) {
            number = moved;
            MATH_ENGINE_TRY(evaluate(condition, at, value));
            number = original;
        }
        out += abs(value / magnification - probe.value / magnification);
        return ok;
    };
    MATH_ENGINE_TRY(
        add_effect(at.time, min(at.time + move * abs(at.time), path.substep.interval.end)));
    for (auto* vector :
         {&at.state.position_m, &at.state.linear_velocity_mps, &at.state.angular_velocity_radps}) {
        for (double* component : {&vector->x, &vector->y, &vector->z}) {
            MATH_ENGINE_TRY(add_effect(*component, *component - move * *component));
        }
    }
    return ok;
}

// After 3e7 m in one substep, neighbouring fractions are 4e-9 m apart, though a position near 0
// could be far finer. A trajectory that started from there would cross the same surface again.
Status Prober::state_on_surface(const StopCondition& condition, Probe past, Waypoint& out) {
    MATH_ENGINE_TRY(path.waypoint_at(past.fraction, out));
    Waypoint before;
    MATH_ENGINE_TRY(path.waypoint_at(std::bit_cast<double>(bits_of(past.fraction) - 1), before));
    Instant at;
    MATH_ENGINE_TRY(instant_at(past.fraction, at));

    using P = Point<Narrow>;
    for (int bit = 0; bit < DBL_MANT_DIG && abs(past.value) > condition.surface_tolerance; ++bit) {
        P middle = P::load(out.y) + 0.5 * (P::load(before.y) - P::load(out.y));
        middle.parts[orientation] = P::load(out.y)[orientation]; // It stays of unit length.
        Components y;
        middle.store(y);
        assign(at.state, body_of(y));
        double value = 0;
        MATH_ENGINE_TRY(evaluate(condition, at, value));
        if (crosses(-past.value, value)) {
            out.y = y;
            past.value = value;
        } else {
            before.y = y;
        }
    }
    return ok;
}

} // namespace math_engine::trajectory
