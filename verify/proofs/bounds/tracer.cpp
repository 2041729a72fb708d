#include "verify/proofs/bounds/tracer.hpp"

#include "numeric/exp.hpp"

#include <cmath>
#include <stdexcept>

namespace verify::proofs::bounds {
namespace {

constexpr double word_rounding = 0x1p-53;
// 15u² + 56u³, the worst of the published bounds, is below this.
constexpr double pair_rounding = 0x1p-102;

Trace trace;
std::vector<bool> planned_answers;

Traced at(NodeId id) {
    Traced traced;
    traced.node = id;
    return traced;
}

Sign sign_of(const Node& node) {
    const auto not_negative = [](NodeId id) { return trace.nodes[id].sign != Sign::any; };
    const auto sign_if = [](bool known) { return known ? Sign::not_negative : Sign::any; };
    switch (node.op) {
    case Op::input:
        return node.sign;
    case Op::constant:
        return sign_if(node.constant >= 0);
    case Op::root:
    case Op::absolute:
    case Op::decay:
        return Sign::not_negative;
    case Op::multiply:
        return sign_if(node.a == node.b || (not_negative(node.a) && not_negative(node.b)));
    case Op::add:
    case Op::divide:
    case Op::minimum:
        return sign_if(not_negative(node.a) && not_negative(node.b));
    case Op::maximum:
        return sign_if(not_negative(node.a) || not_negative(node.b));
    case Op::high:
    case Op::restart:
    case Op::narrow:
        return sign_if(not_negative(node.a));
    case Op::negate:
    case Op::low:
        break;
    }
    return Sign::any;
}

Traced word(Node node) {
    node.sign = sign_of(node);
    trace.nodes.push_back(node);
    return at(trace.nodes.size() - 1);
}

Pair pair(const Node& node) {
    const NodeId whole = word(node).node;
    return {word({Op::high, whole, 0, word_rounding}), word({Op::low, whole})};
}

bool is_power_of_two(Traced a) {
    int exponent = 0;
    const Node& node = trace.nodes[a.node];
    return node.op == Op::constant && std::frexp(node.constant, &exponent) == 0.5;
}

// The proofs of exp_negative give exp_error_units; the rest covers narrowing a tiny argument.
template <class T>
constexpr double
    decay_rounding = (math_engine::exp_error_units + 0x1p-20) * math_engine::Precision<T>::unit;

} // namespace

std::vector<Trace> every_path(const std::function<void()>& kernel) {
    std::vector<Trace> paths;
    planned_answers.clear();
    do {
        trace = {};
        word({Op::constant});
        kernel();
        paths.push_back(trace);
        // Count in binary, a new comparison being false at first.
        while (!planned_answers.empty() && planned_answers.back()) {
            planned_answers.pop_back();
        }
        if (!planned_answers.empty()) {
            planned_answers.back() = true;
        }
    } while (!planned_answers.empty());
    return paths;
}

Trace& current_trace() {
    return trace;
}

Traced::Traced(double constant) : node(word({.op = Op::constant, .constant = constant}).node) {}

Traced input(Sign sign) {
    return word({.op = Op::input, .sign = sign});
}

NodeId node_of(Traced a) {
    return a.node;
}

NodeId node_of(const Pair& a) {
    if (a.lo.node == 0) {
        return a.hi.node;
    }
    const Node& high = trace.nodes[a.hi.node];
    const Node& low = trace.nodes[a.lo.node];
    if (high.op != Op::high || low.op != Op::low || high.a != low.a) {
        throw std::logic_error("a kernel built a double word that the tracer cannot follow");
    }
    return high.a;
}

Traced operator+(Traced a, Traced b) {
    return word({Op::add, a.node, b.node, word_rounding});
}
Traced operator+(Traced a, double b) {
    return a + Traced(b);
}
Traced operator-(Traced a, Traced b) {
    return a + -b;
}
Traced operator-(Traced a) {
    return word({Op::negate, a.node});
}
Traced operator*(Traced a, Traced b) {
    return word({Op::multiply, a.node, b.node, is_power_of_two(a) ? 0 : word_rounding});
}
Traced operator/(Traced a, Traced b) {
    return word({Op::divide, a.node, b.node, word_rounding});
}
Traced sqrt(Traced a) {
    return word({Op::root, a.node, 0, word_rounding});
}
Traced abs(Traced a) {
    return word({Op::absolute, a.node});
}
Traced min(Traced a, Traced b) {
    return word({Op::minimum, a.node, b.node});
}
Traced max(Traced a, Traced b) {
    return word({Op::maximum, a.node, b.node});
}
Traced decay(Traced a) {
    return word({Op::decay, a.node, 0, decay_rounding<Traced>});
}
Traced narrow(Traced a) {
    return word({Op::narrow, a.node});
}
Traced restart(const Traced& a) {
    return word({Op::restart, a.node});
}

bool operator<(Traced a, Traced b) {
    if (trace.comparisons.size() == planned_answers.size()) {
        planned_answers.push_back(false);
    }
    trace.comparisons.push_back({a.node, b.node, planned_answers[trace.comparisons.size()]});
    return trace.comparisons.back().answer;
}

Pair two_sum(Traced a, Traced b) {
    return pair({Op::add, a.node, b.node});
}
Pair two_product(Traced a, Traced b) {
    return pair({Op::multiply, a.node, b.node});
}
Pair operator+(const Pair& a, Traced b) {
    return a + Pair{b};
}
Pair operator+(const Pair& a, const Pair& b) {
    return pair({Op::add, node_of(a), node_of(b), pair_rounding});
}
// Its error is a share of |a| + |b|, which is to say that each term is rounded and the sum is not.
Pair sloppy_sum(const Pair& a, const Pair& b) {
    const auto rounded = [](const Pair& x) {
        return word({Op::multiply, Traced(1).node, node_of(x), pair_rounding}).node;
    };
    return pair({Op::add, rounded(a), rounded(b)});
}
Pair operator-(const Pair& a) {
    return pair({Op::negate, node_of(a)});
}
Pair operator*(const Pair& a, Traced b) {
    return a * Pair{b};
}
Pair operator*(const Pair& a, const Pair& b) {
    return pair({Op::multiply, node_of(a), node_of(b), pair_rounding});
}
Pair operator/(const Pair& a, Traced b) {
    return a / Pair{b};
}
Pair operator/(const Pair& a, const Pair& b) {
    return pair({Op::divide, node_of(a), node_of(b), pair_rounding});
}
bool operator<(const Pair& a, const Pair& b) {
    return at(node_of(a)) < at(node_of(b));
}
Pair sqrt(const Pair& a) {
    return pair({Op::root, node_of(a), 0, pair_rounding});
}
Pair halve(const Pair& a) {
    return pair({Op::multiply, Traced(0.5).node, node_of(a)});
}
Pair min(const Pair& a, const Pair& b) {
    return pair({Op::minimum, node_of(a), node_of(b)});
}
Pair max(const Pair& a, const Pair& b) {
    return pair({Op::maximum, node_of(a), node_of(b)});
}
Pair decay(const Pair& a) {
    return pair({Op::decay, node_of(a), 0, decay_rounding<Pair>});
}
Pair restart(const Pair& a) {
    return pair({Op::restart, node_of(a)});
}

bool stays_below(Traced a, double limit) {
    trace.range_tests.push_back({a.node, -HUGE_VAL, std::log2(limit)});
    return true;
}

void witness(const math_engine::Enclosure<Traced>& x) {
    trace.claims.push_back({Claim::enclosure, x.value.node, x.radius.node});
}

} // namespace verify::proofs::bounds
