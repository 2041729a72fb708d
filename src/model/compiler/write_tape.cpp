// Sorts the nodes into the tape's sections, leaves out those that nothing reads, and writes the
// tables.
#include "model/compiler/passes.hpp"

#include <algorithm>

namespace math_engine::model {
namespace {

/// What reads a node, as bits.
enum Use : std::uint32_t { by_rates = 1, by_events = 2, by_slopes = 4, by_others = 8 };

enum Section : std::uint32_t { variables, constants, shared, rates, events, slopes, rest, unused };

/// The slots are in the order of these.
struct Place {
    Section section;
    std::uint32_t round;
    Recurrence recurrence;
    Operation operation;
    Slot node;

    // NOLINTNEXTLINE(modernize-use-nullptr): it sees the 0 of the comparison that is generated.
    auto operator<=>(const Place&) const = default;
};

/// Calls `visit(slot)` on the members that name other slots.
template <class Visit>
void for_operands(Instruction& instruction, const Visit& visit) {
    Slot* const operands[] = {&instruction.a, &instruction.b, &instruction.c};
    std::for_each_n(operands, operand_count(instruction.operation), [&](Slot* s) { visit(*s); });
}

template <class Visit>
void for_slopes(Instruction& instruction, const Visit& visit) {
    Slot* const members[] = {&instruction.c, &instruction.d};
    std::for_each_n(members, slope_count(instruction.operation), [&](Slot* s) { visit(*s); });
}

class TapeWriter {
  public:
    TapeWriter(const Syntax& syntax, const Translation& translation)
        : syntax_(syntax), graph_(translation.graph), meanings_(translation.meanings),
          node_count_(static_cast<Slot>(graph_.nodes().size())), header_(translation.header) {}

    Status write(Arena& arena, std::span<std::uint64_t>& out) {
        MATH_ENGINE_TRY(arena.take(node_count_, uses_));
        MATH_ENGINE_TRY(arena.take(node_count_, slots_));
        MATH_ENGINE_TRY(arena.take(node_count_, places_));
        mark_uses();
        assign_slots();

        const TapeLayout layout(header_);
        std::size_t bytes = layout.names;
        for (const Definition& definition : syntax_.definitions) {
            if (is_item(definition)) {
                for_each_letter(name_of(definition), Spelling::exact,
                                [&](unsigned char) { ++bytes; });
                ++bytes;
            }
        }
        const std::size_t count = (bytes + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t);
        std::uint64_t* words = nullptr;
        MATH_ENGINE_TRY(arena.take(count, words));
        words[count - 1] = 0;
        char* const tape = reinterpret_cast<char*>(words);
        write_instructions(reinterpret_cast<Instruction*>(tape + layout.instructions),
                           reinterpret_cast<Slot*>(tape + layout.switches));
        write_items(reinterpret_cast<Item*>(tape + layout.items),
                    reinterpret_cast<Assignment*>(tape + layout.assignments), tape + layout.names);

        find_band(reinterpret_cast<Instruction*>(tape + layout.instructions),
                  reinterpret_cast<Item*>(tape + layout.items));

        header_.format = tape_format;
        header_.word_count = count;
        header_.start_time = syntax_.start_time;
        header_.duration = syntax_.dt.hi < 0 ? -syntax_.total : syntax_.total;
        header_.sample_spacing = abs(syntax_.dt.hi);
        std::memcpy(words, &header_, sizeof header_);
        out = {words, count};
        return ok;
    }

  private:
    static Name name_of(const Definition& item) {
        return item.flags == MATH_ENGINE_MODEL_ITEM_ASSIGNS ? Name::of("global") : item.name;
    }

    void mark_uses() {
        std::fill_n(uses_, node_count_, 0);
        for (std::size_t index = 0; index < syntax_.definitions.size(); ++index) {
            const Definition& definition = syntax_.definitions[index];
            const Meaning& meaning = meanings_[index];
            if (definition.role == Role::state) {
                uses_[meaning.value] |= by_rates;
                uses_[meaning.initial] |= by_others;
            } else if (is_item(definition) || definition.role == Role::assignment) {
                uses_[meaning.value] |= definition.role == Role::event ? by_events : by_others;
            }
        }
        for (Slot node = node_count_; node-- > 0;) {
            Instruction instruction = graph_[node].instruction;
            // A switch is located with the events.
            const std::uint32_t use = uses_[node] | (is_switch(node) ? by_events : 0U);
            for_operands(instruction, [&](Slot operand) { uses_[operand] |= use; });
        }
        for (Slot node = 0; node < node_count_; ++node) {
            if (uses_[node] != 0) {
                mark_slopes_of(node, uses_[node] == by_others ? by_others : by_slopes);
            }
        }
    }

