// The functions of math_engine_model.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Arguments Describer::model_call(const Described& problem, const Arguments& held) {
    return Arguments{
               problem,
               given(input("initial", real, {1, -2, 3, 0.25, 0, -0.5}), "width")
                   .or_null()
                   .may_lie_in("out_state"),
               given(input("options", "ode_options_f64").where("method", model_method)).or_null(),
               given(input("context", "context"))} +
           workspace(just_enough) +
           Arguments{record("progress", "ode_progress_f64", 3).or_null().kept_apart(),
                     given(input("outputs", "ode_outputs_f64")).or_null(),
                     output("out_state", real).counted_by("width").kept_apart(),
                     result("out_result", "ode_result_f64")
                         .where("method", model_method)
                         .or_null()
                         .kept_apart()} +
           held +
           solver_arrays("width", "outputs.sample_count * width", "outputs.event_capacity * width");
}

Arguments Describer::text(std::string_view name, std::string_view example, std::string_view count) {
    return {given(input(name, any_byte, {example.begin(), example.end()}), count),
            value(count, count_from(0, MATH_ENGINE_MODEL_MAX_TEXT_LENGTH),
                  static_cast<double>(example.size()))};
}

Described Describer::damage(std::string_view count) {
    return given(input("model", any_uint64, Example(8)), count);
}

Functions Describer::model() const {
    const auto array = [](std::string_view name, const Type& type, std::string_view count) {
        return output(name, type).counted_by(count).kept_apart();
    };
    const Arguments compiled{damage("model_count"), value("model_count", any_size, just_enough)};
    const Argument diagnostic = record("diagnostic", "model_diagnostic", 2).or_null().kept_apart();
    const Described problem = given(input("problem", "model_problem_f64"));
    const Argument untimed =
        Described(problem).where("start_time", any_real).where("end_time", any_real);
    const Argument method = input("options", "ode_options_f64")
                                .where("method", model_method)
                                .reading_only({"struct_size", "struct_version", "method"})
                                .or_null();
    const Arguments held{
        damage("problem.model_count").held_by("problem"),
        given(input("settings", "model_setting_f64", {3, 5, 5, 2}), "problem.setting_count")
            .held_by("problem"),
        given(input("sensitivities", any_size, {3}), "problem.sensitivity_count")
            .held_by("problem")};
    const auto at_a_state = [&](std::string_view length, const Arguments& further,
                                const Argument& out) {
        return Arguments{untimed, value("time", real, 0.5),
                         given(input("state", real, {1, -2, 3, 0.25, 0, -0.5}), length)} +
               further + workspace(just_enough) + Arguments{out} + held;
    };
    constexpr Rule order{.kind = Kind::uint32, .lowest = 1, .highest = MATH_ENGINE_MODEL_MAX_ORDER};
    Functions all{
        {ABI_FUNCTION(model_diagnostic_init), {output("out_diagnostic", "model_diagnostic")}},
        {ABI_FUNCTION(model_info_init), {output("out_info", "model_info")}},
        {ABI_FUNCTION(model_compile),
         text("text", example_text, "text_length") +
             Arguments{Described("memory", Role::scratch, any_uint64, {}, 0)
                           .counted_by("memory_count")
                           .kept_apart(),
                       value("memory_count", any_size,
                             MATH_ENGINE_MODEL_MEMORY_COUNT(example_text.size())),
                       diagnostic,
                       output("out_model_count", count_from(1, SIZE_MAX / 8)).kept_apart()}},
        {ABI_FUNCTION(model_describe),
         compiled + Arguments{result("out_info", "model_info").kept_apart()}},
        {ABI_FUNCTION(model_items),
         compiled + Arguments{value("item_count", count_from(10, 10), 10),
                              array("out_items", "model_item", "item_count")}},
        {ABI_FUNCTION(model_find),
         compiled + text("name", example_name, "name_length") +
             Arguments{diagnostic, output("out_item", any_size).kept_apart()}},
        {ABI_FUNCTION(model_problem_f64_init),
         compiled + Arguments{output("out_problem", "model_problem_f64").kept_apart()}},
        {ABI_FUNCTION(model_workspace_count_f64), Arguments{untimed, method, out_count} + held},
        {ABI_FUNCTION(model_initial_f64),
         Arguments{untimed} + workspace(just_enough) +
             Arguments{array("out_state", real, "width"),
                       array("out_parameters", real, "parameter_count").or_null()} +
             held,
         {non_finite}},
        {ABI_FUNCTION(model_rate_f64),
         at_a_state("width", {}, array("out_rate", real, "width")),
         {non_finite}},
        {ABI_FUNCTION(model_outputs_f64),
         at_a_state("state_count", {}, array("out_outputs", any_real, "output_count"))},
        {ABI_FUNCTION(model_jacobian_f64),
         at_a_state("state_count", {}, array("out_jacobian", real, "state_count * state_count")),
         {non_finite}},
        {ABI_FUNCTION(model_series_f64),
         at_a_state("width", {value("order", order, 5)},
                    array("out_series", real, "row_count * width")),
         {non_finite}},
        {ABI_FUNCTION(model_check_second_order_f64),
         Arguments{untimed} + workspace(just_enough) + Arguments{diagnostic} + held},
        {ABI_FUNCTION(model_dense_count_f64),
         Arguments{untimed, method, value("step_count", array_length, 5),
                   output("out_dense_count", array_length)} +
             held},
        {ABI_FUNCTION(model_solve_f64), model_call(problem, held), {overflow}}};
    for (Function& function : all) {
        function.implied = {{"state_count", 3},
                            {"parameter_count", 3},
                            {"output_count", 1},
                            {"width", 6},
                            {"row_count", 6}};
    }
    return all;
}

} // namespace verify::abi
