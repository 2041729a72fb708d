// A run that is interrupted in any way goes on to the same bits, and only as the run that it was.
#include "verify/claims/contract/injection.hpp"
#include "verify/oracles/contract/edit.hpp"
#include "verify/oracles/contract/model.hpp"

namespace verify::contract::resuming_claims {
namespace {

/// The calls of one run.
class Pieces {
  public:
    Pieces(const Trial& trial, Outcome first) : trial_(trial), last_(std::move(first)) { add_up(); }

    Status status() const { return last_.status; }

    void resume(const Call& call, Word n) {
        last_ = trial_.run(resumed(call, last_), "resuming", n);
        add_up();
    }

    void expect_clean() const {
        trial_.expect_clean(last_);
        trial_.findings.holds("fault", steps_ == trial_.clean.trace.steps,
                              "on_step was not shown each step once");
        trial_.findings.holds(
            "fault",
            trial_.call["out_result"].null ||
                (trial_.call.model
                     ? evaluations_of(last_) >= evaluations_of(trial_.clean)
                     : last_.after.word("out_result.evaluation_count") == evaluations_),
            "evaluation_count is not that of all the calls");
    }

  private:
    void add_up() {
        steps_.insert(steps_.end(), last_.trace.steps.begin(), last_.trace.steps.end());
        evaluations_ += last_.trace.evaluations();
    }

