// Jacobians, the rates of sensitivities and Taylor coefficients of random models, against the
// reference.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reference/model/model.hpp"
#include "reference/ode/point.hpp"
#include "reference/precision.hpp"
#include "verify/claims/model/examples.hpp"
#include "verify/inputs/formulas.hpp"

namespace verify::model::derivative_claims {
namespace {

using reference::model::Model;
using reference::ode::Term;
using reference::ode::Wide;

/// The reference's central differences then err by about 2^-60.
constexpr double nudge = 0x1p-40;

struct Place {
    double time;
    std::vector<double> state;

    std::vector<Term> terms() const { return {state.begin(), state.end()}; }
};

/// The derivative of the rates as the parameter `a` and the states move at these speeds.
std::vector<double> slope_of(const Model& model, const Place& at, double by_a,
                             std::span<const double> by_state) {
    const auto rates = [&](double offset) {
        std::vector<Term> state = at.terms();
        for (std::size_t i = 0; i < state.size(); ++i) {
            state[i] = state[i] + offset * by_state[i];
        }
        const Model moved = model.with("a", model.parameters()[0].value + offset * by_a);
        return values_at(moved.problem().rates, at.time, state);
    };
    const std::vector<Wide> above = rates(nudge);
    const std::vector<Wide> below = rates(-nudge);
    std::vector<double> slope;
    slope.reserve(above.size());
    for (std::size_t i = 0; i < above.size(); ++i) {
        slope.push_back((below[i].error_of(above[i].nearest) + above[i].remainder) / (2 * nudge));
    }
    return slope;
}

/// These models have some hundred operations, on numbers near 1.
void compare_slope(const char* claim, double value, double exact, Findings& findings) {
    findings.within(claim, std::abs(value - exact), 0x1p-40 * (1 + std::abs(exact)));
    findings.result(value);
}

void judge_jacobian(const Run& run, const Model& model, const Place& at, Findings& findings) {
    const std::size_t count = at.state.size();
    const std::vector<double> jacobian = run.jacobian(at.time, at.state).values;
    for (std::size_t j = 0; j < count; ++j) {
        std::vector<double> unit(count);
        unit[j] = 1;
        const std::vector<double> column = slope_of(model, at, 0, unit);
        for (std::size_t i = 0; i < count; ++i) {
            compare_slope("jacobian", jacobian[i * count + j], column[i], findings);
        }
    }
}

void judge_sensitivity(Run run, const Model& model, const Place& at, Findings& findings) {
    const std::size_t count = at.state.size();
    const std::vector<double> direction(at.state.rbegin(), at.state.rend());
    std::vector<double> wide = at.state;
    wide.insert(wide.end(), direction.begin(), direction.end());
    run.differentiate_by("a");
    const std::vector<double> rate = run.rate(at.time, wide).values;
    const std::vector<double> exact = slope_of(model, at, 1, direction);
    for (std::size_t i = 0; i < count; ++i) {
        compare_slope("sensitivity", rate[count + i], exact[i], findings);
    }
}

/// How much a recurrence cancels depends on the formula. The reference shows that, when it runs
/// with too few bits; three runs keep one from being right by luck.
void judge_series(const Run& run, const Model& model, const Place& at, Findings& findings) {
    constexpr std::uint32_t order = MATH_ENGINE_MODEL_MAX_ORDER;
    const std::size_t count = at.state.size();
    const auto expand = [&](int bits) {
        const reference::WorkingPrecision precision(bits);
        return series_at(model.problem().rates, at.time, at.terms(), order);
    };
    const auto exact = expand(191);
    const std::array rough{expand(38), expand(39), expand(40)};
    const std::vector<double> series = run.series(at.time, at.state, order).values;
    for (std::size_t k = 0; k <= order; ++k) {
        double limit = 0;
        for (std::size_t i = 0; i < count; ++i) {
            for (const auto& it : rough) {
                limit = std::max(limit, std::abs(exact[k][i].error_of(it[k][i].nearest)));
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            const double value = series[k * count + i];
            if (!findings.within("series", std::abs(exact[k][i].error_of(value)), limit) &&
                findings.explaining()) {
                findings.note(fmt::format("Order {} of state {} is {}, not {}", k, i, value,
                                          exact[k][i].nearest));
            }
        }
    }
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    const std::string text =
        text_of(draw_model(random, random.chance(0.5) ? Formulas::smooth : Formulas::switching));
    findings.note(text);
    const Compiled compiled(engine, text);
    const Model model(text, reference::model::Decimals::nearest_double);
    Place at{random.uniform(-2, 2), std::vector<double>(model.states().size())};
    std::ranges::generate(at.state, [&] { return random.uniform(-2, 2); });
    if (findings.holds("jacobian", compiled.ok(), "compiling")) {
        const Run run(compiled);
        judge_jacobian(run, model, at, findings);
        judge_sensitivity(run, model, at, findings);
        judge_series(run, model, at, findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "model.derivatives",
         .subject = "Formulas of models",
         .claims = {{"jacobian", "The Jacobian of a model has 12 right digits."},
                    {"sensitivity", "The rate of a sensitivity has 12 right digits."},
                    {"series",
                     "Each Taylor coefficient is nearer to the truth than the reference's "
                     "own recurrences come in 38 to 40 bits."}},
         .cases = {.quick = 60, .standard = 150, .deep = 20'000},
         .fields = {"seed"},
         .draw = draw_seed,
         .judge = judge,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::derivative_claims