    /// A slope is a few nodes over its function and that function's operands, so this is shallow.
    void mark_slopes_of(Slot node, Use use) {
        Instruction instruction = graph_[node].instruction;
        for_slopes(instruction, [&](Slot slope) { mark_slope(slope, use); });
    }

    void mark_slope(Slot node, Use use) {
        if ((uses_[node] & (by_rates | by_events | by_slopes | use)) == 0) {
            uses_[node] |= use;
            Instruction instruction = graph_[node].instruction;
            for_operands(instruction, [&](Slot operand) { mark_slope(operand, use); });
            mark_slopes_of(node, use);
        }
    }

    /// One that only outputs or assignments read is evaluated as it stands.
    [[nodiscard]] bool is_switch(Slot node) const {
        return is_held(graph_[node].instruction.operation) &&
               (uses_[node] & (by_rates | by_events)) != 0;
    }

    [[nodiscard]] Section section_of(Slot node) const {
        const std::uint32_t use = uses_[node];
        if (node < first_state_slot + header_.state_count) {
            return variables;
        }
        if (use == 0 || graph_[node].change == Change::never) {
            return use == 0 ? unused : constants;
        }
        if ((use & by_rates) != 0) {
            return (use & by_events) != 0 ? shared : rates;
        }
        return (use & by_events) != 0 ? events : (use & by_slopes) != 0 ? slopes : rest;
    }

    /// The section goes through the kinds of operation again and again, and a node takes the first
    /// turn of its kind that follows its operands.
    [[nodiscard]] Place place_of(Slot node) const {
        Instruction instruction = instruction_of(node);
        Place place{section_of(node), 0, instruction.recurrence, instruction.operation, node};
        for_operands(instruction, [&](Slot operand) {
            if (const Place& before = places_[operand]; before.section == place.section) {
                place.round = std::max(place.round, before.round);
                place.round += place < before ? 1U : 0U;
            }
        });
        return place;
    }

    void assign_slots() {
        for (Slot node = 0; node < node_count_; ++node) {
            places_[node] = place_of(node);
            header_.switch_count += is_switch(node) ? 1U : 0U;
        }
        std::sort(places_, places_ + node_count_);
        for (Slot slot = 0; slot < node_count_; ++slot) {
            slots_[places_[slot].node] = slot;
        }
        const auto end_of = [this](Section section) {
            const auto is_within = [=](const Place& place) { return place.section <= section; };
            return static_cast<Slot>(
                std::partition_point(places_, places_ + node_count_, is_within) - places_);
        };
        header_.constants_end = end_of(constants);
        header_.shared_end = end_of(shared);
        header_.rates_end = end_of(rates);
        header_.events_end = end_of(events);
        header_.slopes_end = end_of(slopes);
        header_.slot_count = end_of(rest);
    }

    [[nodiscard]] bool varies(Slot node) const { return graph_[node].change == Change::always; }

    [[nodiscard]] Recurrence recurrence_of(const Instruction& varying) const {
        switch (varying.operation) {
        case Operation::variable:
            return Recurrence::none;
        case Operation::negate:
            return Recurrence::negate;
        case Operation::square:
            return Recurrence::square;
        case Operation::sqrt:
            return Recurrence::root;
        case Operation::add:
            return Recurrence::add;
        case Operation::subtract:
            return Recurrence::subtract;
        case Operation::multiply:
        case Operation::exponent_slope:
            return varies(varying.a) ? Recurrence::product : Recurrence::scale;
        case Operation::divide:
            return varies(varying.b) ? Recurrence::quotient : Recurrence::divide_by_constant;
        case Operation::tanh_slope:
            return Recurrence::negated_square;
        case Operation::base_slope:
            return Recurrence::copy;
        case Operation::select:
            return Recurrence::select;
        default:
            return slope_count(varying.operation) == 2 && varies(varying.b)
                       ? Recurrence::chain_of_two
                       : Recurrence::chain;
        }
    }

