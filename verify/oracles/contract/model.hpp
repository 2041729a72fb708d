// The models' share of the rules between arguments, and of the promises.
#pragma once

#include "verify/oracles/contract/call.hpp"
#include "verify/oracles/model/compiled.hpp"

namespace verify::contract {

using ModelProblem = math_engine_model_problem_f64_t;

/// The one model of the catalogue that a symplectic method takes. Its switch is a soft wall.
inline constexpr std::string_view second_order_model =
    R"(par drive=1, k=4, bounce=0.5, deadline=1.375
x' = v
v' = drive/(1 + t^2) - k*x + if(x < 0)then(-x/8)else(0)
init x=1, v=-0.25
aux power = k*v
event turn: v
global 0 abs(t - 0.5) - 1.125 {v = -bounce*v}
stop late: abs(t - 0.5) - deadline
)";

/// Gives a call its model as this engine compiles it, and the lengths that follow from it.
/// The words that `model` held become damage. If the call has its model, only the lengths change.
Call with_model(const Engine& engine, Call call);

/// A valid problem as wide as that of the call, which it points into.
ModelProblem sound_problem_of(const Call& call);

std::string text_of(const Argument& letters);

void of_text(const Call& call, std::string_view name, Faults& faults);
void of_name(const Call& call, std::string_view name, Faults& faults);
void of_model(const Call& call, std::string_view name, Faults& faults);
void of_settings(const Call& call, Faults& faults);
void of_model_problem(const Call& call, std::string_view name, Faults& faults);

/// Whether a call that had to fail may have written its diagnostic, as for a text that is too long.
bool may_diagnose(const Call& call, const Outcome& outcome);

const char* by_compilation(const Call& call, const Outcome& outcome);
const char* by_second_order_form(const Call& call, const Outcome& outcome);
const char* by_description(const Call& call, const Outcome& outcome);
const char* by_finding(const Call& call, const Outcome& outcome);
const char* by_model_problem(const Call& call, const Outcome& outcome);
/// The diagnostic of a call that failed although its arguments are valid.
const char* by_refusal(const Call& call, const Outcome& outcome);

} // namespace verify::contract
