// A formula in postfix order, so that nothing which walks it need recurse.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "reference/model/line.hpp"
#include "reference/ode/term.hpp"

namespace reference::model {

/// An operator, or a function that the format has built in.
struct Builtin {
    std::string_view name;
    std::size_t arity;
    ode::Term (*apply)(const ode::Term* operands);
    bool compares = false;
    bool gives_truth = compares;
};

std::span<const Builtin> builtin_functions();
/// In any letter case; null if there is none.
const Builtin* builtin_function(const std::string& name);

struct Token {
    /// A name becomes one of the last four when it is resolved.
    enum class Kind { number, builtin, call, name, definition, argument, time, pi };

    Kind kind;
    Place place;
    std::string text{};
    const Builtin* builtin = nullptr;
    std::size_t arity = 0; ///< Of a call.
    std::size_t index = 0; ///< Of the definition or the argument, once resolved.
};

using Formula = std::vector<Token>;

/// Takes as much of the line as makes a formula, and its length off `room`. Throws Refusal.
/// Where a radius may stand, `+-` is no operator.
Formula take_formula(Line& line, std::size_t& room, bool may_have_radius = false);

[[noreturn]] void refuse_as_too_long(Place place);
/// "FEATURE are not supported".
[[noreturn]] void refuse_feature(Place place, const std::string& feature);

} // namespace reference::model
