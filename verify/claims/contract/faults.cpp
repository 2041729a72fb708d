// Injected faults: for every method and every N, something goes wrong at the Nth callback.
#include "verify/oracles/contract/edit.hpp"
#include "verify/oracles/contract/judge.hpp"

namespace verify::contract::faults_claims {
namespace {

using StepResult = math_engine_integrator_step_result_f64_t;

constexpr std::string_view trajectory = "trajectory_integrate_f64";

/// Stop functions are called so often that this many cases share the values of N between them.
constexpr Word shares = 8;

/// A call, and what it does when nothing goes wrong.
struct Trial {
    const Engine& engine;
    Findings& findings;
    Call call;
    Outcome clean;
    Word first; ///< Where the injections that share out their values of N begin.

    Outcome run(const Call& changed, std::string_view what, Word n) const {
        if (findings.explaining()) {
            findings.note(std::string(what) + ", N = " + std::to_string(n));
        }
        return judge(engine, changed, findings).value();
    }

    Outcome run(Script script, std::string_view what, Word n) const {
        Call changed = call;
        changed.script = script;
        return run(changed, what, n);
    }

    bool is_clean(const Outcome& outcome) const {
        const auto alike = [](const Argument& a, const Argument& b) {
            return a.role != Role::output || a.bytes == b.bytes;
        };
        return outcome.status == ok &&
               std::ranges::equal(outcome.after.arguments, clean.after.arguments, alike);
    }

    bool is_step() const { return call.name.ends_with("step_f64"); }
    StepResult step_result() const { return clean.after.get<StepResult>("out_result"); }

