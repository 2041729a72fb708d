#include "reference/ode/solver.hpp"

#include <cmath>
#include <stdexcept>

#include <gtest/gtest.h>

#include "verify/problems/catalogue.hpp"
#include "verify/problems/from_model.hpp"
#include "verify/problems/published.hpp"
#include "verify/problems/test_set.hpp"

namespace reference::ode {
namespace {

namespace problems = verify::problems;
using dynamics::RigidState;

const Term t = Term::time();
const Term first = Term::component(0);
const Term second = Term::component(1);
const Term pi = Term::decimal("3.1415926535897932384626433832795028842");

double distance(const Wide& found, const Term& exact) {
    return std::abs(value_of(found.term() - exact).nearest);
}

TEST(Solver, GivesThirtyDigitsOfAnOscillatorAtAnyTime) {
    const Solution solution({second, -first}, {0, 1}, 0, 100);
    for (const double time : {0.0, 0.1, 7.0, 63.3, 100.0}) {
        EXPECT_LT(distance(solution.at(time)[0], sin(Term(time))), 1e-30) << time;
        EXPECT_LT(distance(solution.at(time)[1], cos(Term(time))), 1e-30) << time;
    }
}

TEST(Solver, ExpandsEveryOperation) {
    const Term end = 3;
    const auto error = [&](const Term& slope, const Term& start, const Term& exact) {
        return distance(Solution({slope}, {start}, 0, end).at(end)[0], exact);
    };
    EXPECT_LT(error(sqrt(first) / 2, 1, (1 + end / 4) * (1 + end / 4)), 1e-30);
    EXPECT_LT(error(1 / first, 1, sqrt(1 + 2 * end)), 1e-30);
    EXPECT_LT(error(first * cos(t), 1, exp(sin(end))), 1e-30);
    EXPECT_LT(error(2 * t * sin(t * t), 0, 1 - cos(end * end)), 1e-30);
    EXPECT_LT(error(-2 * t * exp(-(t * t)), 1, exp(-(end * end))), 1e-30);
    EXPECT_LT(error(max(t * t, -1), 0, 9), 1e-30);
}

TEST(Solver, FollowsKeplersEquationThroughACloseApproach) {
    const Term e = Term(9) / 10;
    const Term anomaly = 20;
    const Term time = anomaly - e * sin(anomaly);
    const RigidState<Term> start{{1 - e, 0, 0}, {0, sqrt((1 + e) / (1 - e)), 0}};
    const auto end = Solution(problems::kepler().system, start.components(), 0, time).at(time);
    EXPECT_LT(distance(end[0], cos(anomaly) - e), 1e-30);
    EXPECT_LT(distance(end[1], sqrt(1 - e * e) * sin(anomaly)), 1e-30);
}

TEST(Solver, TurnsTheBallAboutItsFixedAxis) {
    const auto end = problems::ball().solve(30).at(3);
    const Term rate = problems::baseball.spin_decay_rate;
    const Term speed = sqrt(Term(260 * 260 + 30 * 30));
    const Term half_angle = speed * (1 - exp(-3 * rate)) / rate / 2;
    EXPECT_LT(distance(end[6], cos(half_angle)), 1e-30);
    EXPECT_LT(distance(end[8], -260 / speed * sin(half_angle)), 1e-30);
    EXPECT_LT(distance(end[12], 30 * exp(-3 * rate)), 1e-29);
}

TEST(Solver, KeepsTheTopsEnergyAndMomentum) {
    const auto end = RigidState<Term>::from(problems::terms_of(problems::top().solve(30).at(20)));
    const Vector<Term> momentum = problems::free_top.angular_momentum(end);
    EXPECT_LT(value_of(norm(momentum - Vector<Term>{1, 1, 4.5})).nearest, 1e-30);
    EXPECT_LT(distance({4.125}, problems::free_top.rotational_energy(end)), 1e-30);
}

TEST(Solver, ClosesArenstorfsOrbit) {
    const auto orbit = problems::example("arenstorf").problem();
    const auto end = Solution(orbit.rates, orbit.start, 0, orbit.end_time).at(orbit.end_time);
    // The orbit magnifies the rounding of the 30 published digits.
    EXPECT_LT(distance(end[0], orbit.start[0]), 1e-26);
    EXPECT_LT(distance(end[1], 0), 1e-24);
    EXPECT_LT(distance(end[2], 0), 1e-26);
    EXPECT_LT(distance(end[3], orbit.start[3]), 1e-24);
}

void expect_figures(const problems::Published& published) {
    const auto end = published.problem.solve().at(published.problem.duration);
    for (const problems::Figure& figure : published.figures) {
        EXPECT_LE(distance(end[figure.component], figure.value), published.accuracy)
            << published.problem.name << ", component " << figure.component;
    }
}

TEST(Solver, ReproducesEveryPublishedFigure) {
    expect_figures(problems::arenstorf());
    expect_figures(problems::pleiades());
    for (const auto& published : problems::detest()) {
        expect_figures(published);
    }
}

TEST(Solver, FindsEachCrossingButNotAStartOnTheSurface) {
    const auto found = Solution({second, -first}, {0, 1}, 0, 7).crossings(first);
    ASSERT_EQ(found.size(), 2U);
    EXPECT_LT(distance(found[0].time, pi), 1e-30);
    EXPECT_FALSE(found[0].rising);
    EXPECT_LT(distance(found[1].time, 2 * pi), 1e-30);
    EXPECT_TRUE(found[1].rising);
}

TEST(Solver, LandsTheFlyBall) {
    const auto found = problems::fly_ball().solve().crossings(Term::component(2));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_LT(distance(found[0].time, problems::fly_ball_landing), 1e-13);
}

TEST(Solver, RunsBackwardFromAnyTime) {
    const Solution solution({cos(t)}, {sin(Term(7))}, 7, -1);
    EXPECT_LT(distance(solution.at(-0.5)[0], sin(Term(-0.5))), 1e-30);
    const auto found = solution.crossings(first);
    ASSERT_EQ(found.size(), 3U);
    EXPECT_LT(distance(found[1].time, pi), 1e-30);
    EXPECT_TRUE(found[0].rising);
    EXPECT_FALSE(found[1].rising);
    EXPECT_THROW(solution.at(7.5), std::out_of_range);
}

TEST(Solver, GivesAsManyDigitsAsAreAskedFor) {
    EXPECT_EQ(Solution({first}, {1}, 0, 1, 60).decimals_at(1)[0],
              "2.71828182845904523536028747135266249775724709369995957496697e+00");
}

// The solution is sin t, and every error on the way to it grows by e^60, or 26 digits.
TEST(Solver, RaisesItsPrecisionUntilTwoPassesAgree) {
    const System unstable{first - sin(t) + cos(t)};
    EXPECT_LT(distance(Solution(unstable, {0}, 0, 60, 18).at(60)[0], sin(Term(60))), 1e-18);
    EXPECT_THROW(Solution(unstable, {0}, 0, 400, 5), std::domain_error);
}

TEST(Solver, TellsApartCrossingsWithinOneStep) {
    const auto found = Solution({1}, {0}, 0, 10).crossings((first - 3) * (first - 3 - 0x1p-30));
    ASSERT_EQ(found.size(), 2U);
    EXPECT_LT(distance(found[0].time, 3), 1e-24);
    EXPECT_LT(distance(found[1].time, 3 + 0x1p-30), 1e-24);
}

TEST(Solver, StepsToAKink) {
    EXPECT_LT(distance(Solution({max(t - 1, 0)}, {0}, 0, 3).at(3)[0], 2), 1e-30);
}

TEST(Solver, RefusesWhatItCannotSolve) {
    EXPECT_THROW(Solution({first * first}, {1}, 0, 2), std::domain_error);
    EXPECT_THROW(Solution({1 / first}, {0}, 0, 1), std::domain_error);
    EXPECT_THROW(Solution({first}, {1, 2}, 0, 1), std::invalid_argument);
    EXPECT_THROW(Solution({first}, {1}, 0, 1).at(1.5), std::out_of_range);
}

} // namespace
} // namespace reference::ode
