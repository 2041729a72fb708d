#include "verify/oracles/batch/function.hpp"

#include "verify/oracles/batch/scripted_force.hpp"

#include <array>
#include <cmath>
#include <cstring>

namespace verify::batch {
namespace {

using abi::State;
using abi::operator+; // NOLINT(misc-unused-using-decls): it is used, on vectors of fields
using States = math_engine_batch_state_f64_t;

constexpr std::size_t state_numbers = 19;
constexpr std::size_t mass_numbers = 8;
constexpr std::size_t load_numbers = 16;
constexpr std::size_t projectile_numbers = 17;

// A single call's struct and its batch twin both list their numbers in a row, in the same order.

template <class Struct, class Member, class T>
void fill(Struct& whole, Member Struct::*from, const T* values, std::size_t count) {
    const auto offset = reinterpret_cast<char*>(&(whole.*from)) - reinterpret_cast<char*>(&whole);
    std::memcpy(reinterpret_cast<char*>(&whole) + offset, values, count * sizeof(T));
}

template <class Struct>
void extract(const Struct& whole, std::size_t offset, double* values, std::size_t count) {
    std::memcpy(values, reinterpret_cast<const char*>(&whole) + offset, count * sizeof(double));
}

State state_of(const Common& common, const double* in, std::size_t count) {
    auto state = abi::state_at_rest(common.frame_id);
    fill(state, &State::position_m, in, count);
    return state;
}

States states_of(const Common& common, const std::vector<void*>& arrays, std::size_t count) {
    auto states = in_frame<States>(common.frame_id);
    fill(states, &States::position_m, arrays.data(), count);
    return states;
}

Status linear_single(Common& common, std::size_t /*body*/, const double* in, double* out) {
    const State state = state_of(common, in, 9);
    auto result = versioned<math_engine_motion_result_f64_t>();
    const Status status = ENGINE_FUNCTION(common.engine, math_engine_motion_linear_evaluate_f64)(
        &state, common.request.requested_step_seconds, &common.context, &result);
    extract(result.state, offsetof(State, position_m), out, 6);
    out[6] = result.error_bound;
    return status;
}

Status linear_batch(Common& common, const Pointers& to) {
    const States in = states_of(common, to.inputs, 9);
    const States out = states_of(common, to.outputs, 6);
    return ENGINE_FUNCTION(common.engine, math_engine_batch_linear_evaluate_f64)(
        &in, common.request.requested_step_seconds, &common.range, &common.context, &out,
        static_cast<double*>(to.outputs[6]), to.statuses, to.failed_count);
}

math_engine_aerodynamic_input_f64_t load_input(const Common& common, const double* in) {
    auto input = in_frame<math_engine_aerodynamic_input_f64_t>(common.frame_id);
    fill(input, &decltype(input)::relative_flow_velocity_mps, in, load_numbers);
    return input;
}

Status load_single(Common& common, std::size_t /*body*/, const double* in, double* out) {
    const auto input = load_input(common, in);
    auto result = versioned<math_engine_motion_model_result_f64_t>();
    const Status status = ENGINE_FUNCTION(common.engine, math_engine_motion_aerodynamic_load_f64)(
        &input, &common.context, &result);
    extract(result, offsetof(decltype(result), vector_value), out, 13);
    out[13] = result.flags;
    return status;
}

Status load_batch(Common& common, const Pointers& to) {
    const auto shared = load_input(common, common.shared.data());
    auto in = versioned<math_engine_batch_aerodynamic_input_f64_t>();
    auto out = versioned<math_engine_batch_aerodynamic_output_f64_t>();
    in.shared = &shared;
    fill(in, &decltype(in)::relative_flow_velocity_mps, to.inputs.data(), load_numbers);
    fill(out, &decltype(out)::force_n, to.outputs.data(), 14);
    return ENGINE_FUNCTION(common.engine, math_engine_batch_aerodynamic_load_f64)(
        &in, &common.range, &common.context, &out, to.statuses, to.failed_count);
}

/// Refuses the fastest bodies.
Status coefficients_at(double airspeed, double spin_ratio, void* /*user_data*/,
                       math_engine_aerodynamic_coefficients_f64_t* out) {
    *out = {0.25, spin_ratio < 1 ? spin_ratio : 1, -0.5};
    return airspeed < 70 ? ok : -1002;
}

math_engine_projectile_f64_t projectile_of(const Common& common, const double* in) {
    auto ball = in_frame<math_engine_projectile_f64_t>(common.frame_id);
    fill(ball, &decltype(ball)::gravity_mps2, in, projectile_numbers);
    ball.coefficients_table = common.table.get();
    ball.coefficients_callback = common.calls_for_coefficients ? coefficients_at : nullptr;
    return ball;
}

/// From the last of a function's inputs.
struct Projectiles {
    math_engine_projectile_f64_t shared;
    math_engine_batch_projectile_f64_t arrays = versioned<decltype(arrays)>();

