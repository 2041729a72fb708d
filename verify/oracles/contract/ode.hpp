// The general solver's share of the rules between arguments, and of the promises.
#pragma once

#include "verify/oracles/contract/call.hpp"

namespace verify::contract {

inline constexpr std::string_view ode_solve = "ode_solve_f64";
inline constexpr std::string_view second_order_solve = "ode_solve_second_order_f64";
inline constexpr std::string_view stiff_solve = "ode_solve_stiff_f64";
inline constexpr std::string_view model_solve = "model_solve_f64";
inline constexpr std::string_view dense_evaluation = "ode_dense_evaluate_f64";

using OdeProblem = math_engine_ode_problem_f64_t;
using OdeOptions = math_engine_ode_options_f64_t;
using OdeResult = math_engine_ode_result_f64_t;

inline bool solves_callbacks(const Call& call) {
    return call.name == ode_solve || call.name == second_order_solve || call.name == stiff_solve;
}

inline bool is_symplectic(Word method) {
    return method >= MATH_ENGINE_ODE_SYMPLECTIC_4_F64 && method <= MATH_ENGINE_ODE_SYMPLECTIC_8_F64;
}

inline bool is_implicit(Word method) {
    return method == MATH_ENGINE_ODE_RADAU_F64 || method == MATH_ENGINE_ODE_AUTO_F64;
}

inline bool is_solver(const Call& call) {
    return solves_callbacks(call) || call.name == model_solve;
}

/// The problem of a call. That of a model has its times, its width and its count of events.
OdeProblem problem_of(const Call& call);

/// Those that the callbacks saw, or those that the result of a model's run counts in all its calls.
Word evaluations_of(const Outcome& outcome);

/// That of a call of the solver, whose options may be NULL.
Method ode_method_of(const Call& call);

/// What the engine says that so many steps of such a call take. 0 if it refuses to say.
Word dense_count_of(const Engine& engine, const Call& call, Word steps);

void of_ode_run(const Call& call, std::string_view name, Faults& faults);
void of_ode_problem(const Call& call, std::string_view name, Faults& faults);
void of_ode_sizes(const Call& call, std::string_view name, Faults& faults);
void of_dense_steps(const Call& call, std::string_view name, Faults& faults);
void of_dense_output(const Call& call, std::string_view name, Faults& faults);

const char* by_ode_workspace(const Call& call, const Outcome& outcome);

/// What holds however the run ended.
const char* by_ode_progress(const Call& call, const Outcome& outcome);
const char* by_ode_solution(const Call& call, const Outcome& outcome);

/// A call that evaluates, at its start, the dense output that a solve with a progress record left.
Call evaluation_of(const Outcome& solved);

/// Puts the dense output of a call of the catalogue under the words of `dense` that are not 0.
Call with_dense_output(const Engine& engine, Call evaluation);

} // namespace verify::contract
