// From inside its window, no operation of a kernel underflows or overflows on doubles, which is
// what the rules assume. An interval analysis of the trace bounds each number's exponent.
#include "verify/proofs/bounds/kernels.hpp"
#include "verify/proofs/driver/obligation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace verify::proofs::bounds {
namespace {

/// A number is 0, or its magnitude is in [2^lowest, 2^highest]. By default it is 0.
struct Exponents {
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;

    [[nodiscard]] bool is_zero() const { return lowest > highest; }
};

Exponents hull(Exponents a, Exponents b) {
    return {std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

// Outweighs the rounding of an operation and of this analysis.
constexpr double margin = 0x1p-20;

// Well inside the normal range, so that the low words of FULL and its splitting have room too.
constexpr Exponents safe{-990, 990};

/// A magnitude over its value is at least 1, and a guard on the path may cap it.
Exponents refine_quotient(const Trace& trace, const Node& quotient, Exponents range) {
    for (const Claim& claim : trace.claims) {
        if (claim.kind == Claim::absolute && claim.size == quotient.a &&
            claim.value == quotient.b) {
            range.lowest = std::max(range.lowest, -margin);
        }
    }
    for (const Comparison& guard : trace.comparisons) {
        const Node& cap = trace.nodes[guard.right];
        if (guard.answer && guard.left == quotient.a && trace.nodes[guard.left].sign != Sign::any &&
            cap.op == Op::multiply && cap.b == quotient.b &&
            trace.nodes[cap.a].op == Op::constant) {
            range.highest = std::min(range.highest, std::log2(trace.nodes[cap.a].constant));
        }
    }
    return range;
}

Exponents exponents_of(const Trace& trace, const Node& node, Exponents a, Exponents b,
                       double window) {
    switch (node.op) {
    case Op::input:
        return {-window, window};
    case Op::constant:
        return node.constant == 0 ? Exponents{}
                                  : Exponents{std::log2(std::fabs(node.constant)),
                                              std::log2(std::fabs(node.constant))};
    case Op::add:
        // What survives a cancellation is a multiple of the smaller operand's last bit.
        return {hull(a, b).lowest - (node.sign == Sign::any ? 53 : 0), hull(a, b).highest + 1};
    case Op::multiply:
        return {a.lowest + b.lowest, a.highest + b.highest};
    case Op::divide:
        return refine_quotient(trace, node, {a.lowest - b.highest, a.highest - b.lowest});
    case Op::root:
        return {a.lowest / 2, a.highest / 2};
    case Op::minimum:
    case Op::maximum:
        return hull(a, b);
    case Op::decay:
        return {-std::exp2(a.highest) / std::log(2.0), 0};
    default:
        return a;
    }
}

Exponents reach_of(const Trace& trace, double window) {
    std::vector<Exponents> ranges(trace.nodes.size());
    Exponents reach;
    for (NodeId id = 0; id < trace.nodes.size(); ++id) {
        const Node& node = trace.nodes[id];
        Exponents range = exponents_of(trace, node, ranges[node.a], ranges[node.b], window);
        range = {range.lowest - margin, range.highest + margin};
        reach = hull(reach, range);
        for (const RangeTest& test : trace.range_tests) {
            if (test.node == id) {
                range = {std::max(range.lowest, test.lowest),
                         std::min(range.highest, test.highest)};
            }
        }
        ranges[id] = range;
    }
    return reach;
}

Exponents reach_of(const TracedKernel& kernel, double window) {
    Exponents reach;
    for (const Trace& trace : kernel.in_words) {
        reach = hull(reach, reach_of(trace, window));
    }
    return reach;
}

Check stays_safe(const TracedKernel& kernel, double window) {
    return native([&kernel, window](std::ostream& remarks) {
        const Exponents reach = reach_of(kernel, window);
        remarks << fmt::format("exponents from {:.0f} to {:.0f}\n", reach.lowest, reach.highest);
        return reach.lowest >= safe.lowest && reach.highest <= safe.highest;
    });
}

std::vector<Obligation> obligations() {
    std::vector<Obligation> all;
    for (const TracedKernel& kernel : traced_kernels()) {
        all.push_back({"bounds.window." + kernel.name,
                       fmt::format("With inputs that are 0 or within 2^±{}, every number in the "
                                   "kernel is 0 or within 2^±{}.",
                                   kernel.window, safe.highest),
                       stays_safe(kernel, kernel.window), stays_safe(kernel, 4.0 * kernel.window),
                       native([&kernel](std::ostream& /*remarks*/) {
                           return !reach_of(kernel, kernel.window).is_zero();
                       })});
    }
    return all;
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::bounds
