// States at the caller's times: how accurate they are, and that asking for them changes nothing.
#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "verify/oracles/pooled.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::samples_claims {
namespace {

const Solution& true_tumbler() {
    static const Solution solution = tumbler(0.25).solve();
    return solution;
}

enum Field { tolerance, start, duration, first_share };

Input draw(Random& random, std::uint64_t /*index*/) {
    Input in{std::ldexp(1.0, random.integer(-40, -20)),
             random.chance(0.5) ? 0 : random.uniform(-3, 3),
             random.chance(0.1) ? 0 : random.uniform(0, 1.9)};
    for (int i = 0; i < 6; ++i) {
        in.push_back(random.pick(
            std::array{0.0, 1.0, 0.5, random.uniform(), random.uniform(), random.uniform()}));
    }
    std::sort(in.begin() + first_share, in.end());
    return in;
}

void judge_result(const Integrator& integrator, const Trajectory& trajectory, Findings& findings) {
    const auto& result = trajectory.result;
    const auto& request = trajectory.request;
    math_engine_trajectory_result_f64_t expected{};
    expected.struct_size = sizeof expected;
    expected.struct_version = 1;
    expected.method = integrator.method;
    expected.method_order = integrator.order;
    expected.evaluation_count = trajectory.driver.evaluations;
    expected.sample_count = request.sample_count;
    expected.local_end_seconds = request.local_end_seconds;
    expected.elapsed_seconds = request.local_end_seconds - request.local_start_seconds;

    Driver step = trajectory.driver;
    step.request.local_start_seconds = request.local_start_seconds;
    step.set_boundary(request.local_end_seconds);
    findings.holds("status", step.step(4) == MATH_ENGINE_STATUS_OK);
    expected.accepted_step_count = step.result.accepted_step_count;
    expected.rejected_step_count = step.result.rejected_step_count;
    expected.maximum_local_error_norm = step.result.maximum_local_error_norm;
    findings.holds("same_steps", same_bits(trajectory.end, step.body));
    findings.holds("result", same_bits(result, expected));

    const auto inside = std::ranges::count_if(trajectory.sample_times, [&](double time) {
        return request.local_start_seconds < time && time < request.local_end_seconds;
    });
    const std::uint64_t price = integrator.order == 8 ? 3 : 0;
    findings.holds("cost",
                   result.evaluation_count <=
                       step.result.evaluation_count + price * static_cast<std::uint64_t>(inside));
}

void judge_samples(const Integrator& integrator, const Engine& engine, const Input& in,
                   Findings& findings) {
    Problem problem = tumbler(0.25);
    problem.rigid_force = [from = in[start], force = problem.rigid_force](
                              double t, const RigidState<double>& y) { return force(t - from, y); };
    Trajectory trajectory(engine, integrator, problem, in[tolerance]);
    trajectory.request.local_start_seconds = in[start];
    trajectory.request.local_end_seconds = in[start] + in[duration];
    for (std::size_t i = first_share; i < in.size(); ++i) {
        trajectory.sample_times.push_back(in[start] + in[i] * in[duration]);
    }
    constexpr std::size_t header = offsetof(math_engine_trajectory_result_f64_t, method);
    std::memset(reinterpret_cast<char*>(&trajectory.result) + header, 0xa5,
                sizeof trajectory.result - header);
    if (!findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    constexpr const char* step = "math_engine_rigid_integrator_step_f64";
    findings.needs("same_steps", engine, step);
    if (findings.needs("result", engine, step)) {
        judge_result(integrator, trajectory, findings);
    }
    for (std::size_t i = 0; i < trajectory.samples.size(); ++i) {
        const auto& sample = trajectory.samples[i];
        const double time = trajectory.sample_times[i];
        const std::vector<Wide> exact = true_tumbler().at(Term(time) - in[start]);
        findings.result(sample);
        findings.holds("valid", is_valid(sample));
        findings.within("accurate", largest_error(components_of(sample), exact),
                        10 * in[tolerance]);
        if (time == trajectory.request.local_end_seconds) {
            findings.within("at_end",
                            largest_error(components_of(sample), exactly(trajectory.state())),
                            16 * unit_roundoff);
        }
        if (in[duration] > 0) {
            const auto [linear, angular] =
                problem.rigid_force(time, RigidState<double>::from(nearest(exact)));
            const Acceleration<double> given = accelerations_of(sample);
            findings.within("accelerations",
                            std::max(norm(given.linear - linear), norm(given.angular - angular)),
                            20 * std::pow(in[tolerance], 1 - 1.0 / integrator.order));
        }
    }
}

/// The error inside a single substep, as the substep shrinks.
void judge_order(const Integrator& integrator, const Engine& engine, const Input& /*in*/,
                 Findings& findings) {
    const std::vector<Group> groups = tumbler(0.25).groups;
    std::vector<Series> curves(groups.size());
    for (int halvings = integrator.order == 8 ? 3 : 5; halvings <= 10; ++halvings) {
        const double h = std::ldexp(1.0, -halvings);
        Trajectory trajectory(engine, integrator, tumbler(0.25).lasting(h), 1e-9);
        trajectory.driver.accept_every_substep();
        trajectory.sample_evenly(8);
        if (!findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK &&
                                          trajectory.result.accepted_step_count == 1)) {
            return;
        }
        for (std::size_t g = 0; g < groups.size(); ++g) {
            double error = 0;
            for (std::size_t i = 0; i < trajectory.samples.size(); ++i) {
                error =
                    std::max(error, groups[g].error(components_of(trajectory.samples[i]),
                                                    true_tumbler().at(trajectory.sample_times[i])));
            }
            if (!curves[g].points.empty() && error > 30 * unit_roundoff) {
                findings.at_least("order", std::log2(curves[g].points.back().y / error),
                                  integrator.order - 0.15, groups[g].name);
            }
            curves[g].points.push_back({h, error});
        }
    }
    const Chart chart{"Trajectories",
                      fmt::format("Error of a sample: {}", integrator.name),
                      "The worst of eight samples inside one substep of the Damped tumbler. Read "
                      "leftwards, each curve should fall "
                      "as steeply as the dashed line until it meets rounding, near 1e-16.",
                      {"substep (s)", true},
                      {"true error (SI units)", true}};
    for (std::size_t g = 0; g < groups.size(); ++g) {
        findings.plot(chart, {groups[g].name, curves[g].points, Stroke::marked_line});
    }
    const Point first = {curves[0].points[0].x, curves[0].points[0].y / 16};
    findings.plot(
        chart,
        {fmt::format("power {}", integrator.order),
         {first, {first.x / 4, std::ldexp(first.y, -2 * static_cast<int>(integrator.order))}},
         Stroke::guide});
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "samples",
        {.claims =
             {{"same_steps",
               "With samples, the final state is that of one rigid step, bit for bit."},
              {"result",
               "Every field of the result is written, with that step's counts of substeps."},
              engine_claim(
                  "cost",
                  "A sample costs method 6 at most three evaluations, and none at either end. "
                  "It costs method 5 none."),
              {"valid", "Every sample is a valid state."},
              {"accurate",
               "Every sample of the Damped tumbler is within 10 tolerances of the true solution."},
              {"accelerations",
               "A sample's accelerations are those of the true solution, to one order less."},
              {"at_end", "A sample at the end is the final state, within rounding."}},
         .cases = {.quick = 60, .standard = 2'000, .deep = 10'000},
         .fields = {"tolerance", "start", "duration", "share_1", "share_2", "share_3", "share_4",
                    "share_5", "share_6"},
         .draw = draw},
        judge_samples);
    add_trajectory_studies(
        studies, "dense_output",
        {.claims = {{"order", "Inside a substep, the error of each part of the state falls with "
                              "the power of the method's order, less 0.15 at most."}}},
        judge_order);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::samples_claims
