// One step of the engine against the same step in MPFR: all that may separate them is rounding.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/ode/comparisons.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::rounding_claims {
namespace {

enum Field { mode, start, requested, share_taken, count };

Input draw_step(Random& random, std::uint64_t index) {
    const bool late = random.chance(0.125);
    return with_random_state(
        random,
        {static_cast<double>(1 + index % 3), late ? random.uniform(0, 1e6) : random.uniform(-2, 2),
         std::ldexp(random.uniform(0.5, 1), -random.pick(std::array{2, 2, 3, 4, 6, 10, 20})),
         random.chance(0.25) ? random.uniform(0.1, 0.9) : 1,
         static_cast<double>(random.integer(1, 19))});
}

/// The forces are sums of terms about as large as the whole state, and carry their rounding, which
/// the weights of a formula multiply by `gain`.
void compare(const Driver& driver, std::span<const double> state, std::span<const Wide> twin,
             double step, double gain, Findings& findings) {
    const std::vector<double>& before = driver.problem.start;
    const Group whole{"state", 0, before.size()};
    const double carried =
        gain * step * (1 + whole.size(before) + whole.size(driver.log.back().state));
    for (const Group& group : driver.problem.groups) {
        const double size = std::max(group.size(before), group.size(state));
        ode::compare_with_twin(group, state, twin, size + carried, findings);
    }
}

void judge_step(const Integrator& integrator, const Engine& engine, const Input& in,
                Findings& findings) {
    const Problem problem =
        started_from(integrator.space.coupled(static_cast<std::size_t>(in[count]), 0.25), in);
    Driver driver(engine, integrator, problem, static_cast<std::uint32_t>(in[mode]));
    driver.accept_every_substep();
    driver.logging = true;
    driver.request.local_start_seconds = in[start];
    const double end = in[start] + in[share_taken] * in[requested];
    if (in[share_taken] < 1) {
        driver.set_boundary(end);
    }
    // Not the velocity given, so that it shows which of the two a method reads.
    for (std::size_t i = 0; i < driver.position.size(); ++i) {
        driver.previous.push_back(driver.position[i] - in[requested] * (driver.velocity[i] + 0.5));
    }
    const std::vector<double> previous = driver.previous;
    if (!findings.holds("status", driver.step(in[requested]) == MATH_ENGINE_STATUS_OK) ||
        driver.result.accepted_step_count > 1) {
        return;
    }

    const double h = end - in[start];
    Stepper stepper(problem.system);
    const Step twin = integrator.space.twin(stepper, integrator.twin, in[start], h, problem.start,
                                            previous, in[share_taken] < 1 ? in[requested] : h);
    compare(driver, driver.state(), twin.state, h, 1, findings);
}

/// Half the bodies spin so fast that their axis is steady.
Input draw_substep(Random& random, std::uint64_t index) {
    Input in = with_random_state(
        random, {random.uniform(-2, 2),
                 std::ldexp(random.uniform(0.5, 1), -random.pick(std::array{3, 4, 6, 10, 20})),
                 random.uniform()});
    in[in.size() - 1 - random.below(3)] +=
        index % 2 == 0 ? 0 : random.sign() * random.uniform(48, 96);
    return in;
}

enum SubstepField { substep_start, substep_length, sample_share };

/// The body at `time` within a substep. Method 6 integrates the turn about a steady axis as an
/// angle, and may choose either way for an axis that is not.
std::vector<Wide> substep_twin(const Driver& driver, double from, double h, double time,
                               std::span<const double> computed) {
    const Problem& problem = driver.problem;
    const Method method = driver.integrator.twin;
    const auto plain = [&] {
        return Stepper(problem.system).rigid_dense(method, from, h, problem.start, time);
    };
    const double spin = norm(RigidState<double>::from(problem.start).spin);
    if (&driver.integrator != &dormand_prince_853 || spin == 0) {
        return plain();
    }
    std::vector<Wide> turned = reference::dynamics::rigid_dense_about_spin(
        problem.exact_rigid_force, method, from, h, problem.start, time);
    if (spin > 40) {
        return turned;
    }
    return std::min(turned, plain(), [&](const auto& a, const auto& b) {
        return largest_error(computed, a) < largest_error(computed, b);
    });
}

void judge_substep(const Integrator& integrator, const Engine& engine, const Input& in,
                   Findings& findings) {
    Driver driver(engine, integrator, started_from(tumbler(0.25), in));
    driver.accept_every_substep();
    driver.logging = true;
    const double from = driver.request.local_start_seconds = in[substep_start];
    if (findings.holds("status", driver.step(in[substep_length]) == MATH_ENGINE_STATUS_OK) &&
        driver.result.accepted_step_count == 1) {
        const double h = driver.result.accepted_step_seconds;
        compare(driver, driver.state(),
                substep_twin(driver, from, h, driver.time(), driver.state()), h,
                gain_of(integrator.twin).end, findings);
    }
}

void judge_sample(const Integrator& integrator, const Engine& engine, const Input& in,
                  Findings& findings) {
    Trajectory trajectory(engine, integrator, started_from(tumbler(0.25), in), 1e-9);
    trajectory.driver.accept_every_substep();
    trajectory.driver.logging = true;
    const double from = trajectory.request.local_start_seconds = in[substep_start];
    trajectory.request.local_end_seconds = from + in[substep_length];
    const double h = trajectory.request.local_end_seconds - from;
    const double time = from + in[sample_share] * h;
    trajectory.sample_times = {time};
    if (findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK) &&
        trajectory.result.accepted_step_count == 1) {
        const std::vector<double> sample = components_of(trajectory.samples[0]);
        compare(trajectory.driver, sample, substep_twin(trajectory.driver, from, h, time, sample),
                h, gain_of(integrator.twin).dense, findings);
    }
}

