// Steps, trajectories and forces, past their checks, with callbacks that the input scripts.
#include "fuzz/edited_call.hpp"

using namespace verify::contract;

namespace {

std::vector<const Call*> calls_with_callbacks() {
    std::vector<const Call*> calls = calls_of("projectile_acceleration_f64");
    for (const Call& call : catalogue()) {
        if (call.arguments.front().name == "acceleration") {
            calls.push_back(&call);
        }
    }
    return calls;
}

/// A hundred substeps or so. Longer calls would take nearly all of the time.
constexpr Word patience = 1000;

Script read_script(fuzz::Reader& reader) {
    Script script{.patience = patience};
    script.mishap = static_cast<Mishap>(reader.below(static_cast<int>(Mishap::calls_library) + 1));
    script.afflicts_stops = reader.below(4) == 1;
    script.first = reader.take<std::uint8_t>();
    script.last = script.first + reader.pick(std::array<Word, 4>{0, 1, 20, UINT32_MAX});
    script.code = reader.take<std::int8_t>() * 100;
    script.component = reader.take<std::uint8_t>();
    script.cancel_at = reader.take<std::uint8_t>();
    script.number = reader.real(1);
    script.stiffness = reader.real(script.stiffness);
    return script;
}

/// The headers promise to catch an unwritten output of an acceleration callback alone.
bool is_beyond_the_contract(const Call& call) {
    const Script& script = call.script;
    return (script.mishap == Mishap::skips || script.mishap == Mishap::silent) &&
           (script.afflicts_stops || !call.has("acceleration"));
}

void misbehave(const Call* valid, fuzz::Reader reader) {
    fuzz::EditedCall edited(*valid);
    edited.call.script = read_script(reader);
    if (fuzz::tiers() == verify::Tiers::contract_only && is_beyond_the_contract(edited.call)) {
        edited.call.script.mishap = Mishap::writes;
    }
    while (reader.has_more()) {
        edited.change_number(reader, true);
    }
    const auto outcome = edited.judge();

    if (outcome && outcome->status != ok && edited.call.name == "trajectory_integrate_f64") {
        edited.call["progress"].bytes = outcome->after["progress"].bytes;
        edited.call.script = {.stiffness = edited.call.script.stiffness, .patience = patience};
        edited.call["out_samples"].bytes = outcome->after["out_samples"].bytes;
        edited.judge();
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<const Call*> calls = calls_with_callbacks();
    fuzz::attempt_one_of(calls, {data, size}, misbehave);
    return 0;
}
