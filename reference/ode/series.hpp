// Evaluates terms in MPFR, and expands them in Taylor series by the recurrences of automatic
// differentiation. A series is used at the working precision at which it was made.
#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "reference/ode/polynomial.hpp"
#include "reference/ode/term.hpp"

namespace reference::ode {

/// The value of a term that holds no variable.
Number number_of(const Term& constant);

class Series {
  public:
    explicit Series(std::span<const Term> outputs, std::size_t highest_order = 0);

    /// Takes the kth coefficient of time and of each component, and returns that of each output.
    /// Orders 0 to k - 1 must have been given before.
    Numbers coefficients(std::size_t k, const Number& time, const Numbers& state);

    Numbers values(const Number& time, const Numbers& state) {
        return coefficients(0, time, state);
    }

    /// a - b for each max(a, b), once every order has been given. The series of the outputs hold
    /// for positive offsets until one of these changes sign.
    std::vector<Polynomial> switches() const;

  private:
    struct Operation {
        Term::Kind kind;
        std::size_t left = 0; ///< An earlier operation, or the number of a variable.
        std::size_t right = 0;
        bool constant = true;
        Numbers series{};
        Numbers companion{}; ///< A sine's series needs the cosine's, and the cosine's the sine's.
    };

    std::size_t compile(const Term::Node& node, std::size_t highest_order,
                        std::unordered_map<const Term::Node*, std::size_t>& compiled);
    void expand(Operation& operation, std::size_t k);

    std::vector<Operation> operations_;
    std::vector<std::size_t> outputs_;
};

} // namespace reference::ode
