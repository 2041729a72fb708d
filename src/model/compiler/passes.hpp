// The passes from a model's syntax to its tape.
#pragma once

#include "model/compiler/graph.hpp"
#include "model/text/syntax.hpp"

namespace math_engine::model {

struct Order {
    /// Every definition, each after those whose formulas it reads.
    std::span<std::uint32_t> definitions;
    std::size_t expanded_terms = 0;
};

/// Refuses cycles, and calls that are past a limit.
Status put_in_order(const Source& source, const Syntax& syntax, Arena& arena, Order& out);

/// What a definition has become.
struct Meaning {
    Slot value;   ///< For a state, its rate.
    Slot current; ///< What its name reads now.
    Slot initial; ///< Of a state.
    std::uint32_t item;
};

struct Translation {
    Graph graph;
    Meaning* meanings = nullptr; ///< One for each definition.
    Header header{};             ///< So far, the counts of items and of assignments.
};

/// What `write_tape` needs for each node.
inline constexpr std::size_t tape_bytes_of_a_node = sizeof(Instruction) + 7 * sizeof(Slot);

Status translate(const Syntax& syntax, const Order& order, Arena& arena, Translation& out);

/// Writes all but its seal, in the arena.
Status write_tape(const Syntax& syntax, const Translation& translation, Arena& arena,
                  std::span<std::uint64_t>& out);

inline bool is_item(const Definition& definition) {
    return definition.role <= Role::event;
}

} // namespace math_engine::model
