// A compiled model: a header, a list of operations, and tables that point into that list.
//
// Operation i puts its result in slot i, and comes after its operands. Slot 0 is the time, and the
// states follow. Then come these sections, so that a run takes only what it needs:
//   constants   all that depends on parameters alone;
//   shared      what both the rates and the events need;
//   rates, events   what only one of them needs;
//   slopes      the derivatives of the functions in those three;
//   the rest    outputs and assignments.
// Within a section, like operations stand together in runs, since to choose an operation costs a
// processor more than to do it.
#pragma once

#include <math_engine/math_engine_model.h>

#include "core/checks.hpp"
#include "numeric/decimal.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace math_engine::model {

using Slot = std::uint32_t;

inline constexpr Slot time_slot = 0;
inline constexpr Slot first_state_slot = 1;

/// In the order of their numbers of operands: none, one, two and three.
enum class Operation : std::uint16_t {
    variable,
    literal, ///< The bits of its high word are in `a` and `b`, and of its low one in the rest.

    input, ///< Item `b`: the caller's setting, or else `a`.
    negate,
    square,
    sqrt,
    // For these four, `d` is the primitive that the text has.
    sign,
    floor,
    held_sign, ///< Switch `b`, which keeps its value through a step.
    held_floor,
    // A function's derivative by `a` is in slot `c`, and that by `b` in slot `d`.
    exp,
    log,
    log10,
    sin,
    cos,
    tan,
    asin,
    acos,
    atan,
    sinh,
    cosh,
    tanh,

    power,
    angle_in_first,  ///< atan2(a, b) modulo pi, in the half turn about the first quadrant,
    angle_in_second, ///< and in that about the second.
    add,
    subtract,
    multiply,
    divide,
    less,
    equal,
    // Derivatives whose plain formulas would lose their values. Their series are the plain ones.
    tanh_slope,     ///< 1 - b^2, for b = tanh a.
    exponent_slope, ///< a b, and 0 where a is.

    base_slope, ///< b a^(b - 1), which is `c` where a is not 0.
    select,     ///< `b` if `a` is not 0, else `c`.
};

constexpr int operand_count(Operation operation) {
    return operation < Operation::input        ? 0
           : operation < Operation::power      ? 1
           : operation < Operation::base_slope ? 2
                                               : 3;
}

constexpr int slope_count(Operation operation) {
    return operation < Operation::exp || operation > Operation::angle_in_second
               ? 0
               : operand_count(operation);
}

constexpr bool is_sign_or_floor(Operation operation) {
    return operation >= Operation::sign && operation <= Operation::held_floor;
}

constexpr bool is_held(Operation operation) {
    return operation == Operation::held_sign || operation == Operation::held_floor;
}

/// How a slot's Taylor coefficients follow from those of its operands. They are in the order in
/// which a typical force law needs them.
enum class Recurrence : std::uint16_t {
    none, ///< It is constant through a step.
    square,
    scale, ///< A product whose `a` is constant.
    divide_by_constant,
    negate,
    add,
    subtract,
    root,
    chain, ///< y' = c a'
    chain_of_two,
    product,
    quotient,
    negated_square,
    copy,
    select,
};

struct Instruction {
    Operation operation;
    Recurrence recurrence;
    Slot a;
    Slot b;
    Slot c;
    Slot d;

    template <class Visit>
    void for_each_operand(const Visit& visit) const {
        const Slot operands[] = {a, b, c};
        std::for_each_n(operands, operand_count(operation), visit);
    }

    [[nodiscard]] double literal() const {
        return std::bit_cast<double>(std::uint64_t{a} << 32 | b);
    }
    [[nodiscard]] Decimal decimal() const {
        return {literal(), std::bit_cast<double>(std::uint64_t{c} << 32 | d)};
    }
};

struct Item {
    double radius;
    std::uint32_t name; ///< Where it begins among the names.
    std::uint32_t line;
    Slot value;   ///< For a state, its rate.
    Slot initial; ///< Of a state.
    std::uint32_t direction;
    std::uint32_t flags;
    std::uint32_t first_assignment;
    std::uint32_t assignment_count;
};

