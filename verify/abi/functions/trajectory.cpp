// The functions of math_engine_trajectory.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Arguments Describer::trajectory_call(const Arguments& log) const {
    return Arguments{pointer("acceleration", "rigid_acceleration_f64_fn"), user_data,
                     input("initial", state).kept_apart(),
                     input("request", "trajectory_request_f64"), context} +
           workspace(MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64) +
           Arguments{record("progress", "trajectory_progress_f64", 3).or_null().kept_apart()} +
           log +
           Arguments{record("out_samples", state).counted_by("request.sample_count").kept_apart(),
                     output("out_state", state).kept_apart(),
                     result("out_result", "trajectory_result_f64").kept_apart(),
                     input("sample_times_seconds", real, {0.5, 0.625, 0.875})
                         .held_by("request")
                         .counted_by("request.sample_count")
                         .kept_apart(),
                     input("stop_conditions", "stop_condition_f64")
                         .held_by("request")
                         .counted_by("request.stop_condition_count")
                         .kept_apart()};
}

Functions Describer::trajectory() const {
    const Argument method = value("method", adaptive_method, 5);
    return {
        {ABI_FUNCTION(stop_condition_f64_init),
         {pointer("function", "stop_f64_fn"), user_data, value("direction", stop_direction, 1),
          output("out_condition", "stop_condition_f64")}},
        {ABI_FUNCTION(trajectory_request_f64_init),
         {method, output("out_request", "trajectory_request_f64")}},
        {ABI_FUNCTION(trajectory_progress_f64_init),
         {output("out_progress", "trajectory_progress_f64")}},
        {ABI_FUNCTION(trajectory_result_f64_init), {output("out_result", "trajectory_result_f64")}},
        {ABI_FUNCTION(trajectory_workspace_count_f64), {method, out_count}},
        {ABI_FUNCTION(trajectory_integrate_f64), trajectory_call({}), {overflow}}};
}

Functions Describer::trajectory_events() const {
    const auto logged = [](std::string_view name, const Type& type) {
        return record(name, type).held_by("log").counted_by("log.capacity").kept_apart();
    };
    return {
        {ABI_FUNCTION(plane_stop_f64),
         {time, input("state", state).reading_only({"struct_size", "struct_version", "position_m"}),
          input("plane", "plane_f64"), output("out_value", real)}},
        {ABI_FUNCTION(trajectory_event_log_f64_init),
         {pointer("records", "event_record_f64"), pointer("states", state).or_null(),
          value("capacity", any_size, 4), output("out_log", "trajectory_event_log_f64")}},
        {ABI_FUNCTION(trajectory_record_f64),
         trajectory_call({record("log", "trajectory_event_log_f64", SIZE_MAX).kept_apart()}) +
             Arguments{logged("records", "event_record_f64"), logged("states", state).or_null()},
         {overflow}}};
}

} // namespace verify::abi
