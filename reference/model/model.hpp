// A model file as terms of the reference. It is read as docs/model-files.md describes, by code that
// shares nothing with the engine's compiler.
//
//     const Model ball = Model(text).with("k", Term::decimal("0.005"));
//     ode::Flow flow(ball.problem());
//     flow.at(1.5);                  // The states and outputs, if it gets that far.
//     flow.finish();                 // How far it gets, and why no farther.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reference/model/refusal.hpp"
#include "reference/ode/system.hpp"

namespace reference::model {

using ode::Term;
using ode::Wide;

/// What a number in the text, and pi, stand for.
enum class Decimals { exact, nearest_double };

struct Item {
    std::string name{}; ///< "global" for the event of such a line.
    std::size_t line = 0;
    Term value{};  ///< A state's initial value, a parameter's value, or a formula.
    Term radius{}; ///< What follows `+-`; else 0.
};

/// Each list is in the order of the text, with x' right after a second-order state x.
class Model {
  public:
    /// Throws Refusal.
    explicit Model(std::string_view text, Decimals decimals = Decimals::exact);

    /// The model with a constant in place of a parameter or an initial value. What the text derives
    /// from it follows. Throws Refusal, with the nearest name, if there is no such name.
    [[nodiscard]] Model with(std::string_view name, const Term& value) const;

    const std::vector<Item>& states() const { return states_; }
    const std::vector<Item>& parameters() const { return parameters_; }
    const std::vector<Item>& outputs() const { return outputs_; }
    const std::vector<Item>& events() const { return events_; }

    /// Over the text's own interval. Copy it to change the times.
    const ode::Problem& problem() const { return problem_; }
    /// `total`, negated if `dt` is negative.
    const Term& duration() const { return duration_; }
    /// The size of `dt`.
    const Term& sample_spacing() const { return sample_spacing_; }

  private:
    struct Source;
    explicit Model(std::shared_ptr<const Source> source);

    std::shared_ptr<const Source> source_;
    std::vector<Item> states_, parameters_, outputs_, events_;
    ode::Problem problem_;
    Term duration_, sample_spacing_;
};

} // namespace reference::model
