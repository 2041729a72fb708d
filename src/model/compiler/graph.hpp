// The operations of a model as a graph, in which equal operations on equal operands are one node.
#pragma once

#include "model/arena.hpp"
#include "model/primitive.hpp"
#include "model/tape.hpp"

namespace math_engine::model {

/// When a value can change.
enum class Change : std::uint8_t { never, at_switches, always };

/// Its operands are earlier nodes. Its slopes may be later ones.
struct Node {
    Instruction instruction;
    Change change;
};

class Graph {
  public:
    /// No primitive of the text makes more nodes.
    static constexpr std::size_t nodes_of_a_primitive = 32;

    /// Takes room for at most `wanted` nodes, and leaves `spare_bytes` for each.
    Status allocate(Arena& arena, std::size_t wanted, std::size_t spare_bytes);

    /// Comes before each primitive.
    [[nodiscard]] Status check_room() const {
        return capacity_ - count_ >= nodes_of_a_primitive ? ok : memory_is_spent();
    }

    [[nodiscard]] std::span<const Node> nodes() const { return {nodes_, count_}; }
    const Node& operator[](Slot node) const { return nodes_[node]; }

    Slot literal(const Decimal& value);
    Slot node(Operation operation, Slot a, Slot b = 0, Slot c = 0, Slot d = 0);

    /// Whether the last call of `node` made a new one.
    [[nodiscard]] bool is_new() const { return is_new_; }

    void set_slopes(Slot function, Slot by_a, Slot by_b = 0) {
        nodes_[function].instruction.c = by_a;
        nodes_[function].instruction.d = by_b;
    }

    /// Of the switches from this node on.
    void set_primitive(Slot first, Primitive primitive);

  private:
    [[nodiscard]] Slot& place_of(const Instruction& wanted) const;
    void resize_table(std::size_t size);

    Node* nodes_ = nullptr;
    Slot count_ = 0;
    std::size_t capacity_ = 0;
    bool is_new_ = false;
    /// Open addressing. It doubles in place, so that a small model touches little memory.
    Slot* table_ = nullptr;
    std::size_t table_size_ = 0;
};

} // namespace math_engine::model
