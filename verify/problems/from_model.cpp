#include "verify/problems/from_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "reference/ode/tape.hpp"
#include "verify/problems/model_texts.hpp"

namespace verify::problems {
namespace {

using Kind = Term::Kind;

/// For each of a model's states, its index in the problem's state.
using Places = std::vector<std::size_t>;

Term operate(Kind kind, const Term& a, const Term& b) {
    return {kind, a, b};
}

double operate(Kind kind, double a, double b) {
    switch (kind) {
    case Kind::add:
        return a + b;
    case Kind::subtract:
        return a - b;
    case Kind::multiply:
        return a * b;
    case Kind::divide:
        return a / b;
    case Kind::sqrt:
        return std::sqrt(a);
    case Kind::exp:
        return std::exp(a);
    default:
        throw std::logic_error("a problem's rates may use only arithmetic, sqrt and exp");
    }
}

/// A model's rates, on doubles and on terms. The engine's own compiler is on trial, and an older
/// engine has none.
class Rates {
  public:
    Rates(const Model& model, Places places) : places_(std::move(places)) {
        const reference::WorkingPrecision precision(128);
        const reference::ode::Tape tape(model.problem().rates);
        outputs_ = tape.outputs;
        for (const reference::ode::Operation& operation : tape.operations) {
            if (operation.pace != reference::ode::Operation::Pace::constant) {
                steps_.push_back(
                    {operation.kind, operation.left, operation.right, constants_.size()});
            }
            constants_.push_back(widen(operation.series[0]));
        }
    }

    /// Writes the model's own places alone.
    template <class T>
    void operator()(const T& time, std::span<const T> state, std::span<T> rate) const {
        std::vector<T> values(constants_.size());
        std::ranges::transform(constants_, values.begin(), [](const Wide& constant) {
            return constant.remainder == 0 ? T(constant.nearest)
                                           : T(constant.nearest) + constant.remainder;
        });
        for (const auto& [kind, left, right, result] : steps_) {
            values[result] = kind != Kind::variable ? operate(kind, values[left], values[right])
                             : left == 0            ? time
                                                    : state[places_[left - 1]];
        }
        for (std::size_t i = 0; i < places_.size(); ++i) {
            rate[places_[i]] = values[outputs_[i]];
        }
    }

  private:
    struct Step {
        Kind kind;
        std::size_t left, right, result;
    };

    Places places_;
    std::vector<Wide> constants_;
    std::vector<Step> steps_;
    std::vector<std::size_t> outputs_;
};

std::vector<double> start_of(const Model& model, const Places& places, std::vector<double> state) {
    const std::vector<Wide> start = values_of(model.problem().start);
    for (std::size_t i = 0; i < places.size(); ++i) {
        state[places[i]] = start[i].nearest;
    }
    return state;
}

double duration_of(const Model& model) {
    return value_of(model.duration()).nearest;
}

} // namespace

Model example(std::string_view name) {
    return Model(model_text(name));
}

Problem general_problem(const std::string& name, const Model& model) {
    Places places(model.states().size());
    std::iota(places.begin(), places.end(), 0);
    return Problem::general(name, Rates(model, places), nearest(values_of(model.problem().start)),
                            duration_of(model));
}

Problem second_order_problem(const std::string& name, const Model& model) {
    const std::size_t size = model.states().size();
    Places places;
    for (std::size_t i = 0; i < size; ++i) {
        places.push_back(i / 2 + i % 2 * (size / 2));
    }
    const auto law = [rates = Rates(model, places)]<class T>(const T& time, std::span<const T> x,
                                                             std::span<const T> v, std::span<T> a) {
        std::vector<T> y(2 * x.size());
        std::ranges::copy(v, std::ranges::copy(x, y.begin()).out);
        rates(time, std::span<const T>(y), std::span<T>(y));
        std::ranges::copy(std::span(y).last(a.size()), a.begin());
    };
    return Problem::second_order(name, law, start_of(model, places, std::vector<double>(size)),
                                 duration_of(model));
}

Problem rigid_problem(const std::string& name, const Model& model) {
    constexpr std::array<std::string_view, reference::dynamics::rigid_size> names{
        "x", "y", "z", "x'", "y'", "z'", "", "", "", "", "w1", "w2", "w3"};
    Places places;
    for (const auto& state : model.states()) {
        const auto found = std::ranges::find(names, state.name);
        if (found == names.end()) {
            throw std::logic_error("a rigid body has no state " + state.name);
        }
        places.push_back(static_cast<std::size_t>(found - names.begin()));
    }
    const auto law = [rates = Rates(model, places)]<class T>(const T& time,
                                                             const RigidState<T>& state) {
        std::array<T, reference::dynamics::rigid_size> components{};
        rates(time, std::span<const T>(state.components()), std::span<T>(components));
        const auto rate = RigidState<T>::from(components);
        return Acceleration<T>{rate.velocity, rate.spin};
    };
    const std::vector<double> start = start_of(model, places, RigidState<double>{}.components());
    return Problem::rigid(name, law, RigidState<double>::from(start), duration_of(model));
}

} // namespace verify::problems
