// Tables of coefficients for a batch's projectiles, sound or not.
#pragma once

#include <math_engine/math_engine_forces.h>

#include "verify/framework/random.hpp"

#include <memory>

namespace verify::batch {

/// A table that a call accepts, with cells where ordinary bodies fly and edges that they pass.
/// If `flawed`, some entries are invalid, and so are points of a long axis that a call checks only
/// when it uses them.
std::shared_ptr<const math_engine_aerodynamic_table_f64_t> draw_table(Random& random, bool flawed);

} // namespace verify::batch
