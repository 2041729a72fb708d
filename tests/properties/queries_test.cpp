// The queries: against their oracle, and in relations that need no reference.
#include "tests/properties/generators.hpp"
#include "verify/oracles/motion/query.hpp"

#include <cmath>

namespace properties {
namespace {

using namespace verify;
using Values = std::vector<double>;
using Motion = math_engine_motion_result_f64_t;
using Model = math_engine_motion_model_result_f64_t;

/// A case of a query. It is valid unless its reach is `any_bits`.
class Case {
  public:
    explicit Case(std::string_view id, Reach widest = Reach::finite)
        : query(find_query(id)), mode(draw_from("mode", query_modes).value) {
        const Reach reach = draw_reach(widest);
        for (const Field& field : query.fields) {
            if (reach == Reach::any_bits && draw_index("spoil " + field.name, 8) == 7) {
                values.push_back(draw(field.name, reach));
            } else {
                values.push_back(draw_valid(field, std::min(reach, Reach::finite)));
            }
        }
    }

    double& operator[](const std::string& name) {
        const auto field = std::ranges::find(query.fields, name, &Field::name);
        return values.at(static_cast<std::size_t>(field - query.fields.begin()));
    }

    Answer ask() const { return query.ask(Engine::linked(), {mode, values}, Placement::apart); }
    Examination examined() const { return examine(query, Engine::linked(), {mode, values}); }

    /// Discards the case unless the query succeeds.
    template <class Output>
    Output output() const {
        const Answer answer = ask();
        RC_PRE(answer.status == MATH_ENGINE_STATUS_OK);
        return answer.output<Output>();
    }

    const Query& query;
    std::uint32_t mode;
    Values values;

  private:
    static double draw_valid(const Field& field, Reach reach) {
        if (field.name.find("orientation") != std::string::npos) {
            return 0.5;
        }
        const double drawn = draw(field.name, reach);
        const double x = field.rule.least < 0 ? drawn : std::abs(drawn);
        return field.rule.admits(x) ? x : field.example;
    }
};

std::array<double, 3> components(const math_engine_vec3_f64_t& v) {
    return {v.x, v.y, v.z};
}

std::array<double, 3> vector_of(Case& of, const std::string& name) {
    return {of[name + ".x"], of[name + ".y"], of[name + ".z"]};
}

void oracle_holds(const Query& query) {
    Violations violations;
    Case(query.id, Reach::any_bits).examined().verdict.report(violations);
    require_none(violations);
}

/// x, y, z become y, z, x, which keeps the frame right-handed.
void axes_turn_with_the_input(const Query& query) {
    const Case plain(query.id);
    Case turned = plain;
    for (std::size_t i = 0; i < query.fields.size(); ++i) {
        if (query.fields[i].name.ends_with(".x")) {
            std::rotate(&turned.values[i], &turned.values[i + 1], &turned.values[i + 2] + 1);
        }
    }
    const Examination a = plain.examined();
    const Examination b = turned.examined();
    // A fallback direction names an axis, and either side of a threshold is right.
    const auto is_plain = [&](const Examination& of) {
        return of.answer.status == MATH_ENGINE_STATUS_OK &&
               (!query.takes_context ||
                (of.answer.output<Model>().flags & MATH_ENGINE_RESULT_FLAG_DEGENERATE) == 0);
    };
    RC_PRE(is_plain(a) && is_plain(b));
    const std::vector<OutputError>& before = a.verdict.measurements;
    const std::vector<OutputError>& after = b.verdict.measurements;
    RC_ASSERT(!before.empty() && before.size() == after.size());
    for (std::size_t i = 0; i < after.size(); ++i) {
        const std::string_view axis = after[i].component;
        const OutputError& source = before[axis == ".z"                   ? i - 2
                                           : axis == ".x" || axis == ".y" ? i + 1
                                                                          : i];
        RC_ASSERT(std::abs(after[i].computed - source.computed) <= after[i].bound + source.bound);
    }
}

[[maybe_unused]] const bool registered = [] {
    for (const Query& query : all_queries()) {
        add_property("QueryOracle", query.id, [&query] { oracle_holds(query); });
        add_property("SwappingAxes", query.id, [&query] { axes_turn_with_the_input(query); });
    }
    return true;
}();

RC_GTEST_PROP(RelativeMotion, IsAntisymmetric, ()) {
    const Case forth("relative");
    Case back = forth;
    constexpr auto state = static_cast<std::ptrdiff_t>(doubles_in<MotionState>);
    std::swap_ranges(back.values.begin(), back.values.begin() + state, back.values.begin() + state);
    RC_ASSERT(forth.ask().status == back.ask().status);
    const auto a = forth.output<Motion>();
    const auto b = back.output<Motion>();
    RC_ASSERT(a.error_bound == b.error_bound);
    using State = math_engine_motion_state_f64_t;
    for (const auto member :
         {&State::position_m, &State::linear_velocity_mps, &State::linear_acceleration_mps2}) {
        const auto [x, y, z] = b.state.*member;
        RC_ASSERT(components(a.state.*member) == components({-x, -y, -z}));
    }
}

RC_GTEST_PROP(AerodynamicLoad, DragOpposesTheFlow, ()) {
    Case load("aerodynamic");
    load["lift_coefficient"] = load["magnus_coefficient"] = 0;
    const auto result = load.output<Model>();
    const auto force = components(result.vector_value);
    const auto flow = vector_of(load, "relative_flow_velocity_mps");
    for (std::size_t i = 0; i < 3; ++i) {
        RC_ASSERT(force[i] == 0 || (flow[i] != 0 && (force[i] < 0) != (flow[i] < 0)));
        const std::size_t j = (i + 1) % 3;
        const Ball across = Ball(force[i]) * Ball(flow[j]) - Ball(force[j]) * Ball(flow[i]);
        RC_ASSERT(
            abs(across).to_double() <=
            (Ball(result.error_bound) * (abs(Ball(flow[i])) + abs(Ball(flow[j])))).to_double());
    }
}

RC_GTEST_PROP(AerodynamicLoad, LiftAndMagnusAreAcrossTheFlow, ()) {
    Case load("aerodynamic");
    load["drag_coefficient"] = 0;
    const auto result = load.output<Model>();
    const auto flow = vector_of(load, "relative_flow_velocity_mps");
    for (const auto& force :
         {components(result.vector_value), components(result.tertiary_vector)}) {
        Ball along(0);
        Ball allowed(0);
        for (std::size_t i = 0; i < 3; ++i) {
            along = along + Ball(force[i]) * Ball(flow[i]);
            allowed = allowed + Ball(result.error_bound) * abs(Ball(flow[i]));
        }
        RC_ASSERT(abs(along).to_double() <= allowed.to_double());
    }
}

RC_GTEST_PROP(SpinDecay, Composes, ()) {
    Case whole("spin_decay");
    Case first = whole;
    Case second = whole;
    // The first part is at least half, so the second is exact.
    const std::string time = "local_interval_seconds";
    first[time] = whole[time] * draw_between("the first part", 0.5, 1);
    second[time] = whole[time] - first[time];
    const auto halfway = first.output<Model>();
    std::ranges::copy(components(halfway.vector_value), second.values.begin());
    const auto in_two = second.output<Model>();
    const auto in_one = whole.output<Model>();
    for (std::size_t i = 0; i < 3; ++i) {
        RC_ASSERT(
            std::abs(components(in_two.vector_value)[i] - components(in_one.vector_value)[i]) <=
            halfway.error_bound + in_two.error_bound + in_one.error_bound);
    }
}

} // namespace
} // namespace properties
