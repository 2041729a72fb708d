// What a compiled model tells of itself, and how its names and settings are used.
#include "verify/claims/model_contract/studies.hpp"

#include <cmath>

namespace verify::model_contract::items_claims {
namespace {

using Numbers = std::vector<double>;

constexpr std::string_view listed_text = R"(stop landing: z falling
aux P.E. − 1 = g*z
par g = 9.81 +- 0.01, \
    G=2
z’’ = -g
GLOBAL 1 {θ - 1} {θ = 0}
number n=3
!twice = 2*g
dθ/dt = Speed
z'(0) = 25 ± 0.5
aux g = g
p Speed=twice + n, speeD=1
event apex: z'
init z = 1 +- 0.25
)";

void judge_items(const Engine& engine, Findings& findings) {
    enum : std::uint32_t { state = 1, parameter, output, event };
    const std::vector<model::Item> expected{
        {"z", state, 5, 0.25},
        {"z'", state, 5, 0.5},
        {"θ", state, 9},
        {"g", parameter, 3, 0.01},
        {"G", parameter, 4},
        {"Speed", parameter, 12},
        {"speeD", parameter, 12},
        {"P.E. - 1", output, 2},
        {"g", output, 11},
        {"landing", event, 1, 0, MATH_ENGINE_MODEL_ITEM_STOPS, MATH_ENGINE_EVENT_FALLING},
        {"global", event, 6, 0, MATH_ENGINE_MODEL_ITEM_ASSIGNS, MATH_ENGINE_EVENT_RISING},
        {"apex", event, 13, 0, 0, MATH_ENGINE_EVENT_EITHER}};
    const Compiled compiled(engine, listed_text);
    findings.holds("items", compiled.items == expected, compiled.error());
    const auto& info = compiled.info;
    findings.holds("items",
                   info.state_count == 3 && info.parameter_count == 4 && info.output_count == 2 &&
                       info.event_count == 3,
                   "the counts");
    std::vector<math_engine_model_item_t> items(expected.size());
    ENGINE_FUNCTION(engine, math_engine_model_items)
    (compiled.words.data(), compiled.words.size(), items.size(), items.data());
    for (const auto& item : items) {
        const Word offset =
            reinterpret_cast<Word>(item.name) - reinterpret_cast<Word>(compiled.words.data());
        findings.holds("items", offset < compiled.words.size() * sizeof(Word), "a name's address");
    }
}

void judge_finding(const Engine& engine, Findings& findings) {
    const Compiled compiled(engine, listed_text);
    const std::pair<std::string_view, std::size_t> known[] = {
        {"z", 0}, {"Z", 0}, {"z'", 1},    {"Z′", 1},    {"θ", 2},
        {"g", 3}, {"G", 4}, {"Speed", 5}, {"speeD", 6}, {std::string_view("z'", 1), 0}};
    for (const auto& [name, item] : known) {
        findings.holds("find", compiled.find(name) == item, name);
    }
    // Each with the name that the diagnostic must give.
    const std::pair<std::string_view, std::string_view> unknown[] = {
        {"speed", "Speed"}, {"Sped", "Speed"},
        {"z''", "z'"},      {"Θ", ""},
        {"n", ""},          {"twice", ""},
        {"P.E. - 1", ""},   {"apex", ""},
        {"t", ""},          {"", ""},
        {"z+1", ""},        {"z\n", ""},
        {"\xff\x01", ""},   {std::string_view("z\0", 2), ""}};
    for (const auto& [name, nearest] : unknown) {
        auto diagnostic = versioned<Diagnostic>();
        std::size_t item = 99;
        const Status status = ENGINE_FUNCTION(engine, math_engine_model_find)(
            compiled.words.data(), compiled.words.size(), name.data(), name.size(), &diagnostic,
            &item);
        findings.holds("find",
                       status == invalid && item == 99 && says(diagnostic, nearest) &&
                           !compiled.find(name),
                       name);
    }
}

void judge_times(const Engine& engine, Findings& findings) {
    const std::pair<std::string_view, Numbers> options[] = {
        {"", {0, 20, 0.05}},
        {"@ total=3", {0, 3, 0.05}},
        {"@ T0=-1.5, DT=+.25 xp=x Total = 0", {-1.5, 0, 0.25}},
        {"@ dt=-0.5\n@ t0=4,total=3", {4, -3, 0.5}},
        {"done\n@ total=3", {0, 20, 0.05}}};
    for (const auto& [lines, times] : options) {
        const Compiled compiled(engine, "x' = 1\n" + std::string(lines));
        const auto& info = compiled.info;
        findings.holds(
            "times", Numbers{info.start_time, info.duration, info.sample_spacing} == times, lines);
        math_engine_model_problem_f64_t problem{};
        ENGINE_FUNCTION(engine, math_engine_model_problem_f64_init)
        (compiled.words.data(), compiled.words.size(), &problem);
        findings.holds("times",
                       problem.model == compiled.words.data() && problem.start_time == times[0] &&
                           problem.end_time == times[0] + times[1],
                       lines);
    }
}

void judge_settings(const Engine& engine, Findings& findings) {
    const Compiled compiled(
        engine, "par a=2, b=3*a\n!c = a + b\nx(0) = c\ny(0) = 1/a\nx' = c\ny' = b\naux u = a");
    const auto expect = [&](const Run& run, const Numbers& parameters, const Numbers& initial,
                            const Numbers& rates, const char* what) {
        findings.holds("settings",
                       run.parameters().values == parameters && run.initial().values == initial &&
                           first_rates(run) == rates &&
                           run.outputs(0, initial).values == Numbers{parameters[0]},
                       what);
    };
    Run run(compiled);
    expect(run, {2, 6}, {8, 0.5}, {8, 6}, "none");
    run.set("a", 4);
    expect(run, {4, 12}, {16, 0.25}, {16, 12}, "what is derived follows");
    run.set("b", 1);
    expect(run, {4, 1}, {5, 0.25}, {5, 1}, "a derived parameter");
    run.set("x", -7);
    expect(run, {4, 1}, {-7, 0.25}, {5, 1}, "an initial value");
    run.set("a", 8);
    expect(run, {8, 1}, {-7, 0.125}, {9, 1}, "the later of two");
    run.end_time = 1;
    findings.holds("settings", run.solve() == ok && std::abs(run.reached.state[0] - 2) < 1e-12,
                   "a run");
    run.start = {10, 0};
    findings.holds("settings", run.solve() == ok && std::abs(run.reached.state[0] - 19) < 1e-12,
                   "a run from a state of the caller's");

    run.start.clear();
    run.set("a", 0);
    findings.holds("non_finite", run.initial().status == non_finite && run.solve() == non_finite,
                   "an initial value");
    run.set("y", 1);
    expect(run, {0, 1}, {-7, 1}, {1, 1}, "in place of a value that is not finite");
}

void judge_non_finite(const Engine& engine, Findings& findings) {
    const auto refuses = [&](const model::Values& given, const char* what) {
        findings.holds(
            "non_finite",
            given.status == non_finite &&
                std::ranges::all_of(given.values, [](double x) { return std::isnan(x); }),
            what);
    };
    const Compiled root(engine,
                        "x' = 1\ny' = sqrt(x)\naux a = 1e308*(x - 9)\naux b = ln(x)\naux c = x");
    Run run(root);
    const Numbers outside{-1, 0};
    refuses(run.rate(0, outside), "a rate");
    refuses(run.jacobian(0, outside), "the rate of a Jacobian");
    refuses(run.series(0, outside, 1), "the rate of a series");
    const Numbers edge{0, 0, 1, 0};
    findings.holds("non_finite", run.rate(0, edge).values == Numbers{1, 0}, "a rate at its edge");
    refuses(run.jacobian(0, edge), "a derivative");
    refuses(run.series(0, edge, 3), "a coefficient");
    const model::Values outputs = run.outputs(0, outside);
    findings.holds("non_finite",
                   outputs.status == ok && outputs.values[0] == -HUGE_VAL &&
                       std::isnan(outputs.values[1]) && outputs.values[2] == -1,
                   "the outputs");
    run.differentiate_by("x");
    refuses(run.rate(0, edge), "the rate of a sensitivity");

    const Compiled infinite(engine, "par a=1/0\nx' = 1");
    refuses(Run(infinite).parameters(), "a parameter");
    const Compiled steep(engine, "par a=0\nx(0) = sqrt(a)\nx' = 1");
    Run sensitive(steep);
    sensitive.differentiate_by("a");
    refuses(sensitive.initial(), "the derivative of an initial value");
}

void judge_counts(const Engine& engine, Findings& findings) {
    const auto info = [&](const std::string& text) { return Compiled(engine, text).info; };
    const std::size_t named =
        info("u = exp(x*y + 1)\nx' = u*x\ny' = u + u\naux z = u").operation_count;
    for (const char* text :
         {"x' = exp(x*y + 1)*x\ny' = exp(x*y + 1) + exp(x*y + 1)\naux z = exp(x*y + 1)",
          "f(a, b) = exp(a*b + 1)\nx' = f(x, y)*x\ny' = f(x, y) + f(x, y)\naux z = f(x, y)"}) {
        findings.holds("shared", info(text).operation_count == named, text);
    }
    findings.holds(
        "shared",
        info("u = exp(x*y + 1)\nx' = u*x\ny' = u + exp(x*y + 2)\naux z = u").operation_count >
            named,
        "what differs");
    findings.holds("details",
                   info("u = exp(x*y + 1)\nx' = x*exp(1 + y*x)\ny' = u + u\naux z = u\nv = sin(x)")
                           .operation_count == named,
                   "another order, and a formula that nothing reads");

    const std::pair<const char*, std::size_t> switches[] = {{"x' = sin(x)", 0},
                                                            {"x' = abs(x)", 1},
                                                            {"x' = flr(t) + max(x, 1)", 2},
                                                            {"x' = 1\nevent e: abs(x) - 1", 1},
                                                            {"par a=1\nx' = abs(a)*x", 0},
                                                            {"x' = 1\naux y = abs(x)", 0},
                                                            {"x' = abs(x) + sign(x) + (x > 0)", 1}};
    for (const auto& entry : switches) {
        findings.holds(&entry < switches + 4 ? "switches" : "details",
                       info(entry.first).switch_count == entry.second, entry.first);
    }

    const auto workspace_of = [&](int states, std::size_t sensitivities) {
        const Compiled compiled(engine, numbered("x{0}' = x{0}*x{1}\n", 0, states) +
                                            fmt::format("x{}' = 1", states));
        Run run(compiled);
        run.sensitivities.resize(sensitivities);
        return static_cast<double>(run.workspace_count());
    };
    findings.within("workspace", workspace_of(1000, 0) / workspace_of(100, 0), 10,
                    "ten times the states");
    findings.within("workspace", workspace_of(100, 99) / workspace_of(100, 9), 10,
                    "ten times the width");
}

void add_studies(std::vector<Study>& studies) {
    static constexpr std::array judges{judge_items,    judge_finding,    judge_times,
                                       judge_settings, judge_non_finite, judge_counts};
    studies.push_back(study_of(
        "items",
        {{"items", "Items are listed by kind and in the order of the text, each with its name, "
                   "line, radius, flags and direction."},
         {"find", "A state or a parameter is found by its exact spelling, or as the one name that "
                  "differs in case. Any other name is refused, with the nearest."},
         {"times", "The start, the duration and the spacing of samples are the text's options, or "
                   "their defaults."},
         {"settings", "A setting replaces a parameter or an initial value, what is derived from it "
                      "follows, and of two the later holds."},
         {"non_finite", "A value, rate, derivative or coefficient that is not finite is NON_FINITE "
                        "and writes nothing, but such an output is written beside the others."},
         {"shared", "A formula that is written out many times, or called, takes no more operations "
                    "than one that is named."},
         {"switches", "Each switch that a rate or an event reads is counted."},
         {"workspace", "The workspace grows no faster than the model and the width."},
         engine_claim("details",
                      "Sums and products are shared in either order, an unused formula takes "
                      "nothing, and a switch on a parameter or in an output is not located.")},
        all_of(judges.size()), [](const Engine& engine, std::size_t index, Findings& findings) {
            judges.at(index)(engine, findings);
        }));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model_contract::items_claims
