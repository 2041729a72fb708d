// Spells the primitives of the text in the operations of the tape.
#pragma once

#include "model/compiler/graph.hpp"
#include "model/text/syntax.hpp"

namespace math_engine::model {

Slot lower(Primitive primitive, std::span<const Slot> operands, Graph& graph);

} // namespace math_engine::model
