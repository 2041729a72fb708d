// Small forms of faults that users have reported in other libraries, and the edges of the contract
// that no random step reaches. Each is tried with every method that it applies to.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>
#include <string_view>

#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::hard_cases_claims {
namespace {

using State = RigidState<double>;
using Push = Acceleration<double>;
constexpr math_engine_status_t ok = MATH_ENGINE_STATUS_OK;

struct Trial {
    const Engine& engine;
    const Integrator& integrator;

    Driver driver(const State& start, const reference::dynamics::RigidForce<double>& force) const {
        Problem problem = pushed({}, start, 1);
        problem.rigid_force = force;
        return {engine, integrator, integrator.space.fit(problem)};
    }

    Driver driver(const State& start, const Push& push = {}) const {
        return driver(start, [push](double, const State&) { return push; });
    }
};

/// Whether `passes` holds with `v` as each acceleration that the integrator's space has.
template <class Test>
bool for_each_push(const Trial& trial, const Vector<double>& v, const Test& passes) {
    return std::ranges::all_of(trial.integrator.space.accelerations, [&](auto acceleration) {
        Push push;
        push.*acceleration = v;
        return passes(push);
    });
}

bool any(const Integrator& /*integrator*/) {
    return true;
}
bool adaptive(const Integrator& integrator) {
    return integrator.adaptive();
}
bool fixed(const Integrator& integrator) {
    return !integrator.adaptive();
}
template <Method method>
bool is(const Integrator& integrator) {
    return integrator.twin == method;
}
bool turns_exactly(const Integrator& integrator) {
    return &integrator == &semi_implicit_euler || &integrator == &rigid_verlet;
}

/// A limit on cost, which the headers leave free.
template <Tier tier>
bool at_most(std::uint64_t count, std::uint64_t limit) {
    return tier == Tier::contract || count <= limit;
}

bool stays_inside(const Trial& trial, double start, double step, std::optional<double> boundary) {
    Driver driver = trial.driver({.velocity = {1, 0, 0}},
                                 [](double, const State& y) { return Push{-y.position}; });
    driver.logging = true;
    driver.request.local_start_seconds = start;
    if (boundary) {
        driver.set_boundary(*boundary);
    }
    const double end = boundary.value_or(start + step);
    return driver.step(step) == ok && driver.time() == end &&
           driver.result.accepted_step_seconds == end - start &&
           std::all_of(driver.log.begin(), driver.log.end(), [&](const Evaluation& call) {
               return call.time >= start && call.time <= end;
           });
}

bool boundaries(const Trial& trial) {
    return stays_inside(trial, 0, 1e-4, {}) && stays_inside(trial, 0.3, 1, 0.9) &&
           stays_inside(trial, 0.2, 1, 0.9) &&
           stays_inside(trial, 0.09999999999999999, 0.01, 0.1) &&
           stays_inside(trial, 0.7, 0.1, 0.8);
}

bool nan_at_once(const Trial& trial) {
    Driver driver = trial.driver({}, Push{{0, NAN, 0}});
    driver.previous = driver.position;
    return driver.step(1) == MATH_ENGINE_STATUS_NON_FINITE && driver.evaluations == 1;
}

template <Tier tier>
bool at_rest(const Trial& trial) {
    Driver driver = trial.driver({});
    return driver.step(10) == ok && driver.result.rejected_step_count == 0 &&
           driver.result.maximum_local_error_norm == 0 &&
           at_most<tier>(driver.result.accepted_step_count, 1);
}

template <Tier tier>
bool capped(const Trial& trial) {
    Driver driver = trial.driver({.velocity = {1, 0, 0}});
    driver.context.maximum_step_seconds = 0.3;
    return driver.step(10) == ok && driver.result.accepted_step_count >= 34 &&
           at_most<tier>(driver.result.accepted_step_count, 34);
}

bool late_start(const Trial& trial) {
    constexpr double moved = 0.001000046730041504;
    Driver driver = trial.driver({.velocity = {1, 0, 0}});
    driver.request.local_start_seconds = 1e9;
    driver.previous = {-moved, 0, 0};
    return driver.step(1e-3) == ok && driver.result.accepted_step_seconds == moved &&
           std::abs(driver.state()[0] - moved) <= 8 * unit_roundoff * moved &&
           driver.step(1e-8) == MATH_ENGINE_STATUS_STEP_UNDERFLOW;
}

template <Tier tier>
bool stiff(const Trial& trial) {
    Driver driver = trial.driver({.velocity = {1, 0, 0}},
                                 [](double, const State& y) { return Push{-1e6 * y.velocity}; });
    driver.context.max_evaluations = 10'000;
    return driver.step(1) == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED && driver.evaluations <= 10'000 &&
           (tier == Tier::contract ||
            std::string_view(ENGINE_FUNCTION(trial.engine, math_engine_last_error_message)())
                    .find("stiff") != std::string_view::npos);
}

template <Tier tier>
bool pole(const Trial& trial) {
    Driver driver = trial.driver({{1, 0, 0}, {1, 0, 0}}, [](double, const State& y) {
        return Push{2 * dot(y.position, y.position) * y.position};
    });
    return driver.step(2) != ok && at_most<tier>(driver.evaluations, 99'999);
}

/// The drag is NaN for a negative speed, which the solution never has and a long trial stage does.
template <Tier tier>
bool non_finite_stage(const Trial& trial) {
    Driver passes = trial.driver({.velocity = {1, 0, 0}}, [](double, const State& y) {
        return Push{{-y.velocity.x * std::sqrt(y.velocity.x), 0, 0}};
    });
    Driver blocked = trial.driver({}, [](double t, const State&) {
        return Push{.angular = {0, 0, t < 0.5 ? 0 : HUGE_VAL}};
    });
    return passes.step(98) == ok && std::abs(passes.state()[3] - 1.0 / 2500) < 1e-8 &&
           blocked.step(1) == MATH_ENGINE_STATUS_NON_FINITE &&
           at_most<tier>(blocked.evaluations, 9'999);
}

bool parabola(const Trial& trial) {
    Driver driver = trial.driver({.velocity = {3, 0, 0}}, Push{{2, 0, 0}});
    return driver.step(0.5) == ok && driver.state()[0] == 1.75 && driver.state()[3] == 4;
}

bool cut_step(const Trial& trial) {
    Driver driver = trial.driver({});
    driver.previous = {-0.1, 0, 0};
    driver.set_boundary(0.05);
    return driver.step(0.1) == ok && driver.position[0] == 0.05 && driver.velocity[0] == 1;
}

/// At 2^52 an ulp is 1 s, so that the slack is a visible share of the step.
bool cut_within_slack(const Trial& trial) {
    const auto speed = [&](double cut) {
        Driver driver = trial.driver({});
        driver.previous = {-1, 0, 0};
        driver.request.local_start_seconds = 0x1p52;
        driver.set_boundary(0x1p52 + 10 - cut);
        return driver.step(10) == ok ? driver.velocity[0] : NAN;
    };
    return speed(-2) == 1.0 / 12 && speed(2) == 1.0 / 8 && speed(3) == 1.0 / 10;
}

bool constant_spin(const Trial& trial) {
    Driver driver = trial.driver({.spin = {0, 0, 10}});
    const Wide c = value_of(cos(Term(5)));
    const Wide s = value_of(sin(Term(5)));
    return driver.step(1) == ok &&
           std::abs(c.error_of(driver.body.orientation.w)) <= 8 * unit_roundoff &&
           std::abs(s.error_of(driver.body.orientation.z)) <= 8 * unit_roundoff;
}

bool turn_limit(const Trial& trial) {
    return trial.driver({.spin = {6e5, 0, 8e5}}).step(1) == ok &&
           trial.driver({.spin = {6e5, 1, 8e5}}).step(1) == MATH_ENGINE_STATUS_OVERFLOW;
}

bool no_contraction(const Trial& trial) {
    Driver driver = trial.driver({.velocity = {-1, 0, 0}}, Push{{10, 0, 0}});
    return driver.step(0.1) == ok && driver.state()[3] == 0;
}

/// Each component of position and velocity in turn, and of spin for a rigid body.
bool overflow(const Trial& trial) {
    const auto refuses = [&](const State& start, const Push& push, double step) {
        Driver driver = trial.driver(start, push);
        driver.logging = true;
        driver.previous = {0, 0, 0};
        const auto finite = [](const Evaluation& call) {
            return std::all_of(call.state.begin(), call.state.end(),
                               [](double x) { return std::isfinite(x); });
        };
        return driver.step(step) == MATH_ENGINE_STATUS_OVERFLOW &&
               std::all_of(driver.log.begin(), driver.log.end(), finite);
    };
    const std::array<Vector<double>, 3> huge{{{DBL_MAX, 0, 0}, {0, -DBL_MAX, 0}, {0, 0, DBL_MAX}}};
    return std::all_of(huge.begin(), huge.end(), [&](const Vector<double>& v) {
        return refuses({v, v}, {}, 1) &&
               refuses({.position = 0.25 * v, .velocity = v}, {v}, 0.25) &&
               for_each_push(trial, v, [&](const Push& push) { return refuses({}, push, 2); });
    });
}

/// Only the evaluation at the end is huge, so only the result overflows, and no stage.
bool late_overflow(const Trial& trial) {
    const auto overflows = [&](const Push& push) {
        return trial.driver({}, [push](double t, const State&) { return t < 8 ? Push{} : push; })
                   .step(8) == MATH_ENGINE_STATUS_OVERFLOW;
    };
    return for_each_push(trial, {0, DBL_MAX, 0}, overflows) &&
           for_each_push(trial, {0, 0, DBL_MAX}, overflows);
}

/// The stages of the orientation are 1, 1 + k, k and then 1 + k k = 0.
bool vanishing_stage(const Trial& trial) {
    return trial
               .driver({.spin = {0, 0, 4}},
                       [](double t, const State&) {
                           return Push{.angular = {0, 0, -8 * t}};
                       })
               .step(1) == MATH_ENGINE_STATUS_OVERFLOW;
}

/// |q|^2 overflows, though q does not.
bool huge_orientation(const Trial& trial) {
    Driver driver = trial.driver({.spin = {0, 1e200, 0}});
    const auto status = driver.step(1);
    return status == MATH_ENGINE_STATUS_OVERFLOW || (status == ok && is_valid(driver.body));
}

struct HardCase {
    const char* id;
    const char* sentence;
    bool (*applies)(const Integrator&);
    bool (*passes)(const Trial&);
    Tier tier = Tier::contract;
};

constexpr HardCase hard_cases[]{
    {"boundaries",
     "Steps of 1e-4 s, from 0.3 and 0.2 to 0.9, from 0.7 to 0.8 and of one ulp end exactly, with "
     "no evaluation outside.",
     any, boundaries},
    {"nan_at_once", "A force that is NaN from its first call is NON_FINITE after that one call.",
     any, nan_at_once},
    {"at_rest", "An adaptive step of a body at rest rejects nothing, and has an error norm of 0.",
     adaptive, at_rest<Tier::contract>},
    {"at_rest_cost", "A body at rest takes one adaptive substep for 10 s.", adaptive,
     at_rest<Tier::engine>, Tier::engine},
    {"capped", "A free body takes as many substeps as maximum_step_seconds demands.", adaptive,
     capped<Tier::contract>},
    {"capped_cost", "A free body takes the fewest substeps that maximum_step_seconds allows.",
     adaptive, capped<Tier::engine>, Tier::engine},
    {"late_start",
     "From 1e9 s, time and position advance by the same rounded step, and 1e-8 s is "
     "STEP_UNDERFLOW.",
     any, late_start},
    {"stiff", "A stiff force spends the budget, and no more.", adaptive, stiff<Tier::contract>},
    {"stiff_wording", "When a stiff force spends the budget, the message suggests stiffness.",
     adaptive, stiff<Tier::engine>, Tier::engine},
    {"pole", "A solution with a pole is an error.", adaptive, pole<Tier::contract>},
    {"pole_cost", "A solution with a pole is an error within 100,000 evaluations.", adaptive,
     pole<Tier::engine>, Tier::engine},
    {"non_finite_stage",
     "A non-finite trial stage is rejected, and is NON_FINITE only when no shorter substep gets "
     "past it.",
     adaptive, non_finite_stage<Tier::contract>},
    {"non_finite_cost", "A force that stops being finite is NON_FINITE within 10,000 evaluations.",
     adaptive, non_finite_stage<Tier::engine>, Tier::engine},
    {"parabola", "Velocity Verlet is exact under a constant force.", is<Method::velocity_verlet>,
     parabola},
    {"cut_step", "Position Verlet keeps its velocity in a step that a boundary cuts.",
     is<Method::position_verlet>, cut_step},
    {"cut_within_slack",
     "Position Verlet takes a step as cut only when it is more than 2 ulp short.",
     is<Method::position_verlet>, cut_within_slack},
    {"constant_spin", "10 rad/s for one step of 1 s gives the orientation (cos 5, 0, 0, sin 5).",
     turns_exactly, constant_spin},
    {"turn_limit", "A turn of 1e6 rad in one step succeeds, and any more is OVERFLOW.",
     turns_exactly, turn_limit},
    {"no_contraction", "-1 + 0.1 * 10 is 0: no multiplication and addition are fused.",
     is<Method::semi_implicit_euler>, no_contraction, Tier::engine},
    {"overflow",
     "A fixed step that overflows in any component is OVERFLOW, and the callback never sees it.",
     fixed, overflow},
    {"late_overflow", "So is one that overflows only with its last evaluation.",
     [](const Integrator& i) { return fixed(i) && i.order > 1; }, late_overflow},
    {"vanishing_stage", "An RK4 stage whose orientation is zero is OVERFLOW.",
     is<Method::runge_kutta_4>, vanishing_stage},
    {"huge_orientation",
     "An orientation too long to square is normalised or is OVERFLOW, never zero.",
     [](const Integrator& i) { return &i.space == &rigid_space && fixed(i); }, huge_orientation},
};

void judge_hard_cases(const Engine& engine, const Input& in, Findings& findings) {
    const Integrator& integrator = integrators.at(static_cast<std::size_t>(in[0]));
    for (const HardCase& hard : hard_cases) {
        if (hard.applies(integrator) && findings.judges(hard.id)) {
            findings.holds(hard.id, hard.passes({engine, integrator}), integrator.id);
        }
    }
}

constexpr std::uint64_t frames_in_a_case = 10'000;

void judge_frames(const Engine& engine, const Input& in, Findings& findings) {
    Driver driver = Trial{engine, semi_implicit_euler}.driver({});
    driver.request.local_start_seconds = in[0] * frames_in_a_case / 60;
    for (std::uint64_t i = 1; i <= frames_in_a_case; ++i) {
        const double end = (in[0] * frames_in_a_case + static_cast<double>(i)) / 60;

        driver.set_boundary(end);
        findings.holds("boundary", driver.step(1.0 / 60) == ok && driver.time() == end);
    }
}

void add_studies(std::vector<Study>& studies) {
    constexpr const char* subject = "Hard cases for integrators";
    std::vector<Claim> claims;
    for (const HardCase& hard : hard_cases) {
        claims.push_back({.id = hard.id, .sentence = hard.sentence, .tier = hard.tier});
    }
    constexpr std::uint64_t all = integrators.size();
    studies.push_back({.id = "dynamics.hard_cases",
                       .subject = subject,
                       .claims = claims,
                       .cases = {all, all, all},
                       .judge = judge_hard_cases});
    studies.push_back(
        {.id = "dynamics.frames",
         .subject = subject,
         .claims = {{"boundary", "A step of 1/60 s from frame k/60 reaches a boundary at (k + "
                                 "1)/60, however the three round. A case is 10,000 frames."}},
         .cases = {.quick = 2, .standard = 101, .deep = 1'000},
         .judge = judge_frames});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::hard_cases_claims
