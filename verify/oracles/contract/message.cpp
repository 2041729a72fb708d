#include "verify/oracles/contract/message.hpp"

#include "verify/oracles/contract/catalogue.hpp"

namespace verify::contract {

std::string last_message(const Engine& engine) {
    return engine.has(message_function) ? ENGINE_FUNCTION(engine, math_engine_last_error_message)()
                                        : "";
}

std::string fail_on_purpose(const Engine& engine, std::size_t which) {
    const Call* chosen = nullptr;
    for (const Call& call : catalogue()) {
        if (engine.has(("math_engine_" + std::string(call.function)).c_str())) {
            chosen = &call;
            if (which-- == 0) {
                break;
            }
        }
    }
    if (chosen != nullptr) {
        // Every function has a pointer that may not be NULL.
        chosen->invoke(engine, std::vector<Word>(chosen->arguments.size()).data());
    }
    return last_message(engine);
}

} // namespace verify::contract
