// The value of one operation, and how noise in its operands carries over to it.
#pragma once

#include "reference/ode/tape.hpp"

namespace reference::ode {

Number pi();

/// The relative error of a few roundings at the working precision.
Size rounding();

/// A value within its noise of a switch or of the edge of a domain is taken to be on it.
void compute_value(Operation& c, const Operation& a, const Operation& b);

/// For the value just computed.
void compute_noise(Operation& c, const Operation& a, const Operation& b);

} // namespace reference::ode
