// A generator for each query. Each returns the query's arguments and then its tolerances.
#pragma once

#include "verify/inputs/source.hpp"

namespace verify {

using Generator = std::vector<double> (*)(Source& source);

std::vector<double> draw_linear(Source& source);
std::vector<double> draw_relative(Source& source);
std::vector<double> draw_aerodynamic(Source& source);
std::vector<double> draw_spin_decay(Source& source);
std::vector<double> draw_legacy_scale(Source& source);
std::vector<double> draw_spring(Source& source);
std::vector<double> draw_avoidance(Source& source);
std::vector<double> draw_encirclement(Source& source);
/// It takes no context, and so no tolerances.
std::vector<double> draw_normalize(Source& source);

/// One case of a study. Every 32nd has a value spoiled, so that each region sees refusals too.
std::vector<double> draw_query(Generator generator, Region region, Random& random,
                               std::uint64_t index);

} // namespace verify
