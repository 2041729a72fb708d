// Every batch call against its single call. The bodies start ordinary, and the bytes rewrite them.
#include "fuzz/reader.hpp"
#include "verify/oracles/batch/judge.hpp"

using namespace verify;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Reader reader(data, size);
    const batch::Function& function = reader.pick(batch::all_functions());
    batch::Scenario scenario{reader.take<std::uint16_t>(), 1 + reader.below(70),
                             static_cast<double>(reader.below(3)) / 8};
    while (reader.has_more()) {
        const batch::Edit edit{reader.take<std::uint8_t>(), reader.take<std::uint8_t>(),
                               reader.real(reader.pick(batch::edge_values()))};
        scenario.edits.push_back(edit);
    }

    Violations violations;
    judge(Engine::linked(), function, scenario, violations);
    const char* const widest = math_engine_batch_instruction_set(0);
    fuzz::require_none(violations, [&] {
        return std::string(function.id) + " of " + std::to_string(scenario.count) +
               " bodies, with " + widest;
    });
    return 0;
}
