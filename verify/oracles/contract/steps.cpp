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
