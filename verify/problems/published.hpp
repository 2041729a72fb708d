// Problems whose answers others have published, so that neither the engine nor the reference
// vouches for itself.
#pragma once

#include "verify/problems/problem.hpp"

namespace verify::problems {

/// The published value of one component at the end of a problem.
struct Figure {
    std::size_t component;
    double value;
};

struct Published {
    Problem problem;
    std::string source;
    std::vector<Figure> figures;
    double accuracy; ///< How near the figures lie to the true solution from the rounded start.
};

/// A periodic orbit of the restricted three-body problem, for the Earth and the Moon.
Published arenstorf();

/// Seven stars in a plane: the seven x, then the seven y.
Published pleiades();

/// The orbits D1, D3 and D5, Euler's rigid body B5 and the fall with drag E4.
std::vector<Published> detest();

/// An orbit of period 2 pi about a unit mass, from its nearest point.
Problem orbit(const std::string& name, double eccentricity, double duration);

} // namespace verify::problems