    const Trial& trial_;
    Outcome last_;
    std::vector<double> steps_;
    Word evaluations_ = 0;
};

/// Goes on from a failure, in calls that have the least budget that must make progress. The
/// solver's event functions are called too often for that, so after one of them a call finishes.
void finish(const Trial& trial, const Script& script, std::string_view what, Word n) {
    Pieces pieces(trial, trial.run(script, what, n));
    const bool at_once = solves_callbacks(trial.call) && script.afflicts == Callback::stop;
    const Call going_on = at_once ? trial.call : with_budget(trial.call, least_budget(trial.call));
    for (Word calls = 0; calls <= evaluations_of(trial.clean) && pieces.status() != ok; ++calls) {
        pieces.resume(going_on, n);
    }
    pieces.expect_clean();
}

void resume(const Trial& trial) {
    if (trial.call["progress"].null) {
        return;
    }
    const Trace& clean = trial.clean.trace;
    for (const auto& [callback, name] : callbacks) {
        // Actions are few, so each share takes them all.
        const bool rare = callback == Callback::action;
        for (Word n = rare ? 1 : trial.first; n <= clean.calls_of(callback);
             n += rare ? 1 : shares) {
            const bool writes = callback == Callback::stop || (rare && trial.first % 2 == 0);
            finish(trial,
                   {.afflicts = callback,
                    .mishap = writes ? Mishap::writes : Mishap::returns,
                    .first = n,
                    .last = n,
                    .code = 1,
                    .number = NAN},
                   name, n);
        }
    }
    for (Word n = trial.first; n <= clean.cancel_questions; n += shares) {
        finish(trial, {.cancel_at = n}, "cancel", n);
    }
    // No callback can stop a model in the middle of a step, but its budget can.
    for (Word n = trial.first; trial.call.model && n < evaluations_of(trial.clean); n += shares) {
        Pieces pieces(trial, trial.run(with_budget(trial.call, n), "the budget", n));
        pieces.resume(trial.call, n);
        pieces.expect_clean();
    }
}

/// Starts with each capacity that is too small, and with the least that is not. Then it grows an
/// array that is full by one record or step at a time.
template <class Capacity>
void outgrow(const Trial& trial, std::string_view path, Word needed, Capacity capacity_for) {
    for (Word first = 0; first <= needed; ++first) {
        Call call = trial.call;
        call.set_word(path, capacity_for(first));
        Pieces pieces(trial, trial.run(call, path, first));
        for (Word room = first; room < needed; ++room) {
            trial.findings.holds("fault", pieces.status() == output_full, path);
            // The first start tries every capacity on the way, and the others only the last.
            room = first == 0 ? room : needed - 1;
            call.set_word(path, capacity_for(room + 1));
            pieces.resume(call, room + 1);
        }
        pieces.expect_clean();
    }
}

void fill_outputs(const Trial& trial) {
    const Call& clean = trial.clean.after;
    if (clean.has("log")) {
        outgrow(trial, "log.capacity", clean.word("log.count"), std::identity{});
    } else if (!clean["outputs"].null) {
        outgrow(trial, "outputs.event_capacity", clean.word("out_result.event_count"),
                std::identity{});
        outgrow(trial, "outputs.dense_capacity", clean.word("out_result.accepted_step_count"),
                [&](Word steps) { return dense_count_of(trial.engine, trial.call, steps); });
    }
}

/// Whether the header names this number among those that must be the same in each call of a run.
bool is_part_of_the_run(const Call& call, const Edit& edit) {
    const std::string_view argument = call.arguments[edit.argument].name;
    const std::string_view field = number_of(edit, call).field;
    if (!is_solver(call)) {
        return argument == "initial" || argument == "sample_times_seconds" ||
               (argument == "request" && field != "absolute_tolerances");
    }
    const bool adaptive = ode_method_of(call).evaluations == 0;
    if (argument == "breakpoints") {
        const auto problem = call.get<OdeProblem>("problem");
        return follow_the_run({std::bit_cast<double>(edit.word)}, problem.start_time,
                              problem.end_time);
    }
    if (argument.ends_with("_tolerances") || field == "first_step" || field == "longest_step") {
        return adaptive;
    }
    if (field == "absolute_tolerance" || field == "relative_tolerance") {
        return adaptive && call["absolute_tolerances"].null;
    }
    if (argument == "jacobian") {
        return field == "flags" || (field == "function" && edit.word != 0) ||
               (field.ends_with("_bandwidth") && call.word("jacobian.flags") != 0);
    }
    if (argument == "events") {
        return field != "function" && field != "user_data";
    }
    if (argument == "settings" || argument == "sensitivities" || field == "setting_count" ||
        field == "sensitivity_count") {
        return argument != "sensitivities" || call.word("problem.sensitivity_count") != 0;
    }
    if (argument == "initial") {
        return static_cast<Word>(edit.offset) < problem_of(call).state_count * sizeof(double);
    }
    return argument == "sample_times" || field == "method" || field.ends_with("_time") ||
           field == "state_count" || field == "event_count" || field == "sample_count" ||
           (field == "fixed_step" && !adaptive);
}

/// Another value, and a valid one where a neighbour is.
Word changed(const Call& call, const Edit& edit) {
    const abi::Rule& rule = number_of(edit, call).rule;
    if (rule.kind == Kind::address) {
        return 0;
    }
    const bool upward =
        edit.word == 0 || (rule.verdict(edit.word - 1) != ok && rule.verdict(edit.word + 1) == ok);
    return upward ? edit.word + 1 : edit.word - 1;
}

void expect_refusal(const Trial& trial, const Call& call, std::string_view what, Word n) {
    const Outcome outcome = trial.run(call, what, n);
    trial.findings.holds(
        "fault", outcome.status != ok && outcome.trace.calls == decltype(outcome.trace.calls){},
        what);
}

/// A word that the engine has no use for may change, as long as nothing comes of it.
void change_bytes(const Trial& trial, const Call& going_on, std::string_view name,
                  std::size_t first, std::size_t stride) {
    for (std::size_t at = first; at < going_on[name].bytes.size(); at += stride) {
        Call other = going_on;
        other[name].bytes[at] ^= std::byte{4};
        const Outcome outcome = trial.run(other, name, at);
        trial.findings.holds(
            "fault", outcome.status == invalid || difference(outcome, trial.clean).empty(), name);
    }
}

/// The same model with another number in a formula.
Call with_another_model(const Engine& engine, Call call) {
    std::string text(call.model_text);
    text.replace(text.find("/8"), 2, "/9");
    call.model = std::make_shared<const model::Compiled>(engine, text);
    const auto bytes = std::as_bytes(std::span(call.model->words));
    call["model"].bytes.assign(bytes.begin(), bytes.end());
    call.set_word("problem.model_count", call.model->words.size());
    return call;
}

void resume_another(const Trial& trial) {
    if (trial.call["progress"].null) {
        return;
    }
    const Word half = evaluations_of(trial.clean) / 2;
    const Call going_on =
        resumed(trial.call, trial.run(with_budget(trial.call, half), "the budget", half));
    trial.expect_clean(trial.run(going_on, "resuming", half));
    for (Edit edit : number_edits(going_on)) {
        if (is_part_of_the_run(going_on, edit)) {
            edit.word = changed(going_on, edit);
            Call other = going_on;
            apply(edit, other);
            expect_refusal(trial, other, describe(edit, going_on), half);
        }
    }
    change_bytes(trial, going_on, "progress", sizeof(Word), 4);
    if (!is_solver(going_on)) {
        return;
    }
    // A model's workspace is long, so it has a few hundred of its doubles changed.
    change_bytes(trial, going_on, "workspace", 0,
                 sizeof(double) * (going_on.model_workspace / 400 | 1));
    if (going_on.model) {
        expect_refusal(trial, with_another_model(trial.engine, going_on), "another model", half);
    }
    for (const char* name : {"dense", "global_error"}) {
        Call other = going_on;
        other[name].null = !other[name].null;
        other.set_word("outputs.dense_capacity",
                       other["dense"].null ? 0 : other.word("outputs.dense_capacity"));
        expect_refusal(trial, other, name, half);
    }
}

constexpr Injection injections[] = {
    {"resume", Reach::trajectories, resume,
     "For every N, a run that failed at the Nth call of any callback resumes, on as few as 16 "
     "evaluations at a time (32 for a model or the second-order form, and 100 and a Jacobian's for "
     "an implicit method), to the same bits as an unbroken one.",
     true},
    {"foreign_record", Reach::trajectories, resume_another,
     "A progress record is refused if it or the solver's workspace was changed, or if it comes "
     "with the arguments of another run."},
    {"output_full", Reach::logs, fill_outputs,
     "Every capacity below what the events or the dense output need is OUTPUT_FULL, and with more "
     "room the run resumes to the same bits."},
};

const Registration registration([](std::vector<Study>& studies) {
    add_injections(injections, studies);
});

} // namespace
} // namespace verify::contract::resuming_claims
