#include "reference/dynamics/steps.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

#include "reference/dynamics/series.hpp"

namespace reference::dynamics {
namespace {

using Body = RigidState<Number>;

Numbers operator+(Numbers a, const Numbers& b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        a[i] += b[i];
    }
    return a;
}

Numbers operator*(const Number& k, Numbers a) {
    for (Number& x : a) {
        x *= k;
    }
    return a;
}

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

/// A row of a Butcher tableau, over its common denominator.
struct Row {
    long denominator;
    std::vector<long> numerators;

    Numbers combine(const std::vector<Numbers>& slopes, const Number& h) const {
        Numbers sum(slopes[0].size(), 0);
        for (std::size_t j = 0; j < numerators.size(); ++j) {
            sum = std::move(sum) + Number(numerators[j]) * slopes[j];
        }
        return (h / denominator) * sum;
    }

    /// A stage's time is the sum of its row.
    Number node() const {
        return Number(std::accumulate(numerators.begin(), numerators.end(), 0L)) / denominator;
    }
};

/// The slopes at the start and at the stage of each row.
std::vector<Numbers> slopes_of(Series& f, const std::vector<Row>& rows, const Number& t,
                               const Number& h, const Numbers& y) {
    std::vector<Numbers> slopes{f.values(t, y)};
    for (const Row& row : rows) {
        slopes.push_back(f.values(t + row.node() * h, y + row.combine(slopes, h)));
    }
    return slopes;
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

Step finish(const Numbers& y, const Numbers& last_slope) {
    return {widen(with_unit_orientation(Body::from(y))), widen(last_slope), {}};
}

Step runge_kutta_4(Series& f, const Number& t, const Number& h, const Numbers& y) {
    const auto slopes = slopes_of(f, {{2, {1}}, {2, {0, 1}}, {1, {0, 0, 1}}}, t, h, y);
    return finish(y + Row{6, {1, 2, 2, 1}}.combine(slopes, h), slopes.back());
}

/// Dormand and Prince, "A family of embedded Runge-Kutta formulae", 1980.
Step dormand_prince_54(Series& f, const Number& t, const Number& h, const Numbers& y) {
    const Row fifth{142464, {12985, 0, 64000, 92750, -45927, 18656}};
    const Row fourth{21369600, {1921409, 0, 9690880, 13122270, -5802111, 1902912, 534240}};
    const auto slopes = slopes_of(f,
                                  {{5, {1}},
                                   {40, {3, 9}},
                                   {45, {44, -168, 160}},
                                   {6561, {19372, -76080, 64448, -1908}},
                                   {167904, {477901, -1806240, 1495424, 46746, -45927}},
                                   fifth},
                                  t, h, y);
    Step step = finish(y + fifth.combine(slopes, h), slopes.back());
    step.error_estimate = widen(fifth.combine(slopes, h) + fourth.combine(slopes, -h));
    return step;
}

} // namespace

Stepper::Stepper(const System& system) : f_(std::make_shared<Series>(system)) {}

std::vector<Wide> Stepper::derivative(double time, std::span<const double> state) {
    return widen(f_->values(time, {state.begin(), state.end()}));
}

Step Stepper::second_order(Method method, double time, double step, std::span<const double> state,
                           std::span<const double> previous, double spacing) {
    const Number h = step;
    const Numbers y(state.begin(), state.end());
    Numbers slope;
    const auto acceleration = [&](const Number& t, const Numbers& x, const Numbers& v) {
        slope = f_->values(t, join(x, v));
        return second_half(slope);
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
    return {widen(join(x1, v1)), widen(slope), {}};
}

Step Stepper::rigid(Method method, double time, double step, std::span<const double> state) {
    const Number h = step;
    const Numbers y = with_unit_orientation(Body::from(state));
    if (method == Method::runge_kutta_4) {
        return runge_kutta_4(*f_, time, h, y);
    }
    if (method == Method::dormand_prince_54) {
        return dormand_prince_54(*f_, time, h, y);
    }

    const Numbers slope = f_->values(time, y);
    const Body start = Body::from(y);
    const Body rate = Body::from(slope);
    Body end = Body::from(y + h * slope);
    switch (method) {
    case Method::explicit_euler:
        return finish(end.components(), slope);
    case Method::semi_implicit_euler:
        end.position = start.position + h * end.velocity;
        end.orientation = turn(h * end.spin) * start.orientation;
        return finish(end.components(), slope);
    case Method::velocity_verlet: {
        end.position = end.position + (h * h / 2) * rate.velocity;
        end.orientation = turn(h * start.spin + (h * h / 2) * rate.spin) * start.orientation;
        const Numbers end_slope = f_->values(time + h, end.components());
        const Body trapezium = Body::from(y + (h / 2) * (slope + end_slope));
        end.velocity = trapezium.velocity;
        end.spin = trapezium.spin;
        return finish(end.components(), end_slope);
    }
    default:
        throw std::invalid_argument("not a rigid method");
    }
}

} // namespace reference::dynamics
