// The adaptive rigid methods.
#pragma once

#include "body.hpp"

namespace plain {

/// Each takes a body to the end of its step from the state y, whose accelerations are a0.
Status dormand_prince_54(Body& body, const Components& y, const Components& a0);
Status dormand_prince_853(Body& body, const Components& y, const Components& a0);

} // namespace plain
