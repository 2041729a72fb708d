// One path through a query's kernel, as data: its operations, the comparisons that chose it, and
// every claim that the error-tracking scalars made on the way.
#pragma once

#include <vector>

namespace verify::proofs::bounds {

using NodeId = std::size_t;

enum class Op {
    input,
    constant,
    add,
    multiply,
    divide,
    root,
    negate,
    absolute,
    minimum,
    maximum,
    decay,   ///< e^-a
    high,    ///< The leading word of the double word a.
    low,     ///< Its other word.
    restart, ///< a, whose computed value becomes its exact one.
    narrow,  ///< The double nearest to the Wide a.
};

enum class Sign { any, not_negative, positive };

struct Node {
    Op op;
    NodeId a = 0;
    NodeId b = 0;
    double rounding = 0; ///< The operation's greatest relative error.
    double constant = 0;
    Sign sign = Sign::any; ///< Of the computed value.
};

struct Claim {
    enum Kind {
        relative,
        absolute,
        enclosure,
        answer, ///< An enclosure that follows from earlier enclosures.
    };

    Kind kind;
    NodeId value;
    NodeId size; ///< The magnitude or the radius; the value again in a relative claim.
    int count = 0;
    double unit = 0;
};

/// The kernel asked whether left < right.
struct Comparison {
    NodeId left;
    NodeId right;
    bool answer;
};

/// The kernel goes on in doubles only if the node is 0 or its magnitude is in [2^lowest,
/// 2^highest]. On Wide it goes on regardless, so only the range analysis may use this.
struct RangeTest {
    NodeId node;
    double lowest;
    double highest;
};

struct Trace {
    std::vector<Node> nodes; ///< Operands come before their results.
    std::vector<Claim> claims;
    std::vector<Comparison> comparisons;
    std::vector<RangeTest> range_tests;
    bool answered = false; ///< Otherwise the path ends in a refusal.
};

} // namespace verify::proofs::bounds
