#include "verify/oracles/ensemble/bodies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace verify::ensemble {
namespace {

using Record = math_engine_event_record_f64_t;
using Log = math_engine_trajectory_event_log_f64_t;

} // namespace

void Bodies::stop_when(math_engine_stop_f64_fn function, void* user_data, std::uint32_t direction) {
    auto& added = conditions.emplace_back(abi::versioned<math_engine_stop_condition_f64_t>());
    added.direction = direction;
    added.function = function;
    added.user_data = user_data;
    added.surface_tolerance = 1e-9;
}

void Bodies::stop_at(const math_engine_plane_f64_t& plane, std::uint32_t direction) {
    stop_when(ENGINE_FUNCTION(engine, math_engine_plane_stop_f64), &planes_.emplace_back(plane),
              direction);
}

math_engine_trajectory_request_f64_t Bodies::full_request() const {
    auto full = request;
    full.sample_times_seconds = sample_times.data();
    full.sample_count = sample_times.size();
    full.stop_conditions = conditions.data();
    full.stop_condition_count = conditions.size();
    return full;
}

Written Bodies::blank() const {
    Written written(size);
    written.add<State>(Array::states);
    if (has_results) {
        written.add<Result>(Array::results);
    }
    if (!sample_times.empty()) {
        written.add<State>(Array::samples, sample_times.size());
    }
    if (event_capacity) {
        written.add<Record>(Array::event_records, *event_capacity);
    }
    if (event_capacity && keeps_event_states) {
        written.add<State>(Array::event_states, *event_capacity);
    }
    if (counts_events) {
        written.add<std::size_t>(Array::event_counts);
    }
    return written;
}

Status Bodies::follow(std::size_t member, Log* log, State* samples, State* state,
                      Result* result) const {
    const std::size_t own = shares_force ? 0 : member;
    const bool flies = !projectiles.empty();
    const auto force = flies ? ENGINE_FUNCTION(engine, math_engine_projectile_acceleration_f64)
                             : ENGINE_FUNCTION(engine, math_engine_rigid_body_acceleration_f64);
    auto projectile = flies ? projectiles[own] : math_engine_projectile_f64_t{};
    auto body = flies ? math_engine_rigid_body_f64_t{} : rigid_bodies[own];
    void* const description = flies ? static_cast<void*>(&projectile) : &body;
    const auto full = full_request();
    std::array<double, MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64> workspace{};
    return log != nullptr
               ? ENGINE_FUNCTION(engine, math_engine_trajectory_record_f64)(
                     force, description, &initial[member], &full, &context, workspace.data(),
                     workspace.size(), nullptr, log, samples, state, result)
               : ENGINE_FUNCTION(engine, math_engine_trajectory_integrate_f64)(
                     force, description, &initial[member], &full, &context, workspace.data(),
                     workspace.size(), nullptr, samples, state, result);
}

std::size_t Bodies::count_events(std::size_t member) const {
    std::vector<State> samples(sample_times.size());
    for (std::vector<Record> records(64);; records.resize(16 * records.size())) {
        auto log = abi::versioned<Log>();
        log.records = records.data();
        log.capacity = records.size();
        State state{};
        auto result = abi::versioned<Result>();
        if (follow(member, &log, samples.data(), &state, &result) != abi::output_full) {
            return log.count;
        }
    }
}

std::uint64_t Bodies::solve_alone(std::size_t member, Written& written) const {
    auto log = abi::versioned<Log>();
    log.records = written.at<Record>(Array::event_records, member);
    log.states = written.at<State>(Array::event_states, member);
    log.capacity = event_capacity.value_or(0);
    auto result = abi::versioned<Result>();
    const Status status =
        follow(member, event_capacity ? &log : nullptr, written.at<State>(Array::samples, member),
               written.at<State>(Array::states, member), &result);
    *written.at<Status>(Array::statuses, member) = status;
    if (status == ok && has_results) {
        *written.at<Result>(Array::results, member) = result;
    }
    if (counts_events) {
        *written.at<std::size_t>(Array::event_counts, member) =
            event_capacity ? log.count : count_events(member);
    }
    return result.accepted_step_count;
}

