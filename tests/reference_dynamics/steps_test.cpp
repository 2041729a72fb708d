#include "reference/dynamics/steps.hpp"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "verify/problems/catalogue.hpp"

namespace reference::dynamics {
namespace {

namespace problems = verify::problems;

double distance(const std::vector<Wide>& a, const std::vector<Wide>& b) {
    double largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        largest = std::max(largest, std::abs(a[i].error_of(b[i].nearest) + b[i].remainder));
    }
    return largest;
}

/// The power of the step with which `error` shrinks.
template <class Error>
double exponent_of(const Error& error, double step = 0x1p-12) {
    return std::log2(error(step) / error(step / 2));
}

TEST(Steps, EachRigidMethodHasItsLocalOrder) {
    const auto problem = problems::tumbler(0.25);
    const ode::Solution truth = problem.solve(30);
    Stepper stepper(problem.system);
    const auto exponent = [&](Method method) {
        return exponent_of([&](double h) {
            return distance(stepper.rigid(method, 0, h, problem.start).state, truth.at(h));
        });
    };
    EXPECT_NEAR(exponent(Method::explicit_euler), 2, 0.01);
    EXPECT_NEAR(exponent(Method::semi_implicit_euler), 2, 0.01);
    EXPECT_NEAR(exponent(Method::velocity_verlet), 3, 0.01);
    EXPECT_NEAR(exponent(Method::runge_kutta_4), 5, 0.01);
    EXPECT_NEAR(exponent(Method::dormand_prince_54), 6, 0.01);
}

TEST(Steps, EachTableauAndItsDenseOutputHaveTheirLocalOrders) {
    const auto problem = problems::ring(3, 0.25);
    const ode::Solution truth = problem.solve(30);
    Stepper stepper(problem.system);
    const auto expect_orders = [&](Method method, double order, double dense_order) {
        const auto at_end = [&](double h) {
            return distance(stepper.general(method, 0, h, problem.start).state, truth.at(h));
        };
        const auto inside = [&](double h) {
            return distance(stepper.dense(method, 0, h, problem.start, {{h / 4}})[0],
                            truth.at(h / 4));
        };
        EXPECT_NEAR(exponent_of(at_end, 0x1p-7), order + 1, 0.1);
        EXPECT_NEAR(exponent_of(inside, 0x1p-7), dense_order + 1, 0.1);
    };
    expect_orders(Method::runge_kutta_4, 4, 3);
    expect_orders(Method::dormand_prince_54, 5, 4);
    expect_orders(Method::dormand_prince_853, 8, 7);
}

TEST(Steps, DormandPrincesEstimateIsOfFifthOrder) {
    const auto problem = problems::tumbler(0.25);
    Stepper stepper(problem.system);
    const auto estimate = [&](double h) {
        const Step step = stepper.rigid(Method::dormand_prince_54, 0, h, problem.start);
        return distance(step.error_estimate, std::vector<Wide>(rigid_size));
    };
    EXPECT_NEAR(exponent_of(estimate), 5, 0.01);
}

TEST(Steps, SemiImplicitEulerIsExactForAConstantSpin) {
    Stepper stepper(problems::pushed({}, {}, 1).system);
    const Step step = stepper.rigid(Method::semi_implicit_euler, 0, 1,
                                    RigidState<double>{.spin = {0, 0, 10}}.components());
    EXPECT_LT(
        distance({step.state[6], step.state[9]}, {value_of(cos(Term(5))), value_of(sin(Term(5)))}),
        1e-31);
}

TEST(Steps, SecondOrderMethodsMatchWorkedExamples) {
    Stepper stepper({Term::component(1), 2});
    const auto step = [&](Method method) {
        // x = 3t + t^2, which was -2 one second ago.
        const Step end = stepper.second_order(method, 0, 0.5, {{0.0, 3.0}}, {{-2.0}}, 1);
        return std::vector{end.state[0].nearest, end.state[1].nearest};
    };
    EXPECT_EQ(step(Method::explicit_euler), (std::vector{1.5, 4.0}));
    EXPECT_EQ(step(Method::semi_implicit_euler), (std::vector{2.0, 4.0}));
    EXPECT_EQ(step(Method::position_verlet), (std::vector{1.75, 4.0}));
    EXPECT_EQ(step(Method::velocity_verlet), (std::vector{1.75, 4.0}));
}

} // namespace
} // namespace reference::dynamics
