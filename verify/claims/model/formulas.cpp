// The engine and the reference read random models, and are both held to the trees behind the texts.
#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "reference/model/model.hpp"
#include "reference/ode/point.hpp"
#include "verify/claims/model/examples.hpp"
#include "verify/oracles/model/meaning.hpp"

namespace verify::model::formula_claims {
namespace {

using Kind = Definition::Kind;
using reference::ode::Term;
using reference::ode::Wide;

constexpr double now = 0.75;

/// Initial values, rates and outputs, by name. One that was not given is absent.
template <class T>
using Reading = std::map<std::pair<Kind, std::string>, T>;

Reading<double> read_by_engine(const Engine& engine, const std::string& text, Findings& findings) {
    const Compiled model(engine, text);
    if (!findings.holds("accepted", model.ok(), "by the engine")) {
        findings.note(model.error());
        return {};
    }
    Reading<double> reading;
    const Run run(model);
    const auto keep = [&](Kind kind, const Values& given, std::size_t first_item) {
        for (std::size_t i = 0; given.status == abi::ok && i < given.values.size(); ++i) {
            reading[{kind, model.items[first_item + i].name}] = given.values[i];
        }
    };
    const Values start = run.initial();
    keep(Kind::initial, start, 0);
    keep(Kind::rate, run.rate(now, start.values), 0);
    keep(Kind::output, run.outputs(now, start.values),
         model.info.state_count + model.info.parameter_count);
    return reading;
}

Reading<Wide> read_by_reference(const std::string& text, Findings& findings) try {
    const reference::model::Model model(text);
    const reference::ode::Problem& problem = model.problem();
    Reading<Wide> reading;
    const auto keep = [&](Kind kind, std::span<const Term> terms, const auto& items) {
        const std::vector<Wide> values = values_at(terms, now, problem.start);
        for (std::size_t i = 0; i < values.size(); ++i) {
            reading[{kind, items[i].name}] = values[i];
        }
    };
    keep(Kind::initial, problem.start, model.states());
    keep(Kind::rate, problem.rates, model.states());
    keep(Kind::output, problem.outputs, model.outputs());
    return reading;
} catch (const reference::model::Refusal& refusal) {
    findings.holds("accepted", false, "by the reference");
    findings.note(refusal.what());
    return {};
}

void compare(const char* claim, const Meaning& meaning, const Wide& value, double limit,
             const std::string& name, Findings& findings) {
    const double exact = meaning.value.nearest();
    const double error = abs(meaning.value - value.nearest - value.remainder).nearest();
    const bool passed = std::isnan(exact) ? findings.holds(claim, std::isnan(value.nearest), "NaN")
                                          : findings.within(claim, error, limit, "a value");
    if (!passed && findings.explaining()) {
        findings.note(fmt::format("{}: {} is {}, not {}", claim, name, value.nearest, exact));
    }
}

void judge_text(const RandomModel& tree, const std::string& text, const Reading<double>& engine,
                Findings& findings) {
    const Reading<Wide> reference = read_by_reference(text, findings);
    // The engine gives all rates or none, and nothing without a start.
    std::map<Kind, bool> may_fail;
    for (const Definition& it : tree) {
        if (it.kind == Kind::function || it.kind == Kind::formula) {
            continue;
        }
        const std::optional<Meaning> meaning = meaning_of(it.formula, tree, now);
        may_fail[it.kind] |= !meaning || !meaning->value.is_finite();
        if (!meaning) {
            continue;
        }
        if (const auto found = engine.find({it.kind, it.name}); found != engine.end()) {
            compare("engine", *meaning, {found->second}, meaning->rounding, it.name, findings);
        }
        if (const auto found = reference.find({it.kind, it.name}); found != reference.end()) {
            compare("reference", *meaning, found->second,
                    std::max(0x1p-50 * meaning->rounding, std::min(meaning->rounding, 0x1p-1074)),
                    it.name, findings);
        }
    }
    if (!may_fail[Kind::initial] && !may_fail[Kind::derived]) {
        findings.holds("engine", engine.contains({Kind::output, "out1"}), "the outputs are given");
        findings.holds("engine", may_fail[Kind::rate] || engine.contains({Kind::rate, "x"}),
                       "the rates are given");
    }
}

/// Powers that few random formulas reach.
RandomModel odd_powers() {
    const Formula zero{"x"};
    const Formula outside{"sqrt", {{"-", {zero, {"1"}}}}};
    return {{Kind::initial, "x", {"0"}},
            {Kind::rate, "x", {"sign", {{"^", {zero, zero}}}}},
            {Kind::output, "out1", {"^", {{"cos", {zero}}, outside}}},
            {Kind::output, "out2", {"^", {outside, zero}}}};
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    Random random(static_cast<std::uint64_t>(in[0]));
    const RandomModel tree =
        in[0] == 0 ? odd_powers()
                   : draw_model(random, random.chance(0.8) ? Formulas::any : Formulas::switching);
    const std::string clean = text_of(tree);
    const std::string other = respelled(tree, random);
    findings.note(clean);
    const Reading<double> first = read_by_engine(engine, clean, findings);
    const Reading<double> second = read_by_engine(engine, other, findings);
    judge_text(tree, clean, first, findings);
    judge_text(tree, other, second, findings);
    const auto same = [](const auto& a, const auto& b) {
        return a == b || (a.first == b.first && std::isnan(a.second) && std::isnan(b.second));
    };
    findings.holds("spelling", std::ranges::equal(first, second, same));
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "model.formulas",
         .subject = "Formulas of models",
         .claims = {{"accepted", "Both parsers accept every model that the grammar allows."},
                    {"engine", "A formula has its value within an ulp for each operation, as later "
                               "operations magnify it, and is NaN outside its domain."},
                    {"reference", "The reference reads the same formula, to 100 bits."},
                    {"spelling",
                     "Letter case, line endings, a word processor's signs and the order "
                     "of lines change no value."}},
         .cases = {.quick = 200, .standard = 400, .deep = 100'000},
         .fields = {"seed"},
         .draw =
             [](Random& random, std::uint64_t index) {
                 return index == 0 ? Input{0} : draw_seed(random, index);
             },
         .judge = judge,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::formula_claims
