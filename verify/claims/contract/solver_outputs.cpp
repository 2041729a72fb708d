// What the general solver keeps: it changes no step, and the dense output stands on its own.
#include "verify/claims/contract/injection.hpp"
#include "verify/oracles/contract/staging.hpp"
#include "verify/oracles/float_settings.hpp"

namespace verify::contract::solver_outputs_claims {
namespace {

Outcome evaluate(const Trial& trial, Call evaluation, double time) {
    evaluation.set("time", {time});
    return trial.run(evaluation, "the dense output", std::bit_cast<Word>(time));
}

/// Each sample that the run reached, and both sides of both ends.
void expect_samples(const Trial& trial, const Outcome& solved) {
    const Call evaluation = evaluation_of(solved);
    const KeptRun run = evaluation.kept_run.value();
    const std::vector<double> times = elements_of<double>(solved.after["sample_times"]);
    // A failed run may have written one within rounding after the time that it reached.
    for (std::size_t i = 0; i < solved.after.word("progress.sample_count") &&
                            times[i] >= run.earliest && times[i] <= run.latest;
         ++i) {
        const Outcome outcome = evaluate(trial, evaluation, times[i]);
        const Bytes& state = outcome.after["out_state"].bytes;
        const auto sample =
            std::span(solved.after["samples"].bytes).subspan(i * state.size(), state.size());
        trial.findings.holds("fault", outcome.status == ok && std::ranges::equal(state, sample),
                             "a sample");
    }
    for (const double time : {std::nextafter(run.earliest, -HUGE_VAL), run.earliest, run.latest,
                              std::nextafter(run.latest, HUGE_VAL)}) {
        evaluate(trial, evaluation, time);
    }
}

/// Samples at the end of every step and at every event, and just before and after each.
Call sampled_everywhere(const Trial& trial) {
    const auto problem = problem_of(trial.call);
    const std::vector<double>& steps = trial.clean.trace.steps;
    std::vector<double> marks{problem.start_time};
    for (std::size_t i = 0; i < steps.size(); i += 1 + problem.state_count) {
        marks.insert(marks.end(), {(marks.back() + steps[i]) / 2, steps[i]});
    }
    const auto records = elements_of<EventRecord>(trial.clean.after["event_records"]);
    for (std::size_t i = 0; i < trial.clean.after.word("out_result.event_count"); ++i) {
        marks.push_back(records[i].time);
    }
    std::vector<double> times;
    for (const double mark : marks) {
        times.insert(times.end(), {std::nextafter(mark, problem.start_time), mark,
                                   std::nextafter(mark, problem.end_time)});
    }
    std::ranges::sort(times, {}, [&](double t) { return problem.end_time < marks[0] ? -t : t; });
    Call call = trial.call;
    call["sample_times"].bytes.resize(times.size() * sizeof(double));
    call.set("sample_times", times);
    call.set_word("outputs.sample_count", times.size());
    return call;
}

void compare_with_samples(const Trial& trial) {
    if (trial.call["outputs"].null) {
        return;
    }
    const Call call = sampled_everywhere(trial);
    expect_samples(trial, trial.run(call, "many samples", 0));
    // A run that failed has covered the time that it reached.
    for (Word n = 1; n <= trial.clean.trace.calls_of(Callback::on_step); n += 3) {
        Call broken = call;
        broken.script = {.afflicts = Callback::on_step,
                         .mishap = Mishap::returns,
                         .first = n,
                         .last = n,
                         .code = 1};
        expect_samples(trial, trial.run(broken, "on_step", n));
    }
    Call instant = trial.call;
    instant.set_word("problem.end_time", call.word("problem.start_time"));
    instant.set_word("outputs.sample_count", 1);
    expect_samples(trial, trial.run(instant, "a run of no length", 0));
}

void damage_dense_output(const Trial& trial) {
    if (trial.call["outputs"].null) {
        return;
    }
    const Call whole = evaluation_of(trial.clean);
    const KeptRun run = whole.kept_run.value();
    const std::vector<Word> words = elements_of<Word>(whole["dense"]);
    const auto bits = [](double x) { return std::bit_cast<Word>(x); };
    // A model's is long, and differs from the others only in the length of a step's record.
    const Word stride = shares * (trial.call.model ? run.dense_count / 128 | 1 : 1);
    for (Word i = trial.first - 1; i < run.dense_count; i += stride) {
        const auto x = std::bit_cast<double>(words[i]);
        Word turn = i;
        for (const Word word : {Word{0}, Word{1}, words[i] + 1, UINT64_MAX, bits(x + 1), bits(-x),
                                bits(x * 64), bits(0x1p64), bits(DBL_MAX), bits(-HUGE_VAL)}) {
            Call damaged = whole;
            write(damaged["dense"].bytes, i * sizeof(Word), any_real, word);
            damaged.kept_run = {run.state_count, run.dense_count, run.earliest, run.latest, true};
            const double fraction = static_cast<double>(turn++ % 9) / 8;
            evaluate(trial, damaged, std::lerp(run.earliest, run.latest, fraction));
        }
        for (const Word length : {i, run.dense_count - 1}) {
            Call cut = whole;
            cut.set_word("dense_count", length);
            trial.findings.holds("fault", evaluate(trial, cut, run.latest).status != ok,
                                 "an array that was cut short");
        }
    }
}

bool agree(const std::vector<double>& these, const std::vector<double>& those, double allowed) {
    return std::ranges::equal(these, those,
                              [&](double a, double b) { return std::abs(a - b) <= allowed; });
}

/// Each subset of the outputs, and of the events that are only recorded.
void ask_for_less(const Trial& trial) {
    if (trial.call["outputs"].null) {
        return;
    }
    for (unsigned dropped = 1; dropped < (trial.call.model ? 64U : 128U); ++dropped) {
        Call call = trial.call;
        const auto drop = [&](unsigned bit, std::string_view array, std::string_view count) {
            if ((dropped >> bit & 1) != 0) {
                call[array].null = true;
                if (!count.empty()) {
                    call.set_word(count, 0);
                }
            }
        };
        drop(0, "samples", "outputs.sample_count");
        drop(1, "dense", "outputs.dense_capacity");
        drop(2, "event_records", "outputs.event_capacity");
        drop(call["event_records"].null ? 2 : 3, "event_states", {});
        drop(4, "global_error", {});
        drop(5, "progress", {});
        if (dropped >= 64) {
            Bytes& events = call["events"].bytes;
            events.erase(events.begin(), events.begin() + sizeof(math_engine_ode_event_f64_t));
            call.set_word("problem.event_count", 2);
        }
        const Outcome outcome = trial.run(call, "outputs that are dropped", dropped);
        const auto numbers = [](const Outcome& of) {
            std::vector<double> all = of.trace.steps;
            return all + elements_of<double>(of.after["out_state"]);
        };
        // An event that goes may move the instant that it shared, within rounding.
        trial.findings.holds("fault",
                             outcome.status == ok && agree(numbers(outcome), numbers(trial.clean),
                                                           dropped >= 64 ? 1e-12 : 0));
    }
}

void change_float_settings(const Trial& trial) {
    const std::vector<double> expected = elements_of<double>(trial.clean.after["out_state"]);
    for (const FloatSetting& setting : unusual_float_settings) {
        Staging staging(trial.call, Edge::end);
        const ScopedFloatSetting scope(setting);
        const Outcome outcome = staging.run(trial.engine, false);
        trial.findings.holds("fault", scope.still_in_force(), setting.name);
        trial.findings.holds("fault", outcome.status == ok, outcome.message);
        if (trial.call.model) {
            trial.expect_clean(outcome);
        }
        trial.findings.holds("fault",
                             agree(elements_of<double>(outcome.after["out_state"]), expected,
                                   100 * trial.call.get<Context>("context").absolute_tolerance),
                             setting.name);
    }
}

constexpr Injection injections[] = {
    {"dense", Reach::solver, compare_with_samples,
     "At any time that a run has covered, also one that failed, its dense output gives the bits of "
     "a sample there. Any other time is refused."},
    {"damaged_dense", Reach::solver, damage_dense_output,
     "A dense output with any word changed gives a finite state or a refusal, and one that is cut "
     "short is refused.",
     true},
    {"fewer_outputs", Reach::solver, ask_for_less,
     "No output, and no event that is only recorded, changes the steps or the final state."},
    {"float_settings", Reach::logs, change_float_settings,
     "Under flush-to-zero and each rounding mode a run ends where it would have, give or take its "
     "tolerance (a model's to the bit), and leaves those settings as it found them."},
};

const Registration registration([](std::vector<Study>& studies) {
    add_injections(injections, studies);
});

} // namespace
} // namespace verify::contract::solver_outputs_claims
