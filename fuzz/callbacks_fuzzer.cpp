// Steps, trajectories and forces, past their checks, with callbacks that the input scripts.
#include "fuzz/edited_call.hpp"

using namespace verify::contract;

namespace {

std::vector<const Call*> calls_with_callbacks() {
    std::vector<const Call*> calls = calls_of("projectile_acceleration_f64");
    for (const Call& call : catalogue()) {
        if (call.has("acceleration") || call.has("load")) {
            calls.push_back(&call);
        }
    }
    return calls;
}

void misbehave(const Call* valid, fuzz::Reader reader) {
    fuzz::EditedCall edited(*valid);
    edited.change_script(reader);
    while (reader.has_more()) {
        edited.change_number(reader, true);
    }
    edited.judge_and_resume();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<const Call*> calls = calls_with_callbacks();
    fuzz::attempt_one_of(calls, {data, size}, misbehave);
    return 0;
}
