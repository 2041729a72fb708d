// The rigid methods beside Odeint, GSL, SUNDIALS and Bullet.
#include "bench/harness/race.hpp"
#include "bench/integrators/equal_error.hpp"
#include "verify/problems/catalogue.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace bench {
namespace {

constexpr std::uint32_t fifth_order = MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64;
constexpr std::uint32_t eighth_order = MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64;

struct Subject {
    const char* id;
    const char* name;
    verify::problems::Problem (*problem)();
    const Force& force;
    double eighth_order_target;

    Task task(int calls) const {
        const verify::problems::Problem stated = problem();
        return {force, stated.start, stated.duration, calls};
    }
};

std::vector<double> normalized(std::span<const double> state, std::span<const double> same_side) {
    std::vector<double> y(state.begin(), state.end());
    double* const q = &y[6];
    const double norm = std::copysign(std::sqrt(std::inner_product(q, q + 4, q, 0.0)),
                                      std::inner_product(q, q + 4, &same_side[6], 0.0));
    std::transform(q, q + 4, q, [&](double component) { return component / norm; });
    return y;
}

/// The largest error of the 13 components, once both orientations are normalised to the same sign.
double distance(std::span<const double> end, std::span<const double> exact) {
    return verify::problems::largest_error(normalized(end, exact),
                                           verify::problems::exactly(normalized(exact, exact)));
}

constexpr Subject ball{"ball", "Ball", verify::problems::ball, ball_force, 0.05};
constexpr Subject subjects[] = {ball,
                                {"top", "Top", verify::problems::top, top_force, 0.8},
                                {"kepler", "Kepler", verify::problems::kepler, kepler_force, 0.8}};

Field at_equal_error(std::uint32_t method, const Subject& subject, int calls,
                     const std::vector<Rival>& rivals) {
    const Task task = subject.task(calls);
    const std::vector<double> exact =
        verify::problems::nearest(subject.problem().solve().at(task.duration));
    const auto true_error = [&](std::span<const double> end) { return distance(end, exact); };
    return bench::at_equal_error(rigid_step(method, task), task, true_error, rivals);
}

/// Each step starts from the one before. They are short enough that Bullet does not limit the turn.
Field fixed_steps(std::uint32_t method, const Rival& rival) {
    const Task task = ball.task(1500);
    const Solver ours = rigid_step(method, task);
    const Solver theirs = rival.make(task);
    require(distance(ours(1e-9).end, theirs(1e-9).end) < 1e-9, "the two do not agree");
    const std::vector<double> once{1e-9};
    return {solve_each(ours, once),
            {{rival.name, solve_each(theirs, once)}},
            "the Ball, in steps of 2 ms",
            static_cast<double>(task.calls)};
}

std::vector<Race> races() {
    std::vector<Race> all;
    const auto add = [&](const std::string& id, const std::string& path, double target,
                         std::uint32_t method, const Subject& subject, int calls,
                         const std::vector<Rival>& rivals) {
        all.push_back({fmt::format("rigid.{}.{}", id, subject.id),
                       fmt::format("{}: {}", path, subject.name), target,
                       [=] { return at_equal_error(method, subject, calls, rivals); }});
    };
    const Rival dopri5{"Odeint dopri5", odeint_dopri5};
    for (const Subject& subject : subjects) {
        add("order5.odeint", "Dormand-Prince 5(4)", 1.0, fifth_order, subject, 1, {dopri5});
        add("order5.sundials", "Dormand-Prince 5(4)", 0.1, fifth_order, subject, 1,
            {{"SUNDIALS ERKStep", sundials_dormand_prince}});
        add("order8", "Dormand-Prince 8(5,3)", subject.eighth_order_target, eighth_order, subject,
            1,
            {{"GSL rk8pd", gsl_rk8pd},
             {"Odeint Fehlberg 7(8)", odeint_fehlberg78},
             {"Odeint Bulirsch-Stoer", odeint_bulirsch_stoer},
             dopri5});
    }
    add("order5.frames", "Dormand-Prince 5(4) in calls of 1/60 s", 0.9, fifth_order, ball, 180,
        {{"Odeint dopri5 keeping its state", odeint_dopri5}});
    all.push_back({"rigid.step.rk4", "One RK4 step", 1.0, [] {
                       return fixed_steps(MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64,
                                          {"Odeint runge_kutta4", odeint_rk4});
                   }});
    all.push_back({"rigid.step.semi_implicit", "One semi-implicit step", 0.8, [] {
                       return fixed_steps(MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64,
                                          {"Bullet integrateTransform", bullet_semi_implicit});
                   }});
    return all;
}

const Registration registration(races);

} // namespace
} // namespace bench
