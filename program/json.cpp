#include "program/json.hpp"

#include "program/text.hpp"

#include <nlohmann/json.hpp>

namespace program {
namespace {

using Json = nlohmann::ordered_json;

Json by_name(Model::Items items, std::span<const double> values) {
    // Names differ, and inserting would search those before each one.
    Json::object_t members;
    members.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        members.emplace_back(items[i].name, values[i]);
    }
    return members;
}

const char* last_method(const Method& asked, const Outcome& outcome) {
    if (asked.id != MATH_ENGINE_ODE_AUTO_F64) {
        return asked.name;
    }
    return outcome.ended_stiff ? "radau" : "taylor";
}

} // namespace

void write_json(const Problem& problem, const Method& method, const Outcome& outcome) {
    const Model& model = problem.model();
    const Model::Items states = model.states();
    const std::span state(outcome.state);
    const bool failed = !outcome.error.empty();

    Json summary{{"t", outcome.time},
                 {"state", by_name(states, state)},
                 {"outputs", by_name(model.outputs(), outcome.outputs)},
                 {"sensitivity", Json::object()},
                 {"method", last_method(method, outcome)},
                 {"steps", outcome.steps ? Json(*outcome.steps) : Json()},
                 {"implicit_steps", outcome.implicit_steps},
                 {"evaluations", failed ? Json() : Json(outcome.evaluations)}};
    for (std::size_t block = 0; const std::size_t by : problem.sensitivities()) {
        summary["sensitivity"][model.items()[by].name] =
            by_name(states, state.subspan(++block * states.size()));
    }
    const auto add_radii = [&](Json& object, std::span<const double> radii) {
        object["t_radius"] = radii[0];
        object["radius"] = by_name(states, radii.subspan(1));
    };
    const bool certified = !outcome.radii.empty();
    if (certified) {
        add_radii(summary, outcome.radii);
        summary["output_radius"] =
            by_name(model.outputs(), std::span(outcome.radii).subspan(1 + states.size()));
    }
    if (failed) {
        summary["error"] = outcome.error;
    }

    // A member or an event to a line. There may be millions of events, so they form no tree.
    for (const char* before = "{"; const auto& [name, value] : summary.items()) {
        write_out(std::exchange(before, " ") + Json(name).dump() + ": " + value.dump() + ",\n");
    }
    write_out(" \"events\": [");
    for (std::size_t i = 0; i < outcome.events.size(); ++i) {
        Json event{
            {"name", model.events()[outcome.events[i].index].name},
            {"t", outcome.events[i].time},
            {"state", by_name(states, std::span(outcome.event_states).subspan(i * state.size()))}};
        if (certified) {
            add_radii(event, std::span(outcome.event_radii).subspan(i * (1 + states.size())));
        }
        write_out((i == 0 ? "\n  " : ",\n  ") + event.dump());
    }
    write_out("]}\n");
}

} // namespace program
