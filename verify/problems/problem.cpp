#include "verify/problems/problem.hpp"

#include <cmath>
#include <tuple>

namespace verify::problems {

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

std::vector<Group> Problem::groups() const {
    if (rigid_force) {
        return {{"position", 0, 3}, {"velocity", 3, 3}, {"orientation", 6, 4}, {"spin", 10, 3}};
    }
    const std::size_t count = start.size() / 2;
    return {{"position", 0, count}, {"velocity", count, count}};
}

Solution Problem::solve(unsigned digits) const {
    return {system, {start.begin(), start.end()}, duration, digits};
}

} // namespace verify::problems
