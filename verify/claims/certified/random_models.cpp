// Certificates of random models, in units near the ends of the doubles and under every rounding.
#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "verify/claims/certified/containment.hpp"
#include "verify/claims/model/examples.hpp"
#include "verify/inputs/formulas.hpp"
#include "verify/oracles/float_settings.hpp"

namespace verify::model::certified::random_claims {
namespace {

using reference::model::Model;

/// A parameter or an initial value.
struct Given {
    std::string name;
    std::string value;
    std::string radius{};

    std::string text() const { return radius.empty() ? value : value + " +- " + radius; }
};

/// The formulas read the time as `s`, so that the engine's own may be in any unit.
struct Scenario {
    std::vector<Given> states;
    Given parameter;
    std::vector<std::string> rates;
    std::string other_lines;
    double start;
    double duration;

    std::string text() const {
        std::string text = common_lines() + "s = t\n";
        for (std::size_t i = 0; i < states.size(); ++i) {
            text += fmt::format("{0}' = {1}\n{0}(0) = {2}\n", states[i].name, rates[i],
                                states[i].text());
        }
        return text;
    }

    /// The units are the parameters `time_unit` and `state_unit`.
    std::string scaled_text() const {
        std::string text = common_lines() + "par time_unit, state_unit\ns = t/time_unit\n";
        for (std::size_t i = 0; i < states.size(); ++i) {
            text += fmt::format("big_{0}' = ({1})*(state_unit/time_unit)\npar {0}0={2}\n"
                                "big_{0}(0) = {0}0*state_unit\n{0} = big_{0}/state_unit\n",
                                states[i].name, rates[i], states[i].text());
        }
        return text;
    }

    std::string common_lines() const {
        return fmt::format("par a={}\n{}@ t0={}, total={}, dt={}\n", parameter.text(), other_lines,
                           start, std::abs(duration), duration);
    }
};

Scenario draw_scenario(Random& random) {
    const bool is_uncertain = random.chance(0.4);
    const auto given = [&](const char* name) {
        Given drawn{name, fmt::format("{:.3f}", random.uniform(-1.5, 1.5))};
        if (is_uncertain && random.chance(0.6)) {
            drawn.radius = fmt::format("3e-{}", random.integer(2, random.chance(0.7) ? 6 : 30));
        }
        return drawn;
    };
    Scenario it{{given("x"), given("y"), given("z")}, given("a"), {}, {}, 0, 0};
    it.states.resize(1 + random.below(3));
    std::vector<std::string> names{"a", "s"};
    for (const Given& state : it.states) {
        names.insert(names.end(), 2, state.name);
    }
    const auto formula = [&](int depth) {
        return text_of(draw_certifiable(random, names, random.integer(1, depth)));
    };
    // A high power of the time hides the first terms of a series, and leaves all to its tail.
    const bool is_flat = random.chance(0.15);
    for (std::size_t i = 0; i < it.states.size(); ++i) {
        it.rates.push_back(formula(it.states.size() == 1 ? 3 : 2));
        if (is_flat) {
            it.rates.back() = fmt::format("s^{}*({})", random.integer(8, 16) * 2, it.rates.back());
        }
    }
    it.other_lines = fmt::format("aux out = {}\n", formula(2));
    for (const char* line : {"event first", "event second", "stop last"}) {
        if (random.chance(0.25)) {
            const char* direction = random.pick(std::array{"", "", "rising", "falling"});
            const int frequency = random.integer(1, 9);
            it.other_lines += fmt::format("{}: sin({}*s + {}) - 0.4321 {}\n", line, frequency,
                                          formula(1), direction);
        }
    }
    it.start = is_flat ? 0 : random.integer(-4, 4) / 4.0;
    it.duration = random.integer(1, 16) / 16.0;
    it.duration *= random.sign();
    return it;
}

Units draw_units(Random& random) {
    const auto draw = [&](int lowest, int highest) {
        return std::ldexp(1.0, random.chance(0.5) ? random.integer(lowest, highest)
                                                  : random.pick(std::array{lowest, 0, highest}));
    };
    const double time = random.chance(0.5) ? 1 : draw(-780, 880);
    return {time, time == 1 ? draw(-890, 990) : time * draw(-100, 100)};
}

/// Mostly at a corner of the uncertain numbers, where a radius is most nearly reached.
Model at_one_point(Model model, const Scenario& scenario, Random& random) {
    std::vector<Given> inputs = scenario.states;
    inputs.push_back(scenario.parameter);
    for (const Given& it : inputs) {
        if (!it.radius.empty()) {
            const double share = random.chance(0.8) ? random.sign() : random.uniform(-1, 1);
            model = model.with(it.name, Term::decimal(it.value) + share * Term::decimal(it.radius));
        }
    }
    return model;
}

bool same_bits(const CertifiedRow& a, const CertifiedRow& b) {
    return std::memcmp(a.data(), b.data(), a.size() * sizeof(Enclosure)) == 0;
}

/// A rate of 1e40 can use up a run's steps within the radius of its starting time. The reference
/// does not tell such times apart.
bool ends_within_rounding(const Enclosure& end, double start) {
    return end.value == start && end.correction != 0 && std::abs(end.correction) <= end.fine_radius;
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    const Scenario scenario = draw_scenario(random);
    const bool is_scaled = random.chance(0.3);
    const Units units = is_scaled ? draw_units(random) : Units{};
    findings.note(scenario.text());
    const Compiled compiled(engine, is_scaled ? scenario.scaled_text() : scenario.text());
    Solution solution(at_one_point(Model(scenario.text()), scenario, random).problem(), units);
    const auto time = [&](double share) {
        return Ball{(scenario.start + share * scenario.duration) * units.time, 0, 0};
    };
    for (const std::uint32_t precision : precisions) {
        CertifiedRun run(compiled, precision);
        if (is_scaled) {
            run.set("time_unit", {units.time, 0, 0});
            run.set("state_unit", {units.state, 0, 0});
        }
        run.request.start_time = time(0);
        run.request.end_time = time(1);
        run.sample_times = {time(0), time(random.uniform(0, 0.1)), time(random.uniform(0.1, 1))};
        run.context.max_evaluations = 40; // Near a pole, the reference would take long to follow.
        const Certificate certificate = run.solve();
        if (findings.explaining()) {
            findings.note(fmt::format("Precision {}, units {} and {}: status {} at {}, radius {}",
                                      precision, units.time, units.state, certificate.status,
                                      certificate.last[0].value, certificate.last[1].fine_radius));
        }
        if (!ends_within_rounding(certificate.last[0], time(0).high)) {
            solution.judge(certificate, findings);
        }

        const FloatSetting setting = random.pick(unusual_float_settings);
        const Certificate again = [&] {
            const ScopedFloatSetting scope(setting);
            return run.solve();
        }();
        findings.holds("any_rounding",
                       again.status == certificate.status &&
                           same_bits(again.last, certificate.last),
                       setting.name);
    }
}

void add_studies(std::vector<Study>& studies) {
    std::vector<Claim> claims = containment_claims();
    claims.push_back({"any_rounding", "The caller's rounding mode and flush-to-zero change no bit "
                                      "of a certificate."});
    studies.push_back({.id = "certified.random_models",
                       .subject = subject,
                       .claims = claims,
                       .cases = {.quick = 60, .standard = 200, .deep = 100'000},
                       .fields = {"seed"},
                       .draw = draw_seed,
                       .judge = judge,
                       .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::certified::random_claims
