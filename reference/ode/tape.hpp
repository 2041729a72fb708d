// Terms as a list of operations, each after its operands, in which equal parts are shared.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "reference/ode/polynomial.hpp"

namespace reference::ode {

struct Operation {
    /// How the value changes within a step. A steady one changes only where a switch does.
    enum class Pace { constant, steady, varying };

    Term::Kind kind = Term::Kind::number;
    Pace pace = Pace::constant;
    std::size_t left = 0; ///< An earlier operation, or the number of a variable.
    std::size_t right = 0;
    /// The operations that are a varying function's derivatives by its operands. They may come
    /// later, as the cosine does after the sine. For `max`, the first is the sign of a - b.
    std::size_t by_left = 0;
    std::size_t by_right = 0;
    Polynomial series{Number()}; ///< Only the value, unless it is varying.
    Size noise = 0;              ///< How far the value may be from the true one, to first order.

    bool varies() const { return pace == Pace::varying; }
    /// Whether `by_left` is in use.
    bool has_helper() const {
        return varies() && kind >= Term::Kind::power && kind != Term::Kind::when &&
               kind != Term::Kind::sqrt;
    }
};

struct Tape {
    /// Constants are evaluated, at the working precision.
    explicit Tape(std::span<const Term> terms);

    std::vector<Operation> operations;
    std::vector<std::size_t> outputs;
};

} // namespace reference::ode
