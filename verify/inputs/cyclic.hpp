// Worlds and points for the cyclic functions, drawn from the places where they could go wrong.
#pragma once

#include "verify/oracles/cyclic_call.hpp"

namespace verify {

struct CyclicWorld {
    double lower;
    double upper;

    double period() const { return upper - lower; }
};

struct CyclicRegion {
    const char* name;
    CyclicWorld (*world)(Random& random);
    double (*point)(Random& random, const CyclicWorld& world);
    double jumps;   ///< The chance that a point is put where the result jumps, given the others.
    int nudge_ulps; ///< How far to either side of the jump it may then lie.
};

std::span<const CyclicRegion> cyclic_regions();

/// Finite arguments in a valid world. A few have a gap too wide or an empty source arc.
Input draw_cyclic(Random& random, Cyclic function, const CyclicRegion& region);

/// The same from any of the regions.
Input draw_cyclic(Random& random, Cyclic function);

/// Input with a fault, or on the very edge of one.
Input draw_invalid_cyclic(Random& random, Cyclic function);

} // namespace verify
