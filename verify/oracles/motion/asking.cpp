#include "verify/oracles/motion/asking.hpp"

namespace verify {

math_engine_motion_state_f64_t to_abi(const MotionState& state, std::uint64_t frame) {
    auto abi = si_input<math_engine_motion_state_f64_t>(frame);
    abi.position_m = to_abi(state.linear.position);
    abi.linear_velocity_mps = to_abi(state.linear.velocity);
    abi.linear_acceleration_mps2 = to_abi(state.linear.acceleration);
    abi.orientation = to_abi(state.orientation);
    abi.angular_velocity_radps = to_abi(state.spin);
    abi.angular_acceleration_radps2 = to_abi(state.spin_rate);
    return abi;
}

math_engine_motion_candidate_input_f64_t to_abi(const reference::Pursuit& pursuit,
                                                math_engine_motion_candidate_kind_t kind,
                                                std::uint64_t frame) {
    auto abi = si_input<math_engine_motion_candidate_input_f64_t>(frame);
    abi.kind = kind;
    abi.relative_position_m = to_abi(pursuit.position);
    abi.relative_velocity_mps = to_abi(pursuit.velocity);
    abi.primary_gain = pursuit.primary_gain;
    abi.secondary_gain = pursuit.secondary_gain;
    abi.desired_distance_m = pursuit.desired_distance;
    abi.acceleration_limit_mps2 = pursuit.acceleration_limit;
    return abi;
}

math_engine_context_t context_for(const Question& question) {
    auto context = versioned<math_engine_context_t>();
    context.mode = question.mode;
    context.absolute_tolerance = 1e-9;
    context.relative_tolerance = 1e-9;
    context.unit_tolerance = question.tolerances().unit;
    context.zero_tolerance = question.tolerances().zero;
    context.max_evaluations = 1;
    return context;
}

Fields& Fields::scalar(const std::string& name, Domain domain, double example, bool optional) {
    fields_.push_back({name, domain, example, optional});
    return *this;
}

Fields& Fields::vector(const std::string& name, const Triple& example, bool optional) {
    return scalar(name + ".x", Domain::finite, example.x, optional)
        .scalar(name + ".y", Domain::finite, example.y, optional)
        .scalar(name + ".z", Domain::finite, example.z, optional);
}

Fields& Fields::state(const std::string& prefix, const reference::Kinematics<double>& example) {
    return vector(prefix + "position_m", example.position)
        .vector(prefix + "linear_velocity_mps", example.velocity)
        .vector(prefix + "linear_acceleration_mps2", example.acceleration)
        .scalar(prefix + "orientation.w", Domain::finite, 1, true)
        .vector(prefix + "orientation", Triple::zero(), true)
        .vector(prefix + "angular_velocity_radps", Triple::zero(), true)
        .vector(prefix + "angular_acceleration_radps2", Triple::zero(), true);
}

std::vector<Field> Fields::and_tolerances() {
    return scalar("zero_tolerance", Domain::below_one, default_tolerances.zero, true)
        .scalar("unit_tolerance", Domain::unit_tolerance, default_tolerances.unit, true)
        .alone();
}

} // namespace verify
