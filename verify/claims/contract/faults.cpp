// Injected faults: for every method and every N, something goes wrong at the Nth callback.
#include "verify/claims/contract/injection.hpp"

namespace verify::contract::faults_claims {
namespace {

bool is_adaptive(const Call& call) {
    return solves_callbacks(call) ? ode_method_of(call).evaluations == 0
                                  : call.has("request") && method_of(call).evaluations == 0;
}

void return_codes(const Trial& trial) {
    constexpr Status codes[] = {-1000, 1, INT32_MIN, INT32_MAX, non_finite, invalid};
    for (Word n = 1; n <= trial.clean.trace.evaluations(); ++n) {
        for (const Status code : codes) {
            const Outcome outcome = trial.run(
                {.mishap = Mishap::returns, .first = n, .last = n, .code = code}, "a code", n);
            const Status expected = code > 0 ? MATH_ENGINE_STATUS_CALLBACK_FAILED : code;
            trial.findings.holds("fault",
                                 outcome.status == expected && outcome.trace.evaluations() == n);
        }
    }
}

/// Whether an adaptive method came to where it would have, give or take its tolerance.
bool recovered(const Trial& trial, const Outcome& outcome) {
    const auto place = [](const Outcome& of) {
        return solves_callbacks(of.after) ? of.after.get<Vec3>("out_state")
                                          : of.after.get<State>("out_state").position_m;
    };
    const Vec3 a = place(outcome);
    const Vec3 b = place(trial.clean);
    return outcome.status == ok && std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) <=
                                       100 * trial.call.get<Context>("context").absolute_tolerance;
}

/// No shorter step avoids the evaluation at the start, or the one after an action or a breakpoint.
bool is_unavoidable(const Call& call, const Trace& trace) {
    const auto precedes = [&](double breakpoint) {
        return trace.poisoned_time ==
               std::nextafter(breakpoint, call.get<OdeProblem>("problem").end_time);
    };
    return !is_adaptive(call) || trace.poisoned_at_start ||
           (solves_callbacks(call) &&
            std::ranges::any_of(elements_of<double>(call["breakpoints"]), precedes));
}

/// Each evaluation of a fixed method gets every component, and later ones take them in turn.
Word components_at(Word evaluation) {
    return evaluation <= 4 ? 6 : 1;
}

void poison(const Trial& trial, Script script, std::string_view what) {
    const bool trusting = trial.call.has("position") &&
                          trial.call.get<Context>("context").mode == MATH_ENGINE_MODE_GAME_FAST;
    // An adaptive method needs room to shrink its substep to nothing.
    Call call = is_adaptive(trial.call) ? with_budget(trial.call, 10'000) : trial.call;
    call.script = script;
    const Outcome outcome = trial.run(call, what, script.first);
    if (trusting && script.mishap != Mishap::writes) {
        return;
    }
    // Differences are taken at those times too, and a Jacobian can do without one.
    const bool may_be_difference =
        call.has("jacobian") && outcome.trace.evaluations() > script.first;
    if (is_unavoidable(trial.call, outcome.trace) && !may_be_difference) {
        trial.findings.holds(
            "fault", outcome.status == non_finite && outcome.trace.evaluations() == script.first,
            what);
    } else if (script.last == script.first) {
        trial.findings.holds("fault", recovered(trial, outcome), what);
    } else {
        trial.findings.holds("fault", outcome.status == non_finite, what);
    }
}

void write_non_finite(const Trial& trial) {
    constexpr double numbers[] = {NAN, HUGE_VAL, -HUGE_VAL};
    for (Word n = 1; n <= trial.clean.trace.evaluations(); ++n) {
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
    for (Word n = 1; n <= trial.clean.trace.evaluations(); ++n) {
        poison(trial, {.mishap = Mishap::silent, .first = n, .last = n}, "nothing written");
        for (Word component = n; component < n + components_at(n); ++component) {
            poison(trial, {.mishap = Mishap::skips, .first = n, .last = n, .component = component},
                   "one component unwritten");
        }
    }
}

void cancel(const Trial& trial) {
    const Word questions = trial.clean.trace.cancel_questions;
    if (!trial.call["out_result"].null && trial.call.name != certified_solve) {
        const Word steps = trial.clean.after.word("out_result.accepted_step_count") +
                           trial.clean.after.word("out_result.rejected_step_count");
        trial.findings.holds("fault",
                             trial.call.has("request") && !trial.call.has("progress")
                                 ? questions == steps
                                 : questions >= steps,
                             "cancel is not asked once for each substep");
    }
    for (Word n = 1; n <= questions; ++n) {
        for (const std::int32_t code : {1, -1, INT32_MIN}) {
            const Outcome outcome = trial.run({.cancel_at = n, .cancel_code = code}, "cancel", n);
            const bool has_begun = outcome.trace.calls != decltype(outcome.trace.calls){};
            // No callback shows a model's evaluations.
            trial.findings.holds(
                "fault",
                outcome.status == MATH_ENGINE_STATUS_CANCELLED &&
                    (n == 1 ? !has_begun : trial.call.model || outcome.trace.evaluations() != 0));
        }
    }
}

void limit_budget(const Trial& trial) {
    if (trial.call.model && trial.call["out_result"].null) {
        return;
    }
    const Word needed = evaluations_of(trial.clean);
    for (Word n = 1; n <= needed + 1; ++n) {
        const Outcome outcome = trial.run(with_budget(trial.call, n), "the budget", n);
        if (n >= needed) {
            trial.expect_clean(outcome);
        } else {
            trial.findings.holds("fault", outcome.status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED &&
                                              outcome.trace.evaluations() <= n);
        }
    }
}

void call_library(const Trial& trial) {
    Script script{.mishap = Mishap::calls_library, .first = 1, .last = UINT64_MAX};
    for (const auto& [callback, name] : callbacks) {
        if (trial.clean.trace.calls_of(callback) != 0) {
            script.afflicts = callback;
            trial.expect_clean(trial.run(script, name, 1));
        }
    }
}

void spoil(const Trial& trial, Callback callback, Word first, Word stride) {
    for (Word n = first; n <= trial.clean.trace.calls_of(callback); n += stride) {
        const auto expect = [&](const Trial& of, Mishap mishap, Status code, Status status) {
            const Script script{.afflicts = callback,
                                .mishap = mishap,
                                .first = n,
                                .last = n,
                                .code = code,
                                .number = n % 2 == 0 ? NAN : -HUGE_VAL,
                                .component = n};
            const Outcome outcome = of.run(script, "a callback", n);
            of.findings.holds("fault",
                              outcome.status == status && outcome.trace.calls_of(callback) == n);
        };
        // The solver's event functions are called so often that each N gets one mishap in turn.
        const auto is_due = [&](Word turn) {
            return callback != Callback::stop || !solves_callbacks(trial.call) ||
                   n / stride % 4 == turn;
        };
        if (is_due(0)) {
            expect(trial, Mishap::returns, -1000, -1000);
        }
        if (is_due(1)) {
            expect(trial, Mishap::returns, 1, MATH_ENGINE_STATUS_CALLBACK_FAILED);
        }
        if (is_due(2) && callback != Callback::on_step) {
            expect(trial, Mishap::writes, ok, non_finite);
        }
        if (is_due(3) && callback == Callback::stop && trial.findings.judges("details")) {
            Pooled pooled(trial.findings, "details");
            expect({trial.engine, pooled, trial.call, trial.clean, n}, Mishap::silent, ok,
                   non_finite);
        }
    }
}

/// These need a force or an event that is a callback.
constexpr Injection into_callbacks[] = {
    {"code", Reach::coefficients, return_codes,
     "For every N, a code from the Nth evaluation ends the call at once: a negative one is "
     "returned unchanged, a positive one as CALLBACK_FAILED."},
    {"non_finite", Reach::coefficients, write_non_finite,
     "For every N, a NaN or an infinity from the Nth evaluation is NON_FINITE, unless an adaptive "
     "method can step round it, and then the answer is still right."},
    {"unwritten", Reach::coefficients, write_nothing,
     "For every N, a component that the Nth evaluation leaves unwritten counts as a NaN, except in "
     "a second-order step in GAME_FAST.",
     false, [](const Call& call) { return call.has("acceleration") || call.has("load"); }},
    {"stop", Reach::trajectories,
     [](const Trial& trial) { spoil(trial, Callback::stop, trial.first, shares); },
     "For every N, a code or a number that is not finite from the Nth call of a stop or event "
     "function ends the run at once.",
     true},
    {"action", Reach::solver, [](const Trial& trial) { spoil(trial, Callback::action, 1, 1); },
     "For every N, a code or a state that is not finite from the Nth action ends the run at once."},
};

constexpr Injection into_any_run[] = {
    {"cancel", Reach::steps, cancel,
     "Cancel is asked before the first evaluation and before each further substep, and for every "
     "N, its Nth answer can end the call."},
    {"budget", Reach::steps, limit_budget,
     "Every budget below what a call needs is BUDGET_EXHAUSTED and is not overspent; exactly what "
     "it needs gives the same bits as no limit."},
    {"reentry", Reach::coefficients, call_library,
     "A callback may call the library, and fail, without effect."},
    {"on_step", Reach::solver, [](const Trial& trial) { spoil(trial, Callback::on_step, 1, 1); },
     "For every N, a code from the Nth call of on_step or on_row ends the run at once."},
};

const Registration registration([](std::vector<Study>& studies) {
    add_injections(into_callbacks, studies, Runs::of_callbacks);
    add_injections(into_any_run, studies, Runs::certified);
});

} // namespace
} // namespace verify::contract::faults_claims
