#include "model/compiler/graph.hpp"

#include <algorithm>
#include <tuple>

namespace math_engine::model {
namespace {

constexpr Slot vacant = UINT32_MAX;

/// The table is at most half full, and has just doubled at worst.
constexpr std::size_t places_of_a_node = 4;

} // namespace

Status Graph::allocate(Arena& arena, std::size_t wanted, std::size_t spare_bytes) {
    const std::size_t bytes = sizeof(Node) + places_of_a_node * sizeof(Slot) + spare_bytes;
    capacity_ = std::min(wanted, arena.bytes_left() / bytes);
    MATH_ENGINE_TRY(check_room());
    MATH_ENGINE_TRY(arena.take(capacity_, nodes_));
    MATH_ENGINE_TRY(arena.take(places_of_a_node * capacity_, table_));
    resize_table(places_of_a_node * nodes_of_a_primitive);
    return ok;
}

Slot Graph::literal(const Decimal& value) {
    const std::uint64_t high = bits_of(value.hi);
    const std::uint64_t low = bits_of(value.lo + 0); // Not -0, which would be another node.
    return node(Operation::literal, static_cast<Slot>(high >> 32), static_cast<Slot>(high),
                static_cast<Slot>(low >> 32), static_cast<Slot>(low));
}

void Graph::set_primitive(Slot first, Primitive primitive) {
    for (Node& made : std::span(nodes_ + first, nodes_ + count_)) {
        if (is_sign_or_floor(made.instruction.operation)) {
            made.instruction.d = static_cast<Slot>(primitive);
        }
    }
}

Slot Graph::node(Operation operation, Slot a, Slot b, Slot c, Slot d) {
    const Instruction wanted{operation, Recurrence::none, a, b, c, d};
    Slot& place = place_of(wanted);
    is_new_ = place == vacant;
    if (!is_new_) {
        return place;
    }
    Change change = operation == Operation::variable ? Change::always : Change::never;
    const Slot operands[] = {a, b, c};
    for (int i = 0; i < operand_count(operation); ++i) {
        change = std::max(change, nodes_[operands[i]].change);
    }
    nodes_[count_] = {wanted, is_held(operation) ? Change::at_switches : change};
    place = count_++;
    if (2 * std::size_t{count_} > table_size_) {
        resize_table(2 * table_size_);
    }
    return count_ - 1;
}

Slot& Graph::place_of(const Instruction& wanted) const {
    const auto key = [](const Instruction& instruction) {
        // Slopes and primitives do not tell nodes apart.
        const bool is_literal = instruction.operation == Operation::literal;
        const Slot c = is_literal || operand_count(instruction.operation) == 3 ? instruction.c : 0;
        return std::tuple{instruction.operation, std::uint64_t{instruction.a} << 32 | instruction.b,
                          std::uint64_t{c} << 32 | (is_literal ? instruction.d : 0)};
    };
    constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
    const auto [operation, operands, rest] = key(wanted);
    const std::uint64_t hash =
        (std::rotl(operands * multiplier, 29) ^ rest ^ static_cast<std::uint64_t>(operation)) *
        multiplier;
    for (auto index = static_cast<std::size_t>(hash >> 32);; ++index) {
        Slot& place = table_[index & (table_size_ - 1)];
        if (place == vacant || key(nodes_[place].instruction) == key(wanted)) {
            return place;
        }
    }
}

void Graph::resize_table(std::size_t size) {
    table_size_ = size;
    std::fill_n(table_, size, vacant);
    for (Slot node = 0; node < count_; ++node) {
        place_of(nodes_[node].instruction) = node;
    }
}

} // namespace math_engine::model
