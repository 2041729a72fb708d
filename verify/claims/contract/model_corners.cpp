// Corner cases of models and of the Taylor method.
#include "verify/claims/contract/corner.hpp"
#include "verify/oracles/contract/model.hpp"
#include "verify/oracles/contract/ode.hpp"

namespace verify::contract::model_corners_claims {
namespace {

constexpr double taylor = MATH_ENGINE_ODE_TAYLOR_F64;

/// Among the calls of a model's run: the Taylor method, backward and with all outputs.
constexpr std::size_t by_series = 3;

std::vector<Corner> corners() {
    return {
        {"options for the Taylor method", "ode_options_f64_init", 0, ok, {{"method", {taylor}}}},
        {"the Taylor method on callbacks",
         ode_solve,
         0,
         unsupported,
         {{"options.method", {taylor}}}},
        {"its workspace",
         "ode_workspace_count_f64",
         0,
         unsupported,
         {{"options.method", {taylor}}}},
        {"its dense output", "ode_dense_count_f64", 0, unsupported, {{"options.method", {taylor}}}},
        {"the highest order",
         "model_series_f64",
         0,
         ok,
         {{"order", {MATH_ENGINE_MODEL_MAX_ORDER}}}},
        {"one order more",
         "model_series_f64",
         0,
         invalid,
         {{"order", {MATH_ENGINE_MODEL_MAX_ORDER + 1}}}},
        {"only solving reads the times",
         "model_rate_f64",
         0,
         ok,
         {{"problem.start_time", {NAN}}, {"problem.end_time", {NAN}}}},
        {"a sensitivity that is asked for twice",
         model_solve,
         by_series,
         ok,
         {{"problem.sensitivity_count", {2}}}},
        {"an interval of no length",
         model_solve,
         by_series,
         ok,
         {{"problem.end_time", {0.5}}, {"outputs.sample_count", {1}}}},
        {"an interval that overflows",
         model_solve,
         by_series,
         overflow,
         {{"problem.start_time", {DBL_MAX}}, {"problem.end_time", {-DBL_MAX}}},
         {},
         Tier::engine},
        {"a workspace that is shorter than the width",
         "model_initial_f64",
         0,
         MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL,
         {{"problem.sensitivity_count", {100}}, {"workspace_count", {300}}}},
    };
}

const Registration registration([](std::vector<Study>& studies) {
    studies.push_back(study_of_corners("contract.models.corners", corners(), model::since));
});

} // namespace
} // namespace verify::contract::model_corners_claims