Status Bodies::solve_together(const Range& range, std::span<double> workspace, Written& written,
                              std::size_t* out_failed_count) const {
    auto bodies = abi::versioned<math_engine_ensemble_bodies_f64_t>();
    bodies.flags = shares_force ? std::uint32_t{MATH_ENGINE_ENSEMBLE_SHARED_FORCE} : 0;
    bodies.initial = initial.data();
    bodies.projectiles = projectiles.empty() ? nullptr : projectiles.data();
    bodies.rigid_bodies = rigid_bodies.empty() ? nullptr : rigid_bodies.data();
    auto outputs = abi::versioned<math_engine_ensemble_outputs_f64_t>();
    outputs.samples = written.at<State>(Array::samples);
    outputs.event_records = written.at<Record>(Array::event_records);
    outputs.event_states = written.at<State>(Array::event_states);
    outputs.event_capacity = event_capacity.value_or(0);
    outputs.event_counts = written.at<std::size_t>(Array::event_counts);
    const auto full = full_request();
    return ENGINE_FUNCTION(engine, math_engine_ensemble_integrate_f64)(
        &bodies, &range, &full, &context, workspace.data(), workspace.size(),
        has_outputs ? &outputs : nullptr, written.at<State>(Array::states),
        written.at<Result>(Array::results), written.at<Status>(Array::statuses), out_failed_count);
}

std::vector<double*> Bodies::numbers_of(std::size_t member) {
    std::vector<double*> numbers;
    const auto add = [&](const std::vector<abi::Vec3*>& vectors, const std::vector<double*>& more) {
        for (abi::Vec3* const vector : vectors) {
            numbers.insert(numbers.end(), {&vector->x, &vector->y, &vector->z});
        }
        numbers.insert(numbers.end(), more.begin(), more.end());
    };
    State& state = initial[member];
    auto& [w, x, y, z] = state.orientation;
    add({&state.position_m, &state.linear_velocity_mps, &state.angular_velocity_radps,
         &state.linear_acceleration_mps2, &state.angular_acceleration_radps2},
        {&w, &x, &y, &z});
    const std::size_t own = shares_force ? 0 : member;
    if (projectiles.empty()) {
        auto& body = rigid_bodies[own];
        auto& [xx, yy, zz, xy, xz, yz] = body.inertia_kg_m2;
        add({&body.gravity_mps2, &body.body_force_n, &body.body_torque_nm},
            {&body.mass_kg, &xx, &yy, &zz, &xy, &xz, &yz});
    } else {
        auto& ball = projectiles[own];
        auto& [drag, lift, magnus] = ball.coefficients;
        add({&ball.gravity_mps2, &ball.wind_mps, &ball.lift_reference_direction},
            {&ball.fluid_density_kg_per_m3, &ball.reference_area_m2, &ball.characteristic_length_m,
             &ball.mass_kg, &ball.spin_decay_per_second, &drag, &lift, &magnus});
    }
    return numbers;
}

std::string Bodies::describe() const {
    const auto [position, velocity, attitude, spin] = request.absolute_tolerances;
    std::string words = fmt::format(
        "{} {}, from {} to {}, by method {} with flags {} and tolerances {}\n"
        "samples at {}; room for {} events, counted {}\n",
        shares_force ? "shared" : "own", projectiles.empty() ? "rigid bodies" : "projectiles",
        request.local_start_seconds, request.local_end_seconds, request.method, request.flags,
        std::array{position, velocity, attitude, spin}, sample_times,
        event_capacity ? fmt::to_string(*event_capacity) : "no", counts_events);
    auto plane = planes_.begin();
    for (const auto& condition : conditions) {
        words += fmt::format("a stop with direction {:#x} and tolerance {}", condition.direction,
                             condition.surface_tolerance);
        if (plane != planes_.end() && condition.user_data == &*plane) {
            words +=
                fmt::format(" at the plane {}", std::bit_cast<std::array<double, 6>>(*plane++));
        }
        words += '\n';
    }
    for (const auto& ball : projectiles) {
        words += ball.coefficients_table != nullptr      ? "table, "
                 : ball.coefficients_callback != nullptr ? "callback, "
                                                         : "constants, ";
    }
    return words + "each member has its position, velocity, spin, two accelerations and "
                   "orientation, and then the reals of its force";
}

} // namespace verify::ensemble