    bool is_adaptive() const {
        return is_step() ? (step_result().flags & MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE) != 0
                         : call.name == trajectory;
    }
};

Call with_budget(Call call, Word evaluations) {
    call.set_word("context.max_evaluations", evaluations);
    return call;
}

void return_codes(const Trial& trial) {
    constexpr Status codes[] = {-1000, 1, INT32_MIN, INT32_MAX, non_finite, invalid};
    for (Word n = 1; n <= trial.clean.trace.evaluations; ++n) {
        for (const Status code : codes) {
            const Outcome outcome = trial.run(
                {.mishap = Mishap::returns, .first = n, .last = n, .code = code}, "a code", n);
            const Status expected = code > 0 ? MATH_ENGINE_STATUS_CALLBACK_FAILED : code;
            trial.findings.holds("fault",
                                 outcome.status == expected && outcome.trace.evaluations == n);
        }
    }
}

/// Whether an adaptive method came to where it would have, give or take its tolerance.
bool recovered(const Trial& trial, const Outcome& outcome) {
    const auto place = [](const Outcome& of) {
        return of.after.get<State>("out_state").position_m;
    };
    const Vec3 a = place(outcome);
    const Vec3 b = place(trial.clean);
    return outcome.status == ok && std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) <=
                                       100 * trial.call.get<Context>("context").absolute_tolerance;
}

/// Each evaluation of a fixed method gets every component, and later ones take them in turn.
Word components_at(Word evaluation) {
    return evaluation <= 4 ? 6 : 1;
}

void poison(const Trial& trial, Script script, std::string_view what) {
    const bool trusting = trial.call.name == "second_order_step_f64" &&
                          trial.call.get<Context>("context").mode == MATH_ENGINE_MODE_GAME_FAST;
    const Outcome outcome = trial.run(script, what, script.first);
    if (trusting && script.mishap != Mishap::writes) {
        return;
    }
    if (!trial.is_adaptive() || outcome.trace.poisoned_at_start) {
        trial.findings.holds(
            "fault", outcome.status == non_finite && outcome.trace.evaluations == script.first,
            what);
    } else if (script.last == script.first) {
        trial.findings.holds("fault", recovered(trial, outcome), what);
    } else {
        trial.findings.holds("fault", outcome.status == non_finite, what);
    }
}

void write_non_finite(const Trial& given) {
    constexpr double numbers[] = {NAN, HUGE_VAL, -HUGE_VAL};
    Trial trial = given;
    if (trial.is_adaptive()) {
        // Room to shrink the substep to nothing.
        trial.call = with_budget(trial.call, 10'000);
    }
    for (Word n = 1; n <= trial.clean.trace.evaluations; ++n) {
        Script script{.mishap = Mishap::writes, .first = n, .last = n};
        for (script.component = n; script.component < n + components_at(n); ++script.component) {
            script.number = numbers[(n + script.component) % std::size(numbers)];
            poison(trial, script, "one number that is not finite");
        }
        script.last = UINT64_MAX;
        poison(trial, script, "a number that is not finite from then on");
    }
}

void write_nothing(const Trial& trial) {
    for (Word n = 1; n <= trial.clean.trace.evaluations; ++n) {
        poison(trial, {.mishap = Mishap::silent, .first = n, .last = n}, "nothing written");
        for (Word component = n; component < n + components_at(n); ++component) {
            poison(trial, {.mishap = Mishap::skips, .first = n, .last = n, .component = component},
                   "one component unwritten");
        }
    }
}

void cancel(const Trial& trial) {
    const Word questions = trial.clean.trace.cancel_questions;
    if (trial.is_step()) {
        const StepResult result = trial.step_result();
        trial.findings.holds("fault",
                             questions == result.accepted_step_count + result.rejected_step_count,
                             "cancel is not asked once for each substep");
    }
    for (Word n = 1; n <= questions; ++n) {
        for (const std::int32_t code : {1, -1, INT32_MIN}) {
            const Outcome outcome = trial.run({.cancel_at = n, .cancel_code = code}, "cancel", n);
            trial.findings.holds("fault", outcome.status == MATH_ENGINE_STATUS_CANCELLED &&
                                              (n == 1) == (outcome.trace.evaluations == 0));
        }
    }
}

void limit_budget(const Trial& trial) {
    const Word needed = trial.clean.trace.evaluations;
    for (Word n = 1; n <= needed + 1; ++n) {
        const Outcome outcome = trial.run(with_budget(trial.call, n), "the budget", n);
        trial.findings.holds("fault", n >= needed
                                          ? trial.is_clean(outcome)
                                          : outcome.status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED &&
                                                outcome.trace.evaluations <= n);
    }
}

void call_library(const Trial& trial) {
    const Script script{.mishap = Mishap::calls_library, .first = 1, .last = UINT64_MAX};
    trial.findings.holds("fault", trial.is_clean(trial.run(script, "a call of the library", 1)));
}

void spoil_stops(const Trial& trial) {
    for (Word n = trial.first; n <= trial.clean.trace.stop_questions; n += shares) {
        const auto expect = [&](const Trial& of, Mishap mishap, Status code, Status status) {
            const Script script{.afflicts_stops = true,
                                .mishap = mishap,
                                .first = n,
                                .last = n,
                                .code = code,
                                .number = n % 2 == 0 ? NAN : -HUGE_VAL};
            const Outcome outcome = of.run(script, "a stop function", n);
            of.findings.holds("fault",
                              outcome.status == status && outcome.trace.stop_questions == n);
        };
        expect(trial, Mishap::returns, -1000, -1000);
        expect(trial, Mishap::returns, 1, MATH_ENGINE_STATUS_CALLBACK_FAILED);
        expect(trial, Mishap::writes, ok, non_finite);
        if (trial.findings.judges("details")) {
            Pooled pooled(trial.findings, "details");
            expect({trial.engine, pooled, trial.call, trial.clean, n}, Mishap::silent, ok,
                   non_finite);
        }
    }
}

/// Goes on from a failure, in calls that have the least budget that must make progress.
void finish(const Trial& trial, Outcome outcome, Word n) {
    Call call = with_budget(trial.call, 16);
    for (Word calls = 0; calls <= trial.clean.trace.evaluations && outcome.status != ok; ++calls) {
        call["progress"].bytes = outcome.after["progress"].bytes;
        call["out_samples"].bytes = outcome.after["out_samples"].bytes;
        outcome = trial.run(call, "resuming", n);
    }
    for (const char* name : {"out_state", "out_samples"}) {
        trial.findings.holds("fault", outcome.after[name].bytes == trial.clean.after[name].bytes,
                             name);
    }
}

void resume(const Trial& trial) {
    const Trace& clean = trial.clean.trace;
    for (Word n = trial.first; n <= clean.evaluations; n += shares) {
        finish(
            trial,
            trial.run({.mishap = Mishap::returns, .first = n, .last = n, .code = 1}, "a code", n),
            n);
    }
    for (Word n = trial.first; n <= clean.stop_questions; n += shares) {
        const Script script{
            .afflicts_stops = true, .mishap = Mishap::writes, .first = n, .last = n, .number = NAN};
        finish(trial, trial.run(script, "a stop function", n), n);
    }
    for (Word n = trial.first; n <= clean.cancel_questions; n += shares) {
        finish(trial, trial.run({.cancel_at = n}, "cancel", n), n);
    }
}

void resume_another(const Trial& trial) {
    Call resumed = trial.call;
    const Word half = trial.clean.trace.evaluations / 2;
    resumed["progress"].bytes =
        trial.run(with_budget(resumed, half), "the budget", half).after["progress"].bytes;
    for (Edit edit : number_edits(resumed)) {
        const std::string_view argument = resumed.arguments[edit.argument].name;
        const std::string_view field = number_of(edit, resumed).field;
        if (argument == "initial" || argument == "sample_times_seconds" ||
            (argument == "request" && field != "absolute_tolerances")) {
            edit.word = field == "method" ? 11 - edit.word : edit.word ^ 1;
            Call other = resumed;
            apply(edit, other);
            const Outcome outcome = trial.run(other, field, half);
            trial.findings.holds("fault", outcome.status != ok && outcome.trace.evaluations == 0,
                                 field);
        }
    }
    // A word that the engine has no use for may change, as long as nothing comes of it.
    for (std::size_t at = sizeof(Word); at < resumed["progress"].bytes.size(); at += 4) {
        Call changed = resumed;
        changed["progress"].bytes[at] ^= std::byte{4};
        const Outcome outcome = trial.run(changed, "a changed byte of the record", at);
        trial.findings.holds("fault",
                             outcome.status == invalid || outcome.after["out_state"].bytes ==
                                                              trial.clean.after["out_state"].bytes,
                             "a changed record");
    }
}

/// Each takes the injections of those before it too.
enum class Reach { coefficients, steps, trajectories };

struct Injection {
    const char* id;
    Reach reach;
    void (*inject)(const Trial& trial);
    const char* sentence;
    bool shared_out = false;
};

constexpr Injection injections[] = {
    {"code", Reach::coefficients, return_codes,
     "For every N, a code from the Nth evaluation ends the call at once: a negative one is "
     "returned unchanged, a positive one as CALLBACK_FAILED."},
    {"non_finite", Reach::coefficients, write_non_finite,
     "For every N, a NaN or an infinity from the Nth evaluation is NON_FINITE, unless an adaptive "
     "method can step round it, and then the answer is still right."},
    {"unwritten", Reach::coefficients, write_nothing,
     "For every N, a component that the Nth evaluation leaves unwritten counts as a NaN, except in "
     "a second-order step in GAME_FAST."},
    {"cancel", Reach::steps, cancel,
     "Cancel is asked before the first evaluation and before each further substep, and for every "
     "N, its Nth answer can end the call."},
    {"budget", Reach::steps, limit_budget,
     "Every budget below what a call needs is BUDGET_EXHAUSTED and is not overspent; exactly what "
     "it needs gives the same bits as no limit."},
    {"reentry", Reach::coefficients, call_library,
     "A callback may call the library, and fail, without effect."},
    {"stop", Reach::trajectories, spoil_stops,
     "For every N, a code or a number that is not finite from the Nth call of a stop "
     "function ends the trajectory at once.",
     true},
    {"resume", Reach::trajectories, resume,
     "For every N, a trajectory that failed at the Nth call of any callback resumes, 16 "
     "evaluations at a time, to the same bits as an unbroken one.",
     true},
    {"foreign_record", Reach::trajectories, resume_another,
     "A progress record is refused if it was changed, or comes with another initial state, method, "
     "flag, interval, sample time or count."},
};

Study study_of(const std::vector<const Call*>& calls, const Injection& injection) {
    std::vector<Claim> claims = general_claims();
    claims.push_back({"fault", injection.sentence});
    // The calls in GAME_FAST come first. At tighter tolerances an adaptive method only takes
    // longer.
    const bool adaptive = calls[0]->name != "second_order_step_f64";
    // The headers promise to catch an unwritten output of an acceleration callback alone.
    if (injection.inject == write_nothing && !calls[0]->has("acceleration")) {
        for (Claim& claim : claims) {
            claim.tier = Tier::engine;
        }
    }
    const std::size_t quick = adaptive ? (calls.size() + 2) / 3 : calls.size();
    const std::size_t parts = injection.shared_out ? shares : 1;
    const std::size_t all = parts * calls.size();
    return {
        .id = "contract.faults." + std::string(calls[0]->name) + '.' + injection.id,
        .subject = "Injected faults",
        .claims = claims,
        .cases = {quick, injection.shared_out ? quick * parts : all, all},
        .fields = {"call", "first"},
        .draw =
            [=](Random&, std::uint64_t index) {
                const Word call = index / (quick * parts) * quick + index % quick;
                const Word first = 1 + index / quick % parts;
                return Input{static_cast<double>(call), static_cast<double>(first)};
            },
        .judge =
            [calls, injection](const Engine& engine, const Input& input, Findings& findings) {
                const Call& call = *calls.at(static_cast<std::size_t>(input[0]));
                const Outcome clean = judge(engine, call, findings).value();
                if (findings.holds("fault", clean.status == ok, "it fails with no fault")) {
                    injection.inject({engine, findings, call, clean, static_cast<Word>(input[1])});
                }
            }};
}

void add_studies(std::vector<Study>& studies) {
    const auto add = [&](const std::vector<const Call*>& calls, Reach reach) {
        for (const Injection& injection : injections) {
            if (injection.reach <= reach) {
                studies.push_back(study_of(calls, injection));
            }
        }
    };
    // The first is the projectile whose coefficients come from a callback.
    add({calls_of("projectile_acceleration_f64").front()}, Reach::coefficients);
    add(calls_of("second_order_step_f64"), Reach::steps);
    add(calls_of("rigid_integrator_step_f64"), Reach::steps);
    add(calls_of(trajectory), Reach::trajectories);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract::faults_claims
