// Studies that spoil a valid call in every way of one kind, and compare it with the call unspoilt.
#pragma once

#include "verify/oracles/contract/certified.hpp"
#include "verify/oracles/contract/judge.hpp"
#include "verify/oracles/contract/ode.hpp"
#include "verify/oracles/contract/resuming.hpp"

namespace verify::contract {

/// Stop functions are called so often that this many cases share the values of N between them.
inline constexpr Word shares = 8;

/// A call, and what it does when nothing goes wrong.
struct Trial {
    const Engine& engine;
    Findings& findings;
    Call call;
    Outcome clean;
    Word first; ///< Where the injections that share out their values of N begin.

    /// Under the general rules. `what` and `n` are for a replay to show.
    Outcome run(const Call& changed, std::string_view what, Word n) const;
    Outcome run(const Script& script, std::string_view what, Word n) const;

    void expect_clean(const Outcome& outcome) const;
};

/// Each takes the injections of those before it too. A model takes those of the solver that need
/// no callback but cancel and `on_step`.
enum class Reach { coefficients, steps, trajectories, logs, solver };

enum class Runs { of_callbacks, of_models, certified };

struct Injection {
    const char* id;
    Reach reach;
    void (*inject)(const Trial& trial);
    const char* sentence;
    bool shared_out = false;
    /// If given, the claims of a call for which it is false are in the engine tier.
    bool (*is_promised)(const Call& call) = nullptr;
};

/// Adds a study of each injection, for each function that it reaches.
/// They reach the kinds of run from that of callbacks up to `last`.
void add_injections(std::span<const Injection> injections, std::vector<Study>& studies,
                    Runs last = Runs::of_models);

} // namespace verify::contract
