#include "model/compiler/lowering.hpp"

#include "model/compiler/constants.hpp"

#include <algorithm>

namespace math_engine::model {
namespace {

/// A node, so that formulas below can be written as formulas.
struct Value {
    Graph& graph;
    Slot node;

    [[nodiscard]] Value with(Operation operation, Slot b = 0, Slot c = 0) const {
        return {graph, graph.node(operation, node, b, c)};
    }
    [[nodiscard]] Value number(double x) const { return {graph, graph.literal({x})}; }
    [[nodiscard]] bool varies() const { return graph[node].change == Change::always; }

    /// NaN unless it is a literal that a double holds exactly.
    [[nodiscard]] double literal() const {
        const Instruction& instruction = graph[node].instruction;
        return instruction.operation == Operation::literal && instruction.decimal().lo == 0
                   ? instruction.literal()
                   : not_a_number;
    }
};

// C++ leaves open the order in which operands are evaluated, and that would number the nodes. So no
// call or operator here has two operands that both make nodes.

/// In one order, so that a + b and b + a are one node.
Value commuting(Operation operation, Value a, Value b) {
    return {a.graph, a.graph.node(operation, std::min(a.node, b.node), std::max(a.node, b.node))};
}

Value operator+(Value a, Value b) {
    return commuting(Operation::add, a, b);
}

Value operator-(Value a, Value b) {
    return a.with(Operation::subtract, b.node);
}

Value operator*(Value a, Value b) {
    return a.node == b.node ? a.with(Operation::square) : commuting(Operation::multiply, a, b);
}

// Literals are folded where they spell an exponent, as in x^(-3/2).

Value operator-(Value a) {
    return all_finite(a.literal()) ? a.number(-a.literal()) : a.with(Operation::negate);
}

Value operator/(Value a, Value b) {
    return abs(a.literal()) >= 1 && b.literal() == 2 ? a.number(a.literal() / 2)
                                                     : a.with(Operation::divide, b.node);
}

Value operator/(double a, Value b) {
    return b.number(a) / b;
}

Value function(Operation operation, Value x);

/// The derivative of y = operation(x).
Value slope_of(Operation operation, Value x, Value y) {
    const Value one = x.number(1);
    switch (operation) {
    case Operation::exp:
        return y;
    case Operation::log:
        return 1 / x;
    case Operation::log10:
        return Value{x.graph, x.graph.literal(constants::inverse_ln10)} / x;
    case Operation::sin:
        return function(Operation::cos, x);
    case Operation::cos:
        return -function(Operation::sin, x);
    case Operation::tan:
        return one + y * y;
    case Operation::atan:
        return 1 / (one + x * x);
    case Operation::sinh:
        return function(Operation::cosh, x);
    case Operation::cosh:
        return function(Operation::sinh, x);
    case Operation::tanh:
        return x.with(Operation::tanh_slope, y.node);
    default:
        const Value below = one - x;
        return (operation == Operation::asin ? 1 : -1) / (below * (one + x)).with(Operation::sqrt);
    }
}

Value function(Operation operation, Value x) {
    const Value y = x.with(operation);
    if (x.graph.is_new()) {
        x.graph.set_slopes(y.node, slope_of(operation, x, y).node);
    }
    return y;
}

Value whole_power(Value x, unsigned exponent) {
    if (exponent <= 1) {
        return exponent == 1 ? x : x.number(1);
    }
    const Value root = whole_power(x, exponent / 2);
    return exponent % 2 == 0 ? root * root : root * root * x;
}

Value power(Value x, Value y) {
    // Products are faster than pow, and have a series at 0. They lose up to an ulp for every two
    // of the exponent.
    constexpr double largest_by_products = 16;
    const double halves = 2 * abs(y.literal());
    if (halves <= 2 * largest_by_products && halves == static_cast<unsigned>(halves)) {
        const auto count = static_cast<unsigned>(halves);
        const Value whole = whole_power(x, count / 2);
        const Value size = count % 2 == 0 ? whole
                           : count == 1   ? x.with(Operation::sqrt)
                                          : whole * x.with(Operation::sqrt);
        return y.literal() < 0 ? 1 / size : size;
    }
    const Value result = x.with(Operation::power, y.node);
    if (x.graph.is_new()) {
        const Value by_x = x.with(Operation::base_slope, y.node, (y * result / x).node);
        const Value by_y = result.with(Operation::exponent_slope, function(Operation::log, x).node);
        x.graph.set_slopes(result.node, by_x.node, by_y.node);
    }
    return result;
}

// Every switch is the sign or the floor of something. Only what varies within a step is held.

Value sign(Value x) {
    return x.with(x.varies() ? Operation::held_sign : Operation::sign);
}

Value floor(Value x) {
    return x.with(x.varies() ? Operation::held_floor : Operation::floor);
}

Value sign_of_difference(Value a, Value b) {
    return b.literal() == 0 ? sign(a) : a.literal() == 0 ? -sign(b) : sign(a - b);
}

Value below(Value side, double limit) {
    return side.with(Operation::less, side.number(limit).node);
}

Value is_zero(Value side) {
    return side.with(Operation::equal, side.number(0).node);
}

Value truth(Value x) {
    return is_zero(is_zero(sign(x)));
}

Value select(Value side, Value if_not_zero, Value if_zero) {
    return side.with(Operation::select, if_not_zero.node, if_zero.node);
}

/// Mirrored into the upper half-plane. While the quadrant is held it goes on smoothly, over the cut
/// and through the origin.
Value atan2(Value y, Value x) {
    const Value one = y.number(1);
    const Value minus_one = y.number(-1);
    const Value mirror = select(below(sign(y), 0), minus_one, one);
    const Value height = mirror * y;
    const Value across = x * x;
    const Value square = across + height * height;
    const Value by_height = x / square;
    const Value by_x = -height / square;
    const Value first = height.with(Operation::angle_in_first, x.node);
    const Value second = height.with(Operation::angle_in_second, x.node);
    y.graph.set_slopes(first.node, by_height.node, by_x.node);
    y.graph.set_slopes(second.node, by_height.node, by_x.node);
    return mirror * select(below(sign(x), 0), second, first);
}

Value unary(Primitive primitive, Value x) {
    switch (primitive) {
    case Primitive::negate:
        return -x;
    case Primitive::abs:
        return sign(x) * x;
    case Primitive::sign:
        return sign(x);
    case Primitive::heav:
        return is_zero(below(sign(x), 0));
    case Primitive::flr:
        return floor(x);
    case Primitive::sqrt:
        return x.with(Operation::sqrt);
    default:
        constexpr int shift = static_cast<int>(Operation::exp) - static_cast<int>(Primitive::exp);
        static_assert(static_cast<int>(Primitive::tanh) + shift ==
                      static_cast<int>(Operation::tanh));
        return function(static_cast<Operation>(static_cast<int>(primitive) + shift), x);
    }
}

Value binary(Primitive primitive, Value a, Value b) {
    switch (primitive) {
    case Primitive::add:
        return a + b;
    case Primitive::subtract:
        return a - b;
    case Primitive::multiply:
        return a * b;
    case Primitive::divide:
        return a / b;
    case Primitive::power:
        return power(a, b);
    case Primitive::less:
        return below(sign_of_difference(a, b), 0);
    case Primitive::at_most:
        return below(sign_of_difference(a, b), 1);
    case Primitive::greater:
        return is_zero(binary(Primitive::at_most, a, b));
    case Primitive::at_least:
        return is_zero(binary(Primitive::less, a, b));
    case Primitive::equal:
        return is_zero(sign_of_difference(a, b));
    case Primitive::unequal:
        return is_zero(binary(Primitive::equal, a, b));
    case Primitive::min:
        return select(binary(Primitive::less, a, b), a, b);
    case Primitive::max:
        return select(binary(Primitive::less, a, b), b, a);
    case Primitive::mod:
        return a - b * floor(a / b);
    case Primitive::atan2:
        return atan2(a, b);
    default:
        // As in C, the right side may be outside its domain where the left one decides.
        const Value left = truth(a);
        const Value right = truth(b);
        return primitive == Primitive::both ? select(left, right, left) : select(left, left, right);
    }
}

} // namespace

Slot lower(Primitive primitive, std::span<const Slot> operands, Graph& graph) {
    const auto operand = [&](std::size_t i) { return Value{graph, operands[i]}; };
    const auto first_new = static_cast<Slot>(graph.nodes().size());
    const Value value = operands.size() == 1   ? unary(primitive, operand(0))
                        : operands.size() == 2 ? binary(primitive, operand(0), operand(1))
                                               : select(sign(operand(0)), operand(1), operand(2));
    graph.set_primitive(first_new, primitive);
    return value.node;
}

} // namespace math_engine::model
