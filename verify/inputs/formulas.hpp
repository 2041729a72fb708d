// Random models as trees, whose meaning is known without parsing, and their texts.
#pragma once

#include "verify/framework/random.hpp"

#include <string>
#include <vector>

namespace verify {

/// A decimal or a name if it has no operands; else an operator, `if`, or a function. A `-` with one
/// operand is the sign.
struct Formula {
    std::string word;
    std::vector<Formula> operands{};
};

struct Definition {
    enum class Kind { parameter, constant, derived, initial, rate, formula, function, output };

    Kind kind;
    std::string name; ///< The rate of `x'` defines the second-order state `x`.
    Formula formula;
    std::vector<std::string> arguments{};
};

using RandomModel = std::vector<Definition>;

enum class Formulas {
    any,       ///< All of the grammar. They may overflow, or leave their domains.
    smooth,    ///< Analytic at every state, and with rates of at most about 10.
    switching, ///< As smooth, but between switches. A solution may come to slide on one.
};

/// Up to four states, each with an initial value, and parameters, of which the first is `a`.
RandomModel draw_model(Random& random, Formulas formulas);

/// A formula of these names that a certified run covers. It may have poles, and leave its domain.
Formula draw_certifiable(Random& random, const std::vector<std::string>& names, int depth);

/// With only the parentheses that precedence requires.
std::string text_of(const Formula& formula);
std::string text_of(const RandomModel& model);

/// A text of the same meaning, with other keywords, letter case, spaces, signs, line endings and
/// comments, and its lines in another order.
std::string respelled(RandomModel model, Random& random);

} // namespace verify
