// Follows the members of a rigid ensemble, a gang at a time.
#pragma once

#include "ensemble/rigid/bodies.hpp"

namespace math_engine::ensemble {

/// Every member of the roster.
void follow_all(const Bodies& bodies, double* workspace);

} // namespace math_engine::ensemble
