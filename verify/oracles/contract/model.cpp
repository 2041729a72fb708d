#include "verify/oracles/contract/model.hpp"

#include "verify/oracles/contract/certified.hpp"
#include "verify/oracles/contract/ensemble.hpp"
#include "verify/oracles/contract/ode.hpp"
#include "verify/oracles/contract/staging.hpp"

namespace verify::contract {
namespace {

constexpr Status too_small = MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL;

/// Of the example, the states and the parameters.
constexpr Word settable_count = 6;

/// A problem with more sensitivities has arrays too long to be staged.
constexpr Word most_sensitivities = 100;

bool is_foreign(Word item) {
    return item >= settable_count;
}

bool solves_model(const Call& call) {
    return call.name == model_solve || call.name == ensemble_solve;
}

/// Moves a count from near `just_enough` to as near the real length, and with it a buffer that was
/// placed at the array's end.
void put_length(Call& call, std::string_view array, Word length) {
    const std::string_view path = call[array].count;
    const Word count = call.word(path);
    if (count < just_enough - 8 || count > 2 * just_enough) {
        return;
    }
    const auto before = static_cast<std::ptrdiff_t>(count * sizeof(Word));
    call.set_word(path, count - just_enough + length);
    if (call.placement) {
        auto& [host, guest, offset] = *call.placement;
        const auto growth = static_cast<std::ptrdiff_t>(size_in_memory(call, call[array])) - before;
        offset += host == call.index_of(array) && offset >= before - 8    ? growth
                  : guest == call.index_of(array) && offset <= 8 - before ? -growth
                                                                          : 0;
    }
}

void put_model(Call& call) {
    std::vector<Word> words = call.model->words;
    const std::vector<Word> damage = elements_of<Word>(call["model"]);
    for (std::size_t i = 0; i < std::min(words.size(), damage.size()); ++i) {
        words[i] ^= damage[i];
    }
    const auto bytes = std::as_bytes(std::span(words));
    call["model"].bytes.assign(bytes.begin(), bytes.end());
    call["model"].checked = 0;
    put_length(call, "model", words.size());
    if (call.has("workspace")) {
        put_length(call, "workspace", call.model_workspace);
    }
}

const char* unless_diagnostic_is_kept(const Call& call, const Outcome& outcome) {
    return outcome.after["diagnostic"].bytes == call["diagnostic"].bytes
               ? nullptr
               : "the diagnostic was written although no text was refused";
}

} // namespace

ModelProblem sound_problem_of(const Call& call) {
    static constexpr std::array<std::size_t, most_sensitivities> by_first_state{};
    auto problem = versioned<ModelProblem>();
    problem.model = call.model->words.data();
    problem.model_count = call.model->words.size();
    problem.sensitivities = by_first_state.data();
    const Word count = call.word("problem.sensitivity_count");
    problem.sensitivity_count = count <= most_sensitivities ? count : 0;
    return problem;
}

Call with_model(const Engine& engine, Call call) {
    const bool is_new = !call.model;
    if (is_new) {
        call.model = std::make_shared<const model::Compiled>(engine, call.model_text);
        if (!call.model->ok()) {
            throw std::runtime_error("the example model is refused: " + call.model->error());
        }
    }
    if (call.has("order")) {
        call.implied["row_count"] =
            1 + std::min<Word>(call.word("order"), MATH_ENGINE_MODEL_MAX_ORDER);
    }
    if (call.has("problem")) {
        const Word count = call.word("problem.sensitivity_count");
        const bool lawful = call.number("problem.sensitivity_count").rule.verdict(count) == ok;
        call.implied["width"] = call.word("state_count") * (lawful ? 1 + count : 1);
        const ModelProblem problem = sound_problem_of(call);
        auto options = versioned<OdeOptions>();
        options.method =
            solves_model(call) ? ode_method_of(call).id : std::uint32_t{MATH_ENGINE_ODE_TAYLOR_F64};
        const auto count_workspace =
            is_ensemble(call) ? ENGINE_FUNCTION(engine, math_engine_ensemble_workspace_count_f64)
                              : ENGINE_FUNCTION(engine, math_engine_model_workspace_count_f64);
        count_workspace(&problem, &options, &call.model_workspace);
    }
    if (call.name == certified_solve) {
        call.model_workspace = certified_workspace_of(engine, call);
        if (has_endless_samples(call)) {
            call.set_word("request.on_row", reinterpret_cast<Word>(scripted_row));
        }
    }
    // No callback counts a model's evaluations, so only its budget keeps a run short.
    if (call.has("context")) {
        call.set_word("context.max_evaluations",
                      std::min(call.word("context.max_evaluations"), call.script.patience));
    }
    if (is_new) {
        put_model(call);
    }
    return call;
}

std::string text_of(const Argument& letters) {
    const std::vector<char> text = elements_of<char>(letters);
    return {text.begin(), text.end()};
}

void of_text(const Call& call, std::string_view name, Faults& faults) {
    if (call.has("out_ball")) {
        if (text_of(call["text"]) != example_decimal) {
            faults.push_back(possible(invalid));
        }
        return;
    }
    const bool changed = text_of(call["text"]) != example_text;
    if (changed) {
        faults.insert(faults.end(), {possible(invalid), possible(unsupported)});
    }
    const Word memory = call.word("memory_count");
    if (changed || memory < MATH_ENGINE_MODEL_MEMORY_COUNT(call.word(name))) {
        faults.push_back({too_small, "memory_count", {}, memory == 0 && !changed});
    }
}

void of_name(const Call& call, std::string_view /*name*/, Faults& faults) {
    if (text_of(call["name"]) != example_name) {
        faults.push_back(possible(invalid));
    }
}

void of_model(const Call& call, std::string_view /*name*/, Faults& faults) {
    const std::vector<Word>& sound = call.model->words;
    const std::vector<Word> given = elements_of<Word>(call["model"]);
    if (given.size() < sound.size()) {
        // The header leaves open which of two statuses refuses it.
        faults.insert(
            faults.end(),
            {{invalid, "model"}, {invalid, "model_count"}, {invalid_size, "model_count"}});
    } else if (!std::equal(sound.begin(), sound.end(), given.begin())) {
        faults.push_back({invalid, "model"});
    }
}

void of_settings(const Call& call, Faults& faults) {
    // An ensemble has a parameter of the same name.
    const auto settings = std::ranges::find(call.arguments, "settings", &Argument::held_as);
    if (std::ranges::any_of(column_of(*settings, "item"), is_foreign)) {
        faults.push_back({invalid, "settings"});
    }
    if (call.has("items") && std::ranges::any_of(elements_of<Word>(call["items"]), is_foreign)) {
        faults.push_back({invalid, "items"});
    }
}

void of_model_problem(const Call& call, std::string_view name, Faults& faults) {
    of_model(call, name, faults);
    of_settings(call, faults);
    if (std::ranges::any_of(elements_of<Word>(call["sensitivities"]), is_foreign)) {
        faults.push_back({invalid, "sensitivities"});
    }
    if (call.has("workspace") && call.word("workspace_count") < call.model_workspace) {
        faults.push_back({too_small, "workspace_count"});
    }
    if (solves_model(call)) {
        of_ode_run(call, name, faults);
    }
    if (solves_model(call) && is_symplectic(ode_method_of(call).id) &&
        call.model_text != second_order_model) {
        faults.push_back({unsupported});
    }
}

bool may_diagnose(const Call& call, const Outcome& outcome) {
    return call.has("text") && outcome.status == invalid_size &&
           call.word("text_length") > MATH_ENGINE_MODEL_MAX_TEXT_LENGTH;
}

const char* by_compilation(const Call& call, const Outcome& outcome) {
    return outcome.after.word("out_model_count") <= call.word("memory_count")
               ? unless_diagnostic_is_kept(call, outcome)
               : "the model is longer than its memory";
}

const char* by_second_order_form(const Call& call, const Outcome& outcome) {
    return unless_diagnostic_is_kept(call, outcome);
}

const char* by_description(const Call& call, const Outcome& outcome) {
    const auto info = outcome.after.get<math_engine_model_info_t>("out_info");
    return first_broken(
        {{info.state_count == call.word("state_count") &&
              info.parameter_count == call.word("parameter_count") &&
              info.output_count == call.word("output_count") && info.event_count == 3,
          "a count is wrong"},
         {info.start_time == 0.25 && info.duration == 3 && info.sample_spacing == 0.125,
          "a time is wrong"}});
}

const char* by_finding(const Call& call, const Outcome& outcome) {
    const Word item = outcome.after.word("out_item");
    return (text_of(call["name"]) == example_name ? item == 4 : item < settable_count)
               ? unless_diagnostic_is_kept(call, outcome)
               : "the item is wrong";
}

const char* by_model_problem(const Call& call, const Outcome& outcome) {
    const auto written = outcome.after.get<ModelProblem>("out_problem");
    auto expected = versioned<ModelProblem>();
    expected.model = written.model;
    expected.model_count =
        std::clamp(written.model_count, call.model->words.size(), call.word("model_count"));
    expected.start_time = 0.25;
    expected.end_time = 3.25;
    return written.model != nullptr && same_bits(written, expected)
               ? nullptr
               : "the output is not what the header says";
}

const char* by_refusal(const Call& call, const Outcome& outcome) {
    if (outcome.status == too_small || call.has("problem")) {
        return unless_diagnostic_is_kept(call, outcome);
    }
    const auto diagnostic = outcome.after.get<model::Diagnostic>("diagnostic");
    return call["diagnostic"].null ? nullptr : model::flaw_of(diagnostic);
}

} // namespace verify::contract
