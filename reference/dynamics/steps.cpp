#include "reference/dynamics/steps.hpp"

#include <stdexcept>
#include <utility>

#include "reference/ode/runge_kutta.hpp"

namespace reference::dynamics {
namespace {

using ode::Number;
using ode::Numbers;
using Body = RigidState<Number>;

/// Two limbs, where MPFR is quickest.
constexpr int bits = 127;

Numbers join(Numbers first, const Numbers& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Numbers first_half(const Numbers& y) {
    return {y.begin(), y.begin() + std::ssize(y) / 2};
}

Numbers second_half(const Numbers& y) {
    return {y.begin() + std::ssize(y) / 2, y.end()};
}

const ode::Tableau& tableau_of(Method method) {
    switch (method) {
    case Method::runge_kutta_4:
        return ode::classical_tableau();
    case Method::dormand_prince_54:
        return ode::dormand_prince_54_tableau();
    case Method::dormand_prince_853:
        return ode::dormand_prince_853_tableau();
    default:
        throw std::invalid_argument("the method has no tableau");
    }
}

/// The unit quaternion of a rotation vector.
Quaternion<Number> turn(const Vector<Number>& rotation) {
    const Number angle = norm(rotation);
    if (angle == 0) {
        return {1, {}};
    }
    return {cos(angle / 2), (sin(angle / 2) / angle) * rotation};
}

Numbers with_unit_orientation(Body body) {
    body.orientation = unit(body.orientation);
    return body.components();
}

Step finish(const Body& end) {
    return {widen(with_unit_orientation(end))};
}

} // namespace

Stepper::Stepper(const System& system) {
    const WorkingPrecision precision(bits);
    f_ = std::make_shared<ode::Series>(system);
}

std::vector<Wide> Stepper::derivative(double time, std::span<const double> state) {
    const WorkingPrecision precision(bits);
    return widen(f_->values(time, {state.begin(), state.end()}));
}

Step Stepper::general(Method method, double time, double step, std::span<const double> state) {
    const WorkingPrecision precision(bits);
    ode::RungeKuttaStep taken(tableau_of(method), *f_, time, step, {state.begin(), state.end()});
    return {widen(taken.end()), widen(taken.error_estimate())};
}

std::vector<std::vector<Wide>> Stepper::dense(Method method, double time, double step,
                                              std::span<const double> state,
                                              std::span<const double> sample_times) {
    const WorkingPrecision precision(bits);
    ode::RungeKuttaStep taken(tableau_of(method), *f_, time, step, {state.begin(), state.end()});
    std::vector<std::vector<Wide>> samples;
    for (const double sample_time : sample_times) {
        samples.push_back(widen(taken.at((Number(sample_time) - time) / step)));
    }
    return samples;
}

Step Stepper::second_order(Method method, double time, double step, std::span<const double> state,
                           std::span<const double> previous, double spacing) {
    const WorkingPrecision precision(bits);
    const Number h = step;
    const Numbers y(state.begin(), state.end());
    const auto acceleration = [&](const Number& t, const Numbers& x, const Numbers& v) {
        return second_half(f_->values(t, join(x, v)));
    };
    const Numbers x = first_half(y);
    const Numbers v = second_half(y);
    const Numbers a0 = acceleration(time, x, v);
    Numbers x1;
    Numbers v1;
    switch (method) {
    case Method::explicit_euler:
        x1 = x + h * v;
        v1 = v + h * a0;
        break;
    case Method::semi_implicit_euler:
        v1 = v + h * a0;
        x1 = x + h * v1;
        break;
    case Method::position_verlet: {
        const Numbers moved = x + Number(-1) * Numbers(previous.begin(), previous.end());
        const Numbers w = (1 / Number(spacing)) * moved + ((h + spacing) / 2) * a0;
        x1 = x + h * w;
        v1 = w + (h / 2) * acceleration(time + h, x1, w + (h / 2) * a0);
        break;
    }
    case Method::velocity_verlet:
        x1 = x + h * v + (h * h / 2) * a0;
        v1 = v + (h / 2) * (a0 + acceleration(time + h, x1, v + h * a0));
        break;
    default:
        throw std::invalid_argument("not a second-order method");
    }
    return {widen(join(x1, v1))};
}

Step Stepper::rigid(Method method, double time, double step, std::span<const double> state) {
    const WorkingPrecision precision(bits);
    const Number h = step;
    const Numbers y = with_unit_orientation(Body::from(state));
    if (method >= Method::runge_kutta_4) {
        ode::RungeKuttaStep taken(tableau_of(method), *f_, time, h, y);
        return {finish(Body::from(taken.end())).state, widen(taken.error_estimate())};
    }

    const Numbers slope = f_->values(time, y);
    const Body start = Body::from(y);
    const Body rate = Body::from(slope);
    Body end = Body::from(y + h * slope);
    switch (method) {
    case Method::explicit_euler:
        return finish(end);
    case Method::semi_implicit_euler:
        end.position = start.position + h * end.velocity;
        end.orientation = turn(h * end.spin) * start.orientation;
        return finish(end);
    case Method::velocity_verlet: {
        end.position = end.position + (h * h / 2) * rate.velocity;
        end.orientation = turn(h * start.spin + (h * h / 2) * rate.spin) * start.orientation;
        const Numbers end_slope = f_->values(time + h, end.components());
        const Body trapezium = Body::from(y + (h / 2) * (slope + end_slope));
        end.velocity = trapezium.velocity;
        end.spin = trapezium.spin;
        return finish(end);
    }
    default:
        throw std::invalid_argument("not a rigid method");
    }
}

std::vector<Wide> Stepper::rigid_dense(Method method, double time, double step,
                                       std::span<const double> state, double sample_time) {
    const WorkingPrecision precision(bits);
    ode::RungeKuttaStep taken(tableau_of(method), *f_, time, step,
                              with_unit_orientation(Body::from(state)));
    return finish(Body::from(taken.at((Number(sample_time) - time) / step))).state;
}

// With q = E p, q' = (0, w) q / 2 holds if angle' = w.n and p' = E* (0, w - (w.n) n) q / 2.
std::vector<Wide> rigid_dense_about_spin(const RigidForce<Term>& force, Method method, double time,
                                         double step, std::span<const double> state,
                                         double sample_time) {
    const WorkingPrecision precision(bits);
    const Vector<Term> axis = unit(RigidState<Term>::from(state).spin);
    const Term half_angle = Term::component(rigid_size) / 2;
    const Quaternion<Term> turned{cos(half_angle), sin(half_angle) * axis};
    RigidState<Term> y = rigid_variables();
    y.orientation = unit(turned * y.orientation);
    const auto [linear, angular] = force(Term::time(), y);

    const Term along = dot(y.spin, axis);
    const Quaternion<Term> rest{0, 0.5 * rotate(conjugate(turned), y.spin - along * axis)};
    System system =
        RigidState<Term>{y.velocity, linear, rest * rigid_variables().orientation, angular}
            .components();
    system.push_back(along);

    ode::Series f(system);
    const Numbers start = join(with_unit_orientation(Body::from(state)), Numbers(1));
    ode::RungeKuttaStep taken(tableau_of(method), f, time, step, start);
    return widen(
        ode::Series(y.components()).values(0, taken.at((Number(sample_time) - time) / step)));
}

// In the dense output, the cubic gives each end's slope a weight of at most 4/27, the first row a
// factor of at most 1/16, and each later row less than 0.6 of the one before.
Gain gain_of(Method method) {
    const auto total = [](const Numbers& weights) {
        double sum = 0;
        for (const Number& weight : weights) {
            sum += abs(weight).nearest();
        }
        return sum;
    };
    const ode::Tableau& tableau = tableau_of(method);
    const double end = total(tableau.stages[tableau.result]);
    Gain gain{end, end + 8.0 / 27};
    double factor = 1.0 / 16;
    for (const Numbers& row : tableau.dense) {
        gain.dense += factor * total(row);
        factor *= 0.6;
    }
    return gain;
}

} // namespace reference::dynamics
