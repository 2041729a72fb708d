// What it takes to hand a model to the general solver. A problem's workspace has first that
// solver's part, and then the model's own.
#pragma once

#include "model/second_order.hpp"
#include "model/system.hpp"
#include "ode/array/request.hpp"

namespace math_engine::model {

namespace array = ode::array;

// These check their arguments, of which `options` and `outputs` may be NULL.

Status find_shape(const ProblemArgument* argument, const array::Options* options, Problem& problem,
                  array::Shape& shape);

Status plan_run(const ProblemArgument* argument, const array::Options* options,
                const Context* context, const array::Outputs* outputs, Problem& problem,
                array::Plan& plan);

/// Gives a plan its rate and its events.
Status attach(System& system, SecondOrder& form, array::Plan& plan);

/// The two parts of the workspace. The second holds a System, and then a SecondOrder.
std::size_t solver_count(const Problem& problem, const array::Shape& shape);
std::size_t system_count(const Problem& problem);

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
