// One step of the engine against the same step in MPFR: all that may separate them is rounding.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::rounding_claims {
namespace {

using reference::dynamics::Step;
using reference::dynamics::Stepper;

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

void compare(const Driver& driver, const Group& group, const Step& twin, double scale,
             Findings& findings) {
    const std::vector<double> state = driver.state();
    const double limit = 4 * unit_roundoff * scale;
    findings.within(group.name, group.error(state, twin.state), limit);
    findings.result_bytes(&state[group.first], group.count * sizeof(double));
    for (std::size_t i = group.first; findings.explaining() && i < group.first + group.count; ++i) {
        const Wide& exact = twin.state[i];
        findings.show({fmt::format("{}[{}]", group.name, i - group.first), state[i],
                       fmt::format("{} {:+}", exact.nearest, exact.remainder),
                       fmt::format("{:a} {:+a}", exact.nearest, exact.remainder),
                       std::abs(exact.error_of(state[i])), limit});
    }
}

void judge_step(const Integrator& integrator, const Engine& engine, const Input& in,
                Findings& findings) {
    const Problem problem = started_from(
        integrator.rigid ? tumbler(0.25) : ring(static_cast<std::size_t>(in[count]), 0.25), in);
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
    const Step twin = integrator.rigid
                          ? stepper.rigid(*integrator.twin, in[start], h, problem.start)
                          : stepper.second_order(*integrator.twin, in[start], h, problem.start,
                                                 previous, in[share_taken] < 1 ? in[requested] : h);
    // The forces are sums of terms about as large as the whole state, and carry their rounding.
    const Group whole{"state", 0, problem.start.size()};
    const double carried =
        h * (1 + whole.size(problem.start) + whole.size(driver.log.back().state));
    for (const Group& group : problem.groups()) {
        const double size = std::max(group.size(problem.start), group.size(driver.state()));
        compare(driver, group, twin, size + carried, findings);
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
        const Step twin = Stepper(problem.system).rigid(*integrator.twin, 0, h, problem.start);
        compare(driver, problem.groups()[2], twin, 2 + angle / 2, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    const Claim status{"status", "A valid step succeeds."};
    for (const Integrator& integrator : integrators) {
        if (!integrator.twin) {
            continue;
        }
        std::vector<Claim> claims{status};
        for (const Group& group : integrator.fit(oscillator()).groups()) {
            claims.push_back(
                {group.name,
                 fmt::format("After one step, the {} is that of the same formula in MPFR, "
                             "within 4 roundings of the terms that make it.",
                             group.name)});
        }
        studies.push_back(study_of(
            integrator, "rounding",
            {.claims = claims,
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
