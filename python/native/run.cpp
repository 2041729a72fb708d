#include "run.hpp"

#include "arrays.hpp"

#include <cmath>

namespace native {
namespace {

constexpr math_engine_status_t fired_enough = -1000;

std::vector<double> tolerances(const py::object& given) {
    return py::isinstance<py::float_>(given) ? std::vector{given.cast<double>()} : copy_of(given);
}

/// The engine takes a single tolerance from the context, and several from the options.
void set_tolerances(const std::vector<double>& given, std::size_t width, double& single,
                    const double*& several) {
    set_one_or_each(given, width, single, several,
                    "there must be one tolerance, or one for each state");
}

py::object evaluate_dense(const py::object& dense, const py::object& times, std::size_t width) {
    const Doubles<const double> steps(dense);
    const Doubles<const double> when(times);
    py::object states = make_array(py::make_tuple(when.size(), width));
    const Doubles<double> out(states);
    Interrupt interrupt;
    for (std::size_t i = 0; i < when.size() && (i % 64 != 0 || !interrupt.requested()); ++i) {
        check(math_engine_ode_dense_evaluate_f64(steps.data(), steps.size(), when.data()[i], width,
                                                 out.data() + i * width));
    }
    interrupt.rethrow();
    return states;
}

} // namespace

Options::Options(const py::handle& options)
    : start_time(options.attr("start_time").cast<double>()),
      end_time(options.attr("end_time").cast<double>()),
      method(options.attr("method").cast<std::uint32_t>()),
      relative_tolerances(tolerances(options.attr("rtol"))),
      absolute_tolerances(tolerances(options.attr("atol"))),
      first_step(options.attr("first_step").cast<double>()),
      longest_step(options.attr("longest_step").cast<double>()),
      fixed_step(options.attr("fixed_step").cast<double>()),
      most_steps(options.attr("most_steps").cast<std::uint64_t>()),
      sample_times(copy_of(options.attr("sample_times"))),
      keep_steps(options.attr("keep_steps").cast<bool>()),
      keep_dense(options.attr("keep_dense").cast<bool>()) {}

Run::Run(const Options& options, std::size_t width, Interrupt& interrupt)
    : context(interrupt.context()), state(width), samples(options.sample_times.size() * width),
      options_(options), interrupt_(interrupt) {
    context.cancel = cancel;
    context.cancel_user_data = this;
    check(math_engine_ode_options_f64_init(options.method, &method));
    set_tolerances(options.relative_tolerances, width, context.relative_tolerance,
                   method.relative_tolerances);
    set_tolerances(options.absolute_tolerances, width, context.absolute_tolerance,
                   method.absolute_tolerances);
    method.first_step = options.first_step;
    method.longest_step = options.longest_step;
    method.fixed_step = options.fixed_step;
    check(math_engine_ode_outputs_f64_init(&outputs));
    outputs.sample_times = options.sample_times.data();
    outputs.sample_count = options.sample_times.size();
    outputs.samples = samples.data();
    outputs.on_step = on_step;
    outputs.user_data = this;
}

void Run::make_workspace(std::size_t count) {
    workspace = std::make_unique_for_overwrite<double[]>(count);
    workspace_count = count;
}

void Run::finish(const std::function<math_engine_status_t()>& solve,
                 const std::function<std::size_t(std::size_t)>& dense_count) {
    check(math_engine_ode_progress_f64_init(&progress));
    check(math_engine_ode_result_f64_init(&result));
    steps = 0;
    // A step that does not fit is taken again. Room left by an earlier run would so make a member's
    // count of evaluations depend on its thread.
    make_room_for_events(first_event_room);
    if (options_.keep_dense) {
        make_room_for_dense(dense_count(16));
    }
    while ((status = solve()) == MATH_ENGINE_STATUS_OUTPUT_FULL) {
        // The status does not say which of the two is full.
        const bool dense_is_full = options_.keep_dense && dense_count(steps + 2) > dense_.size();
        if (dense_is_full) {
            make_room_for_dense(dense_count(2 * (steps + 2)));
        } else {
            make_room_for_events(2 * event_records_.size());
        }
    }
    if (status != MATH_ENGINE_STATUS_OK) {
        explain_failure();
    }
}

void Run::explain_failure() {
    message = math_engine_last_error_message();
    if (progress.phase != MATH_ENGINE_ODE_PHASE_NOT_STARTED) {
        std::copy_n(workspace.get(), state.size(), state.begin());
    } else if (status == MATH_ENGINE_STATUS_NON_FINITE || interrupt_.requested()) {
        // The values are at fault, and the next member of an ensemble has others.
        std::ranges::fill(state, NAN);
        progress.time = options_.start_time;
    } else {
        throw Failure(status);
    }
    if (status == fired_enough) {
        status = MATH_ENGINE_STATUS_OK;
    } else if (status == MATH_ENGINE_STATUS_CANCELLED && steps >= options_.most_steps) {
        status = MATH_ENGINE_STATUS_BUDGET_EXHAUSTED;
        message = out_of_steps(options_.most_steps);
    }
}

py::dict Run::record() const {
    const std::size_t width = state.size();
    std::vector<double> fired;
    for (const auto& event : events()) {
        fired.insert(fired.end(), {event.time, static_cast<double>(event.index)});
    }
    math_engine_ode_stiff_counts_t counts;
    check(math_engine_ode_read_stiff_counts(&progress, &counts));
    py::dict record;
    record["status"] = status;
    record["message"] = message;
    record["time"] = progress.time;
    record["state"] = array_of(state);
    record["stop"] = stop_of(result);
    record["method"] = result.method;
    record["steps"] = steps;
    record["evaluations"] = result.evaluation_count;
    record["jacobians"] = counts.jacobian_count;
    record["factorisations"] = counts.factorisation_count;
    record["samples"] = array_of(samples.data(), progress.sample_count, width);
    record["step_times"] = array_of(step_times);
    record["step_states"] = rows_of(step_states, width);
    record["events"] = rows_of(fired, 2);
    record["event_states"] = array_of(event_states.data(), events().size(), width);
    record["dense"] = array_of(dense_.data(), progress.dense_count);
    return record;
}

math_engine_status_t Run::on_step(double time, const double* state, std::size_t width, void* run) {
    Run& self = *static_cast<Run*>(run);
    ++self.steps;
    const math_engine_status_t kept = self.interrupt_.guard([&] {
        if (self.options_.keep_steps || self.options_.keep_dense) {
            self.step_times.push_back(time);
        }
        if (self.options_.keep_steps) {
            self.step_states.insert(self.step_states.end(), state, state + width);
        }
    });
    return self.has_fired_enough() ? fired_enough : kept;
}

std::int32_t Run::cancel(void* run) {
    Run& self = *static_cast<Run*>(run);
    return self.steps >= self.options_.most_steps || self.interrupt_.requested() ? 1 : 0;
}

/// Records are written as they are reached, and one that is not yet written has no direction.
bool Run::has_fired_enough() {
    while (!firings_left.empty() && counted_events_ < event_records_.size() &&
           event_records_[counted_events_].direction != 0) {
        if (--firings_left[event_records_[counted_events_++].index] == 0) {
            return true;
        }
    }
    return false;
}

void Run::make_room_for_events(std::size_t count) {
    event_records_.resize(count);
    event_states.resize(count * state.size());
    outputs.event_records = event_records_.data();
    outputs.event_states = event_states.data();
    outputs.event_capacity = count;
}

void Run::make_room_for_dense(std::size_t count) {
    dense_.resize(count);
    outputs.dense = dense_.data();
    outputs.dense_capacity = count;
}

std::int64_t stop_of(const math_engine_ode_result_f64_t& result) {
    return (result.flags & MATH_ENGINE_ODE_STOPPED) != 0 ? std::int64_t{result.stop_index} : -1;
}

std::string out_of_steps(std::uint64_t most_steps) {
    return "the run reached the limit of " + std::to_string(most_steps) +
           " steps, which max_steps raises";
}

void bind_run(py::module_& module) {
    module.def("evaluate_dense", evaluate_dense);
    module.attr("METHODS") =
        std::map<std::string, int>{{"auto", MATH_ENGINE_ODE_AUTO_F64},
                                   {"dp54", MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64},
                                   {"dop853", MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64},
                                   {"taylor", MATH_ENGINE_ODE_TAYLOR_F64},
                                   {"radau", MATH_ENGINE_ODE_RADAU_F64},
                                   {"rk4", MATH_ENGINE_ODE_RK4_F64},
                                   {"symplectic4", MATH_ENGINE_ODE_SYMPLECTIC_4_F64},
                                   {"symplectic6", MATH_ENGINE_ODE_SYMPLECTIC_6_F64},
                                   {"symplectic8", MATH_ENGINE_ODE_SYMPLECTIC_8_F64}};
}

} // namespace native
