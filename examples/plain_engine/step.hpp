// What the second-order and rigid steps share: time, budget, cancel and the result.
#pragma once

#include "checks.hpp"

#include <math_engine/math_engine_dynamics.h>

#include <span>

namespace plain {

using Request = math_engine_integrator_step_request_f64_t;
using StepResult = math_engine_integrator_step_result_f64_t;

/// One call of a step function, from its checked request to its result.
struct Step {
    Context context{};
    StepResult result = blank<StepResult>();
    double start = 0;
    double end = 0;
    /// What the state advances by; 0 for a boundary at the start.
    double span = 0;
    /// Whether a boundary ends the step earlier than rounding could explain.
    bool cut_short = false;

    /// Checks everything in the context and the request but the method.
    Status begin(const Request* request, const Context* its_context);

    /// To be called before each substep.
    [[nodiscard]] Status check_cancel() const;

    /// Calls the acceleration callback, if the budget allows.
    template <class Callback, class... Arguments>
    Status evaluate(Callback callback, Arguments... arguments) {
        REQUIRE(result.evaluation_count < context.max_evaluations, BUDGET_EXHAUSTED);
        ++result.evaluation_count;
        const Status returned = callback(arguments...);
        return require(returned == ok, returned < 0 ? returned : MATH_ENGINE_STATUS_CALLBACK_FAILED,
                       "expected the acceleration callback to return OK");
    }

    /// The result of a success, whose final state is the two arrays.
    StepResult finish(uint32_t method, uint32_t order, bool adaptive, std::span<const double> first,
                      std::span<const double> second);
};

bool all_finite(std::span<const double> values);

} // namespace plain