    Projectiles(const Common& common, const Pointers& to)
        : shared(projectile_of(common, &*(common.shared.end() - projectile_numbers))) {
        arrays.shared = &shared;
        fill(arrays, &decltype(arrays)::gravity_mps2, &*(to.inputs.end() - projectile_numbers),
             projectile_numbers);
    }
};

Status force_single(Common& common, std::size_t /*body*/, const double* in, double* out) {
    State state = state_of(common, in, 0);
    fill(state, &State::linear_velocity_mps, in, 3);
    fill(state, &State::angular_velocity_radps, in + 3, 3);
    auto ball = projectile_of(common, in + 6);
    std::array<abi::Vec3, 2> both{};
    const Status status = ENGINE_FUNCTION(common.engine, math_engine_projectile_acceleration_f64)(
        0, &state, &ball, &both[0], &both[1]);
    extract(both, 0, out, 6);
    return status;
}

/// Calls `force(block, out_linear, out_angular, out_statuses)` on the range as one block.
template <class Force>
Status as_block(const Common& common, const Pointers& to, Force force) {
    const std::size_t first = common.range.first;
    const auto from_first = [&]<class Vectors>(void* const* arrays, Vectors& out) {
        const auto at = [&](std::size_t i) { return static_cast<double*>(arrays[i]) + first; };
        out = {at(0), at(1), at(2)};
    };
    auto block = versioned<math_engine_batch_block_f64_t>();
    block.frame_id = common.frame_id;
    block.flags = common.range.flags;
    block.first = first;
    block.count = common.range.count;
    math_engine_batch_vec3_f64_t linear;
    math_engine_batch_vec3_f64_t angular;
    from_first(&to.inputs[0], block.linear_velocity_mps);
    from_first(&to.inputs[3], block.angular_velocity_radps);
    from_first(&to.outputs[0], linear);
    from_first(&to.outputs[3], angular);
    return force(block, &linear, &angular, to.statuses + first);
}

Status force_batch(Common& common, const Pointers& to) {
    Projectiles balls(common, to);
    return as_block(common, to, [&](const auto& block, auto... outputs) {
        return ENGINE_FUNCTION(common.engine, math_engine_batch_projectile_acceleration_f64)(
            0, &block, &balls.arrays, outputs...);
    });
}

Status step_single(Common& common, math_engine_rigid_acceleration_f64_fn force, void* user_data,
                   const double* in, double* out) {
    const State state = state_of(common, in, state_numbers);
    State next{};
    std::array<double, 78> workspace; // NOLINT: scratch
    auto result = versioned<math_engine_integrator_step_result_f64_t>();
    const Status status = ENGINE_FUNCTION(common.engine, math_engine_rigid_integrator_step_f64)(
        force, user_data, &state, &common.request, &common.context, workspace.data(),
        workspace.size(), &next, &result);
    extract(next, offsetof(State, position_m), out, state_numbers);
    return status;
}

Status step_batch(Common& common, math_engine_batch_acceleration_f64_fn force, void* user_data,
                  const Pointers& to) {
    const States in = states_of(common, to.inputs, state_numbers);
    const States out = states_of(common, to.outputs, state_numbers);
    return ENGINE_FUNCTION(common.engine, math_engine_batch_rigid_step_f64)(
        force, user_data, &in, &common.range, &common.request, &common.context, to.workspace,
        to.workspace_count, &out, to.statuses, to.failed_count);
}

Status scripted_single(Common& common, std::size_t body, const double* in, double* out) {
    OneBody one{common, body};
    return step_single(common, scripted_force, &one, in, out);
}

Status scripted_batch(Common& common, const Pointers& to) {
    return step_batch(common, scripted_block_force, &common, to);
}

Status flight_single(Common& common, std::size_t /*body*/, const double* in, double* out) {
    auto ball = projectile_of(common, in + state_numbers);
    return step_single(common,
                       ENGINE_FUNCTION(common.engine, math_engine_projectile_acceleration_f64),
                       &ball, in, out);
}

Status flight_batch(Common& common, const Pointers& to) {
    Projectiles balls(common, to);
    return step_batch(common,
                      ENGINE_FUNCTION(common.engine, math_engine_batch_projectile_acceleration_f64),
                      &balls.arrays, to);
}

using Mass = math_engine_mass_properties_f64_t;

Mass mass_of(const double* in) {
    auto mass = versioned<Mass>();
    fill(mass, &Mass::mass_kg, in, mass_numbers);
    return mass;
}

/// From a function's inputs at `first`.
struct Masses {
    Mass shared;
    math_engine_batch_mass_properties_f64_t arrays = versioned<decltype(arrays)>();

