// Which column of a trajectory is which state or output of the model.
#pragma once

#include "reference/model/model.hpp"
#include "verify/check/header.hpp"

namespace verify::audit {

/// The wanted columns are the time, the states and the outputs, in that order. The time and one
/// other are needed. An empty cell is NaN, which is how pandas writes one.
sheets::Schema schema_of(const reference::model::Model& model);

} // namespace verify::audit
