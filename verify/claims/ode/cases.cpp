#include "verify/claims/ode/cases.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace verify::ode {

Run Trial::run(Rate<double> rate, std::vector<double> start, double end, double time_scale) const {
    return {solver, std::move(rate), std::move(start),
            end,    tolerance,       time_scale * std::sqrt(std::sqrt(tolerance))};
}

Run Trial::fall(double height, double velocity, double end) const {
    const auto rate = [](double, State y, std::span<double> out) {
        out[0] = y[1];
        out[1] = -10;
    };
    return run(rate, {height, velocity}, end);
}

Run Trial::clock(double end, std::size_t spare) const {
    const auto rate = [](double, State, std::span<double> out) {
        std::ranges::fill(out, 0);
        out[0] = 1;
    };
    return run(rate, std::vector<double>(1 + spare), end);
}

bool Trial::solves(BasicRun& run) const {
    return run.succeeds(findings, claim);
}

bool Trial::holds(bool passed, std::string_view what) const {
    return findings.holds(claim, passed, what);
}

void Trial::near(double value, double expected, double limit, std::string_view what) const {
    findings.within(claim, std::abs(value - expected), limit, what);
}

bool Trial::fires_at(Run& run, const std::vector<double>& times, double limit) const {
    if (!solves(run)) {
        return false;
    }
    if (!holds(run.firings.size() == times.size(), "the count of events")) {
        for (std::size_t i = 0;
             findings.explaining() && i < std::min<std::size_t>(run.firings.size(), 8); ++i) {
            findings.note(fmt::format("{}: event {} fired at {}", claim, run.firings[i].index,
                                      run.firings[i].time));
        }
        return false;
    }
    for (std::size_t i = 0; i < times.size(); ++i) {
        near(run.firings[i].time, times[i], limit, "an event's time");
    }
    return true;
}

Event at_level(double level, std::uint32_t direction) {
    return {[level](double, State y) { return y[0] - level; }, direction};
}

Event bounce(double restitution) {
    return {first_state, MATH_ENGINE_EVENT_FALLING,
            [restitution](std::span<double> y) { y[1] *= -restitution; }};
}

void add_cases(std::vector<Study>& studies, const std::string& topic, std::span<const Case> cases,
               std::span<const Method> of, Tier tier) {
    for (const Method& method : of) {
        Study study{.cases = {2, 2, 2}};
        std::vector<Case> chosen;
        for (const Case& it : cases) {
            if (it.applies == nullptr || it.applies(method)) {
                chosen.push_back(it);
                study.claims.push_back({.id = it.id, .sentence = it.sentence, .tier = tier});
            }
        }
        const auto judge = [chosen](const Solver& solver, const Input& in, Findings& findings) {
            for (const Case& it : chosen) {
                it.judge({solver, in[0] == 0 ? 1e-9 : 0x1p-32, it.id, findings});
            }
        };
        studies.push_back(study_of(method, topic, study, judge));
    }
}

} // namespace verify::ode
