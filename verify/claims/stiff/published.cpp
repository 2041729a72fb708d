// ROBER, VDPOL and HIRES against their published final states, with each source of Jacobian.
#include "verify/claims/stiff/runs.hpp"
#include "verify/oracles/ode/comparisons.hpp"
#include "verify/problems/model_texts.hpp"

#include <fmt/format.h>

namespace verify::ode::stiff::published_claims {
namespace {

constexpr const char* sources[] = {"the caller's Jacobian", "differences", "a model"};

/// Solves at a relative tolerance, and an absolute one that is `floor` times it.
template <class Posed>
class Subject {
  public:
    Subject(const Solver& solver, std::size_t source, const char* file, Findings& findings)
        : name(fmt::format("{}, {}, by {}", Posed::name, solver.method.name, sources[source])),
          findings_(findings), callbacks_(run_of(solver, Posed{}, 0)),
          compiled_(solver.engine, model_text(file)), model_(compiled_, solver.method.number),
          run(source == 2 ? static_cast<BasicRun&>(model_) : callbacks_) {
        if (source == 1) {
            callbacks_.jacobian = nullptr;
        }
    }

    bool solves(double tolerance, double floor = Posed::floor) {
        run.context.relative_tolerance = tolerance;
        run.context.absolute_tolerance = floor * tolerance;
        return run.succeeds(findings_, name);
    }

    const std::string name;

  private:
    Findings& findings_;
    Run callbacks_;
    model::Compiled compiled_;
    model::Run model_;

  public:
    BasicRun& run;
};

template <class Posed>
void judge_figures(Subject<Posed>& subject, Findings& findings) {
    if (!subject.solves(1e-13)) {
        return;
    }
    const std::vector<double>& state = subject.run.reached.state;
    const double error = mixed_error(state, Posed::published, 0);
    findings.within("figures", error, 1e-11, subject.name);
    findings.result_bytes(state.data(), state.size() * sizeof(double));
    findings.row(
        {published_section,
         "Agreement with the published figures of stiff problems",
         "The largest relative difference from the final state in the Test Set for IVP "
         "Solvers, at a relative tolerance of 1e-13.",
         {"Problem, method and Jacobian", "Evaluations", "Difference"}},
        {subject.name, fmt::format("{}", cost_of(subject.run)), fmt::format("{:.1e}", error)});
}

template <class Posed>
void judge_tolerances(Subject<Posed>& subject, const char* drawn_as, Findings& findings) {
    Series cost{drawn_as != nullptr ? drawn_as : "", {}, Stroke::marked_line};
    for (int digits = 2; digits <= 11; ++digits) {
        const double tolerance = std::pow(10, -digits);
        if (!subject.solves(tolerance)) {
            return;
        }
        const BasicRun& run = subject.run;
        const double error = mixed_error(run.reached.state, Posed::published, Posed::floor);
        findings.within("accurate", error, 2 * tolerance, subject.name);
        findings.within("cost", cost_of(run), 2500 * std::pow(tolerance, -1.0 / 9), subject.name);
        cost.points.push_back({cost_of(run), error});
        if (digits == 6) {
            findings.figure({subject.name + " at 1e-6: evaluations", cost_of(run)});
        }
    }
    if (drawn_as != nullptr) {
        findings.plot(
            {"Error against cost",
             fmt::format("{} (stiff): error against evaluations", Posed::name),
             "Each point is one tolerance, from 1e-2 to 1e-11. Lower and further left is better.",
             {"evaluations of the rate", true},
             {"largest relative error at the end", true}},
            cost);
    }
}

/// ROBER diverges once y1 is negative, which an absolute tolerance far above y1 would allow.
template <class Posed>
void judge_signs(Subject<Posed>& subject, Findings& findings) {
    BasicRun& run = subject.run;
    run.keeps_steps = true;
    for (int k = 240; k >= 0; --k) {
        run.sample_times.push_back(Posed::duration * std::exp2(-k / 4.0));
    }
    // An explicit start can lose a state that never rises above its tolerance.
    const int loosest = run.options.method == MATH_ENGINE_ODE_AUTO_F64 ? 10 : 6;
    for (const double floor : {Posed::floor, 0.01, 1.0}) {
        for (int k = floor < 1 ? 6 : loosest;
             k <= 20 && subject.solves(std::pow(10, -k / 2.0), floor); ++k) {
            double least = 0;
            for (const Moment& step : run.steps) {
                least = std::min(least, std::ranges::min(step.state));
            }
            for (const std::vector<double>& sample : run.samples) {
                least = std::min(least, std::ranges::min(sample));
            }
            findings.within("positive", std::abs(least), run.context.absolute_tolerance,
                            subject.name);
        }
    }
}

template <class Posed>
void judge_problem(const Solver& solver, std::size_t source, const char* file, Findings& findings) {
    Subject<Posed> subject(solver, source, file, findings);
    if (solver.mirror > 0) {
        judge_figures(subject, findings);
    }
    judge_tolerances(subject, source == 0 && solver.mirror > 0 ? solver.method.name : nullptr,
                     findings);
    if constexpr (!std::is_same_v<Posed, Vdpol>) {
        judge_signs(subject, findings);
    }
}

void judge(const Solver& solver, const Input& in, Findings& findings) {
    const auto index = static_cast<std::size_t>(in[0]);
    const std::size_t source = index / 3 % 3;
    if (source == 2 && solver.mirror < 0) {
        return; // A model has no mirror image.
    }
    index % 3 == 0   ? judge_problem<Rober>(solver, source, "rober", findings)
    : index % 3 == 1 ? judge_problem<Vdpol>(solver, source, "vdpol", findings)
                     : judge_problem<Hires>(solver, source, "hires", findings);
}

void add_studies(std::vector<Study>& studies) {
    add_for(
        implicit_methods, studies, "stiff_test_set",
        {.claims =
             {{"figures",
               "ROBER, VDPOL and HIRES end within 1e-11 of their published states, relative to "
               "each, with the caller's Jacobian, with differences and as models."},
              engine_claim("accurate", "From 1e-2 to 1e-11, their true error at the end is within "
                                       "twice the tolerance of one step."),
              engine_claim(
                  "cost",
                  "They take at most 2,500 evaluations times the tolerance to the power -1/9."),
              engine_claim("positive",
                           "In ROBER and HIRES no concentration falls below minus its "
                           "absolute tolerance, at a step or a sample, for absolute "
                           "tolerances up to 1e-3, or 1e-5 with the automatic method.")},
         .cases = {3, 9, 9}},
        judge);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::stiff::published_claims
