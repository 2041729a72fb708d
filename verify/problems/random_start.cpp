#include "verify/problems/random_start.hpp"

namespace verify::problems {

std::vector<std::string> with_state_fields(std::vector<std::string> fields) {
    fields.insert(fields.end(),
                  {"x", "y", "z", "vx", "vy", "vz", "qw", "qx", "qy", "qz", "wx", "wy", "wz"});
    return fields;
}

Input with_random_state(Random& random, Input input) {
    const auto vector = [&] {
        return Vector<double>{random.uniform(-2, 2), random.uniform(-2, 2), random.uniform(-2, 2)};
    };
    RigidState<double> state{vector(), vector(), {random.uniform(-2, 2), vector()}, vector()};
    state.orientation = random.uniform(1 - 9e-7, 1 + 9e-7) * unit(state.orientation);
    if (random.chance(0.125)) {
        state.spin = {};
    }
    const std::vector<double> components = state.components();
    input.insert(input.end(), components.begin(), components.end());
    return input;
}

Problem started_from(Problem problem, const Input& input) {
    const auto state = std::span(input).last(reference::dynamics::rigid_size);
    for (std::size_t i = 0; i < problem.start.size(); ++i) {
        problem.start[i] = state[i % state.size()];
    }
    return problem;
}

} // namespace verify::problems
