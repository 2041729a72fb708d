// Banded Jacobians, and the reuse of Jacobians and factorisations.
#include "verify/claims/stiff/runs.hpp"

#include <fmt/format.h>

namespace verify::ode::stiff::band_claims {
namespace {

/// y' = M (y - g) + g', whose solution is g(t) = cos(t + i). M is a skew matrix with large
/// elements, which forces exchanges of rows, and has a one-sided part that the diagonal outweighs.
Run coupled(const Solver& solver, std::size_t size, Band band, Random random) {
    std::vector<double> matrix(size * size);
    for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = i - std::min(i, band.lower); j < std::min(i + band.upper + 1, size);
             ++j) {
            const double one_sided = random.integer(0, 3) == 0 ? 0 : random.uniform(-100, 100);
            matrix[i * size + j] += one_sided;
            matrix[i * size + i] -= std::abs(one_sided);
            matrix[j * size + j] -= std::abs(one_sided);
            if (i < j && j - i <= band.lower) {
                const double skew = random.uniform(-1e4, 1e4);
                matrix[i * size + j] += skew;
                matrix[j * size + i] -= skew;
            }
        }
    }
    const auto phase = [](double t, std::size_t i) { return t + static_cast<double>(i); };
    Run run(
        solver,
        [=](double t, State y, std::span<double> out) {
            std::ranges::fill(out, 0);
            for (std::size_t j = 0; j < size; ++j) {
                const double offset = y[j] - std::cos(phase(t, j));
                for (std::size_t i = 0; i < size; ++i) {
                    out[i] += matrix[i * size + j] * offset;
                }
                out[j] -= std::sin(phase(t, j));
            }
        },
        {}, 2, 1e-7, 0);
    for (std::size_t i = 0; i < size; ++i) {
        run.start.push_back(std::cos(phase(0, i)));
    }
    run.options.longest_step = 2;
    run.jacobian = [=](double, State, const SetElement& set) {
        for (std::size_t k = 0; k < matrix.size(); ++k) {
            if (matrix[k] != 0) {
                set(k / size, k % size, matrix[k]);
            }
        }
    };
    return run;
}

Input draw_band(Random& random, std::uint64_t /*index*/) {
    const auto whole = [&](int least, int most) {
        return static_cast<double>(random.integer(least, most));
    };
    return {whole(1, 20), whole(0, 5), whole(0, 5), whole(0, 1'000'000)};
}

void judge_band(const Solver& solver, const Input& in, Findings& findings) {
    const auto whole = [&](std::size_t i) { return static_cast<std::size_t>(in[i]); };
    const Band band{whole(1), whole(2)};
    Run dense = coupled(solver, whole(0), band, Random(whole(3)));
    for (const char* source : {"the caller's Jacobian", "differences"}) {
        Run banded = dense;
        banded.band = band;
        if (!dense.succeeds(findings, source) || !banded.succeeds(findings, source)) {
            return;
        }
        findings.holds("same", banded.reached.state == dense.reached.state, source);
        const std::uint64_t saved =
            dense.jacobian ? 0 : whole(0) - std::min(whole(0), band.lower + band.upper + 1);
        const auto counts = banded.stiff_counts();
        findings.holds("evaluations",
                       dense.result.evaluation_count - banded.result.evaluation_count ==
                           saved * counts.jacobian_count,
                       source);
        for (std::size_t i = 0; i < whole(0); ++i) {
            findings.within(
                "right", std::abs(banded.reached.state[i] - std::cos(2 + static_cast<double>(i))),
                2e-7, source);
        }
        // An error in the factors would only slow the iteration, so this is where it shows.
        findings.within("linear", static_cast<double>(counts.jacobian_count),
                        dense.jacobian ? 1 : 3, source);
        dense.jacobian = nullptr;
    }
}

void reuse(const Trial& trial) {
    Run run = run_of(trial.solver, Brusselator(40), trial.tolerance);
    run.options.longest_step = 0.02;
    if (trial.solves(run)) {
        const auto counts = run.stiff_counts();
        const auto steps = static_cast<double>(run.result.accepted_step_count);
        trial.holds(counts.implicit_step_count == run.result.accepted_step_count &&
                        counts.method_change_count == 0,
                    "the steps");
        trial.findings.within(trial.claim, static_cast<double>(counts.jacobian_count), steps / 3,
                              "Jacobians");
        trial.findings.within(trial.claim, static_cast<double>(counts.factorisation_count),
                              steps / 3, "factorisations");
        trial.holds(counts.factorisation_count >= counts.jacobian_count &&
                        counts.jacobian_count > 1,
                    "both are counted");
    }
}

/// The grid's error falls as the square of its spacing, which a fault at any size would spoil.
void large(const Trial& trial) {
    std::vector<double> middles;
    std::vector<double> costs;
    for (const std::size_t gaps : {128U, 256U, 512U}) {
        Run run = run_of(trial.solver, Brusselator(2 * (gaps - 1)), trial.tolerance);
        run.jacobian = nullptr;
        if (!trial.solves(run)) {
            return;
        }
        middles.push_back(run.reached.state[gaps - 2]);
        costs.push_back(cost_of(run));
        trial.findings.within(trial.claim, static_cast<double>(run.workspace_count()),
                              130.0 * 2 * static_cast<double>(gaps), "the workspace");
    }
    trial.near((middles[0] - middles[1]) / (middles[1] - middles[2]), 4, 0.02, "the grid's order");
    trial.findings.within(trial.claim, costs[2], 1.25 * costs[0], "the evaluations");
}

constexpr Case cases[]{
    {"reuse",
     "Where the steps are of one length, at most one in three has a new Jacobian or a new "
     "factorisation.",
     reuse},
    {"large",
     "From 254 to 1,022 states, the Brusselator converges with its grid, on 130 doubles a state "
     "and at most a quarter more evaluations.",
     large},
};

void add_studies(std::vector<Study>& studies) {
    add_for(
        radau_alone, studies, "band",
        {.claims = {{"right",
                     "A linear problem with any two bandwidths is solved to its tolerance."},
                    engine_claim("same", "A band gives the same numbers as the dense matrix does."),
                    {"evaluations",
                     "Differences take one evaluation for each element in a row of the band."},
                    engine_claim("linear", "For a linear problem the first Jacobian serves to the "
                                           "end; of differences, one of the first three does.")},
         .cases = {20, 100, 5000},
         .fields = {"states", "lower", "upper", "seed"},
         .draw = draw_band},
        judge_band);
    add_cases(studies, "matrices", cases, radau_alone, Tier::engine);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::stiff::band_claims
