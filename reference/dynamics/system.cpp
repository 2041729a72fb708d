#include "reference/dynamics/system.hpp"

#include <algorithm>

namespace reference::dynamics {
namespace {

std::vector<Term> variables(std::size_t count) {
    std::vector<Term> y;
    y.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        y.push_back(Term::component(i));
    }
    return y;
}

} // namespace

RigidState<Term> rigid_variables() {
    return RigidState<Term>::from(variables(rigid_size));
}

System rigid_system(const RigidForce<Term>& force) {
    const RigidState<Term> y = rigid_variables();
    const auto [linear, angular] =
        force(Term::time(), {y.position, y.velocity, unit(y.orientation), y.spin});
    const Quaternion<Term> turning = Quaternion<Term>{0, 0.5 * y.spin} * y.orientation;
    return RigidState<Term>{y.velocity, linear, turning, angular}.components();
}

System second_order_system(const SecondOrderForce<Term>& force, std::size_t count) {
    const std::vector<Term> y = variables(2 * count);
    const std::span<const Term> velocity = std::span(y).last(count);
    System system(2 * count);
    std::copy(velocity.begin(), velocity.end(), system.begin());
    force(Term::time(), std::span(y).first(count), velocity, std::span(system).last(count));
    return system;
}

} // namespace reference::dynamics
