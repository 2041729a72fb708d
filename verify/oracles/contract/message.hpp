// The last error message, from a library that may have few other functions, or not even that one.
#pragma once

#include "verify/framework/findings.hpp"

namespace verify::contract {

inline constexpr const char* message_function = "math_engine_last_error_message";

/// Empty if the library keeps none.
std::string last_message(const Engine& engine);

/// Makes a call fail, so that a message which the next call leaves in place can be told. It is a
/// call of the library's `which`th function, or of its last if it has too few.
std::string fail_on_purpose(const Engine& engine, std::size_t which = 0);

} // namespace verify::contract
