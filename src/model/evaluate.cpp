// The entry points that evaluate a model at one state: check, compute, commit.
#include "core/float_environment.hpp"
#include "model/evaluator.hpp"
#include "model/second_order.hpp"
#include "model/solve.hpp"

#include <algorithm>

using namespace math_engine;
using namespace math_engine::model;

namespace {

/// The arguments that these functions share.
struct Query {
    const ProblemArgument* argument;
    double* workspace;
    std::size_t workspace_count;
    double time = 0;
    const double* state = nullptr;

    Problem problem{};
    std::size_t state_count = 0;

    Status open() {
        MATH_ENGINE_TRY(open_problem(argument, problem));
        return check_workspace(workspace, workspace_count, workspace_count_of(problem));
    }

    Status check_point(std::size_t count) {
        state_count = count;
        MATH_ENGINE_TRY(check_finite<"time">(time));
        MATH_ENGINE_TRY(check_pointer<"state">(state));
        MATH_ENGINE_REQUIRE(is_finite(state, count), NON_FINITE, "state must be finite");
        return ok;
    }

    [[nodiscard]] Status check_apart(ListedBuffer first, ListedBuffer second = Buffer<"">{}) const {
        const auto read = buffers_of(argument);
        return check_disjoint(
            {read[0], read[1], read[2], read[3], optional_buffer<"state">(state, state_count)},
            {buffer<"workspace">(workspace, workspace_count), first, second});
    }

    /// It leaves the beginning of the workspace free for results.
    [[nodiscard]] Evaluator evaluator() const {
        Allotment memory(workspace + solver_workspace_count(problem));
        Evaluator made(problem, memory);
        made.evaluate_constants();
        return made;
    }
};

Status non_finite_rate() {
    return fail(MATH_ENGINE_STATUS_NON_FINITE,
                "a rate of the model is not finite at this time and state");
}

Status initial(Query* query, double* out_state, double* out_parameters) {
    MATH_ENGINE_TRY(query->open());
    const Tape& tape = query->problem.tape;
    const std::size_t width = query->problem.width();
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(query->check_apart(
        buffer<"out_state">(out_state, width),
        optional_buffer<"out_parameters">(out_parameters, tape.parameter_count)));

    Evaluator evaluator = query->evaluator();
    evaluator.write_initial(query->workspace);
    MATH_ENGINE_TRY(check_initial(query->workspace, width));
    for (const Item& parameter : tape.parameters()) {
        MATH_ENGINE_REQUIRE(all_finite(evaluator.value(parameter.value)), NON_FINITE,
                            "a parameter of the model is not finite");
    }
    std::copy_n(query->workspace, width, out_state);
    for (std::size_t i = 0; i < tape.parameter_count && out_parameters != nullptr; ++i) {
        out_parameters[i] = evaluator.value(tape.parameters()[i].value);
    }
    return ok;
}

Status rate(Query* query, double* out_rate) {
    MATH_ENGINE_TRY(query->open());
    const std::size_t width = query->problem.width();
    MATH_ENGINE_TRY(query->check_point(width));
    MATH_ENGINE_TRY(check_pointer<"out_rate">(out_rate));
    MATH_ENGINE_TRY(query->check_apart(buffer<"out_rate">(out_rate, width)));

    if (!query->evaluator().write_rates(query->time, query->state, nullptr, query->workspace)) {
        return non_finite_rate();
    }
    std::copy_n(query->workspace, width, out_rate);
    return ok;
}

Status outputs(Query* query, double* out_outputs) {
    MATH_ENGINE_TRY(query->open());
    const Tape& tape = query->problem.tape;
    MATH_ENGINE_TRY(query->check_point(tape.state_count));
    MATH_ENGINE_TRY(tape.output_count == 0 ? ok : check_pointer<"out_outputs">(out_outputs));
    MATH_ENGINE_TRY(
        query->check_apart(optional_buffer<"out_outputs">(out_outputs, tape.output_count)));

    Evaluator evaluator = query->evaluator();
    evaluator.evaluate_at(query->time, query->state, nullptr, tape.slot_count);
    for (const Item& output : tape.outputs()) {
        // Processors differ in the sign of the NaN that they make.
        const double value = evaluator.value(output.value);
        *out_outputs++ = std::isnan(value) ? not_a_number : value;
    }
    return ok;
}

Status jacobian(Query* query, double* out_jacobian) {
    MATH_ENGINE_TRY(query->open());
    const Tape& tape = query->problem.tape;
    const std::size_t count = tape.state_count;
    MATH_ENGINE_TRY(query->check_point(count));
    MATH_ENGINE_TRY(check_pointer<"out_jacobian">(out_jacobian));
    MATH_ENGINE_TRY(query->check_apart(buffer<"out_jacobian">(out_jacobian, count * count)));

    Evaluator evaluator = query->evaluator();
    evaluator.evaluate_at(query->time, query->state, nullptr, tape.slopes_end);
    double* const direction = query->workspace;
    std::fill_n(direction, count, 0);
    // The workspace has no room for the matrix, so all of it is checked before any is written.
    for (const bool writes : {false, true}) {
        for (std::size_t j = 0; j < count; ++j) {
            direction[j] = 1;
            evaluator.differentiate({0, direction, no_item}, tape.rates_end);
            direction[j] = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const Slot rate = tape.states()[i].value;
                MATH_ENGINE_TRY(all_finite(evaluator.value(rate)) ? ok : non_finite_rate());
                MATH_ENGINE_REQUIRE(all_finite(evaluator.derivative(rate)), NON_FINITE,
                                    "a rate of the model has no finite derivative at this state");
                if (writes) {
                    out_jacobian[i * count + j] = evaluator.derivative(rate);
                }
            }
        }
    }
    return ok;
}

