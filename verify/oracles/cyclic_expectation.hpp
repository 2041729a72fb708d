// What the contract allows a cyclic function to return, on either side of a nearby jump.
#pragma once

#include "reference/cyclic/world.hpp"
#include "verify/oracles/cyclic_call.hpp"

#include <optional>

namespace verify {

struct CyclicAnswer {
    reference::cyclic::Exact point;
    reference::cyclic::Exact slope = 1; ///< Scales the tolerance.
};

struct CyclicExpectation {
    std::optional<CyclicAnswer> stated{}; ///< None for an empty source arc.
    std::optional<CyclicAnswer> across{}; ///< The other side of a jump within rounding.
    /// The source arc is within rounding of empty. On the far side of that jump the slope has no
    /// limit, so a refusal is right, and so is any point.
    bool source_nearly_empty = false;
};

/// Needs an input that is on a circle.
CyclicExpectation expect_cyclic(const reference::cyclic::World& world, Cyclic function,
                                std::span<const double> input);

} // namespace verify
