// The general solver past its checks, with scripted callbacks or a model; and then the dense output
// that it left, at any time and with any damage.
#include "fuzz/edited_call.hpp"
#include "verify/oracles/contract/model.hpp"
#include "verify/oracles/contract/ode.hpp"

using namespace verify::contract;

namespace {

void solve(const Call* valid, fuzz::Reader reader) {
    fuzz::EditedCall edited(*valid);
    if (valid->has("model")) {
        edited.call = with_model(fuzz::engine(), *valid);
    }
    edited.change_script(reader);
    // Event functions are called far more often than the rate. A model's patience is its budget.
    edited.call.script.patience = valid->has("model") ? 100 : 4000;
    edited.call.script.restitution = reader.real(edited.call.script.restitution);
    for (std::size_t left = reader.below(8); left != 0 && reader.has_more(); --left) {
        edited.change_number(reader, true);
    }
    const auto solved = edited.judge_and_resume();
    if (!solved || solved->trace.calls == decltype(solved->trace.calls){} ||
        solved->after["dense"].null || solved->after["progress"].null) {
        return;
    }

    static const Call& example = *calls_of(dense_evaluation).front();
    fuzz::EditedCall reading(example);
    reading.call = evaluation_of(*solved);
    const Bytes written = reading.call["dense"].bytes;
    KeptRun run = reading.call.kept_run.value();
    reading.call.set("time",
                     {std::lerp(run.earliest, run.latest, reader.take<std::uint8_t>() / 255.0)});
    while (reader.has_more()) {
        reading.change_number(reader, false);
    }
    run.damaged = reading.call["dense"].bytes != written;
    reading.call.kept_run = run;
    reading.judge();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<const Call*> calls = calls_of(ode_solve) + calls_of(model_solve) +
                                                  calls_of(second_order_solve) +
                                                  calls_of(stiff_solve);
    fuzz::attempt_one_of(calls, {data, size}, solve);
    return 0;
}
