#include "verify/oracles/contract/ensemble.hpp"

namespace verify::contract {

void of_ensemble_settings(const Call& call, std::string_view /*name*/, Faults& faults) {
    if (call.word("outputs.on_step") != 0) {
        faults.push_back({unsupported, "on_step"});
    }
}

void of_ensemble_bodies(const Call& call, std::string_view name, Faults& faults) {
    if (call["projectiles"].null == call["rigid_bodies"].null) {
        faults.push_back({invalid, name, "projectiles"});
    }
    if (call["outputs"].null && call.word("request.sample_count") != 0) {
        faults.insert(faults.end(), {{invalid, "outputs"}, {invalid, "samples"}});
    }
    const auto outputs = call.get<math_engine_ensemble_outputs_f64_t>("outputs");
    if (outputs.event_records != nullptr) {
        faults.push_back(possible(output_full));
        return;
    }
    if (outputs.event_states != nullptr) {
        faults.push_back({invalid, "event_states"});
    }
    if (outputs.event_capacity != 0) {
        // The header leaves open which of two statuses refuses it.
        faults.insert(faults.end(),
                      {{invalid, "event_capacity"}, {invalid_size, "event_capacity"}});
    }
}

} // namespace verify::contract
