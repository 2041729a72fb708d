// A model as its text has it: definitions, with their formulas in postfix order.
#pragma once

#include "model/arena.hpp"
#include "model/primitive.hpp"
#include "model/text/lexer.hpp"
#include "numeric/decimal.hpp"

namespace math_engine::model {

inline constexpr std::uint32_t nowhere = UINT32_MAX;

struct BuiltIn {
    const char* name;
    Primitive primitive;
    std::uint32_t operand_count;
};

std::span<const BuiltIn> built_in_functions();

/// NULL if there is none, in any letter case.
const BuiltIn* find_built_in(const Name& name);

/// One element of a formula. It takes its operands from a stack, and leaves its value there.
struct alignas(8) Term {
    enum class Kind : std::uint8_t { number, value, call, primitive };

    Kind kind;
    Primitive primitive{};
    std::uint32_t operand_count = 0;
    Name name{};
    Decimal number{};
    std::uint32_t definition = nowhere; ///< Of a value or a call, once names are resolved.
};

/// The first four are the kinds of item, in their order.
enum class Role : std::uint8_t {
    state,
    parameter,
    output,
    event,
    constant,
    formula,
    function,
    argument,   ///< These follow their function.
    assignment, ///< These follow their event.
    initial,
    time,
    pi,
};

struct alignas(8) Definition {
    Role role;
    Name name;
    std::uint32_t line = 0;
    /// Its terms. A state that has none has the next state as its rate.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t member_count = 0; ///< Its arguments or assignments.
    std::uint32_t direction = 0;
    std::uint32_t flags = 0;
    double radius = 0;
    /// Once names are resolved: the state of an initial value or an assignment, the initial value
    /// of a state, or the function of an argument.
    std::uint32_t partner = nowhere;
};

struct Syntax {
    std::span<Term> terms;
    std::span<Definition> definitions;
    // XPPAUT's defaults.
    Decimal start_time{};
    Decimal total{20};
    Decimal dt{0.05};

    [[nodiscard]] std::span<Term> terms_of(const Definition& definition) const {
        return terms.subspan(definition.begin, definition.end - definition.begin);
    }
};

Status parse(const Source& source, Arena& arena, Syntax& out);

/// Finds the definition of every name.
Status resolve(const Source& source, Arena& arena, Syntax& syntax);

} // namespace math_engine::model
