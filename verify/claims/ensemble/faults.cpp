// What an ensemble's caller can do to it: cancel, fail in a callback, share it between threads, and
// leave unusual floating-point settings in force.
#include "verify/claims/ensemble/studies.hpp"
#include "verify/oracles/float_settings.hpp"
#include "verify/oracles/pooled.hpp"
#include "verify/oracles/traps.hpp"

#include <future>

namespace verify::ensemble::faults_claims {
namespace {

constexpr Status cancelled = MATH_ENGINE_STATUS_CANCELLED;

void note_turn(std::uint64_t n, Findings& findings) {
    if (findings.explaining()) {
        findings.note("N = " + std::to_string(n));
    }
}

/// Counts the calls of a callback, from 1.
struct Cue {
    std::uint64_t turn = 0; ///< The call that is to fail; 0 for none.
    std::uint64_t calls = 0;

    bool is_due() { return ++calls == turn; }
};

void cancel(Ensemble& ensemble, std::uint64_t seed, Findings& findings) {
    Context& context = ensemble.context;
    context.max_evaluations = std::min<std::uint64_t>(
        context.max_evaluations, ensemble.arithmetic() == Arithmetic::own ? 40 : 150);
    const Singles singles = solve_each_alone(ensemble);
    // A single call refuses a member's numbers before it asks.
    context.cancel = [](void* /*data*/) { return 1; };
    const Written at_once = solve_each_alone(ensemble).written;
    Cue cue;
    context.cancel_user_data = &cue;
    context.cancel = [](void* data) { return static_cast<Cue*>(data)->is_due() ? -7 : 0; };
    for (std::uint64_t n = 1;; ++n) {
        note_turn(n, findings);
        cue = {n};
        Attempt attempt(ensemble, ensemble.range(path_of(seed)), seed + n);
        attempt.make();
        const auto is_cancelled = [&](std::size_t member) {
            return cue.calls >= n && attempt.written.status(member) == cancelled;
        };
        compare(ensemble, attempt, singles.written, findings, is_cancelled);
        if (attempt.status != ok) {
            return;
        }
        findings.holds("fault", cue.calls <= n, "cancel was asked again");
        for (std::size_t member = 0; n == 1 && member < ensemble.size; ++member) {
            findings.holds("fault",
                           is_cancelled(member) ||
                               attempt.written.status(member) == at_once.status(member),
                           "a member ran before cancel was asked");
        }
        if (cue.calls < n) {
            findings.holds("fault", cue.calls >= singles.most_steps, "cancel was asked too seldom");
            return;
        }
    }
}

/// Both callbacks of a projectile. A stop function knows the member by its frame.
struct Saboteur {
    struct Member {
        Saboteur* saboteur;
        std::size_t index;
    };

    Status answer(bool is_stop, std::size_t member) {
        called_again |= victim == member;
        if (is_stop != afflicts_stop || !cue.is_due()) {
            return ok;
        }
        victim = member;
        return code;
    }

