#include "verify/oracles/ode/run.hpp"

#include <algorithm>
#include <utility>

namespace verify::ode {

Study study_of(const Method& method, const std::string& topic, Study study, const Judge& judge) {
    study.id = std::string("ode.") + method.id + "." + topic;
    study.subject = method.subject();
    study.since = {1, method.is_implicit() ? 2 : 1};
    study.claims.push_back({"status", "A valid problem is solved, forward and backward."});
    study.cases = {2 * study.cases.quick, 2 * study.cases.standard, 2 * study.cases.deep};
    if (!study.draw) {
        study.fields = {"case"};
    }
    study.fields.emplace_back("direction");
    study.draw = [draw = study.draw](Random& random, std::uint64_t index) {
        const std::uint64_t pair = index / 2;
        Input input = draw ? draw(random, pair) : Input{static_cast<double>(pair)};
        input.push_back(index % 2 == 0 ? 1 : -1);
        return input;
    };
    study.judge = [&method, judge](const Engine& engine, const Input& in, Findings& findings) {
        judge({engine, method, in.back() < 0 ? -1.0 : 1.0}, {in.begin(), in.end() - 1}, findings);
    };
    return study;
}

void add_for(std::span<const Method> chosen, std::vector<Study>& studies, const std::string& topic,
             const Study& study, const Judge& judge) {
    for (const Method& method : chosen) {
        studies.push_back(study_of(method, topic, study, judge));
    }
}

/// A run as the engine sees it, through the mirror.
struct Run::Call {
    struct Watch {
        const Event& event;
        double mirror;
        math_engine_status_t& status;
    };

    explicit Call(Run& owner) : run(owner) {
        problem.rate = rate;
        problem.user_data = this;
        problem.state_count = run.start.size();
        problem.start_time = mirror * run.start_time;
        problem.end_time = mirror * run.end_time;
        std::ranges::sort(breakpoints);
        problem.breakpoints = breakpoints.data();
        problem.breakpoint_count = breakpoints.size();
        watches.reserve(run.events.size());
        for (const Event& event : run.events) {
            watches.push_back({event, mirror, run.next_status});
            auto& added = events.emplace_back(abi::versioned<math_engine_ode_event_f64_t>());
            added.direction = run.mirrored(event.direction);
            added.flags = event.terminal ? std::uint32_t{MATH_ENGINE_ODE_EVENT_TERMINAL} : 0;
            added.function = function;
            added.action = event.action ? action : nullptr;
            added.user_data = &watches.back();
            added.surface_tolerance = event.surface_tolerance;
        }
        problem.events = events.data();
        problem.event_count = events.size();
        jacobian.function = run.jacobian ? derivatives : nullptr;
        if (run.band) {
            jacobian.flags = MATH_ENGINE_ODE_JACOBIAN_BANDED;
            jacobian.lower_bandwidth = run.band->lower;
            jacobian.upper_bandwidth = run.band->upper;
        }
    }

    static math_engine_status_t rate(double time, const double* state, std::size_t n, void* data,
                                     double* out) {
        const Call& call = *static_cast<const Call*>(data);
        call.run.rate(call.mirror * time, {state, n}, {out, n});
        for (double& component : std::span(out, n)) {
            component *= call.mirror;
        }
        return std::exchange(call.run.next_status, abi::ok);
    }

    static math_engine_status_t derivatives(double time, const double* state, std::size_t n,
                                            void* data, double* out) {
        const Call& call = *static_cast<const Call*>(data);
        const std::optional<Band> band = call.run.band;
        call.run.jacobian(
            call.mirror * time, {state, n}, [&](std::size_t i, std::size_t j, double value) {
                out[band ? i * (band->lower + 1 + band->upper) + band->lower + j - i : i * n + j] =
                    call.mirror * value;
            });
        return std::exchange(call.run.next_status, abi::ok);
    }

    static math_engine_status_t function(double time, const double* state, std::size_t n,
                                         void* data, double* out) {
        const Watch& watch = *static_cast<const Watch*>(data);
        *out = watch.event.function(watch.mirror * time, {state, n});
        return std::exchange(watch.status, abi::ok);
    }

    static math_engine_status_t action(double /*time*/, double* state, std::size_t n, void* data) {
        static_cast<const Watch*>(data)->event.action({state, n});
        return MATH_ENGINE_STATUS_OK;
    }

    Run& run;
    const double mirror = run.mirror_;
    std::vector<double> breakpoints = run.mirrored(run.breakpoints);
    std::vector<Watch> watches;
    std::vector<math_engine_ode_event_f64_t> events;
    math_engine_ode_problem_f64_t problem = abi::versioned<decltype(problem)>();
    math_engine_ode_jacobian_f64_t jacobian = abi::versioned<decltype(jacobian)>();
};

Run::Run(const Solver& solver, Rate<double> f, std::vector<double> initial, double end,
         double tolerance, double fixed_step)
    : BasicRun(solver.engine, solver.method.number, tolerance, fixed_step, solver.mirror),
      rate(std::move(f)), start(std::move(initial)), end_time(end) {}

Run::Run(const Engine& engine, std::uint32_t method, const Problem& problem, double fixed_step)
    : BasicRun(engine, method, 1e-9, fixed_step),
      rate([force = problem.second_order_force,
            at_rest = std::vector<double>(problem.start.size() / 2)](
               const double& t, State x, std::span<double> a) { force(t, x, at_rest, a); }),
      is_second_order(true), start(problem.start), end_time(problem.duration) {}

std::size_t Run::workspace_count() {
    std::size_t count = MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(start.size(), events.size());
    if (options.method == MATH_ENGINE_ODE_RADAU_F64 || options.method == MATH_ENGINE_ODE_AUTO_F64) {
        const Call call(*this);
        ENGINE_FUNCTION(*engine_, math_engine_ode_stiff_workspace_count_f64)
        (&call.problem, &call.jacobian, &options, &count);
    }
    return count;
}

math_engine_status_t Run::solve() {
    const auto entry = is_second_order
                           ? ENGINE_FUNCTION(*engine_, math_engine_ode_solve_second_order_f64)
                           : ENGINE_FUNCTION(*engine_, math_engine_ode_solve_f64);
    Call call(*this);
    const std::size_t room = workspace_count();
    return solve_through(
        {start.size(), room, !events.empty(),
         [&](std::size_t step_count, std::size_t* out_count) {
             ENGINE_FUNCTION(*engine_, math_engine_ode_dense_count_f64)
             (&call.problem, &options, step_count, out_count);
         },
         [&](double* workspace, auto* progress, const auto* outputs) {
             if (jacobian || band) {
                 return ENGINE_FUNCTION(*engine_, math_engine_ode_solve_stiff_f64)(
                     &call.problem, &call.jacobian, start.data(), &options, &context, workspace,
                     room, progress, outputs, reached.state.data(), &result);
             }
             return entry(&call.problem, start.data(), &options, &context, workspace, room,
                          progress, outputs, reached.state.data(), &result);
         }});
}

} // namespace verify::ode
