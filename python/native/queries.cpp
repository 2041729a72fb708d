// The motion queries and the cyclic functions, over arrays.
#include "rows.hpp"

#include <math_engine/math_engine.h>

namespace native {
namespace {

constexpr std::uint64_t query_frame = 1;

math_engine_context_t context_of(std::uint32_t mode) {
    math_engine_context_t context;
    check(math_engine_context_init(mode, &context));
    return context;
}

/// What an `_init` function makes of these arguments.
template <class Struct, class Init, class... Arguments>
Struct fresh(Init init, Arguments... arguments) {
    Struct value;
    check(init(arguments..., &value));
    return value;
}

using State = math_engine_motion_state_f64_t;
using MotionResult = math_engine_motion_result_f64_t;
using ModelResult = math_engine_motion_model_result_f64_t;

void read_state(Row& row, State& state) {
    state.position_m = row.vector();
    state.linear_velocity_mps = row.vector();
    state.linear_acceleration_mps2 = row.vector();
}

void write_motion(Row& row, const MotionResult& result) {
    row.write(result.state.position_m, result.state.linear_velocity_mps,
              result.state.linear_acceleration_mps2, result.error_bound, result.flags);
}

py::tuple linear(const py::list& arrays, std::uint32_t mode) {
    const auto context = context_of(mode);
    auto state = fresh<State>(math_engine_motion_state_f64_init, query_frame);
    auto result = fresh<MotionResult>(math_engine_motion_result_f64_init);
    return for_each_row<10, 11>(arrays, [&](Row& row) {
        read_state(row, state);
        const auto status =
            math_engine_motion_linear_evaluate_f64(&state, row.number(), &context, &result);
        write_motion(row, result);
        return status;
    });
}

py::tuple relative(const py::list& arrays, std::uint32_t mode) {
    const auto context = context_of(mode);
    auto subject = fresh<State>(math_engine_motion_state_f64_init, query_frame);
    auto reference = subject;
    auto result = fresh<MotionResult>(math_engine_motion_result_f64_init);
    return for_each_row<19, 11>(arrays, [&](Row& row) {
        read_state(row, subject);
        read_state(row, reference);
        const auto status = math_engine_motion_relative_linear_f64(&subject, &reference,
                                                                   row.number(), &context, &result);
        write_motion(row, result);
        return status;
    });
}

py::tuple aerodynamic_load(const py::list& arrays, std::uint32_t mode) {
    const auto context = context_of(mode);
    auto input = fresh<math_engine_aerodynamic_input_f64_t>(math_engine_aerodynamic_input_f64_init,
                                                            query_frame);
    auto result = fresh<ModelResult>(math_engine_motion_model_result_f64_init);
    return for_each_row<16, 14>(arrays, [&](Row& row) {
        input.relative_flow_velocity_mps = row.vector();
        input.spin_radps = row.vector();
        input.lift_reference_direction = row.vector();
        input.fluid_density_kg_per_m3 = row.number();
        input.reference_area_m2 = row.number();
        input.characteristic_length_m = row.number();
        input.mass_kg = row.number();
        input.drag_coefficient = row.number();
        input.lift_coefficient = row.number();
        input.magnus_coefficient = row.number();
        const auto status = math_engine_motion_aerodynamic_load_f64(&input, &context, &result);
        row.write(result.vector_value, result.secondary_vector, result.tertiary_vector,
                  result.scalar_value, result.secondary_value, result.residual, result.error_bound,
                  result.flags);
        return status;
    });
}

py::tuple spin_decay(const py::list& arrays, std::uint32_t mode) {
    const auto context = context_of(mode);
    auto result = fresh<ModelResult>(math_engine_motion_model_result_f64_init);
    return for_each_row<5, 6>(arrays, [&](Row& row) {
        const auto spin = row.vector();
        const double rate = row.number();
        const auto status = math_engine_motion_spin_decay_f64(&spin, rate, row.number(),
                                                              query_frame, &context, &result);
        row.write(result.vector_value, result.scalar_value, result.error_bound, result.flags);
        return status;
    });
}

py::tuple legacy_spin_drag_scale(const py::list& arrays, std::uint32_t mode) {
    const auto context = context_of(mode);
    auto result = fresh<ModelResult>(math_engine_motion_model_result_f64_init);
    return for_each_row<11, 4>(arrays, [&](Row& row) {
        const auto spin = row.vector();
        const auto velocity = row.vector();
        const double max_spin = row.number();
        const double max_reduction = row.number();
        const double max_penalty = row.number();
        const double minimum = row.number();
        const double maximum = row.number();
        const auto status = math_engine_motion_legacy_spin_drag_scale_f64(
            &spin, &velocity, max_spin, max_reduction, max_penalty, minimum, maximum, query_frame,
            &context, &result);
        row.write(result.scalar_value, result.residual, result.error_bound, result.flags);
        return status;
    });
}

py::tuple steer(const py::list& arrays, std::uint32_t mode, std::uint32_t law) {
    const auto context = context_of(mode);
    const auto kind = static_cast<math_engine_motion_candidate_kind_t>(law);
    auto input = fresh<math_engine_motion_candidate_input_f64_t>(
        math_engine_motion_candidate_input_f64_init, kind, query_frame);
    auto output = fresh<math_engine_motion_candidate_output_f64_t>(
        math_engine_motion_candidate_output_f64_init, kind, query_frame);
    return for_each_row<10, 6>(arrays, [&](Row& row) {
        input.relative_position_m = row.vector();
        input.relative_velocity_mps = row.vector();
        input.primary_gain = row.number();
        input.secondary_gain = row.number();
        input.desired_distance_m = row.number();
        input.acceleration_limit_mps2 = row.number();
        const auto status = math_engine_motion_candidate_evaluate_f64(&input, &context, &output);
        row.write(output.acceleration_mps2, output.score, output.error_bound, output.flags);
        return status;
    });
}

/// A cyclic function takes `Count` doubles and then the place of its result.
template <std::size_t Count, class Function>
void bind_cyclic(py::module_& module, const char* name, Function* function) {
    module.def(name, [function](const py::list& arrays) {
        return for_each_row<Count, 1>(arrays, [function](Row& row) {
            std::array<double, Count> arguments{};
            std::ranges::generate(arguments, [&] { return row.number(); });
            double value = 0;
            const math_engine_status_t status = std::apply(
                [&](auto... numbers) { return function(numbers..., &value); }, arguments);
            row.write(value);
            return status;
        });
    });
}

} // namespace

void bind_queries(py::module_& module) {
    using Names = std::map<std::string, int>;
    module.attr("MODES") = Names{{"game_fast", MATH_ENGINE_MODE_GAME_FAST},
                                 {"pc_precision", MATH_ENGINE_MODE_PC_PRECISION},
                                 {"full", MATH_ENGINE_MODE_FULL}};
    module.attr("LAWS") = Names{{"spring", MATH_ENGINE_MOTION_CANDIDATE_SPRING},
                                {"avoidance", MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE},
                                {"encirclement", MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT}};
    module.attr("FLAGS") = Names{{"VALID", MATH_ENGINE_RESULT_FLAG_VALID},
                                 {"APPROXIMATE", MATH_ENGINE_RESULT_FLAG_APPROXIMATE},
                                 {"UNCERTAIN", MATH_ENGINE_RESULT_FLAG_UNCERTAIN},
                                 {"CLAMPED", MATH_ENGINE_RESULT_FLAG_CLAMPED},
                                 {"DEGENERATE", MATH_ENGINE_RESULT_FLAG_DEGENERATE}};
    module.def("linear", linear);
    module.def("relative", relative);
    module.def("aerodynamic_load", aerodynamic_load);
    module.def("spin_decay", spin_decay);
    module.def("legacy_spin_drag_scale", legacy_spin_drag_scale);
    module.def("steer", steer);
    bind_cyclic<3>(module, "cyclic_bound", math_engine_cyclic_bound_f64);
    bind_cyclic<3>(module, "cyclic_wrap", math_engine_cyclic_wrap_f64);
    bind_cyclic<4>(module, "cyclic_difference", math_engine_cyclic_difference_f64);
    bind_cyclic<4>(module, "cyclic_midpoint", math_engine_cyclic_midpoint_f64);
    bind_cyclic<5>(module, "cyclic_map", math_engine_cyclic_map_f64);
    bind_cyclic<5>(module, "cyclic_nearest_limit", math_engine_cyclic_nearest_limit_f64);
    bind_cyclic<7>(module, "cyclic_remap", math_engine_cyclic_remap_f64);
}

} // namespace native
