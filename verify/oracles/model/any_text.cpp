#include "verify/oracles/model/any_text.hpp"

#include "reference/model/model.hpp"
#include "verify/oracles/contract/script.hpp"
#include "verify/oracles/model/certificate.hpp"
#include "verify/oracles/model/meaning.hpp"
#include "verify/oracles/model/run.hpp"

#include <algorithm>

namespace verify::model {
namespace {

using reference::model::Model;
using reference::ode::Term;

std::vector<Term> terms_in(const std::vector<reference::model::Item>& items) {
    std::vector<Term> terms;
    std::ranges::transform(items, std::back_inserter(terms), &reference::model::Item::value);
    return terms;
}

bool has_same_items(const Compiled& compiled, const Model& model) {
    using reference::ode::Direction;
    const auto nearest = [](const Term& term) { return reference::ode::value_of(term).nearest; };
    std::vector<Item> expected;
    std::uint32_t kind = MATH_ENGINE_MODEL_STATE;
    for (const auto* items :
         {&model.states(), &model.parameters(), &model.outputs(), &model.events()}) {
        for (const auto& item : *items) {
            expected.push_back(
                {item.name, kind, static_cast<std::uint32_t>(item.line), nearest(item.radius)});
        }
        ++kind;
    }
    std::vector<Item> listed = compiled.items;
    const auto& events = model.problem().events;
    for (std::size_t i = 0; i < events.size(); ++i) {
        Item& item = expected[expected.size() - events.size() + i];
        item.direction = events[i].direction == Direction::rising    ? MATH_ENGINE_EVENT_RISING
                         : events[i].direction == Direction::falling ? MATH_ENGINE_EVENT_FALLING
                                                                     : MATH_ENGINE_EVENT_EITHER;
        item.flags = events[i].stops ? std::uint32_t{MATH_ENGINE_MODEL_ITEM_STOPS} : 0;
    }
    // The reference does not tell a global that assigns nothing from an event.
    for (Item& item : listed) {
        item.flags &= MATH_ENGINE_MODEL_ITEM_STOPS;
    }
    return listed == expected && compiled.info.start_time == nearest(model.problem().start_time) &&
           compiled.info.duration == nearest(model.duration()) &&
           compiled.info.sample_spacing == nearest(model.sample_spacing());
}

using Meanings = std::vector<std::optional<Meaning>>;

bool are_known(const Meanings& meanings) {
    return std::ranges::count(meanings, false, &std::optional<Meaning>::has_value) == 0;
}

/// One value that is not finite fails a whole call, so it must succeed only if all are known.
void compare(const Values& given, const Meanings& meanings, bool must_succeed, const char* what,
             Findings& findings) {
    findings.holds("values",
                   given.status == abi::ok || (given.status == abi::non_finite && !must_succeed),
                   what);
    for (std::size_t i = 0; given.status == abi::ok && i < meanings.size(); ++i) {
        if (const auto& meaning = meanings[i]) {
            findings.within("values", abs(meaning->value - given.values[i]).nearest(),
                            2 * meaning->rounding, what);
        }
    }
}

void compare_values(const Compiled& compiled, const Model& model, Findings& findings) {
    const Run run(compiled);
    const Meanings initial = meanings_of(model.problem().start, 0, {});
    const Meanings parameters = meanings_of(terms_in(model.parameters()), 0, {});
    const bool are_finite = are_known(initial) && are_known(parameters);
    compare(run.initial(), initial, are_finite, "the initial state", findings);
    compare(run.parameters(), parameters, are_finite, "the parameters", findings);

    // At the origin many switches are on their surfaces, and elsewhere few.
    for (const double time : {0.0, 0.8125}) {
        std::vector<double> state(run.width());
        for (std::size_t i = 0; i < state.size(); ++i) {
            state[i] = time * (0.75 - static_cast<double>(i % 7) / 2);
        }
        const Meanings rates = meanings_of(model.problem().rates, time, state);
        compare(run.rate(time, state), rates, are_known(rates), "the rates", findings);
        compare(run.outputs(time, state), meanings_of(model.problem().outputs, time, state), true,
                "the outputs", findings);
    }
}

void solve_briefly(const Compiled& compiled, std::size_t variant, Findings& findings) {
    constexpr math_engine_status_t endings[] = {abi::non_finite,
                                                abi::overflow,
                                                MATH_ENGINE_STATUS_STEP_UNDERFLOW,
                                                MATH_ENGINE_STATUS_BUDGET_EXHAUSTED,
                                                MATH_ENGINE_STATUS_EVENTS_ACCUMULATE,
                                                MATH_ENGINE_STATUS_CANCELLED};
    Run run(compiled, all_methods[variant % all_methods.size()], 1e-4, 0.25);
    run.options.longest_step = 2;
    run.context.max_evaluations = 300;
    // The search for events does not count towards the budget.
    int patience = 400;
    run.context.cancel_user_data = &patience;
    run.context.cancel = [](void* left) -> std::int32_t {
        return --*static_cast<int*>(left) < 0 ? 1 : 0;
    };
    run.sensitivities.assign(variant / all_methods.size() % 2,
                             run.width() + compiled.info.parameter_count - 1);
    run.estimates_error = variant / all_methods.size() % 3 == 0;
    run.keeps_dense = true;
    const math_engine_status_t status = run.solve();
    const auto is_finite = [](double x) { return std::isfinite(x); };
    findings.holds("solving",
                   status == abi::ok ? std::ranges::all_of(run.reached.state, is_finite)
                                     : std::ranges::count(endings, status) != 0,
                   "the run");
    if (status == abi::ok) {
        const auto order = static_cast<std::uint32_t>(1 + variant % MATH_ENGINE_MODEL_MAX_ORDER);
        for (const Values& given : {run.jacobian(run.reached.time, run.reached.state),
                                    run.series(run.reached.time, run.reached.state, order)}) {
            findings.holds("solving",
                           given.status == abi::ok ? std::ranges::all_of(given.values, is_finite)
                                                   : given.status == abi::non_finite,
                           "the derivatives at its end");
        }
    }
}

/// Whether the certified rows hold the reference's solution is for the studies of accuracy.
void certify_briefly(const Compiled& compiled, std::size_t variant, Findings& findings) {
    constexpr math_engine_status_t endings[] = {abi::ok,
                                                abi::unsupported,
                                                abi::non_finite,
                                                abi::overflow,
                                                abi::degenerate,
                                                MATH_ENGINE_STATUS_STEP_UNDERFLOW,
                                                MATH_ENGINE_STATUS_BUDGET_EXHAUSTED};
    // Such times are refused, and many states are slow.
    if (std::abs(compiled.info.start_time) + std::abs(compiled.info.duration) > 1e300 ||
        compiled.items.size() > 12) {
        return;
    }
    CertifiedRun run(compiled, static_cast<std::uint32_t>(1 + variant % 2));
    run.context.max_evaluations = 4;
    run.request.sample_spacing = {std::abs(compiled.info.duration) / 16, 0, 0};
    const Certificate certificate = run.solve();
    findings.holds("solving",
                   std::ranges::count(endings, certificate.status) != 0 &&
                       contract::are_enclosures(certificate.last) &&
                       std::ranges::all_of(certificate.samples, contract::are_enclosures),
                   "the certified run");
}

} // namespace

bool judge_text(const Engine& engine, std::string_view text, Findings& findings) {
    // Calls that expand to more would take all the time.
    const Compiled compiled(engine, text, MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()));
    if (compiled.status == MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL) {
        return false;
    }
    std::optional<Model> model;
    try {
        model.emplace(text, reference::model::Decimals::nearest_double);
    } catch (const reference::model::Refusal& refusal) {
        // Of several faults, each may report another.
        findings.holds("acceptance", !compiled.ok(), refusal.what());
        findings.holds("acceptance", compiled.ok() || flaw_of(compiled.diagnostic) == nullptr,
                       compiled.error());
        return false;
    }
    if (!findings.holds("acceptance", compiled.ok(), compiled.error()) ||
        !findings.holds("items", has_same_items(compiled, *model))) {
        return false;
    }
    compare_values(compiled, *model, findings);
    solve_briefly(compiled, text.size(), findings);
    if (engine.has("math_engine_certified_solve_f64")) {
        certify_briefly(compiled, text.size(), findings);
    }
    return true;
}

} // namespace verify::model
