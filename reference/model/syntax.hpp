// What the lines of a model say, first as they are written and then with their names resolved.
#pragma once

#include <string>
#include <vector>

#include "reference/model/formula.hpp"
#include "reference/ode/system.hpp"

namespace reference::model {

struct Definition {
    enum class Kind { state, parameter, constant, formula, output, function };

    Kind kind;
    std::string name;
    Place place;
    Formula formula{}; ///< A state's is its rate.
    std::vector<std::string> arguments{};
    Formula initial{};    ///< A state's, once resolved; empty for 0.
    std::string radius{}; ///< Of a parameter or an initial value; empty for 0.
};

/// An initial value, or an assignment of a `global`.
struct Equation {
    Token state;
    Formula formula{};
    std::string radius{};
};

struct EventLine {
    std::string name;
    Place place;
    Formula formula{};
    ode::Direction direction = ode::Direction::either;
    bool stops = false;
    std::vector<Equation> assignments{};
};

struct Syntax {
    std::vector<Definition> definitions;
    std::vector<Equation> initial_values;
    std::vector<EventLine> events;
    std::string start = "0";
    std::string total = "20";
    std::string spacing = "0.05";

    /// Once resolved: the definitions, each after those that it reads. A state reads nothing.
    std::vector<std::size_t> order;
};

// Both throw Refusal.
Syntax parse(std::string_view text);
void resolve(Syntax& syntax);

} // namespace reference::model
