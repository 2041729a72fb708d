#include "reference/ode/term.hpp"

#include <utility>

namespace reference::ode {

Term::Operand::~Operand() {
    static thread_local std::vector<std::shared_ptr<const Node>>* doomed = nullptr;
    if (node.use_count() != 1) {
        return;
    }
    if (doomed != nullptr) {
        doomed->push_back(std::move(node));
        return;
    }
    std::vector<std::shared_ptr<const Node>> chain;
    doomed = &chain;
    for (node.reset(); !chain.empty(); node.reset()) {
        node = std::move(chain.back());
        chain.pop_back();
    }
    doomed = nullptr;
}

Term::Term(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

Term::Term(double number) : Term(Node{.number = number}) {}

Term::Term(Kind kind, const Term& left, const Term& right)
    : Term(Node{.kind = kind, .left = left, .right = right}) {}

Term Term::decimal(std::string digits) {
    return Term(Node{.kind = Kind::decimal, .digits = std::move(digits)});
}

Term Term::pi() {
    return Term(Node{.kind = Kind::pi});
}

Term Term::time() {
    return Term(Node{.kind = Kind::variable, .variable = 0});
}

Term Term::component(std::size_t index) {
    return Term(Node{.kind = Kind::variable, .variable = index + 1});
}

} // namespace reference::ode
