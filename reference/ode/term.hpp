// A symbolic scalar: a node of an expression graph that is built at run time. A rate written as a
// template runs on doubles as the engine's callback, and on Terms to give the reference the same
// formula, to evaluate or expand in high precision.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace reference::ode {

class Term {
  public:
    enum class Kind {
        number,
        decimal,
        pi,
        variable,
        add,
        subtract,
        multiply,
        divide,
        power,
        atan2,
        max,
        when,
        sign,
        floor,
        sqrt,
        exp,
        log,
        log10,
        sin,
        cos,
        tan,
        asin,
        acos,
        atan,
        sinh,
        cosh,
        tanh
    };

    struct Node;

    /// Frees a chain of nodes in a loop, since a sum of a million terms is as deep as it is long.
    struct Operand {
        std::shared_ptr<const Node> node;

        Operand() = default;
        Operand(const Term& term) : node(term.node_) {}
        Operand(Operand&&) = default;
        ~Operand();
    };

    struct Node {
        Kind kind = Kind::number;
        Operand left{};
        Operand right{}; ///< A function of one argument has it twice.
        double number = 0;
        std::size_t variable = 0;
        std::string digits{};
    };

    /// Exactly the double given. Write 0.1 as T(1) / 10 where the decimal is meant.
    Term(double number = 0);
    static Term decimal(std::string digits);
    static Term pi();
    static Term time();
    static Term component(std::size_t index);

    /// Any operation; a function of one argument takes it twice.
    Term(Kind kind, const Term& left, const Term& right);

    const Node& node() const { return *node_; }

    friend Term operator+(const Term& a, const Term& b) { return {Kind::add, a, b}; }
    friend Term operator-(const Term& a, const Term& b) { return {Kind::subtract, a, b}; }
    friend Term operator*(const Term& a, const Term& b) { return {Kind::multiply, a, b}; }
    friend Term operator/(const Term& a, const Term& b) { return {Kind::divide, a, b}; }
    friend Term operator-(const Term& a) { return 0 - a; }
    friend Term max(const Term& a, const Term& b) { return {Kind::max, a, b}; }
    friend Term sqrt(const Term& a) { return {Kind::sqrt, a, a}; }
    friend Term exp(const Term& a) { return {Kind::exp, a, a}; }
    friend Term sin(const Term& a) { return {Kind::sin, a, a}; }
    friend Term cos(const Term& a) { return {Kind::cos, a, a}; }
    /// -1, 0 or 1.
    friend Term sign(const Term& a) { return {Kind::sign, a, a}; }
    /// `a` if the condition is 1, and 0 if it is 0, even where `a` is outside its domain. The
    /// condition must be made of signs and constants.
    friend Term when(const Term& condition, const Term& a) { return {Kind::when, condition, a}; }

  private:
    explicit Term(Node node);

    std::shared_ptr<const Node> node_;
};

/// A result of the reference, to 32 digits, in a form that needs no multiprecision header.
struct Wide {
    double nearest = 0;
    double remainder = 0;

    double error_of(double computed) const { return (computed - nearest) - remainder; }
    Term term() const { return Term(nearest) + remainder; }
};

/// The value of a term that holds no variable.
Wide value_of(const Term& constant);
std::vector<Wide> values_of(std::span<const Term> constants);

} // namespace reference::ode
