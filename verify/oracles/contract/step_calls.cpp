#include "verify/oracles/contract/catalogue.hpp"
#include "verify/oracles/contract/steps.hpp"

#include <array>

namespace verify::contract {
namespace {

using Request = math_engine_integrator_step_request_f64_t;

constexpr Rule second_order_method = one_of<1, 4, unsupported>;
constexpr Rule rigid_method = one_of<0, 6, unsupported>;
constexpr Rule queried_count = between<Word, 1, SIZE_MAX / 4, invalid_size>;
constexpr Rule stepped_count = between<Word, 1, SIZE_MAX / 32, invalid_size>;

/// By method.
constexpr std::size_t rigid_workspace[] = {130, 1, 1, 1, 78, 130, 260};
struct Method {
    std::uint32_t order;
    Word evaluations; ///< 0 if it is adaptive.
};
constexpr Method second_order_methods[] = {{}, {1, 1}, {1, 1}, {2, 2}, {2, 2}};
constexpr Method rigid_methods[] = {{}, {1, 1}, {1, 1}, {2, 2}, {4, 4}, {5, 0}, {8, 0}};

template <const Rule& method_rule>
constexpr Field request_layout[] = {
    CONTRACT_HEADER(Request),
    CONTRACT_FIELD(Request, method, method_rule),
    CONTRACT_FIELD(Request, flags, one_flag),
    CONTRACT_FIELD(Request, local_start_seconds, finite_real),
    CONTRACT_FIELD(Request, requested_step_seconds, positive),
    CONTRACT_FIELD(Request, event_boundary_local_seconds, finite_real),
    CONTRACT_FIELD(Request, reserved_scalar, reserved_real),
    CONTRACT_FIELD(Request, reserved, reserved64),
};
static_assert(covers<Request>(request_layout<rigid_method>));

/// GAME_FAST has a boundary, which leaves the probes on both sides of both its limits.
Request request_for(std::uint32_t method, std::uint32_t mode) {
    auto request = versioned<Request>();
    request.method = method;
    request.local_start_seconds = 0.5;
    request.requested_step_seconds = 0.25;
    if (mode == MATH_ENGINE_MODE_GAME_FAST) {
        request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
        request.event_boundary_local_seconds = 0x1.8000000000002p-1;
    }
    return request;
}

std::uint32_t default_method(const Call& call) {
    return call.get<Context>("context").mode == MATH_ENGINE_MODE_GAME_FAST
               ? MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64
               : MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64;
}

std::uint32_t rigid_method_of(const Call& call) {
    const std::uint32_t method = call.get<Request>("request").method;
    return method == MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64 ? default_method(call) : method;
}

void step_relations(const Call& call, const Method& method, Word workspace, Faults& faults) {
    require_binary_mode(call, faults);
    require_an_end(call.get<Request>("request"), faults);
    require_workspace(call, workspace, faults);
    faults.push_back(possible(overflow));
    if (method.evaluations == 0) {
        add_adaptive_endings(faults);
    } else if (call.get<Context>("context").max_evaluations < method.evaluations) {
        faults.push_back(spent_budget);
    }
}

/// The table's entry for a method, or its first for an unknown one.
template <class Entry, std::size_t size>
Entry entry(const Entry (&table)[size], std::uint32_t method) {
    return table[method < size ? method : 0];
}

void second_order_relations(const Call& call, Faults& faults) {
    const std::uint32_t method = call.get<Request>("request").method;
    step_relations(call, entry(second_order_methods, method), 4 * call.get<Word>("state_count"),
                   faults);
    const Argument& previous = call["previous_position"];
    if (method == MATH_ENGINE_SECOND_ORDER_POSITION_VERLET_F64 &&
        (previous.null || !all_finite(previous))) {
        faults.push_back({previous.null ? invalid : non_finite, previous.name});
    }
}

void rigid_relations(const Call& call, Faults& faults) {
    const std::uint32_t method = rigid_method_of(call);
    step_relations(call, entry(rigid_methods, method), entry(rigid_workspace, method), faults);
    require_unit_orientation(call, "current", faults);
}

/// All of a step's result that the request and the trace decide.
const char* broken_by_result(const Call& call, const Outcome& outcome, std::uint32_t id,
                             const Method& method) {
    const auto request = call.get<Request>("request");
    const auto written = outcome.after.get<StepResult>("out_result");
    const double start = request.local_start_seconds;
    const double end = request.flags != 0 ? request.event_boundary_local_seconds
                                          : start + request.requested_step_seconds;
    const bool moved = end != start;
    const bool fixed = method.evaluations != 0;
    const auto flag = [](bool set, std::uint32_t bit) { return set ? bit : 0; };

    auto expected = versioned<StepResult>();
    expected.method = id;
    expected.method_order = method.order;
    expected.flags = flag(moved, MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED) |
                     flag(request.flags != 0, MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED) |
                     flag(moved && !fixed, MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE) |
                     flag(fixed, MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED) |
                     (written.flags & unassigned_step_flags);
    expected.accepted_step_count = moved ? 1 : 0;
    expected.evaluation_count = moved ? method.evaluations : 0;
    expected.local_start_seconds = start;
    expected.local_end_seconds = end;
    expected.requested_step_seconds = request.requested_step_seconds;
    expected.accepted_step_seconds = end - start;
    expected.final_state_norm = written.final_state_norm;
    if (moved && !fixed) {
        expected.accepted_step_count = std::max<Word>(written.accepted_step_count, 1);
        expected.rejected_step_count = written.rejected_step_count;
        expected.evaluation_count = outcome.trace.evaluations;
        expected.maximum_local_error_norm =
            std::fmin(std::abs(written.maximum_local_error_norm), 1);
    }
    if (expected.evaluation_count != outcome.trace.evaluations) {
        return "the method made the wrong number of evaluations";
    }
    if (moved && method.evaluations != 1 && outcome.trace.last_evaluated != end) {
        return "the last evaluation is not at the end exactly";
    }
    if (!std::isfinite(written.final_state_norm)) {
        return "final_state_norm is not finite";
    }
    if (const char* broken = broken_to_callbacks(call, outcome.trace, start, end)) {
        return broken;
    }
    return unless_written(outcome, expected);
}

const char* broken_by_second_order(const Call& call, const Outcome& outcome) {
    const bool trusted = call.get<Context>("context").mode == MATH_ENGINE_MODE_GAME_FAST &&
                         outcome.trace.left_unwritten;
    if (outcome.trace.first_poisoned != 0 && !trusted) {
        return "an acceleration that is not finite went unnoticed";
    }
    if (!all_finite(outcome.after["out_position"]) || !all_finite(outcome.after["out_velocity"])) {
        return "an output is not finite";
    }
    if (outcome.after["out_previous_position"].bytes != call["position"].bytes) {
        return "out_previous_position is no copy of position";
    }
    const std::uint32_t method = call.get<Request>("request").method;
    return broken_by_result(call, outcome, method, second_order_methods[method]);
}

const char* broken_by_rigid(const Call& call, const Outcome& outcome) {
    const std::uint32_t method = rigid_method_of(call);
    const Trace& trace = outcome.trace;
    if (rigid_methods[method].evaluations != 0 ? trace.first_poisoned != 0
                                               : trace.first_poisoned == 1) {
        return "an acceleration that is not finite went unnoticed";
    }
    const auto state = outcome.after.get<State>("out_state");
    if (trace.evaluations == 0
            ? bytes_of(state) != call["current"].bytes
            : !is_engine_made(state) || state.frame_id != call.get<State>("current").frame_id) {
        return "out_state is invalid, or no copy after a step of no length";
    }
    return broken_by_result(call, outcome, method, rigid_methods[method]);
}

Call second_order_step(std::uint32_t method, std::uint32_t mode) {
    // An odd count leaves a remainder to any vectorised loop.
    using Array = std::array<double, 5>;
    const auto array = [](Argument argument) {
        return std::move(argument)
            .counted_by([](const Call& call) { return call.get<Word>("state_count"); })
            .kept_apart();
    };
    return {CONTRACT_FUNCTION(second_order_step_f64),
            {pointer("acceleration", scripted_second_order),
             pointer("user_data", &force_data).or_null(),
             array(input("position", Array{1, -2, 3, 0.5, 0}, all<finite_real>)),
             array(input("velocity", Array{0.5, 0.25, -1.5, 0, 2}, all<finite_real>)),
             array(input("previous_position", Array{0.9, -2.1, 3.4, 0.5, -0.5}, all<any_real>))
                 .or_null(),
             value<stepped_count>("state_count", Array{}.size()),
             input("request", request_for(method, mode), request_layout<second_order_method>),
             context_argument(mode), workspace_argument(),
             value<any_count>("workspace_count", 4 * Array{}.size()),
             array(output<double>("out_position")), array(output<double>("out_velocity")),
             array(output<double>("out_previous_position")),
             result<StepResult>("out_result").kept_apart()},
            second_order_relations,
            broken_by_second_order};
}

Call rigid_step(std::uint32_t method, std::uint32_t mode) {
    Call call{CONTRACT_FUNCTION(rigid_integrator_step_f64),
              {pointer("acceleration", scripted_rigid), pointer("user_data", &force_data).or_null(),
               state_argument("current").kept_apart(),
               input("request", request_for(method, mode), request_layout<rigid_method>),
               context_argument(mode), workspace_argument(),
               value<any_count>("workspace_count", Word{}), output<State>("out_state").kept_apart(),
               result<StepResult>("out_result").kept_apart()},
              rigid_relations,
              broken_by_rigid};
    call["workspace_count"].bytes = bytes_of(rigid_workspace[rigid_method_of(call)]);
    return call;
}

} // namespace

void add_step_calls(std::vector<Call>& calls) {
    const Argument out_count = output<std::size_t>("out_workspace_count");
    calls.push_back({CONTRACT_FUNCTION(integrator_step_request_f64_init),
                     {value<rigid_method>("method", 1U), output<Request>("out_request")},
                     nullptr,
                     [](const Call& call, const Outcome& outcome) {
                         auto fresh = versioned<Request>();
                         fresh.method = call.get<std::uint32_t>("method");
                         fresh.requested_step_seconds = 0.01;
                         return unless_written(outcome, fresh);
                     }});
    calls.push_back({CONTRACT_FUNCTION(integrator_step_result_f64_init),
                     {output<StepResult>("out_result")},
                     nullptr,
                     writes<only_versioned<StepResult>>});
    calls.push_back({CONTRACT_FUNCTION(second_order_workspace_count_f64),
                     {value<second_order_method>("method", 1U),
                      value<queried_count>("state_count", Word{3}), out_count},
                     nullptr,
                     [](const Call& call, const Outcome& outcome) {
                         return unless_written(outcome, 4 * call.get<Word>("state_count"));
                     }});
    calls.push_back({CONTRACT_FUNCTION(rigid_integrator_workspace_count_f64),
                     {value<rigid_method>("method", 1U), out_count},
                     nullptr,
                     [](const Call& call, const Outcome& outcome) {
                         return unless_written(outcome,
                                               rigid_workspace[call.get<std::uint32_t>("method")]);
                     }});
    calls.push_back({CONTRACT_FUNCTION(rigid_integrator_default_method_f64),
                     {context_argument(1), output<std::uint32_t>("out_method")},
                     require_binary_mode,
                     [](const Call& call, const Outcome& outcome) {
                         return unless_written(outcome, default_method(call));
                     }});
    for (const std::uint32_t mode : binary_modes) {
        for (std::uint32_t method = 1; method < std::size(second_order_methods); ++method) {
            calls.push_back(second_order_step(method, mode));
        }
        for (std::uint32_t method = 0; method < std::size(rigid_methods); ++method) {
            calls.push_back(rigid_step(method, mode));
        }
    }
}

} // namespace verify::contract
