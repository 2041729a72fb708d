#include "verify/oracles/contract/catalogue.hpp"

namespace verify::contract {

const std::vector<Call>& catalogue() {
    static const std::vector<Call> all_calls = [] {
        std::vector<Call> calls;
        add_core_calls(calls);
        add_motion_calls(calls);
        add_step_calls(calls);
        add_trajectory_calls(calls);
        add_force_calls(calls);
        add_batch_calls(calls);
        return calls;
    }();
    return all_calls;
}

std::vector<const Call*> calls_of(std::string_view function) {
    std::vector<const Call*> calls;
    for (const Call& call : catalogue()) {
        if (call.function == function) {
            calls.push_back(&call);
        }
    }
    return calls;
}

} // namespace verify::contract
