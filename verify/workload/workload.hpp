// A fixed workload over every exported function, whose hashes must be the same on every build.
// It needs only the standard library, so that it can be cross-compiled.
#pragma once

#include "verify/workload/ledger.hpp"
#include "verify/workload/numbers.hpp"

#include <string>
#include <vector>

namespace verify::workload {

using Context = math_engine_context_t;
using State = math_engine_motion_state_f64_t;

inline constexpr std::uint64_t frame = 7;

State draw_state(Ledger& ledger, Numbers& numbers);

// Each runs one case.
void run_cyclic(Ledger& ledger, Numbers& numbers, const Context& context);
void run_queries(Ledger& ledger, Numbers& numbers, const Context& context);
void run_steps(Ledger& ledger, Numbers& numbers, const Context& context);
void run_substeps(Ledger& ledger, Numbers& numbers, const Context& context);
void run_trajectory(Ledger& ledger, Numbers& numbers, const Context& context);
void run_rerun(Ledger& ledger, Numbers& numbers, const Context& context);
void run_recorded(Ledger& ledger, Numbers& numbers, const Context& context);
void run_ode(Ledger& ledger, Numbers& numbers, const Context& context);
void run_model(Ledger& ledger, Numbers& numbers, const Context& context);
void run_orbits(Ledger& ledger, Numbers& numbers, const Context& context);
void run_inertial(Ledger& ledger, Numbers& numbers, const Context& context);
void run_stiff(Ledger& ledger, Numbers& numbers, const Context& context);
void run_certified(Ledger& ledger, Numbers& numbers, const Context& context);
void run_batch(Ledger& ledger, Numbers& numbers, const Context& context);
void run_ensembles(Ledger& ledger, Numbers& numbers, const Context& context);

struct Part {
    const char* id;
    int cases;
    void (*run_case)(Ledger& ledger, Numbers& numbers, const Context& context);
};

inline constexpr Part parts[] = {
    {"cyclic", 2000, run_cyclic},
    {"queries", 1500, run_queries},
    {"steps", 200, run_steps},
    {"substeps", 600, run_substeps},
    {"trajectories", 400, run_trajectory},
    {"reruns", 100, run_rerun},
    {"batch", 60, run_batch},
    {"inertial", 200, run_inertial},
    {"recorded", 150, run_recorded},
    {"odes", 300, run_ode},
    {"models", 200, run_model},
    {"orbits", 100, run_orbits},
    {"stiff", 100, run_stiff},
    {"certified", 60, run_certified},
    {"ensembles", 40, run_ensembles},
};

/// Threads may share them.
using Contexts = std::vector<Context>;

Contexts make_contexts(Ledger& ledger);

void run(const Part& part, const Contexts& contexts, Ledger& ledger);

/// A function's line in hashes.txt: its hash, its calls, its name and the part.
std::string line_of(const Part& part, std::string_view function, const Ledger::Entry& entry);

} // namespace verify::workload
