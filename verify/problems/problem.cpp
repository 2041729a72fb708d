#include "verify/problems/problem.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace verify::problems {
namespace {

template <class From, class Convert>
auto each(std::span<const From> values, const Convert& convert) {
    std::vector<decltype(convert(values[0]))> converted(values.size());
    std::transform(values.begin(), values.end(), converted.begin(), convert);
    return converted;
}

} // namespace

double Group::size(std::span<const double> state) const {
    return error(state, std::vector<Wide>(state.size()));
}

double Group::error(std::span<const double> state, std::span<const Wide> exact) const {
    double sum = 0;
    for (std::size_t i = first; i < first + count; ++i) {
        const double difference = exact[i].error_of(state[i]);
        sum += difference * difference;
    }
    return std::sqrt(sum);
}

double largest_error(std::span<const double> state, std::span<const Wide> exact) {
    double largest = 0;
    for (std::size_t i = 0; i < state.size(); ++i) {
        const double error = std::abs(exact[i].error_of(state[i]));
        largest = error > largest || std::isnan(error) ? error : largest;
    }
    return largest;
}

std::vector<double> nearest(std::span<const Wide> exact) {
    return each(exact, [](const Wide& x) { return x.nearest; });
}

std::vector<Term> terms_of(std::span<const Wide> exact) {
    return each(exact, [](const Wide& x) { return x.term(); });
}

std::vector<Wide> exactly(std::span<const double> state) {
    return each(state, [](double x) { return Wide{x}; });
}

StateErrors errors_of(std::span<const double> state, std::span<const Wide> exact) {
    const auto a = RigidState<double>::from(state);
    const auto b = RigidState<double>::from(nearest(exact));
    const Quaternion<double> turn = a.orientation * conjugate(b.orientation);
    return {norm(a.position - b.position), norm(a.velocity - b.velocity),
            2 * std::atan2(norm(turn.v), std::abs(turn.w)), norm(a.spin - b.spin)};
}

Problem Problem::translation() const {
    const auto law = [on_doubles = rigid_force, on_terms = exact_rigid_force]<class T>(
                         const T& t, std::span<const T> x, std::span<const T> v, std::span<T> a) {
        const auto& force =
            std::get<const reference::dynamics::RigidForce<T>&>(std::tie(on_doubles, on_terms));
        const Vector<T> linear = force(t, {{x[0], x[1], x[2]}, {v[0], v[1], v[2]}}).linear;
        a[0] = linear.x;
        a[1] = linear.y;
        a[2] = linear.z;
    };
    return second_order(name, law, {start.begin(), start.begin() + 6}, duration);
}

Problem Problem::lasting(double seconds) const {
    Problem other = *this;
    other.duration = seconds;
    return other;
}

Solution Problem::solve(unsigned digits) const {
    return {system, {start.begin(), start.end()}, 0, duration, digits};
}

Problem Problem::of_rates(std::string name, Rate<double> rate, const Rate<Term>& exact,
                          std::vector<double> start, double duration) {
    const std::size_t count = start.size();
    return {.name = std::move(name),
            .start = std::move(start),
            .duration = duration,
            .groups = {{"state", 0, count}},
            .system = reference::ode::system_of(exact, count),
            .rate = std::move(rate)};
}

Problem Problem::of_rigid_forces(std::string name, reference::dynamics::RigidForce<double> force,
                                 reference::dynamics::RigidForce<Term> exact,
                                 const RigidState<double>& start, double duration) {
    using reference::dynamics::rigid_rate;
    Problem problem = of_rates(std::move(name), rigid_rate(force), rigid_rate(exact),
                               start.components(), duration);
    problem.groups = {
        {"position", 0, 3}, {"velocity", 3, 3}, {"orientation", 6, 4}, {"spin", 10, 3}};
    problem.rigid_force = std::move(force);
    problem.exact_rigid_force = std::move(exact);
    return problem;
}

Problem Problem::of_second_order_forces(std::string name,
                                        reference::dynamics::SecondOrderForce<double> force,
                                        const reference::dynamics::SecondOrderForce<Term>& exact,
                                        std::vector<double> start, double duration) {
    using reference::dynamics::second_order_rate;
    const std::size_t count = start.size() / 2;
    Problem problem = of_rates(std::move(name), second_order_rate(force), second_order_rate(exact),
                               std::move(start), duration);
    problem.groups = {{"position", 0, count}, {"velocity", count, count}};
    problem.second_order_force = std::move(force);
    return problem;
}

} // namespace verify::problems
