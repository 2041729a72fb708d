// Radau IIA at each of its orders, in steps of a held length: stability and convergence.
#include "verify/claims/stiff/runs.hpp"

#include <fmt/format.h>

#include <complex>

namespace verify::ode::stiff::order_claims {
namespace {

using Complex = std::complex<long double>;

/// u' = z u + forcing(t) for a complex u. A third state stands still, and its tolerance alone
/// chooses the order. The problem is linear, so Newton's iteration leaves no error of its own.
class Spiral : public Run {
  public:
    Spiral(const Solver& solver, int stages, std::complex<double> z, double drive, double end,
           int step_count)
        : Run(
              solver,
              [=](double t, State y, std::span<double> out) {
                  out[0] = z.real() * y[0] - z.imag() * y[1] + drive * std::cos(t);
                  out[1] = z.imag() * y[0] + z.real() * y[1] + drive * std::sin(t);
                  out[2] = 0;
              },
              {1, 0, 1}, end, 0, 0),
          tolerances_{0x1p20, 0x1p20,
                      stages == 3   ? 1
                      : stages == 5 ? 0x1p-12
                                    : 0x1p-18} {
        jacobian = [=](double, State, const SetElement& set) {
            set(0, 0, z.real()), set(0, 1, -z.imag()), set(1, 0, z.imag()), set(1, 1, z.real());
        };
        hold_step(end / step_count);
        options.absolute_tolerances = tolerances_.data();
    }

    bool has_order(int stages, std::uint64_t step_count, Findings& findings) {
        return succeeds(findings) &&
               findings.holds("status",
                              result.method_order == static_cast<std::uint32_t>(2 * stages - 1) &&
                                  result.accepted_step_count == step_count,
                              "the order, and the count of steps");
    }

  private:
    std::array<double, 3> tolerances_;
};

double distance(State state, Complex exact) {
    return static_cast<double>(std::abs(Complex(state[0], state[1]) - exact));
}

/// The numerator of the Pade approximant to exp(z) of degrees (k, j).
Complex pade(int k, int j, Complex z) {
    Complex sum = 0;
    Complex term = 1;
    for (int i = 0; i <= k; ++i) {
        sum += term;
        term *= z * (static_cast<long double>(k - i) / (j + k - i) / (i + 1));
    }
    return sum;
}

Input draw_point(Random& random, std::uint64_t index) {
    const double angle =
        index % 4 == 0 ? std::numbers::pi / 2 : random.uniform(0, std::numbers::pi / 2);
    const double size = std::exp2(random.uniform(-4, 40));
    return {static_cast<double>(3 + 2 * (index % 3)), index % 4 == 0 ? 0 : -size * std::cos(angle),
            size * std::sin(angle)};
}

void judge_stability(const Solver& solver, const Input& in, Findings& findings) {
    const int stages = static_cast<int>(in[0]);
    const Complex z(in[1], in[2]);
    Spiral run(solver, stages, {in[1], in[2]}, 0, 1, 1);
    if (run.has_order(stages, 1, findings)) {
        const Complex exact = pade(stages - 1, stages, z) / pade(stages, stages - 1, -z);
        // Up to the poles the factor turns as exp(z) does, so a rounding of z moves it by |z| of
        // them.
        const double turn = std::min(static_cast<double>(std::abs(z)), 2.0 * stages);
        findings.within("function", distance(run.reached.state, exact),
                        (16 + turn) * unit_roundoff);
        findings.within("damping", distance(run.reached.state, 0),
                        std::min(1.0, 4 * stages / static_cast<double>(std::abs(z))) + 0x1p-49);
    }
}

void judge_order(const Solver& solver, const Input& in, Findings& findings) {
    const int stages = 3 + 2 * static_cast<int>(in[0]);
    const int order = 2 * stages - 1;
    constexpr double end = 16;
    const Complex z(-0.0625, -0.75);
    const Complex i(0, 1);
    const auto exact = [&](long double t) {
        return std::exp(z * t) + (std::exp(i * t) - std::exp(z * t)) / (i - z);
    };
    Series series{fmt::format("order {}", order), {}, Stroke::marked_line};
    double last_dense = 0;
    for (int steps = stages == 3 ? 32 : stages == 5 ? 8 : 4;; steps *= 2) {
        const double h = end / steps;
        Spiral run(solver, stages, std::complex<double>(z), 1, end, steps);
        run.keeps_steps = true;
        for (int k = 0; k < 8 * steps; ++k) {
            run.sample_times.push_back(k * h / 8);
        }
        if (!run.has_order(stages, static_cast<std::uint64_t>(steps), findings)) {
            return;
        }
        double error = 0;
        for (const Moment& step : run.steps) {
            error = std::max(error, distance(step.state, exact(step.time)));
        }
        double dense = 0;
        for (std::size_t k = 0; k < run.samples.size(); ++k) {
            dense = std::max(dense, distance(run.samples[k], exact(run.sample_times[k])));
        }
        if (error < 1e-13) {
            break;
        }
        if (!series.points.empty()) {
            findings.at_least("state", std::log2(series.points.back().y / error), order - 0.5,
                              series.name);
            findings.at_least("dense", std::log2(last_dense / dense), stages + 0.5, series.name);
        }
        series.points.push_back({h, error});
        last_dense = dense;
    }
    findings.holds("state", series.points.size() >= 2, "a halving above rounding");
    if (solver.mirror > 0) {
        findings.plot({"Error against cost",
                       "Radau IIA: error against the length of the steps",
                       "A driven, damped oscillation. The slope of each line is its order.",
                       {"step", true},
                       {"largest true error", true}},
                      series);
    }
}

void add_studies(std::vector<Study>& studies) {
    add_for(
        radau_alone, studies, "stability",
        {.claims = {engine_claim("function",
                                 "A step of y' = z y multiplies y by the Pade approximant to "
                                 "exp(z) that belongs to its order, within 16 roundings and the "
                                 "effect of one in z."),
                    engine_claim("damping",
                                 "It is L-stable: in the left half-plane that factor is at most 1, "
                                 "and at most 4 times the stages over |z|.")},
         .cases = {60, 600, 60'000},
         .fields = {"stages", "real", "imaginary"},
         .draw = draw_point},
        judge_stability);
    add_for(radau_alone, studies, "orders",
            {.claims = {engine_claim("state", "At each halving of the step above rounding, the "
                                              "observed order is 5, 9 or 13, less 0.5 at most."),
                        engine_claim("dense", "The error of samples falls with the order of the "
                                              "dense output plus 1, less 0.5 at most.")},
             .cases = {3, 3, 3}},
            judge_order);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ode::stiff::order_claims
