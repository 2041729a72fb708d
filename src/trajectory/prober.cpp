#include "trajectory/prober.hpp"

#include "trajectory/plane.hpp"

#include <algorithm>

namespace math_engine::trajectory {

using namespace adaptive;

namespace {

Wanted wanted_by(std::span<const StopCondition> conditions) {
    Wanted most = Wanted::position;
    for (const StopCondition& condition : conditions) {
        if (!is_plane(condition)) {
            const bool ignores = (condition.direction & MATH_ENGINE_STOP_IGNORES_ORIENTATION) != 0;
            most = std::max(most, ignores ? Wanted::all_but_orientation : Wanted::everything);
        }
    }
    return most;
}

} // namespace

Prober::Prober(const Path& path, std::span<const StopCondition> conditions, const Budget& budget)
    : EventCalls(budget), step(path.substep), path_(path), conditions_(conditions),
      wanted_(wanted_by(conditions)) {}

double Prober::least_windows() const {
    const double rate = max(max_norm(body_of(step.from.y).spin), max_norm(body_of(step.to.y).spin));
    return wanted_ == Wanted::everything ? min(9 + 1.8 * rate * step.length, 6144) : 9;
}

Status Prober::move_to(double fraction) {
    AcceptedState point;
    MATH_ENGINE_TRY(path_.state_at(fraction, point, wanted_));
    point.write(shown_, path_.frame_id);
    time_ = step.time_at(fraction);
    return ok;
}

Status Prober::evaluate(std::size_t index, double& out_value) {
    const StopCondition& condition = conditions_[index];
    return call<"request.stop_conditions.function">(out_value, condition.function, time_, &shown_,
                                                    condition.user_data);
}

Status Prober::rounding_at(std::size_t index, const ode::Probe& probe, double& out) {
    MATH_ENGINE_TRY(move_to(probe.fraction));
    out = 0;
    const auto add_effect = [&](double& number, double moved) {
        const double original = number;
        double value = probe.value;
        if (moved != original) {
            number = moved;
            MATH_ENGINE_TRY(evaluate(index, value));
            number = original;
        }
        out += ode::rounding_effect(probe.value, value);
        return ok;
    };
    MATH_ENGINE_TRY(add_effect(time_, step.segment.later(time_, ode::rounding_move * abs(time_))));
    for (auto* vector :
         {&shown_.position_m, &shown_.linear_velocity_mps, &shown_.angular_velocity_radps}) {
        for (double* component : {&vector->x, &vector->y, &vector->z}) {
            MATH_ENGINE_TRY(add_effect(*component, *component - ode::rounding_move * *component));
        }
    }
    return ok;
}

Status Prober::bracket(double before, double past) {
    MATH_ENGINE_TRY(path_.state_at(before, before_));
    MATH_ENGINE_TRY(path_.state_at(past, past_));
    return move_to(past);
}

bool Prober::move_to_middle() {
    using P = Point<Narrow>;
    P middle = P::load(past_.y) + 0.5 * (P::load(before_.y) - P::load(past_.y));
    middle.parts[orientation] = P::load(past_.y)[orientation]; // It stays of unit length.
    middle.store(middle_);
    assign(shown_, body_of(middle_));
    return true;
}

} // namespace math_engine::trajectory
