// Nanoseconds and years, nanometres and light years: a step must not care.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"
#include "verify/problems/units.hpp"

namespace verify::dynamics::scale_claims {
namespace {

constexpr double tolerance = 1e-7;

/// The state after half a second of the Tumbler with its drive held still, solved in other units
/// and from another start, and then the count of evaluations. Empty if a step failed.
std::vector<double> outcome(const Integrator& integrator, const Engine& engine, const Input& in,
                            const Units& units, double start) {
    const Problem problem = units.still_tumbler(in);
    Driver driver(engine, integrator, integrator.space.fit(problem));
    driver.context.absolute_tolerance = 0x1p-900;
    driver.context.relative_tolerance = tolerance;
    driver.request.local_start_seconds = start;
    if (driver.march(2, units.time / 4) != MATH_ENGINE_STATUS_OK) {
        return {};
    }
    std::vector<double> state = driver.state();
    state.resize(reference::dynamics::rigid_size);
    state = units.to_si(RigidState<double>::from(state)).components();
    state.push_back(static_cast<double>(driver.evaluations));
    return state;
}

Input draw_units(Random& random, std::uint64_t /*index*/) {
    const auto unit = [&] { return std::ldexp(1.0, random.integer(-60, 60)); };
    return with_random_state(random,
                             {unit(), unit(), std::ldexp(random.sign(), random.integer(0, 50))});
}

void judge_units(const Integrator& integrator, const Engine& engine, const Input& in,
                 Findings& findings) {
    const std::vector<double> plain = outcome(integrator, engine, in, {}, 0);
    const std::vector<double> scaled = outcome(integrator, engine, in, {in[0], in[1]}, 0);
    const std::vector<double> late = outcome(integrator, engine, in, {}, in[2]);
    if (!findings.holds("status", !plain.empty() && !scaled.empty() && !late.empty())) {
        return;
    }
    // An adaptive method may choose other substeps, and a fixed one may only round otherwise.
    const Group whole{"state", 0, reference::dynamics::rigid_size};
    const double limit = (integrator.adaptive() ? 100 * tolerance : 1e-13) * whole.size(plain);
    findings.within("any_units", whole.error(scaled, exactly(plain)), limit);
    findings.within("any_start", whole.error(late, exactly(plain)), limit);
    findings.holds("units", scaled == plain);
    findings.holds("late_start", late == plain);
}

/// Any magnitudes, often where a square overflows or underflows, and often one part of the state
/// alone.
Input draw_magnitudes(Random& random, std::uint64_t /*index*/) {
    Input in = with_random_state(random, {static_cast<double>(random.integer(0, 1))});
    const int top = random.pick(std::array{random.integer(-1074, 1023), random.integer(-560, -480),
                                           random.integer(480, 520), 1023, 0});
    for (std::size_t i = 1; i < in.size(); ++i) {
        if (i < 7 || i > 10) {
            in[i] = std::ldexp(in[i], top - random.pick(std::array{0, 0, 1, 30, 2100}));
        }
    }
    return in;
}

void judge_norm(const Integrator& integrator, const Engine& engine, const Input& in,
                Findings& findings) {
    const Problem problem = started_from(integrator.space.fit(pushed({}, {}, 1)), in);
    Driver driver(engine, integrator, problem);
    driver.previous = driver.position;
    // A step that moves time, if asked for and safe, though too short to turn the body far.
    const bool tame = Group{"state", 0, problem.start.size()}.size(problem.start) < DBL_MAX;
    driver.set_boundary(in[0] != 0 && tame ? 0x1p-520 : 0);
    if (!findings.holds("status", driver.step(1) == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    Term squares = 0;
    for (const Term x : driver.state()) {
        squares = squares + x * x;
    }
    const double exact = std::min(value_of(sqrt(squares)).nearest, DBL_MAX);
    findings.within("norm", std::abs(driver.result.final_state_norm - exact),
                    8 * unit_roundoff * exact + DBL_TRUE_MIN);
    findings.result(driver.result.final_state_norm);
}

void add_studies(std::vector<Study>& studies) {
    for (const Integrator& integrator : integrators) {
        studies.push_back(study_of(
            integrator, "scale",
            {.claims =
                 {{"status", "A step succeeds in any units and from any start."},
                  {"any_units", "Units of length and time from 2^-60 to 2^60 give the same state, "
                                "within rounding or 100 tolerances."},
                  {"any_start", "Under a force that ignores time, a start as late as 2^50 s gives "
                                "the state of one at 0, within rounding or 100 tolerances."},
                  engine_claim("units", "Units of length and time from 2^-60 to 2^60 give the "
                                        "same bits and the same count of evaluations."),
                  engine_claim("late_start", "Under a force that ignores time, a start as late "
                                             "as 2^50 s gives the same bits as one at 0.")},
             .cases = {.quick = 20, .standard = 500, .deep = 3'000},
             .fields = with_state_fields({"length_unit", "time_unit", "start"}),
             .draw = draw_units},
            judge_units));
        studies.push_back(
            study_of(integrator, "norm",
                     {.claims = {{"status", "A state of any finite size is accepted."},
                                 {"norm", "final_state_norm is the Euclidean norm within 8 "
                                          "roundings at every magnitude, and at most DBL_MAX."}},
                      .cases = {.quick = 150, .standard = 3'000, .deep = 15'000},
                      .fields = with_state_fields({"moves"}),
                      .draw = draw_magnitudes},
                     judge_norm));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::scale_claims