    [[nodiscard]] Instruction instruction_of(Slot node) const {
        Instruction instruction = graph_[node].instruction;
        if (instruction.operation == Operation::multiply && !varies(instruction.b)) {
            std::swap(instruction.a, instruction.b);
        }
        instruction.recurrence = varies(node) ? recurrence_of(instruction) : Recurrence::none;
        return instruction;
    }

    void write_instructions(Instruction* instructions, Slot* switches) const {
        Slot switch_count = 0;
        for (Slot slot = 0; slot < header_.slot_count; ++slot) {
            const Slot node = places_[slot].node;
            Instruction instruction = instruction_of(node);
            if (is_switch(node)) {
                switches[instruction.b = switch_count++] = slot;
            } else if (is_held(instruction.operation)) {
                instruction.operation = instruction.operation == Operation::held_sign
                                            ? Operation::sign
                                            : Operation::floor;
            }
            const auto renumber = [this](Slot& member) { member = slots_[member]; };
            for_operands(instruction, renumber);
            for_slopes(instruction, renumber);
            instructions[slot] = instruction;
        }
    }

    void write_items(Item* items, Assignment* assignments, char* names) const {
        std::uint32_t name_bytes = 0;
        std::uint32_t assignment_count = 0;
        for (std::size_t index = 0; index < syntax_.definitions.size(); ++index) {
            const Definition& definition = syntax_.definitions[index];
            const Meaning& meaning = meanings_[index];
            if (definition.role == Role::assignment) {
                assignments[assignment_count++] = {meanings_[definition.partner].item,
                                                   slots_[meaning.value]};
            }
            if (!is_item(definition)) {
                continue;
            }
            const bool is_state = definition.role == Role::state;
            const Definition& valued = is_state && definition.partner != nowhere
                                           ? syntax_.definitions[definition.partner]
                                           : definition;
            items[meaning.item] = {valued.radius,
                                   name_bytes,
                                   definition.line,
                                   slots_[meaning.value],
                                   is_state ? slots_[meaning.initial] : 0,
                                   definition.direction,
                                   definition.flags,
                                   assignment_count,
                                   definition.member_count};
            for_each_letter(name_of(definition), Spelling::exact, [&](unsigned char letter) {
                names[name_bytes++] = static_cast<char>(letter);
            });
            names[name_bytes++] = 0;
        }
    }

    /// It follows the first and the last state that each slot varies with, in arrays that are free
    /// by now.
    void find_band(const Instruction* instructions, const Item* items) {
        std::uint32_t* const first = uses_;
        std::uint32_t* const last = slots_;
        for (Slot slot = 0; slot < header_.rates_end; ++slot) {
            const bool is_state =
                slot >= first_state_slot && slot < header_.state_count + first_state_slot;
            first[slot] = is_state ? slot - first_state_slot : UINT32_MAX;
            last[slot] = is_state ? slot - first_state_slot : 0;
            if (Instruction instruction = instructions[slot];
                instruction.recurrence != Recurrence::none) {
                for_operands(instruction, [&](Slot operand) {
                    first[slot] = std::min(first[slot], first[operand]);
                    last[slot] = std::max(last[slot], last[operand]);
                });
            }
        }
        for (std::uint32_t i = 0; i < header_.state_count; ++i) {
            const Slot rate = items[i].value;
            header_.lower_bandwidth =
                std::max(header_.lower_bandwidth, i - std::min(i, first[rate]));
            header_.upper_bandwidth =
                std::max(header_.upper_bandwidth, std::max(i, last[rate]) - i);
        }
    }

    const Syntax& syntax_;
    const Graph& graph_;
    const Meaning* meanings_;
    Slot node_count_;
    Header header_;
    std::uint32_t* uses_ = nullptr;
    Slot* slots_ = nullptr;
    Place* places_ = nullptr; ///< By node until they are sorted, and then by slot.
};

} // namespace

Status write_tape(const Syntax& syntax, const Translation& translation, Arena& arena,
                  std::span<std::uint64_t>& out) {
    return TapeWriter(syntax, translation).write(arena, out);
}

} // namespace math_engine::model
