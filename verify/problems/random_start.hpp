// Random states for the studies of single steps.
#pragma once

#include "verify/framework/study.hpp"
#include "verify/problems/problem.hpp"

namespace verify::problems {

/// `fields`, then the names of a rigid state's 13 components.
std::vector<std::string> with_state_fields(std::vector<std::string> fields);

/// `input`, then a rigid state with components within 2 of zero. One in eight does not spin, and
/// the orientation is as far off unit length as the default context allows.
Input with_random_state(Random& random, Input input);

/// The problem, started from the last 13 elements of an input. A second-order problem takes them
/// in order, and round again if it needs more.
Problem started_from(Problem problem, const Input& input);

} // namespace verify::problems
