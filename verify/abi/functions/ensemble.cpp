// The functions of math_engine_ensemble.h. Outputs are records, as a failed member keeps its own.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {
namespace {

/// A bad number in it fails its member, and not the call.
Described of_members(Described array, std::string_view holder, std::string_view count) {
    array.checked = 0;
    return std::move(array).held_by(holder).counted_by(count).kept_apart(Apart::from_written);
}

Described kept_of_members(std::string_view name, const Type& type, std::string_view count) {
    return record(name, type).held_by("outputs").counted_by(count).kept_apart();
}

} // namespace

Arguments Describer::members_ends(const Argument& states, std::string_view result_type) {
    return {states, record("out_results", result_type).counted_by(range_end).or_null().kept_apart(),
            record("out_statuses", any_status).counted_by(range_end).kept_apart(),
            record("out_failed_count", any_size).kept_apart()};
}

Functions Describer::model_ensemble() const {
    const Functions single = model();
    const Function& counting =
        *std::ranges::find(single, "model_workspace_count_f64", &Function::name);
    const Function& solving = *std::ranges::find(single, "model_solve_f64", &Function::name);
    const auto as_in_solving = [&](const std::vector<std::string_view>& names) {
        Arguments same;
        for (const std::string_view name : names) {
            same.push_back(solving[name]);
        }
        return same;
    };
    constexpr std::string_view widths = "(range.first + range.count) * width";
    const Arguments call =
        Arguments{solving["problem"], given(input("settings", "ensemble_settings_f64")),
                  given(input("range", "batch_range"))} +
        as_in_solving({"options", "context", "workspace", "workspace_count", "outputs"}) +
        members_ends(record("out_states", real).counted_by(widths).kept_apart(), "ode_result_f64") +
        as_in_solving({"model", "settings", "sensitivities", "absolute_tolerances",
                       "relative_tolerances", "sample_times"}) +
        Arguments{
            given(input("items", any_size, {4, 0}), "settings.item_count").held_by("settings"),
            of_members(input("values", real, {0.9375}), "settings",
                       "(range.first + range.count) * settings.item_count"),
            kept_of_members("samples", real,
                            "(range.first + range.count) * outputs.sample_count * width"),
            kept_of_members("event_records", "event_record_f64",
                            "(range.first + range.count) * outputs.event_capacity")
                .or_null(),
            kept_of_members("event_states", real,
                            "(range.first + range.count) * outputs.event_capacity * width")
                .or_null(),
            kept_of_members("dense", any_real,
                            "(range.first + range.count) * outputs.dense_capacity")
                .or_null(),
            kept_of_members("global_error", not_negative, widths).or_null()};
    Functions all{{ABI_FUNCTION(ensemble_settings_f64_init),
                   {pointer("items", "const size_t").counted_by("item_count"),
                    value("item_count", any_size, 2),
                    pointer("values", "const double").counted_by("item_count"),
                    output("out_settings", "ensemble_settings_f64")}},
                  {ABI_FUNCTION(ensemble_workspace_count_f64), counting.arguments},
                  {ABI_FUNCTION(ensemble_solve_f64), call, {overflow}}};
    for (Function& function : all) {
        function.implied = solving.implied;
    }
    return all;
}

Functions Describer::body_ensemble() const {
    constexpr std::string_view forces = "(range.first + range.count) or_one_if bodies.flags";
    constexpr std::string_view records = "(range.first + range.count) * outputs.event_capacity";
    const Arguments call =
        Arguments{
            given(input("bodies", "ensemble_bodies_f64")), given(input("range", "batch_range")),
            given(input("request", "trajectory_request_f64")), given(input("context", "context"))} +
        workspace(MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64) +
        Arguments{given(input("outputs", "ensemble_outputs_f64")).or_null()} +
        members_ends(record("out_states", state).counted_by(range_end).kept_apart(),
                     "trajectory_result_f64") +
        Arguments{
            of_members(input("initial", state), "bodies", range_end),
            of_members(input("projectiles", "projectile_f64"), "bodies", forces).or_null(),
            of_members(input("rigid_bodies", "rigid_body_f64"), "bodies", forces).or_null(),
            given(input("sample_times_seconds", real, {0.5, 0.625, 0.875}), "request.sample_count")
                .held_by("request"),
            given(input("stop_conditions", "stop_condition_f64"), "request.stop_condition_count")
                .held_by("request"),
            kept_of_members("samples", state, "(range.first + range.count) * request.sample_count"),
            kept_of_members("event_records", "event_record_f64", records).or_null(),
            kept_of_members("event_states", state, records).or_null(),
            kept_of_members("event_counts", any_size, range_end).or_null()};
    return {
        {ABI_FUNCTION(ensemble_bodies_f64_init),
         {pointer("initial", "const motion_state_f64"),
          output("out_bodies", "ensemble_bodies_f64")}},
        {ABI_FUNCTION(ensemble_outputs_f64_init), {output("out_outputs", "ensemble_outputs_f64")}},
        {ABI_FUNCTION(ensemble_integrate_f64), call, {overflow}}};
}

} // namespace verify::abi
