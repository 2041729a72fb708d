#include "reference/ode/tape.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "reference/ode/operations.hpp"

namespace reference::ode {
namespace {

class Compiler {
  public:
    explicit Compiler(std::vector<Operation>& operations) : operations_(operations) {}

    /// Walks with a stack of its own, since a graph may be as deep as it is large.
    std::size_t compile(const Term& term) {
        std::vector<const Term::Node*> pending{&term.node()};
        while (!pending.empty()) {
            const Term::Node* node = pending.back();
            const std::size_t waiting = pending.size();
            for (const Term::Node* operand : {node->right.node.get(), node->left.node.get()}) {
                if (operand != nullptr && !compiled_.contains(operand)) {
                    pending.push_back(operand);
                }
            }
            if (pending.size() == waiting) {
                compiled_.emplace(node, translate(*node));
                pending.pop_back();
            }
        }
        return compiled_.at(&term.node());
    }

  private:
    using Kind = Term::Kind;
    using Pace = Operation::Pace;

    std::size_t translate(const Term::Node& node) {
        switch (node.kind) {
        case Kind::number:
            return constant(node.number);
        case Kind::decimal:
            return constant(Number::decimal(node.digits));
        case Kind::pi:
            return constant(pi());
        case Kind::variable:
            return add({.kind = node.kind, .pace = Pace::varying, .left = node.variable}).first;
        default:
            return composite(node.kind, compiled_.at(node.left.node.get()),
                             compiled_.at(node.right.node.get()));
        }
    }

    /// Rewrites what has a better form for a series.
    std::size_t composite(Kind kind, std::size_t a, std::size_t b) {
        const bool is_constant = operations_[b].pace == Pace::constant;
        const Number& value = operations_[b].series[0];
        if (kind == Kind::subtract && is_constant && value == 0) {
            return a; // So x > 0 and sign(x) are one switch.
        }
        if (kind == Kind::power && is_constant && mpfr_integer_p(value.raw()) != 0 &&
            abs(value) <= 64) {
            return whole_power(a, static_cast<int>(value.nearest()));
        }
        if (const Operation& base = operations_[a];
            kind == Kind::power && operations_[b].varies() && base.pace == Pace::constant &&
            base.series[0] > 0) {
            return of(Kind::exp, of(Kind::multiply, b, of(Kind::log, a)));
        }
        if (kind == Kind::atan2) { // The angle of (x, |y|) has its cut where y cannot be.
            const std::size_t side =
                of(Kind::sign, of(Kind::add, of(Kind::sign, a), constant(0.5)));
            return of(Kind::multiply, side, of(kind, of(Kind::multiply, side, a), b));
        }
        return of(kind, a, b);
    }

    /// Products, unlike the general power, have a series where the base is 0.
    std::size_t whole_power(std::size_t base, int exponent) {
        if (exponent < 0) {
            return reciprocal(whole_power(base, -exponent));
        }
        if (exponent < 2) {
            return exponent == 0 ? constant(1) : base;
        }
        const std::size_t even = square(whole_power(base, exponent / 2));
        return exponent % 2 == 0 ? even : of(Kind::multiply, even, base);
    }

    std::size_t constant(const Number& value) {
        if (!value.is_finite()) { // NaN cannot be a key.
            operations_.push_back({.series = {value}});
            return operations_.size() - 1;
        }
        const auto [known, is_new] = constants_.try_emplace(value, operations_.size());
        if (is_new) {
            operations_.push_back({.series = {value}, .noise = rounding() * value.size()});
        }
        return known->second;
    }

    /// The index, and whether it is new.
    std::pair<std::size_t, bool> add(Operation operation) {
        const auto [known, is_new] = shared_.try_emplace(
            {static_cast<std::size_t>(operation.kind), operation.left, operation.right},
            operations_.size());
        if (is_new) {
            operations_.push_back(std::move(operation));
        }
        return {known->second, is_new};
    }

