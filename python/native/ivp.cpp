// The general solver with Python's functions as its callbacks. It keeps the interpreter's lock.
#include "callback.hpp"
#include "run.hpp"

#include <deque>
#include <optional>

namespace native {
namespace {

using Band = std::optional<std::pair<std::size_t, std::size_t>>;
/// A callback, the sign of its slope as time increases or 0, whether it is terminal, and else the
/// firing whose step ends the run or 0.
using Event = std::tuple<py::object, int, bool, std::uint64_t>;

struct System {
    Callback rate;
    std::optional<Callback> jacobian;
    std::size_t jacobian_row_length;
};

math_engine_status_t call_rate(double time, const double* state, std::size_t count, void* system,
                               double* out) {
    return static_cast<System*>(system)->rate(time, state, {out, count});
}

math_engine_status_t call_jacobian(double time, const double* state, std::size_t count, void* data,
                                   double* out) {
    System& system = *static_cast<System*>(data);
    return (*system.jacobian)(time, state, {out, count * system.jacobian_row_length});
}

math_engine_status_t call_event(double time, const double* state, std::size_t, void* callback,
                                double* out) {
    return (*static_cast<Callback*>(callback))(time, state, {out, 1});
}

math_engine_ode_event_f64_t describe_event(Callback& callback, int sign, bool is_terminal) {
    const std::uint32_t direction = sign == 0  ? MATH_ENGINE_EVENT_EITHER
                                    : sign > 0 ? MATH_ENGINE_EVENT_RISING
                                               : MATH_ENGINE_EVENT_FALLING;
    math_engine_ode_event_f64_t event;
    check(math_engine_ode_event_f64_init(call_event, &callback, direction, &event));
    event.flags = is_terminal ? std::uint32_t{MATH_ENGINE_ODE_EVENT_TERMINAL} : 0;
    return event;
}

math_engine_ode_jacobian_f64_t describe_jacobian(bool has_function, const Band& band) {
    math_engine_ode_jacobian_f64_t jacobian;
    check(math_engine_ode_jacobian_f64_init(has_function ? call_jacobian : nullptr, &jacobian));
    if (band) {
        jacobian.flags = MATH_ENGINE_ODE_JACOBIAN_BANDED;
        jacobian.lower_bandwidth = band->first;
        jacobian.upper_bandwidth = band->second;
    }
    return jacobian;
}

py::dict solve_ivp(const py::object& rate, const py::object& start, const py::object& given_options,
                   const std::vector<Event>& given_events, const py::object& given_jacobian,
                   const Band& band) {
    Interrupt interrupt;
    const py::object like = call_python(start.attr("copy"));
    const py::object as_doubles = like.attr("ravel")().attr("view")("float64");
    const std::vector<double> initial = copy_of(as_doubles);
    const Arguments arguments(like, as_doubles);
    const Options options(given_options);
    Run run(options, initial.size(), interrupt);

    System system{{rate, arguments, interrupt},
                  std::nullopt,
                  band ? band->first + 1 + band->second : initial.size()};
    if (!given_jacobian.is_none()) {
        system.jacobian.emplace(given_jacobian, arguments, interrupt);
    }
    const auto jacobian = describe_jacobian(system.jacobian.has_value(), band);

    std::deque<Callback> callbacks;
    std::vector<math_engine_ode_event_f64_t> events;
    for (const auto& [callback, sign, is_terminal, last_firing] : given_events) {
        events.push_back(describe_event(callbacks.emplace_back(callback, arguments, interrupt),
                                        sign, is_terminal));
        run.firings_left.push_back(is_terminal || last_firing == 0 ? UINT64_MAX : last_firing);
    }

    math_engine_ode_problem_f64_t problem;
    check(math_engine_ode_problem_f64_init(call_rate, &system, initial.size(), options.start_time,
                                           options.end_time, &problem));
    problem.events = events.data();
    problem.event_count = events.size();
    std::size_t count = 0;
    check(math_engine_ode_stiff_workspace_count_f64(&problem, &jacobian, &run.method, &count));
    run.make_workspace(count);
    run.finish(
        [&] {
            return math_engine_ode_solve_stiff_f64(
                &problem, &jacobian, initial.data(), &run.method, &run.context, run.workspace.get(),
                run.workspace_count, &run.progress, &run.outputs, run.state.data(), &run.result);
        },
        [&](std::size_t steps) {
            check(math_engine_ode_dense_count_f64(&problem, &run.method, steps, &count));
            return count;
        });
    interrupt.rethrow();
    py::dict record = run.record();
    record["evaluations"] = system.rate.calls; // A run that fails writes no result.
    return record;
}

} // namespace

void bind_ivp(py::module_& module) {
    module.def("solve_ivp", solve_ivp);
}

} // namespace native
