// A problem's workspace: first the general solver's part, and then the model's own.
#pragma once

#include "model/problem.hpp"

namespace math_engine::model {

// Both are for the Taylor method, and so for all functions that do not solve.

/// It has room for more arrays of the problem's width than a series has terms.
std::size_t solver_workspace_count(const Problem& problem);

std::size_t workspace_count_of(const Problem& problem);

inline Status check_workspace(const double* workspace, std::size_t count, std::size_t needed) {
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(
        count >= needed, WORKSPACE_TOO_SMALL,
        "workspace_count must be at least what math_engine_model_workspace_count_f64 gives");
    return ok;
}

} // namespace math_engine::model
