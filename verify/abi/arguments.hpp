// The words in which functions/ describes a function's arguments.
#pragma once

#include "verify/abi/description.hpp"

#include <cstring>

namespace verify::abi {

/// An Argument, and what may be said of it.
struct Described : Argument {
    /// `example` may go on through several elements. The function checks so many `leading` numbers.
    Described(std::string_view called, Role its_role, const Type& type, const Example& example,
              std::size_t leading);

    Described or_null() && { return optional = true, std::move(*this); }
    Described kept_apart(Apart from = Apart::from_all) && { return apart = from, std::move(*this); }
    Described checked_if_used(bool only) && { return sampled = only, std::move(*this); }
    Described counted_by(std::string_view path) && { return count = path, std::move(*this); }
    Described may_lie_in(std::string_view path) && { return inside = path, std::move(*this); }
    /// A field that is a vector of pointers makes an argument of each.
    Described held_by(std::string_view argument, std::string_view field = {}) && {
        return holder = argument, held_as = field.empty() ? name : field, std::move(*this);
    }
    /// Gives one field another rule than it has in other functions.
    Described where(std::string_view field, const Rule& rule) &&;
    /// The other fields may hold anything, and the rules between them do not apply.
    Described reading_only(const std::vector<std::string_view>& fields) &&;
};

Described value(std::string_view name, const Rule& rule, double example);
Described pointer(std::string_view name, std::string_view type);
Described input(std::string_view name, const Type& type, const Example& example = {});
Described output(std::string_view name, const Type& type);
/// An output that must come from its `_init`.
Described result(std::string_view name, const Type& type);
Described record(std::string_view name, const Type& type, std::size_t checked = 0);

/// Finds the pointer to each argument that a struct holds.
Function with_pointers(Function function);

template <class... Parameters>
Status invoke_with(Status (*function)(Parameters...), const Word* words) {
    const auto from_word = []<class T>(const Word& word, T parameter) {
        std::memcpy(&parameter, &word, sizeof(T[1]));
        return parameter;
    };
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
        return function(from_word(words[i], Parameters{})...);
    }
    (std::index_sequence_for<Parameters...>{});
}

// clang-format off
/// The first two members of a Function.
#define ABI_FUNCTION(name) #name, [](const Engine& engine, const Word* words) { \
    return invoke_with(ENGINE_FUNCTION(engine, math_engine_##name), words); }
// clang-format on

} // namespace verify::abi
