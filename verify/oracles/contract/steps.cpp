#include "verify/oracles/contract/steps.hpp"

namespace verify::contract {

Argument workspace_argument() {
    return Argument{"workspace", Role::scratch, Bytes(sizeof(double))}
        .counted_by([](const Call& call) { return call.get<Word>("workspace_count"); })
        .kept_apart();
}

void require_workspace(const Call& call, Word needed, Faults& faults) {
    if (call.get<Word>("workspace_count") < needed) {
        faults.push_back({MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL, "workspace_count"});
    }
}

void require_an_end(const math_engine_integrator_step_request_f64_t& request, Faults& faults) {
    const double start = request.local_start_seconds;
    const double end = start + request.requested_step_seconds;
    const double boundary = request.event_boundary_local_seconds;
    const Fault misplaced{invalid, "request", "event_boundary_local_seconds"};
    if (std::isinf(end)) {
        faults.push_back({.status = overflow, .certain = request.flags == 0});
    }
    if (request.flags == 0) {
        if (boundary != 0) {
            faults.push_back(misplaced);
        }
        if (end == start) {
            faults.push_back(
                {MATH_ENGINE_STATUS_STEP_UNDERFLOW, "request", "requested_step_seconds"});
        }
        return;
    }
    const double largest =
        std::max({std::abs(start), request.requested_step_seconds, std::abs(boundary), 0x1p-1022});
    const double slack = 0x1p-51 * std::exp2(std::logb(largest));
    if (boundary < start || boundary - end > slack) {
        faults.push_back(misplaced);
    }
}

void add_adaptive_endings(Faults& faults) {
    faults.insert(faults.end(), {spent_budget, possible(non_finite),
                                 possible(MATH_ENGINE_STATUS_STEP_UNDERFLOW)});
}

const char* broken_to_callbacks(const Call& call, const Trace& trace, double start, double end) {
    const auto context = call.get<Context>("context");
    if (trace.evaluations > context.max_evaluations) {
        return "the callback ran more often than max_evaluations allows";
    }
    if (context.cancel != nullptr && trace.evaluations != 0 && trace.cancel_questions == 0) {
        return "cancel was never asked";
    }
    if (trace.earliest < start || trace.latest > end) {
        return "the callback was asked about a time outside the step";
    }
    return nullptr;
}

bool all_finite(const Argument& argument) {
    return std::ranges::all_of(elements_of<double>(argument),
                               [](double x) { return std::isfinite(x); });
}

} // namespace verify::contract