struct Assignment {
    std::uint32_t state;
    Slot value;
};

struct Header {
    std::uint64_t seal; ///< Of all the words after it.
    std::uint64_t format;
    std::uint64_t word_count;
    Decimal start_time;
    Decimal duration;
    double sample_spacing;
    std::uint32_t state_count;
    std::uint32_t parameter_count;
    std::uint32_t output_count;
    std::uint32_t event_count;
    std::uint32_t switch_count;
    std::uint32_t assignment_count;
    // No rate varies with a state that is further before or after its own.
    std::uint32_t lower_bandwidth;
    std::uint32_t upper_bandwidth;
    // Where each section ends.
    Slot constants_end;
    Slot shared_end;
    Slot rates_end;
    Slot events_end;
    Slot slopes_end;
    Slot slot_count;

    [[nodiscard]] std::size_t input_count() const { return state_count + parameter_count; }
    [[nodiscard]] std::size_t item_count() const {
        return input_count() + output_count + event_count;
    }
};

/// "MODEL", and the version of the layout.
inline constexpr std::uint64_t tape_format = 0x4d4f44454c000001;

/// Where the tables begin, in bytes.
struct TapeLayout {
    explicit TapeLayout(const Header& header)
        : instructions(items + header.item_count() * sizeof(Item)),
          assignments(instructions + header.slot_count * sizeof(Instruction)),
          switches(assignments + header.assignment_count * sizeof(Assignment)),
          names(switches + header.switch_count * sizeof(Slot)) {}

    std::size_t items = sizeof(Header);
    std::size_t instructions;
    std::size_t assignments;
    std::size_t switches;
    std::size_t names;
};

/// A view of a caller's compiled model.
struct Tape : Header {
    std::span<const Item> items;
    const Instruction* instructions;
    const Assignment* assignments;
    const Slot* switches;
    const char* names;

    [[nodiscard]] std::span<const Item> states() const { return items.first(state_count); }
    [[nodiscard]] std::span<const Item> parameters() const {
        return items.subspan(state_count, parameter_count);
    }
    [[nodiscard]] std::span<const Item> outputs() const {
        return items.subspan(input_count(), output_count);
    }
    [[nodiscard]] std::span<const Item> events() const { return items.last(event_count); }
    [[nodiscard]] std::span<const Assignment> assignments_of(const Item& event) const {
        return {assignments + event.first_assignment, event.assignment_count};
    }
    [[nodiscard]] Slot constants_begin() const { return first_state_slot + state_count; }
    [[nodiscard]] bool is_constant(Slot slot) const {
        return slot >= constants_begin() && slot < constants_end;
    }
    [[nodiscard]] const Instruction& switch_at(std::size_t index) const {
        return instructions[switches[index]];
    }
};

std::uint64_t seal_of_tape(const std::uint64_t* words, std::size_t count);

/// Of words that have passed their checks.
Tape view_tape(const std::uint64_t* words);

template <Text Name>
inline Status open_tape(const std::uint64_t* words, std::size_t count, Tape& out) {
    MATH_ENGINE_TRY(check_pointer<Name>(words));
    constexpr const char* too_short =
        message<Name + "_count must be at least the length that math_engine_model_compile gave">;
    MATH_ENGINE_REQUIRE(count >= sizeof(Header) / sizeof *words &&
                            count <= SIZE_MAX / sizeof *words,
                        INVALID_SIZE, too_short);
    Header header;
    std::memcpy(static_cast<void*>(&header), words, sizeof header);
    constexpr const char* changed =
        message<Name + " must be as math_engine_model_compile wrote it">;
    MATH_ENGINE_REQUIRE(header.format == tape_format, INVALID_ARGUMENT, changed);
    // Either the array is short or that word was changed.
    MATH_ENGINE_REQUIRE(header.word_count <= count, INVALID_ARGUMENT,
                        message<Name + " must be unchanged, and model_count at least its length">);
    MATH_ENGINE_REQUIRE(header.seal ==
                            seal_of_tape(words, static_cast<std::size_t>(header.word_count)),
                        INVALID_ARGUMENT, changed);
    out = view_tape(words);
    return ok;
}

} // namespace math_engine::model
