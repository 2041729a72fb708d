// Corner cases of the general solver, and of trajectories that go backward or keep a log.
#include "verify/claims/contract/corner.hpp"
#include "verify/oracles/contract/ode.hpp"

#include <cfloat>

namespace verify::contract::solver_corners_claims {
namespace {

// Among the calls of the solver. These three ask for no rerun, and no event of theirs is terminal.
constexpr std::size_t backward_rk4 = 3;
constexpr std::size_t forward_54 = 4;
constexpr std::size_t backward_853 = 5;
constexpr std::size_t with_rerun = 0; ///< RK4, forward.
constexpr std::size_t bare = 6;

constexpr Status underflow = MATH_ENGINE_STATUS_STEP_UNDERFLOW;

constexpr Script rate_of(double number, Word component) {
    return {.mishap = Mishap::writes,
            .first = 1,
            .last = UINT64_MAX,
            .number = number,
            .component = component};
}

/// One step holds a whole hop, whose top is past the largest number. None of its stages is.
Corner hop(std::string_view story, double event_count, double sample_count) {
    Script script = rate_of(-2e306, 1);
    script.stiffness = 0;
    return {story,
            ode_solve,
            forward_54,
            overflow,
            {{"initial", {DBL_MAX - 0.29e306, 1.1e306, 0}},
             {"problem.end_time", {1.5}},
             {"problem.event_count", {event_count}},
             {"problem.breakpoint_count", {0}},
             {"options.first_step", {1}},
             {"outputs.sample_count", {sample_count}},
             {"sample_times", {1.05}},
             {"context.absolute_tolerance", {1e300}}},
            script,
            Tier::engine};
}

std::vector<Corner> corners() {
    return {
        hop("a sample at the top of a hop overflows", 0, 1),
        hop("the search for an event meets the top of a hop, which overflows", 1, 0),
        {"there is a capacity for events, and no array",
         ode_solve,
         forward_54,
         invalid,
         {},
         {},
         Tier::engine,
         {"event_records", "event_states"}},
        {"the states at the events could be addressed, but not their records",
         ode_solve,
         forward_54,
         invalid_size,
         {{"problem.state_count", {1}}, {"outputs.event_capacity", {0x1p60}}},
         {},
         Tier::engine},
        {"a run of no length copies the state to each sample",
         ode_solve,
         with_rerun,
         ok,
         {{"problem.end_time", {0.5}}, {"sample_times", {0.5, 0.5, 0.5, 0.5}}}},
        {"the length of a run overflows",
         ode_solve,
         bare,
         overflow,
         {{"problem.start_time", {DBL_MAX}}, {"problem.end_time", {-DBL_MAX}}},
         {},
         Tier::engine},
        {"a run is one ulp long, with a breakpoint at each end",
         ode_solve,
         forward_54,
         ok,
         {{"problem.end_time", {0x1.0000000000001p-1}},
          {"breakpoints", {0.5, 0x1.0000000000001p-1}},
          {"outputs.sample_count", {1}}}},
        {"a breakpoint is given twice", ode_solve, backward_853, ok, {{"breakpoints", {0, 0}}}},
        {"two breakpoints are neighbouring doubles",
         ode_solve,
         forward_54,
         ok,
         {{"breakpoints", {1.25, 0x1.4000000000001p0}}}},
        {"a terminal event falls on a breakpoint and a sample",
         ode_solve,
         with_rerun,
         ok,
         {{"breakpoints", {0, 1.875}}, {"sample_times", {0.5, 1.875, 1.875, 2}}}},
        {"a terminal event falls on the end",
         ode_solve,
         with_rerun,
         ok,
         {{"problem.end_time", {1.875}}, {"outputs.sample_count", {3}}}},
        {"an action runs at the start, on a sample",
         ode_solve,
         forward_54,
         ok,
         {{"initial", {0.75, -2, 3}}}},
        {"an action stops a mass on the floor, and the spring pulls it through",
         ode_solve,
         forward_54,
         MATH_ENGINE_STATUS_EVENTS_ACCUMULATE,
         {},
         {.restitution = 0}},
        {"a mass bounces ever lower, and its events are only counted",
         ode_solve,
         forward_54,
         MATH_ENGINE_STATUS_EVENTS_ACCUMULATE,
         {{"outputs.event_capacity", {0}},
          {"outputs.dense_capacity", {0}},
          {"context.max_evaluations", {10'000}}},
         {.restitution = 0.125},
         Tier::contract,
         {"event_records", "event_states", "dense"}},
        {"an event function is pure noise",
         ode_solve,
         forward_54,
         underflow,
         {},
         {.afflicts = Callback::stop, .mishap = Mishap::noise, .first = 1, .last = UINT64_MAX},
         Tier::engine},
        {"an event function falls to zero and stays there",
         ode_solve,
         forward_54,
         ok,
         {{"problem.event_count", {1}}},
         {.afflicts = Callback::stop, .mishap = Mishap::writes, .first = 30, .last = UINT64_MAX}},
        {"a fixed step takes the state past the largest number",
         ode_solve,
         backward_rk4,
         overflow,
         {{"initial", {1, -2, DBL_MAX}}},
         rate_of(-1e308, 2),
         Tier::engine},
        {"an adaptive method finds no step that keeps the state finite",
         ode_solve,
         forward_54,
         non_finite,
         {{"initial", {1, -2, DBL_MAX - 1e305}},
          {"problem.event_count", {0}},
          {"outputs.dense_capacity", {0}},
          {"context.max_evaluations", {10'000}}},
         rate_of(1e305, 2),
         Tier::engine,
         {"dense"}},
        {"the length of a backward trajectory overflows",
         "trajectory_record_f64",
         0,
         overflow,
         {{"request.local_start_seconds", {DBL_MAX}}, {"request.local_end_seconds", {-DBL_MAX}}}},
        {"a backward trajectory has no length",
         "trajectory_record_f64",
         0,
         ok,
         {{"request.local_end_seconds", {0.5}}, {"request.sample_count", {1}}}},
        {"a plane's normal is zero",
         "plane_stop_f64",
         0,
         degenerate,
         {{"plane.normal", {0, -0.0, 0}}}},
        {"the height above a plane overflows",
         "plane_stop_f64",
         0,
         overflow,
         {{"plane.normal", {DBL_MAX, 0, 0}}, {"state.position_m", {4}}}},
    };
}

const Registration registration([](std::vector<Study>& studies) {
    studies.push_back(study_of_corners("contract.solver.corners", corners(), {1, 1}));
});

} // namespace
} // namespace verify::contract::solver_corners_claims
