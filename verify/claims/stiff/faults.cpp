// Faults at every N, in a run that changes its method, its order and its Jacobian on the way.
#include "verify/claims/stiff/runs.hpp"

namespace verify::ode::stiff::fault_claims {
namespace {

enum Fault : std::size_t { in_rate, in_jacobian, in_event, by_cancel, by_budget, fault_count };

constexpr math_engine_status_t own_code = -1000;

/// A state follows a growing sine, stiffly at first, and is knocked off it once.
class Knocked : public Run {
  public:
    Knocked(const Solver& solver, bool has_jacobian)
        : Run(
              solver,
              [this](double t, State y, std::span<double> out) {
                  count(in_rate);
                  const double offset = y[0] - y[1] * std::sin(t);
                  out[0] = -stiffness(t) * offset * (1 + offset * offset);
                  out[1] = calls[in_rate] == poisoned ? NAN : y[1];
              },
              {0, 0.01}, 6, 0, 0) {
        context.absolute_tolerance = 1e-4;
        context.cancel = [](void* self) {
            Knocked& run = *static_cast<Knocked*>(self);
            run.count(by_cancel);
            return std::exchange(run.next_status, MATH_ENGINE_STATUS_OK);
        };
        context.cancel_user_data = this;
        options.longest_step = 0.25;
        if (has_jacobian) {
            jacobian = [this](double t, State, const SetElement& set) {
                count(in_jacobian);
                set(0, 0, -stiffness(t)), set(0, 1, stiffness(t) * std::sin(t)), set(1, 1, 1);
            };
        }
        events = {{.function = [this](double, State y) { return count(in_event), y[1] - 0.04; },
                   .action = [](std::span<double> y) { y[0] += 0.002; }}};
        sample_times = {0.5, 1.4, 3, 5.5};
        keeps_steps = keeps_dense = true;
    }
    Knocked(const Knocked&) = delete;
    Knocked& operator=(const Knocked&) = delete;
    ~Knocked() override = default;

    bool matches(const Knocked& other) const {
        return samples == other.samples &&
               (!estimates_error || global_error == other.global_error) &&
               (!keeps_dense || dense_at(2.5) == other.dense_at(2.5)) &&
               result.flags == other.result.flags &&
               result.rejected_step_count == other.result.rejected_step_count &&
               std::ranges::equal(steps, other.steps, [](const Moment& a, const Moment& b) {
                   return a.time == b.time && a.state == b.state;
               });
    }

    std::array<std::uint64_t, fault_count> calls{};
    std::array<std::uint64_t, fault_count> failing{}; ///< Which call of each kind fails.
    math_engine_status_t code = own_code;
    std::uint64_t poisoned = 0; ///< Which evaluation writes NaN.

  private:
    static double stiffness(double t) { return 1e5 * std::exp(-2 * t * t); }

    void count(Fault kind) {
        next_status = ++calls[kind] == failing[kind] ? code : MATH_ENGINE_STATUS_OK;
    }
};

math_engine_status_t status_after(Fault fault, math_engine_status_t code) {
    return fault == by_budget   ? MATH_ENGINE_STATUS_BUDGET_EXHAUSTED
           : fault == by_cancel ? MATH_ENGINE_STATUS_CANCELLED
           : code > 0           ? MATH_ENGINE_STATUS_CALLBACK_FAILED
                                : code;
}

void judge(const Solver& solver, const Input& in, Findings& findings) {
    const auto index = static_cast<std::size_t>(in[0]);
    const auto fault = static_cast<Fault>(index % fault_count);
    const bool has_jacobian = fault == in_jacobian || index / fault_count % 2 != 0;
    Knocked clean(solver, has_jacobian);
    clean.estimates_error = fault == in_jacobian || fault == by_cancel;
    if (!clean.succeeds(findings)) {
        return;
    }
    findings.holds("resumes",
                   &solver.method == &radau || clean.stiff_counts().method_change_count >= 2,
                   "the run changes its method and back");
    const std::uint64_t least_budget = 100 + (has_jacobian ? 0 : 3);
    for (std::uint64_t n = 1; n < clean.calls[fault == by_budget ? in_rate : fault]; ++n) {
        Knocked run(solver, has_jacobian);
        run.estimates_error = clean.estimates_error;
        run.keeps_dense = fault != by_budget; // Resuming for more room would renew the budget.
        run.failing[fault] = n;
        run.code = n % 2 == 0 ? own_code : 1;
        run.context.max_evaluations = fault == by_budget ? n : run.context.max_evaluations;
        std::uint64_t failures = 0;
        run.resumes_after = [&](math_engine_status_t status) {
            if (++failures == 1) {
                findings.holds("ends", status == status_after(fault, run.code) &&
                                           run.calls[fault == by_budget ? in_rate : fault] == n);
                run.context.max_evaluations = least_budget;
                return true;
            }
            return status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED && failures < clean.calls[in_rate];
        };
        findings.holds("resumes", run.solve() == MATH_ENGINE_STATUS_OK && failures > 0 &&
                                      run.matches(clean) &&
                                      run.result.evaluation_count == run.calls[in_rate]);
    }
}

void judge_poison(const Solver& solver, const Input& /*in*/, Findings& findings) {
    Knocked clean(solver, false);
    if (!clean.succeeds(findings)) {
        return;
    }
    std::uint64_t refusals = 0;
    for (std::uint64_t n = 1; n <= clean.calls[in_rate]; ++n) {
        Knocked run(solver, false);
        run.poisoned = n;
        const math_engine_status_t status = run.solve();
        refusals += status != MATH_ENGINE_STATUS_OK ? 1 : 0;
        findings.holds("recovers",
                       status == MATH_ENGINE_STATUS_OK
                           ? mixed_error(run.reached.state, clean.reached.state, 1) <= 1e-3
                           : status == MATH_ENGINE_STATUS_NON_FINITE && run.calls[in_rate] == n);
    }
    findings.holds("recovers", refusals == 2,
                   "only the start and the action cannot do without the rate");
}

const Registration registration([](std::vector<Study>& studies) {
    add_for(implicit_methods, studies, "stiff_faults",
            {.claims =
                 {{"ends",
                   "For every N, a code from the Nth call of the rate, the Jacobian or an event, "
                   "a cancel at the Nth question and a budget of N each end a stiff run at once."},
                  {"resumes", "It then resumes, on 100 evaluations and a Jacobian's at a time, to "
                              "the same bits as an unbroken run."}},
             .cases = {2, fault_count, 2 * fault_count}},
            judge);
    add_for(implicit_methods, studies, "stiff_poison",
            {.claims = {{"recovers",
                         "For every N, a NaN from the Nth evaluation of a stiff run is stepped "
                         "round, unless it is the rate at the start or after an action."}}},
            judge_poison);
});

} // namespace
} // namespace verify::ode::stiff::fault_claims
