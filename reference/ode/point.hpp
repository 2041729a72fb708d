// Terms at one time and state, with the bits of the working precision. Switches are held as they
// are there. A value outside its formula's domain is NaN.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "reference/ode/system.hpp"

namespace reference::ode {

/// The time and the state are constants, so x + Term(1e-30) serves for a difference. To keep every
/// digit, or to evaluate at many points, use Series::values().
std::vector<Wide> values_at(std::span<const Term> terms, const Term& time,
                            std::span<const Term> state);

/// The Taylor series of the solution through a state: row k, for k from 0 to `order`, is the kth
/// derivative over k!. A coefficient that does not exist is not finite.
std::vector<std::vector<Wide>> series_at(const System& system, const Term& time,
                                         std::span<const Term> state, std::size_t order);

} // namespace reference::ode