    bool afflicts_stop = false;
    Cue cue{};
    Status code = ok;
    std::optional<std::size_t> victim{};
    bool called_again = false;
};

void fail_in_callback(Ensemble& ensemble, std::uint64_t seed, Findings& findings) {
    auto& bodies = static_cast<Bodies&>(ensemble);
    Saboteur saboteur;
    std::deque<Saboteur::Member> members;
    bodies.context.max_evaluations = std::min<std::uint64_t>(bodies.context.max_evaluations, 40);
    bodies.projectiles.resize(bodies.size, bodies.projectiles[0]);
    bodies.shares_force = false;
    for (std::size_t i = 0; i < bodies.size; ++i) {
        auto& ball = bodies.projectiles[i];
        ball.frame_id = bodies.initial[i].frame_id = 1 + i;
        ball.coefficients_table = nullptr;
        ball.coefficients_user_data = &members.emplace_back(Saboteur::Member{&saboteur, i});
        ball.coefficients_callback = [](double, double, void* data, Bodies::Coefficients* out) {
            const auto& [owner, index] = *static_cast<Saboteur::Member*>(data);
            *out = {0.3, 0.1, 0.2};
            return owner->answer(false, index);
        };
    }
    bodies.conditions.clear();
    bodies.stop_when(
        [](double, const abi::State* state, void* data, double* out) {
            *out = state->position_m.z;
            return static_cast<Saboteur*>(data)->answer(true, state->frame_id - 1);
        },
        &saboteur, MATH_ENGINE_STOP_FALLING + std::uint32_t{MATH_ENGINE_STOP_IGNORES_ORIENTATION});
    const Written expected = solve_each_alone(bodies).written;
    for (const bool afflicts_stop : {false, true}) {
        // A stop function is called so often that the later turns are sampled.
        for (std::uint64_t n = 1;; n += afflicts_stop ? 1 + n / 64 : 1) {
            note_turn(n, findings);
            saboteur = {afflicts_stop, {n}, n % 2 == 0 ? -1000 : 1};
            Attempt attempt(bodies, bodies.range(path_of(seed)), seed + n);
            attempt.make();
            compare(bodies, attempt, expected, findings,
                    [&](std::size_t member) { return saboteur.victim == member; });
            findings.holds("fault", !saboteur.called_again, "a member went on after its failure");
            if (!saboteur.victim) {
                break;
            }
            findings.holds("fault",
                           attempt.written.status(*saboteur.victim) ==
                               (n % 2 == 0 ? -1000 : MATH_ENGINE_STATUS_CALLBACK_FAILED),
                           "the member does not have the callback's failure");
        }
    }
}

void share_between_threads(Ensemble& ensemble, std::uint64_t seed, Findings& findings) {
    const Written expected = solve_each_alone(ensemble).written;
    Range head = ensemble.range(path_of(seed));
    Range tail = ensemble.range(path_of(seed / 2));
    head.count = tail.first = (ensemble.size + 1) / 2;
    tail.count -= tail.first;
    Attempt first(ensemble, head, seed);
    Attempt second(ensemble, tail, seed + 1);
    if (tail.count == 0) {
        first.make();
    } else {
        auto other = std::async(std::launch::async, [&] { second.make_in(first.written); });
        first.make();
        other.get();
        findings.holds("fault", second.status == first.status && second.guards_hold(),
                       "the second thread");
        first.range = ensemble.range();
        first.failed_count += first.status == ok ? second.failed_count : 0;
    }
    compare(ensemble, first, expected, findings);
}

void change_settings(Ensemble& ensemble, std::uint64_t seed, Findings& findings) {
    const Written usual = solve_each_alone(ensemble).written;
    for (const FloatSetting& setting : unusual_float_settings) {
        const bool is_callers = ensemble.arithmetic() == Arithmetic::callers;
        Attempt attempt(ensemble, ensemble.range(path_of(seed)), seed);
        std::optional<Written> alone;
        bool still_in_force = false;
        {
            const ScopedFloatSetting scope(setting);
            attempt.make();
            still_in_force = scope.still_in_force();
            if (is_callers && setting.rounding == FE_TONEAREST) {
                alone = solve_each_alone(ensemble).written;
            }
        }
        findings.holds("fault", still_in_force, setting.name);
        // Under directed rounding, a body's bits are not promised.
        compare(ensemble, attempt, alone ? *alone : is_callers ? attempt.written : usual, findings);
    }
    if (findings.judges("traps")) {
        Attempt attempt(ensemble, ensemble.range(path_of(seed)), seed);
        findings.holds("traps", traps::are_respected_by([&] { attempt.make(); }));
        Pooled pooled(findings, "traps");
        compare(ensemble, attempt, usual, pooled);
    }
}

void add_studies(std::vector<Study>& studies) {
    const auto add = [&](const char* family, const char* name, std::uint64_t quick, int most,
                         Trial trial, const char* sentence) {
        studies.push_back(
            study_of(find_family(family), name, {quick, 8 * quick, 200 * quick}, most, trial));
        studies.back().claims.push_back({"fault", sentence});
    };
    for (const char* family :
         {"models.aimed", "models.other_methods", "projectiles", "rigid_bodies"}) {
        const std::uint64_t quick = family == std::string_view("models.aimed") ? 8 : 4;
        add(family, "cancel", quick, 10, cancel,
            "Cancel is asked before an ensemble's first member and for each round of steps. For "
            "every N, its Nth answer cancels the unfinished members, and it is not asked again.");
        add(family, "threads", quick, 24, share_between_threads,
            "Two threads may solve disjoint ranges of one ensemble at once.");
        add(family, "float_settings", quick, 10, change_settings,
            "An ensemble leaves the caller's floating-point settings in force. A model's members "
            "ignore them, and a body's have their single calls' bits under rounding to nearest.");
        studies.back().claims.push_back(engine_claim(
            "traps", "With floating-point traps on, an ensemble never traps, gives the same bits, "
                     "and leaves them on."));
    }
    add("projectiles", "callbacks", 2, 9, fail_in_callback,
        "A code from the Nth call of a stop function or a coefficients' callback ends its own "
        "member at once, and no other.");
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ensemble::faults_claims