/// A rotation vector of any length up to the limit, which reaches every path of the exponential.
Input draw_turn(Random& random, std::uint64_t /*index*/) {
    const int exponent = random.chance(0.75) ? random.integer(-3, 4) : random.integer(-40, 18);
    return with_random_state(random, {std::ldexp(random.uniform(0.5, 1), exponent)});
}

void judge_turn(const Integrator& integrator, const Engine& engine, const Input& in,
                Findings& findings) {
    const double h = in[0];
    const Problem problem = started_from(pushed({}, {}, h), in);
    Driver driver(engine, integrator, problem);
    if (findings.holds("status", driver.step(h) == MATH_ENGINE_STATUS_OK)) {
        const double angle = h * norm(RigidState<double>::from(problem.start).spin);
        const Step twin = Stepper(problem.system).rigid(integrator.twin, 0, h, problem.start);
        ode::compare_with_twin(problem.groups[2], driver.state(), twin.state, 2 + angle / 2,
                               findings);
    }
}

/// One for each part of the integrator's state.
std::vector<Claim> claims_about(const Integrator& integrator, const char* when, Tier tier,
                                std::vector<Claim> claims) {
    const Problem example = integrator.space.fit(oscillator());
    for (const Group& group : example.groups) {
        claims.push_back({.id = group.name,
                          .sentence = fmt::format("{}, the {} is that of the same formula in MPFR, "
                                                  "within 4 roundings of the terms that make it.",
                                                  when, group.name),
                          .tier = tier});
    }
    return claims;
}

void add_studies(std::vector<Study>& studies) {
    const Claim status{"status", "A valid step succeeds."};
    // The headers leave open the variables of method 6, and the dense output of both.
    Study substep{.claims =
                      claims_about(dormand_prince_853, "After one step", Tier::engine, {status}),
                  .cases = {.quick = 60, .standard = 600, .deep = 6'000},
                  .fields = with_state_fields({"start", "step", "sample_share"}),
                  .draw = draw_substep};
    studies.push_back(study_of(dormand_prince_853, "rounding", substep, judge_substep));
    substep.claims = claims_about(dormand_prince_853, "In a sample", Tier::engine, {});
    add_trajectory_studies(studies, "rounding", substep, judge_sample);

    for (const Integrator& integrator : integrators) {
        if (&integrator == &dormand_prince_853) {
            continue;
        }
        studies.push_back(study_of(
            integrator, "rounding",
            {.claims = claims_about(integrator, "After one step", Tier::contract, {status}),
             .cases = {.quick = 300, .standard = 3'000, .deep = 15'000},
             .fields = with_state_fields({"mode", "start", "requested", "share_taken", "count"}),
             .draw = draw_step},
            judge_step));
    }
    for (const Integrator* integrator : {&semi_implicit_euler, &rigid_verlet}) {
        studies.push_back(study_of(
            *integrator, "constant_spin",
            {.claims = {status,
                        {"orientation", "A constant spin is followed to within rounding, "
                                        "for any turn in one step up to the limit of 1e6 rad."}},
             .cases = {.quick = 300, .standard = 10'000, .deep = 50'000},
             .fields = with_state_fields({"step"}),
             .draw = draw_turn},
            judge_turn));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::rounding_claims