    std::size_t of(Kind kind, std::size_t a) { return of(kind, a, a); }
    std::size_t square(std::size_t a) { return of(Kind::multiply, a, a); }
    std::size_t reciprocal(std::size_t a) { return of(Kind::divide, constant(1), a); }
    std::size_t negated(std::size_t a) { return of(Kind::subtract, constant(0), a); }

    std::size_t of(Kind kind, std::size_t a, std::size_t b) {
        Operation operation{.kind = kind,
                            .pace = std::max(operations_[a].pace, operations_[b].pace),
                            .left = a,
                            .right = b};
        if (kind == Kind::sign || kind == Kind::floor) {
            operation.pace = std::min(operation.pace, Pace::steady);
        }
        if (operation.varies()) {
            operation.by_left = earlier_helper(kind, a, b);
        }
        const auto [c, is_new] = add(std::move(operation));
        if (is_new && operations_[c].varies()) {
            add_later_helpers(kind, a, b, c);
        } else if (is_new && operations_[c].pace == Pace::constant) {
            compute_value(operations_[c], operations_[a], operations_[b]);
            compute_noise(operations_[c], operations_[a], operations_[b]);
        }
        return c;
    }

    /// These come first so that the switches and roots in them are seen to matter.
    std::size_t earlier_helper(Kind kind, std::size_t a, std::size_t b) {
        const auto cosine_of_arcsine = [&] {
            return of(Kind::sqrt, of(Kind::subtract, constant(1), square(a)));
        };
        switch (kind) {
        case Kind::max:
            return of(Kind::sign, composite(Kind::subtract, a, b));
        case Kind::asin:
            return reciprocal(cosine_of_arcsine());
        case Kind::acos:
            return negated(reciprocal(cosine_of_arcsine()));
        case Kind::tanh:
            return reciprocal(square(of(Kind::cosh, a)));
        default:
            return 0;
        }
    }

    void add_later_helpers(Kind kind, std::size_t a, std::size_t b, std::size_t c) {
        std::size_t by_left = operations_[c].by_left;
        std::size_t by_right = 0;
        switch (kind) {
        case Kind::exp:
            by_left = c;
            break;
        case Kind::log:
            by_left = reciprocal(a);
            break;
        case Kind::log10:
            by_left = reciprocal(of(Kind::multiply, of(Kind::log, constant(10)), a));
            break;
        case Kind::sin:
            by_left = of(Kind::cos, a);
            break;
        case Kind::cos:
            by_left = negated(of(Kind::sin, a));
            break;
        case Kind::tan:
            by_left = of(Kind::add, constant(1), square(c));
            break;
        case Kind::atan:
            by_left = reciprocal(of(Kind::add, constant(1), square(a)));
            break;
        case Kind::sinh:
            by_left = of(Kind::cosh, a);
            break;
        case Kind::cosh:
            by_left = of(Kind::sinh, a);
            break;
        case Kind::power:
            by_left = of(Kind::divide, of(Kind::multiply, b, c), a);
            by_right = operations_[b].varies() ? of(Kind::multiply, c, of(Kind::log, a)) : 0;
            break;
        case Kind::atan2: {
            const std::size_t squared_radius = of(Kind::add, square(a), square(b));
            by_left = of(Kind::divide, b, squared_radius);
            by_right = of(Kind::divide, negated(a), squared_radius);
            break;
        }
        default:
            break;
        }
        operations_[c].by_left = by_left;
        operations_[c].by_right = by_right;
    }

    std::vector<Operation>& operations_;
    std::unordered_map<const Term::Node*, std::size_t> compiled_;
    std::map<std::array<std::size_t, 3>, std::size_t> shared_;
    std::map<Number, std::size_t> constants_;
};

} // namespace

Tape::Tape(std::span<const Term> terms) {
    Compiler compiler(operations);
    for (const Term& term : terms) {
        outputs.push_back(compiler.compile(term));
    }
}

} // namespace reference::ode
