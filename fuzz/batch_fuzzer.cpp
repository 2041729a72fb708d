// Every batch call against its single call. The bodies start ordinary, and the bytes rewrite them.
#include "fuzz/subject.hpp"
#include "verify/oracles/batch/judge.hpp"

using namespace verify;

namespace {

void compare(const batch::Function& function, fuzz::Reader reader) {
    batch::Scenario scenario{reader.take<std::uint16_t>(), 1 + reader.below(70),
                             static_cast<double>(reader.below(3)) / 8};
    while (reader.has_more()) {
        const batch::Edit edit{reader.take<std::uint8_t>(), reader.take<std::uint8_t>(),
                               reader.real(reader.pick(batch::edge_values()))};
        scenario.edits.push_back(edit);
    }

    Violations violations(claims_of(function), fuzz::tiers());
    judge(fuzz::engine(), function, scenario, violations);
    fuzz::require_none(violations, [&] {
        return std::string(function.id) + " of " + std::to_string(scenario.count) + " bodies";
    });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::attempt_one_of(batch::all_functions(), {data, size}, compare);
    return 0;
}
