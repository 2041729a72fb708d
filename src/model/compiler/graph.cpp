#include "model/compiler/graph.hpp"

#include <algorithm>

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

Slot Graph::literal(double value) {
    const std::uint64_t bits = bits_of(value);
    return node(Operation::literal, static_cast<Slot>(bits >> 32), static_cast<Slot>(bits));
}

Slot Graph::node(Operation operation, Slot a, Slot b, Slot c) {
    const Instruction wanted{operation, Recurrence::none, a, b, c, 0};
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
        // A function's `c` is a slope, and follows from the rest.
        const Slot c = operand_count(instruction.operation) == 3 ? instruction.c : 0;
        return std::pair{std::uint64_t{instruction.a} << 32 | instruction.b,
                         std::uint64_t{c} << 32 | static_cast<Slot>(instruction.operation)};
    };
    constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
    const auto [operands, rest] = key(wanted);
    const std::uint64_t hash = (std::rotl(operands * multiplier, 29) ^ rest) * multiplier;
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
