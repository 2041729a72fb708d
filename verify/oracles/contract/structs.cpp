#include "verify/oracles/contract/structs.hpp"

namespace verify::contract {
namespace {

constexpr bool is_unit_tolerance(double x) {
    return x >= 0x1p-50 && x <= 0.5;
}

constexpr Field context_layout[] = {
    CONTRACT_HEADER(Context),
    CONTRACT_FIELD(Context, mode, known_mode),
    CONTRACT_FIELD(Context, reserved0, reserved32),
    CONTRACT_FIELD(Context, absolute_tolerance, positive),
    CONTRACT_FIELD(Context, relative_tolerance, fraction),
    CONTRACT_FIELD(Context, unit_tolerance, real_where<is_unit_tolerance>),
    CONTRACT_FIELD(Context, zero_tolerance, fraction),
    CONTRACT_FIELD(Context, maximum_step_seconds, not_negative),
    CONTRACT_FIELD(Context, max_evaluations, nonzero),
    CONTRACT_FIELD(Context, cancel, any_address),
    CONTRACT_FIELD(Context, cancel_user_data, any_address),
    CONTRACT_FIELD(Context, reserved, reserved64),
};
static_assert(covers<Context>(context_layout));

constexpr Field state_layout[] = {
    CONTRACT_HEADER(State),
    CONTRACT_FIELD(State, unit_system, si_units),
    CONTRACT_FIELD(State, reserved0, reserved32),
    CONTRACT_FIELD(State, frame_id, nonzero),
    CONTRACT_FIELD(State, position_m, finite_real),
    CONTRACT_FIELD(State, linear_velocity_mps, finite_real),
    CONTRACT_FIELD(State, linear_acceleration_mps2, finite_real),
    CONTRACT_FIELD(State, orientation, finite_real),
    CONTRACT_FIELD(State, angular_velocity_radps, finite_real),
    CONTRACT_FIELD(State, angular_acceleration_radps2, finite_real),
    CONTRACT_FIELD(State, reserved, reserved64),
};
static_assert(covers<State>(state_layout));

constexpr double u = 0x1p-53;

/// | |q| - 1 |, to a small fraction of u.
double distance_from_unit(const Quat& q) {
    long double squares = 0;
    for (const long double component : {q.w, q.x, q.y, q.z}) {
        squares += component * component;
    }
    return static_cast<double>(std::abs(std::sqrt(squares) - 1));
}

} // namespace

Context default_context(std::uint32_t mode) {
    constexpr double tolerances[] = {1e-6, 1e-9, 1e-12, 1e-9};
    auto context = versioned<Context>();
    context.mode = mode;
    context.absolute_tolerance = context.relative_tolerance = tolerances[mode - 1];
    context.unit_tolerance = 1e-6;
    context.zero_tolerance = 1e-12;
    context.max_evaluations = 1'000'000;
    return context;
}

State state_at_rest(Word frame_id) {
    auto state = in_frame<State>(frame_id);
    state.orientation.w = 1;
    return state;
}

Argument context_argument(std::uint32_t mode) {
    Context context = default_context(mode);
    context.max_evaluations = 500;
    context.cancel = scripted_cancel;
    context.cancel_user_data = &cancel_data;
    return input("context", context, context_layout);
}

Argument state_argument(std::string_view name, double size) {
    auto state = in_frame<State>(frame);
    state.position_m = {size, -2 * size, 3 * size};
    state.linear_velocity_mps = {0.5 * size, 0.25, -1.5};
    state.linear_acceleration_mps2 = {0.125, -0.75 * size, 2};
    state.orientation = {0.5, -0.5, 0.5, 0.5};
    state.angular_velocity_radps = {0.3, -0.2, 0.7};
    state.angular_acceleration_radps2 = {-0.1, 0.4, 0.6};
    return input(name, state, state_layout);
}

void require_binary_mode(const Call& call, Faults& faults) {
    if (call.get<Context>("context").mode == MATH_ENGINE_MODE_FINANCE_FIXED) {
        faults.push_back({unsupported, "context", "mode"});
    }
}

void require_unit_orientation(const Call& call, std::string_view state, Faults& faults,
                              std::optional<double> tolerance) {
    const double excess = distance_from_unit(call.get<State>(state).orientation) -
                          (tolerance ? *tolerance : call.get<Context>("context").unit_tolerance);
    if (excess > -4 * u) {
        faults.push_back({invalid, state, "orientation", excess > 4 * u});
    }
}

bool is_engine_made(const State& state) {
    for (const Field& field : state_layout) {
        for (std::size_t at = 0; at < field.size; at += field.rule.width) {
            Word bits = 0;
            std::memcpy(&bits, reinterpret_cast<const char*>(&state) + field.offset + at,
                        field.rule.width);
            if (field.rule.verdict(bits) != ok) {
                return false;
            }
        }
    }
    return distance_from_unit(state.orientation) <= 4 * u;
}

} // namespace verify::contract
