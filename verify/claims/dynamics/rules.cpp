// What every step promises besides accuracy: its times, its result, and what the callback sees.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::rules_claims {
namespace {

enum Field { mode, start, requested, has_boundary, boundary, longest_substep };

/// A later version may set others.
constexpr std::uint32_t listed_flags = 2 * MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED - 1;

/// The spacing of doubles at the largest of three.
double spacing(double a, double b, double c) {
    const double largest = std::max({std::abs(a), std::abs(b), std::abs(c)});
    return std::nextafter(largest, DBL_MAX) - largest;
}

Input draw(Random& random, std::uint64_t index) {
    const double from =
        random.pick(std::array{0.0, random.uniform(-1, 1), random.uniform(-1, 1),
                               std::ldexp(random.uniform(-1, 1), random.integer(0, 56))});
    const double step =
        std::ldexp(random.uniform(0.5, 1), random.chance(0.8) ? 0 : random.integer(-60, 0));
    const double end = from + step;
    const double stop =
        random.pick(std::array{from, std::nextafter(from, DBL_MAX), std::nextafter(from, -DBL_MAX),
                               random.uniform(from, end), random.uniform(from, end), end,
                               end + random.integer(-3, 4) * spacing(from, step, end),
                               end + random.integer(2, 3) * spacing(from, step, end)});
    const bool bounded = random.chance(0.6);
    return with_random_state(
        random,
        {static_cast<double>(1 + index % 3), from, step, bounded ? 1.0 : 0.0, bounded ? stop : 0,
         random.chance(0.3) ? std::max(step, std::max(stop, end) - from) * random.uniform(0.02, 1.5)
                            : 0});
}

bool status_is_right(math_engine_status_t status, const Input& in) {
    const double end = in[start] + in[requested];
    if (in[has_boundary] == 0) {
        return status ==
               (end == in[start] ? MATH_ENGINE_STATUS_STEP_UNDERFLOW : MATH_ENGINE_STATUS_OK);
    }
    const bool inside = in[boundary] >= in[start] &&
                        in[boundary] - end <= 2 * spacing(in[start], in[requested], in[boundary]);
    return status == (inside ? MATH_ENGINE_STATUS_OK : MATH_ENGINE_STATUS_INVALID_ARGUMENT);
}

void judge_result(const Integrator& integrator, const Driver& driver, const Input& in,
                  Findings& findings) {
    const auto& result = driver.result;
    const double end = in[has_boundary] != 0 ? in[boundary] : in[start] + in[requested];
    const bool moved = end > in[start];
    findings.holds("time", same_bits(result.local_end_seconds, end), "local_end_seconds");
    findings.holds("time", result.accepted_step_seconds == end - in[start],
                   "accepted_step_seconds");
    findings.holds("time", result.local_start_seconds == in[start], "local_start_seconds");
    findings.holds("time", result.requested_step_seconds == in[requested],
                   "requested_step_seconds");

    const auto flag = [](bool set, std::uint32_t bit) { return set ? bit : 0; };
    findings.holds(
        "result",
        (result.flags & listed_flags) ==
            (flag(moved, MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED) |
             flag(in[has_boundary] != 0, MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED) |
             flag(moved && integrator.adaptive(), MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE) |
             flag(!integrator.adaptive(), MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED)),
        "flags");
    findings.holds("no_other_flag", (result.flags & ~listed_flags) == 0);
    findings.holds("result", result.struct_size == sizeof result && result.struct_version == 1,
                   "size and version");
    findings.holds("result",
                   result.method == integrator.method && result.method_order == integrator.order,
                   "method and order");
    findings.holds("result",
                   result.reserved0 == 0 && result.reserved[0] == 0 && result.reserved[1] == 0,
                   "reserved fields");
    findings.holds("result", result.evaluation_count == driver.log.size(), "evaluation_count");
    if (moved && integrator.adaptive()) {
        findings.holds("result",
                       result.accepted_step_count >= 1 &&
                           result.accepted_step_count + result.rejected_step_count <
                               result.evaluation_count,
                       "counts of substeps");
        findings.holds("result",
                       result.maximum_local_error_norm >= 0 && result.maximum_local_error_norm <= 1,
                       "maximum_local_error_norm");
    } else {
        findings.holds("result",
                       result.accepted_step_count == (moved ? 1 : 0) &&
                           result.rejected_step_count == 0,
                       "counts of substeps");
        findings.holds("result", result.evaluation_count == (moved ? integrator.evaluations : 0),
                       "evaluations of the method");
        findings.holds("result", result.maximum_local_error_norm == 0, "maximum_local_error_norm");
    }
}

void judge_calls(const Integrator& integrator, const Driver& driver, Findings& findings) {
    const auto& result = driver.result;
    findings.holds("callback", driver.log.front().time == result.local_start_seconds,
                   "the first time is the start");
    findings.holds("callback",
                   integrator.order == 1 || driver.log.back().time == result.local_end_seconds,
                   "the last time is the end");
    for (const Evaluation& call : driver.log) {
        findings.holds("callback",
                       call.time >= result.local_start_seconds &&
                           call.time <= result.local_end_seconds,
                       "a time inside the step");
    }
}

void judge_blanks(const Driver& driver, Findings& findings) {
    for (const Evaluation& call : driver.log) {
        findings.holds("callback", call.outputs_were_nan, "outputs that start as NaN");
    }
}

/// Follows the accelerations that the callback is shown: they change when a substep is accepted.
void judge_bodies(const Integrator& integrator, const Driver& driver,
                  const math_engine_motion_state_f64_t& before, Findings& findings) {
    const double longest = driver.context.maximum_step_seconds;
    const double slack = 4 * spacing(driver.result.local_start_seconds, driver.time(),
                                     driver.result.accepted_step_seconds);
    Acceleration<double> accepted = accelerations_of(before);
    double accepted_at = driver.result.local_start_seconds;
    const Evaluation* last = nullptr;
    for (const Evaluation& call : driver.log) {
        findings.holds("body", is_valid(call.body), "the callback's state");
        if (integrator.adaptive() && last != nullptr &&
            same_bits(accelerations_of(call.body), last->answer)) {
            accepted = last->answer;
            accepted_at = last->time;
        }
        findings.holds("body", same_bits(accelerations_of(call.body), accepted),
                       "the callback's accelerations");
        if (integrator.adaptive() && longest > 0) {
            findings.within("longest_substep", call.time - accepted_at, longest + slack);
        }
        last = &call;
    }
    findings.holds("body", is_valid(driver.body), "out_state");
    findings.holds("body", same_bits(accelerations_of(driver.body), driver.log.back().answer),
                   "out_state's accelerations");
}

Driver prepare(const Integrator& integrator, const Engine& engine, const Input& in) {
    const auto context_mode = static_cast<std::uint32_t>(in[mode]);
    Driver driver(engine, integrator, started_from(integrator.space.coupled(3, 0.25), in),
                  context_mode);
    driver.logging = true;
    driver.set_tolerance(1e-6);
    driver.context.maximum_step_seconds = in[longest_substep];
    driver.request.local_start_seconds = in[start];
    if (in[has_boundary] != 0) {
        driver.set_boundary(in[boundary]);
    }
    if (&integrator ==
        (context_mode == MATH_ENGINE_MODE_GAME_FAST ? &semi_implicit_euler : &dormand_prince_54)) {
        driver.request.method = MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64;
    }
    driver.body.linear_acceleration_mps2 = {1, 2, 3};
    driver.body.angular_acceleration_radps2 = {4, 5, 6};
    constexpr std::size_t header = offsetof(math_engine_integrator_step_result_f64_t, method);
    std::memset(reinterpret_cast<char*>(&driver.result) + header, 0xa5,
                sizeof driver.result - header);
    return driver;
}

/// Takes the step, judges what holds in every space, and returns whether it succeeded.
bool judge_step(Driver& driver, const Input& in, Findings& findings) {
    const math_engine_motion_state_f64_t before = driver.body;
    const math_engine_status_t status = driver.step(in[requested]);
    findings.result(status);
    if (!findings.holds("status", status_is_right(status, in)) || status != MATH_ENGINE_STATUS_OK) {
        return false;
    }
    findings.result(driver.result);
    judge_result(driver.integrator, driver, in, findings);
    if (driver.log.empty()) {
        findings.holds("empty",
                       driver.state() == driver.problem.start && same_bits(driver.body, before));
    } else {
        judge_calls(driver.integrator, driver, findings);
    }
    return true;
}

void judge_second_order(const Integrator& integrator, const Engine& engine, const Input& in,
                        Findings& findings) {
    Driver driver = prepare(integrator, engine, in);
    const std::vector<double> position = driver.position;
    if (judge_step(driver, in, findings)) {
        findings.holds("previous", driver.previous == position);
        if (driver.context.mode != MATH_ENGINE_MODE_GAME_FAST) {
            judge_blanks(driver, findings);
        }
    }
}

void judge_rigid(const Integrator& integrator, const Engine& engine, const Input& in,
                 Findings& findings) {
    Driver driver = prepare(integrator, engine, in);
    const math_engine_motion_state_f64_t before = driver.body;
    if (judge_step(driver, in, findings) && !driver.log.empty()) {
        judge_blanks(driver, findings);
        judge_bodies(integrator, driver, before, findings);
    }
}

void add_rules(std::vector<Study>& studies, std::span<const Integrator> family, const Claim& own,
               decltype(judge_rigid)* judge) {
    for (const Integrator& integrator : family) {
        std::vector<Claim> claims{
            {"status", "A step succeeds unless it cannot move time, or its boundary is before the "
                       "start or more than 2 ulp past the end."},
            {"time", "A step ends at the rounded start + step, or at its boundary bit for bit, and "
                     "says so."},
            {"result",
             "Every field of the result is written, with the true method, flags and counts."},
            engine_claim("no_other_flag",
                         "A step sets no flag but the four that the header lists."),
            {"empty", "A boundary at the start copies the state bit for bit and calls nothing."},
            {"callback", "The callback is asked only about times in the step, the ends exactly, "
                         "and finds NaN in its outputs where that is promised."},
            own};
        if (integrator.adaptive()) {
            claims.push_back(
                {"longest_substep", "No substep is longer than maximum_step_seconds."});
        }
        studies.push_back(
            study_of(integrator, "rules",
                     {.claims = claims,
                      .cases = {.quick = 400, .standard = 8'000, .deep = 30'000},
                      .fields = with_state_fields({"mode", "start", "requested", "has_boundary",
                                                   "boundary", "maximum_step"}),
                      .draw = draw},
                     judge));
    }
}

void add_studies(std::vector<Study>& studies) {
    add_rules(studies, second_order_integrators,
              {"previous", "out_previous_position is a copy of position."}, judge_second_order);
    add_rules(studies, rigid_integrators,
              {"body", "The callback and the caller get valid states: a unit orientation "
                       "within 4u, and the last accepted accelerations."},
              judge_rigid);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::rules_claims