Status series(Query* query, std::uint32_t order, double* out_series) {
    MATH_ENGINE_TRY(query->open());
    const std::size_t width = query->problem.width();
    MATH_ENGINE_TRY(query->check_point(width));
    MATH_ENGINE_REQUIRE(order >= 1 && order <= most_order, INVALID_ARGUMENT,
                        "order must be from 1 to MATH_ENGINE_MODEL_MAX_ORDER");
    MATH_ENGINE_TRY(check_pointer<"out_series">(out_series));
    MATH_ENGINE_TRY(query->check_apart(buffer<"out_series">(out_series, (order + 1) * width)));

    double* const rows = query->workspace;
    query->evaluator().expand({query->time, query->state, nullptr, 1, order}, rows, width);
    MATH_ENGINE_REQUIRE(is_finite(rows, order * width), NON_FINITE,
                        "the model has no finite Taylor series at this time and state");
    std::copy_n(query->state, width, out_series);
    std::copy_n(rows, order * width, out_series + width);
    return ok;
}

Status check_second_order(Query* query, Diagnostic* diagnostic) {
    MATH_ENGINE_TRY(query->open());
    MATH_ENGINE_TRY(diagnostic == nullptr ? ok : check_versioned<"diagnostic">(diagnostic));
    MATH_ENGINE_TRY(query->check_apart(optional_buffer<"diagnostic">(diagnostic)));
    Allotment memory(query->workspace);
    return SecondOrder(query->problem, memory).find(diagnostic);
}

} // namespace

Status math_engine_model_check_second_order_f64(const ProblemArgument* problem, double* workspace,
                                                size_t workspace_count, Diagnostic* diagnostic) {
    Query query{problem, workspace, workspace_count};
    return with_default_arithmetic<check_second_order>(&query, diagnostic);
}

Status math_engine_model_initial_f64(const ProblemArgument* problem, double* workspace,
                                     size_t workspace_count, double* out_state,
                                     double* out_parameters) {
    Query query{problem, workspace, workspace_count};
    return with_default_arithmetic<initial>(&query, out_state, out_parameters);
}

Status math_engine_model_rate_f64(const ProblemArgument* problem, double time, const double* state,
                                  double* workspace, size_t workspace_count, double* out_rate) {
    Query query{problem, workspace, workspace_count, time, state};
    return with_default_arithmetic<rate>(&query, out_rate);
}

Status math_engine_model_outputs_f64(const ProblemArgument* problem, double time,
                                     const double* state, double* workspace, size_t workspace_count,
                                     double* out_outputs) {
    Query query{problem, workspace, workspace_count, time, state};
    return with_default_arithmetic<outputs>(&query, out_outputs);
}

Status math_engine_model_jacobian_f64(const ProblemArgument* problem, double time,
                                      const double* state, double* workspace,
                                      size_t workspace_count, double* out_jacobian) {
    Query query{problem, workspace, workspace_count, time, state};
    return with_default_arithmetic<jacobian>(&query, out_jacobian);
}

Status math_engine_model_series_f64(const ProblemArgument* problem, double time,
                                    const double* state, uint32_t order, double* workspace,
                                    size_t workspace_count, double* out_series) {
    Query query{problem, workspace, workspace_count, time, state};
    return with_default_arithmetic<series>(&query, order, out_series);
}
