#include "reference/ode/term.hpp"

#include <utility>

namespace reference::ode {

Term::Term(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

Term::Term(double number) : Term(Node{.number = number}) {}

Term::Term(Kind kind, const Term& left, const Term& right)
    : Term(Node{.kind = kind, .left = left.node_, .right = right.node_}) {}

Term Term::decimal(std::string digits) {
    return Term(Node{.kind = Kind::decimal, .digits = std::move(digits)});
}

Term Term::time() {
    return Term(Node{.kind = Kind::variable, .variable = 0});
}

Term Term::component(std::size_t index) {
    return Term(Node{.kind = Kind::variable, .variable = index + 1});
}

} // namespace reference::ode
