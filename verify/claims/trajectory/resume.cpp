// A trajectory cut into pieces by its budget or by cancelling, against the same one unbroken.
#include <algorithm>
#include <cmath>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::resume_claims {
namespace {

enum Field { tolerance, budget, cancel_every, estimates, stop_time, spins_fast };

Input draw(Random& random, std::uint64_t index) {
    const bool cancels = index % 3 == 2;
    return {std::ldexp(1.0, random.integer(-30, -16)),
            cancels ? 1e6 : random.pick(std::array{16, random.integer(16, 80)}),
            cancels ? static_cast<double>(random.integer(3, 6)) : 0,
            static_cast<double>(random.integer(0, 1)),
            random.uniform(0.1, 3),
            random.chance(0.25) ? 1.0 : 0.0};
}

void prepare(Trajectory& trajectory, const Input& in) {
    trajectory.request.flags =
        in[estimates] != 0 ? std::uint32_t{MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR}
                           : 0;
    trajectory.sample_evenly(9);
    // Zero at the start, so whether it is armed has to survive a break.
    trajectory.stop_when(
        [stop = in[stop_time]](double t, const RigidState<double>&) { return t * (stop - t); },
        MATH_ENGINE_STOP_EITHER);
}

void judge_break(const Trajectory& broken, const Solution& truth, const Input& in, double earlier,
                 Findings& findings) {
    const auto& progress = broken.progress;
    findings.holds("untouched", broken.end.struct_size == 0 && broken.result.method == 0);
    findings.holds(
        "progress",
        progress.phase == MATH_ENGINE_TRAJECTORY_PHASE_RUNNING ||
            (in[estimates] != 0 && progress.phase == MATH_ENGINE_TRAJECTORY_PHASE_RERUNNING),
        "phase");
    findings.holds("progress",
                   progress.local_time_seconds >= earlier && progress.next_step_seconds > 0,
                   "time and next step");
    findings.holds("progress", is_valid(progress.state), "a valid state");
    const auto state = components_of(progress.state);
    findings.within("progress", errors_of(state, truth.at(progress.local_time_seconds)).position,
                    10 * in[tolerance], "the state at that time");
    const auto written = std::count_if(broken.samples.begin(), broken.samples.end(),
                                       [](const auto& sample) { return sample.struct_size != 0; });
    const auto passed = std::count_if(broken.sample_times.begin(), broken.sample_times.end(),
                                      [&](double t) { return t <= progress.local_time_seconds; });
    findings.holds("progress",
                   written == static_cast<std::ptrdiff_t>(progress.sample_count) &&
                       written == passed,
                   "sample_count");
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    static const std::array problems{tumbler(0.25), ball().lasting(0.5)};
    static const std::array truths{problems[0].solve(), problems[1].solve()};
    const std::size_t which = in[spins_fast] != 0 ? 1 : 0;
    Trajectory whole(engine, integrator, problems[which], in[tolerance]);
    Trajectory broken(engine, integrator, problems[which], in[tolerance]);
    prepare(whole, in);
    prepare(broken, in);
    if (!findings.holds("status", whole.run() == MATH_ENGINE_STATUS_OK)) {
        return;
    }

    int questions_left = 0;
    broken.keeps_progress = true;
    broken.driver.context.max_evaluations = static_cast<std::uint64_t>(in[budget]);
    if (in[cancel_every] != 0) {
        broken.driver.context.cancel = [](void* left) -> std::int32_t {
            return --*static_cast<int*>(left) == 0 ? 1 : 0;
        };
        broken.driver.context.cancel_user_data = &questions_left;
    }
    const auto interruption =
        in[cancel_every] != 0 ? MATH_ENGINE_STATUS_CANCELLED : MATH_ENGINE_STATUS_BUDGET_EXHAUSTED;
    math_engine_status_t status = interruption;
    for (std::uint64_t calls = 0; status == interruption && calls < whole.result.evaluation_count;
         ++calls) {
        const double earlier = broken.progress.local_time_seconds;
        const std::uint64_t spent = broken.driver.evaluations;
        questions_left = static_cast<int>(in[cancel_every]);
        status = broken.run();
        findings.within("budget", static_cast<double>(broken.driver.evaluations - spent),
                        in[budget]);
        if (status == interruption && calls % 8 == 0) {
            judge_break(broken, truths[which], in, earlier, findings);
        }
    }
    if (!findings.holds("finishes",
                        status == MATH_ENGINE_STATUS_OK &&
                            broken.progress.phase == MATH_ENGINE_TRAJECTORY_PHASE_FINISHED)) {
        return;
    }
    const auto same_states = [&] {
        return same_bits(broken.end, whole.end) &&
               std::equal(whole.samples.begin(), whole.samples.end(), broken.samples.begin(),
                          same_bits<math_engine_motion_state_f64_t>);
    };
    findings.holds("same_bits", same_states(), "the states");
    findings.holds("budget", broken.result.evaluation_count == broken.driver.evaluations,
                   "evaluation_count");
    broken.result.evaluation_count =
        whole.result.evaluation_count; // An interrupted substep is taken again.
    findings.holds("same_bits", same_bits(broken.result, whole.result), "the result");

    broken.driver.context = whole.driver.context;
    findings.holds("same_bits",
                   broken.run() == MATH_ENGINE_STATUS_OK && same_states() &&
                       same_bits(broken.result, whole.result),
                   "a finished record starts again");
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "resume",
        {.claims =
             {{"finishes", "Resumed after every cancel or spent budget of 16 evaluations or more, "
                           "a trajectory finishes."},
              {"same_bits", "Its final state, samples, stop and error estimate are those of an "
                            "unbroken call, bit for bit."},
              {"untouched",
               "An interrupted call leaves the final state and the result as they were."},
              {"progress", "The progress record gives a true time and state, the next step and the "
                           "samples written."},
              {"budget",
               "Each call keeps to the budget, and the result counts the evaluations of all."}},
         .cases = {.quick = 24, .standard = 400, .deep = 2'000},
         .fields = {"tolerance", "budget", "cancel_every", "estimates", "stop_time", "spins_fast"},
         .draw = draw},
        judge);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::resume_claims
