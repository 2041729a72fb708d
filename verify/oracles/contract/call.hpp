// A call of the ABI as data, so that a table, a property or a fuzzer can spoil any part of it.
#pragma once

#include "verify/framework/study.hpp"
#include "verify/oracles/contract/rules.hpp"
#include "verify/oracles/contract/script.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

namespace verify::contract {

using Bytes = std::vector<std::byte>;

template <class T>
Bytes bytes_of(const T& value) {
    const auto bytes = std::as_bytes(std::span(&value, 1));
    return {bytes.begin(), bytes.end()};
}

enum class Role {
    value,   ///< Passed as it is.
    pointer, ///< A callback or its data: passed as it is, or as NULL.
    input,
    output,  ///< Starts as garbage, apart from the fields of its layout.
    record,  ///< Tells of progress, so a failure may write it once the arguments have passed.
    scratch, ///< Starts as garbage, and may end as anything.
};

struct Call;

struct Argument {
    std::string_view name;
    Role role;
    Bytes bytes;
    Layout layout{};
    Word (*count)(const Call& call) = nullptr; ///< For an array, whose `bytes` repeat to fill it.
    std::size_t stride = 0;                    ///< The size of an element.
    std::string_view holder{};  ///< The struct that points to it, if it is no parameter itself.
    std::size_t held_at = 0;    ///< The offset of that pointer.
    std::string_view held_as{}; ///< Its name, if that is not `name`.
    bool optional = false;      ///< It may be NULL.
    bool apart = false;         ///< It may overlap no other that is marked so.
    bool sampled = false;       ///< Only the numbers that the call uses are checked.
    bool null = false;

    Argument or_null() && { return optional = true, std::move(*this); }
    Argument kept_apart() && { return apart = true, std::move(*this); }
    Argument counted_by(Word (*elements)(const Call&), std::size_t size = sizeof(double)) && {
        return count = elements, stride = size, std::move(*this);
    }
    Argument held_by(std::string_view argument, std::size_t offset,
                     std::string_view field = {}) && {
        return holder = argument, held_at = offset, held_as = field, std::move(*this);
    }
};

template <const Rule& rule, class T>
Argument value(std::string_view name, T number) {
    static_assert(sizeof(T) == rule.width &&
                  std::is_floating_point_v<T> == (rule.type == Type::real));
    return {name, Role::value, bytes_of(number), all<rule>};
}

template <class T>
Argument pointer(std::string_view name, T* target) {
    return {name, Role::pointer, bytes_of(reinterpret_cast<Word>(target))};
}

template <class T>
Argument input(std::string_view name, const T& contents, Layout layout) {
    return {name, Role::input, bytes_of(contents), layout};
}

template <class T>
Argument output(std::string_view name) {
    return {name, Role::output, Bytes(sizeof(T))};
}

/// An output that must come from its `_init`.
template <class T>
Argument result(std::string_view name) {
    return {name, Role::output, bytes_of(versioned<T>()), header_of<T>};
}

/// A reason to refuse a call, and what the message must then name.
struct Fault {
    Status status;
    std::string_view argument{};
    std::string_view field{};
    bool certain = true; ///< Else success is right too, as within rounding of a threshold.
};

using Faults = std::vector<Fault>;

/// A failure that valid arguments may meet.
inline Fault possible(Status status) {
    return {.status = status, .certain = false};
}

/// The argument `guest` starts `offset` bytes after `host` does.
struct Placement {
    std::size_t host;
    std::size_t guest;
    std::ptrdiff_t offset;
};

struct Outcome;

struct Call {
    std::string_view function; ///< Without "math_engine_".
    Status (*invoke)(const Engine& engine, const Word* words);
    std::vector<Argument> arguments; ///< The parameters in order, and then what they point to.
    /// Adds the faults that no field shows alone. It may meet NULL and wrong fields.
    void (*relations)(const Call& call, Faults& faults) = nullptr;
    /// The first promise that a success broke, or NULL.
    const char* (*broken_promise)(const Call& call, const Outcome& outcome) = nullptr;
    /// Inputs that may lie inside an output.
    std::vector<Placement> aliases{};
    Script script{};
    std::optional<Placement> placement{};

    std::size_t index_of(std::string_view name) const;
    Argument& operator[](std::string_view name) { return arguments[index_of(name)]; }
    const Argument& operator[](std::string_view name) const { return arguments[index_of(name)]; }

    /// The start of an argument; zeros for what is missing of it.
    template <class T>
    T get(std::string_view name) const {
        const Bytes& bytes = (*this)[name].bytes;
        T contents{};
        std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof contents),
                    reinterpret_cast<std::byte*>(&contents));
        return contents;
    }
};

/// What a call did.
struct Outcome {
    Status status;
    std::string message;
    Call after;
    Trace trace;
};

template <class... Parameters>
Status invoke_with(Status (*function)(Parameters...), const Word* words) {
    static_assert(std::endian::native == std::endian::little);
    const auto from_word = []<class T>(const Word& word, T parameter) {
        std::memcpy(&parameter, &word, width_of<T>);
        return parameter;
    };
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
        return function(from_word(words[i], Parameters{})...);
    }
    (std::index_sequence_for<Parameters...>{});
}

/// The first two members of a Call.
#define CONTRACT_FUNCTION(name)                                                                    \
#name,                                                                                         \
        [](const Engine& engine,                                                                   \
           const Word*                                                                             \
               words) { return invoke_with(ENGINE_FUNCTION(engine, math_engine_##name), words); }

/// The promise of a function whose last argument is its only output.
template <class T>
const char* unless_written(const Outcome& outcome, const T& expected) {
    return outcome.after.arguments.back().bytes == bytes_of(expected)
               ? nullptr
               : "the output is not what the header says";
}

template <class T>
std::vector<T> elements_of(const Argument& array) {
    std::vector<T> elements(array.bytes.size() / sizeof(T));
    std::copy_n(array.bytes.begin(), elements.size() * sizeof(T),
                reinterpret_cast<std::byte*>(elements.data()));
    return elements;
}

Word read(const Bytes& bytes, std::size_t offset, std::size_t width);

/// Calls `visit(field, offset)` for each number that the layout of an argument describes.
template <class Visit>
void for_each_number(const Argument& argument, Visit visit) {
    if (argument.layout.empty()) {
        return;
    }
    const std::size_t period = argument.layout.back().offset + argument.layout.back().size;
    const std::size_t size = argument.bytes.size();
    const std::size_t end = argument.role == Role::input ? size : std::min(size, period);
    for (std::size_t start = 0; start < end; start += period) {
        for (const Field& field : argument.layout) {
            const std::size_t first = start + field.offset;
            for (std::size_t at = first; at < std::min(first + field.size, end);
                 at += field.rule.width) {
                visit(field, at);
            }
        }
    }
}

/// The promise of an `_init`: its output, the last argument, becomes `fresh(call)`.
template <auto fresh>
const char* writes(const Call& call, const Outcome& outcome) {
    return unless_written(outcome, fresh(call));
}

template <class Struct>
Struct only_versioned(const Call& /*call*/) {
    return versioned<Struct>();
}

} // namespace verify::contract