    Masses(const Common& common, const Pointers& to, std::size_t first)
        : shared(mass_of(&common.shared[first])) {
        arrays.shared = &shared;
        fill(arrays, &decltype(arrays)::mass_kg, &to.inputs[first], mass_numbers);
    }
};

/// Its inputs are the two velocities, the orientation, the mass properties and the projectile.
Status projectile_load_single(Common& common, std::size_t /*body*/, const double* in, double* out) {
    State state = state_of(common, in, 0);
    fill(state, &State::linear_velocity_mps, in, 3);
    fill(state, &State::angular_velocity_radps, in + 3, 3);
    fill(state, &State::orientation, in + 6, 4);
    const Mass mass = mass_of(in + 10);
    auto ball = projectile_of(common, in + 10 + mass_numbers);
    std::array<abi::Vec3, 2> both{};
    const Status status = ENGINE_FUNCTION(common.engine, math_engine_projectile_load_f64)(
        0, &state, &mass, &ball, &both[0], &both[1]);
    extract(both, 0, out, 6);
    return status;
}

Status projectile_load_batch(Common& common, const Pointers& to) {
    const Masses masses(common, to, 10);
    Projectiles balls(common, to);
    return as_block(common, to, [&](auto block, auto... outputs) {
        const auto at = [&](std::size_t i) {
            return static_cast<double*>(to.inputs[i]) + block.first;
        };
        block.orientation = {at(6), at(7), at(8), at(9)};
        return ENGINE_FUNCTION(common.engine, math_engine_batch_projectile_load_f64)(
            0, &block, &masses.arrays, &balls.arrays, outputs...);
    });
}

Status inertial_single(Common& common, math_engine_load_f64_fn load, void* user_data,
                       const double* in, double* out) {
    const State state = state_of(common, in, state_numbers);
    const Mass mass = mass_of(in + state_numbers);
    State next{};
    auto result = versioned<math_engine_integrator_step_result_f64_t>();
    const Status status = ENGINE_FUNCTION(common.engine, math_engine_inertial_step_f64)(
        load, user_data, &mass, &state, &common.request, &common.context, &next, &result);
    extract(next, offsetof(State, position_m), out, state_numbers);
    return status;
}

Status inertial_batch(Common& common, math_engine_batch_load_f64_fn load, void* user_data,
                      const Pointers& to) {
    const States in = states_of(common, to.inputs, state_numbers);
    const States out = states_of(common, to.outputs, state_numbers);
    const Masses masses(common, to, state_numbers);
    return ENGINE_FUNCTION(common.engine, math_engine_batch_inertial_step_f64)(
        load, user_data, &masses.arrays, &in, &common.range, &common.request, &common.context,
        to.workspace, to.workspace_count, &out, to.statuses, to.failed_count);
}

/// An acceleration callback, single or not, as a load.
template <auto force>
constexpr auto as_load = [](double time, auto bodies, auto /*properties*/, auto... rest) {
    return force(time, bodies, rest...);
};

Status scripted_inertial_single(Common& common, std::size_t body, const double* in, double* out) {
    OneBody one{common, body};
    return inertial_single(common, as_load<scripted_force>, &one, in, out);
}

Status scripted_inertial_batch(Common& common, const Pointers& to) {
    return inertial_batch(common, as_load<scripted_block_force>, &common, to);
}

Status inertial_flight_single(Common& common, std::size_t /*body*/, const double* in, double* out) {
    auto ball = projectile_of(common, in + state_numbers + mass_numbers);
    return inertial_single(common, ENGINE_FUNCTION(common.engine, math_engine_projectile_load_f64),
                           &ball, in, out);
}

Status inertial_flight_batch(Common& common, const Pointers& to) {
    Projectiles balls(common, to);
    return inertial_batch(common,
                          ENGINE_FUNCTION(common.engine, math_engine_batch_projectile_load_f64),
                          &balls.arrays, to);
}

/// Now and then turns the lift reference at `reference` along the flow, or nearly.
template <std::size_t reference>
void align_lift(Random& random, std::span<double> numbers) {
    if (random.chance(0.1)) {
        const double lean = random.pick(std::array{0.0, 1e-13, 1e-10, 1e-4, 0.1});
        for (std::size_t i = 0; i < 3; ++i) {
            numbers[reference + i] = numbers[i] + lean * random.uniform(-1, 1);
        }
    }
}

void make_nearly_unit(Random& random, std::span<double> q) {
    q[0] = random.uniform(-1, 1);
    const double norm = std::sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    const double length = random.chance(0.2) ? 1 + random.uniform(-9e-7, 9e-7) : 1;
    for (double& part : q) {
        part *= length / norm;
    }
}

/// Some spins are fast enough for the wide exponential map.
void make_rigid(Random& random, std::span<double> numbers) {
    make_nearly_unit(random, numbers.subspan(9, 4));
    numbers[13] *= random.chance(0.2) ? random.pick(std::array{10.0, 100.0, 1e5}) : 1;
}

/// From [0.5, 1] to moments that ascend even when some are shared. A few are thin, or equal.
void make_massive(Random& random, std::span<double> mass) {
    mass[1] = random.pick(std::array{mass[1], mass[1], mass[1] / 512, 1.0});
    mass[2] = random.pick(std::array{mass[2] + 0.5, mass[2] + 0.5, 1.0, 1.5});
    mass[3] = random.pick(std::array{mass[3] + 1, mass[3] + 1, 1.5});
    make_nearly_unit(random, mass.subspan(4, 4));
}

void make_inertial(Random& random, std::span<double> numbers) {
    make_rigid(random, numbers);
    make_massive(random, numbers.subspan(state_numbers));
}

void make_loaded(Random& random, std::span<double> numbers) {
    make_nearly_unit(random, numbers.subspan(6, 4));
    make_massive(random, numbers.subspan(10));
}

/// The arrays that a described struct points to, each with the range of its ordinary values.
std::vector<Field> arrays_of(std::string_view structure,
                             const std::vector<std::array<double, 2>>& ranges = {}) {
    std::vector<Field> fields;
    for (const abi::Field& field :
         std::ranges::find(abi::structs(), structure, &abi::Struct::name)->fields) {
        const std::vector<abi::Number> parts = abi::layout_of(field.type).numbers;
        if (parts[0].rule.kind == abi::Kind::address && field.name != "shared") {
            const auto [lowest, highest] =
                ranges.empty() ? std::array{0.0, 0.0} : ranges.at(fields.size());
            const bool optional = structure != "batch_state_f64" ||
                                  field.name.find("acceleration") != field.name.npos;
            fields.push_back({field.name, parts.size(), optional, lowest, highest});
        }
    }
    return fields;
}

std::vector<Function> make_functions() {
    const auto state = arrays_of(
        "batch_state_f64", {{-100, 100}, {-50, 50}, {-10, 10}, {-1, 1}, {-30, 30}, {-10, 10}});
    const auto load = arrays_of("batch_aerodynamic_input_f64", {{-50, 50},
                                                                {-300, 300},
                                                                {-1, 1},
                                                                {0.5, 2},
                                                                {0.001, 0.01},
                                                                {0.01, 0.1},
                                                                {0.1, 3},
                                                                {0, 1},
                                                                {0, 1},
                                                                {-1, 1}});
    const auto projectile = arrays_of("batch_projectile_f64", {{-10, 10},
                                                               {-0.01, 0.01},
                                                               {-1, 1},
                                                               {0.5, 2},
                                                               {0.001, 0.01},
                                                               {0.01, 0.1},
                                                               {0.1, 3},
                                                               {0, 1},
                                                               {0, 1},
                                                               {0, 1},
                                                               {-1, 1}});
    const auto mass = arrays_of("batch_mass_properties_f64", {{0.1, 3}, {0.5, 1}, {-1, 1}});
    const auto load_outputs = arrays_of("batch_aerodynamic_output_f64");
    const Field& position = state[0];
    const Field& velocity = state[1];
    const Field& spin = state[4];
    return {
        {"linear",
         {position, velocity, {"linear_acceleration_mps2", 3, false, -10, 10}},
         {position, velocity, {"out_error_bounds", 1, true}},
         6,
         Kind::query,
         [](Random& /*random*/, std::span<double> /*numbers*/) {},
         linear_single,
         linear_batch},
        {"aerodynamic", load, load_outputs, 0, Kind::query, align_lift<6>, load_single, load_batch},
        {"projectile",
         std::vector{velocity, spin} + projectile,
         {{"out_linear_acceleration_mps2", 3}, {"out_angular_acceleration_radps2", 3}},
         0,
         Kind::force,
         align_lift<12>,
         force_single,
         force_batch},
        {"step", state, state, state_numbers, Kind::step, make_rigid, scripted_single,
         scripted_batch},
        {"flight", state + projectile, state, state_numbers, Kind::step, make_rigid, flight_single,
         flight_batch},
        {"projectile_load",
         std::vector{velocity, spin, state[3]} + mass + projectile,
         {{"out_force_n", 3}, {"out_torque_nm", 3}},
         0,
         Kind::force,
         make_loaded,
         projectile_load_single,
         projectile_load_batch,
         {1, 2}},
        {"inertial",
         state + mass,
         state,
         state_numbers,
         Kind::step,
         make_inertial,
         scripted_inertial_single,
         scripted_inertial_batch,
         {1, 2}},
        {"inertial_flight",
         state + mass + projectile,
         state,
         state_numbers,
         Kind::step,
         make_inertial,
         inertial_flight_single,
         inertial_flight_batch,
         {1, 2}}};
}

} // namespace

const std::vector<Function>& all_functions() {
    static const std::vector<Function> functions = make_functions();
    return functions;
}

std::vector<Field> numbers_of(const std::vector<Field>& fields) {
    std::vector<Field> numbers;
    for (const Field& field : fields) {
        numbers.insert(numbers.end(), field.parts, field);
    }
    return numbers;
}

} // namespace verify::batch
