// The functions of math_engine_certified.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Functions Describer::certified() const {
    constexpr std::string_view request_type = "certified_request_f64";
    const Argument request = given(input("request", request_type));
    const Arguments held{
        damage("request.model_count").held_by("request"),
        given(input("settings", "certified_setting_f64", {3, 5, 0, 0x1p-20, 5, 1.375, 0x1p-60, 0}),
              "request.setting_count")
            .held_by("request"),
        given(input("sample_times", "ball_f64", {0.5, 0, 0, 0.875, 0, 0x1p-80, 2, 0, 0}),
              "request.sample_count")
            .held_by("request")};
    Functions all{
        {ABI_FUNCTION(ball_f64_from_decimal),
         text("text", example_decimal, "text_length") +
             Arguments{output("out_ball", "ball_f64").kept_apart()}},
        {ABI_FUNCTION(certified_request_f64_init),
         {damage("model_count"), value("model_count", any_size, just_enough),
          output("out_request", request_type).kept_apart()}},
        {ABI_FUNCTION(certified_result_f64_init), {output("out_result", "certified_result_f64")}},
        {ABI_FUNCTION(certified_workspace_count_f64), Arguments{request, out_count} + held},
        {ABI_FUNCTION(certified_solve_f64),
         Arguments{request, given(input("context", "context"))} + workspace(just_enough) +
             Arguments{
                 record("last_row", "enclosure_f64").counted_by("row_count").or_null().kept_apart(),
                 output("out_row", "enclosure_f64").counted_by("row_count").kept_apart(),
                 result("out_result", "certified_result_f64").or_null().kept_apart()} +
             held,
         {overflow, degenerate}}};
    for (Function& function : all) {
        function.implied = {{"row_count", 5}};
    }
    return all;
}

} // namespace verify::abi
