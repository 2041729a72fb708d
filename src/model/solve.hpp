// A problem's workspace: first the general solver's part, and then the model's own.
#pragma once

#include "model/problem.hpp"

namespace math_engine::model {

/// It has room for more arrays of the problem's width than a series has terms.
std::size_t solver_workspace_count(const Problem& problem);

std::size_t workspace_count_of(const Problem& problem);

inline Status check_workspace(const Problem& problem, const double* workspace, std::size_t count) {
    MATH_ENGINE_TRY(check_pointer<"workspace">(workspace));
    MATH_ENGINE_REQUIRE(
        count >= workspace_count_of(problem), WORKSPACE_TOO_SMALL,
        "workspace_count must be at least what math_engine_model_workspace_count_f64 gives");
    return ok;
}

} // namespace math_engine::model
