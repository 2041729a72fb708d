// What each field of the ABI may hold, as the headers say it. A rule maps bits to a status.
#pragma once

#include <math_engine/math_engine_core.h>

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace verify::contract {

using Status = math_engine_status_t;
/// The bits of a number or a pointer.
using Word = std::uint64_t;

inline constexpr Status ok = MATH_ENGINE_STATUS_OK;
inline constexpr Status invalid = MATH_ENGINE_STATUS_INVALID_ARGUMENT;
inline constexpr Status invalid_size = MATH_ENGINE_STATUS_INVALID_SIZE;
inline constexpr Status unsupported = MATH_ENGINE_STATUS_UNSUPPORTED;
inline constexpr Status non_finite = MATH_ENGINE_STATUS_NON_FINITE;
inline constexpr Status overflow = MATH_ENGINE_STATUS_OVERFLOW;

enum class Type {
    integer,
    real,
    address, ///< Can only be left alone or made NULL.
};

struct Rule {
    std::size_t width;
    Type type;
    Status (*verdict)(Word bits);
    /// The values that are refused today, and that a later version may give a meaning.
    Word first_unassigned = 1;
    Word last_unassigned = 0;
};

template <class Integer, Word lowest, Word highest, Status otherwise = invalid>
inline constexpr Rule between{sizeof(Integer), Type::integer, [](Word n) {
                                  return n - lowest <= highest - lowest ? ok : otherwise;
                              }};

/// No version takes a value above 255.
template <Word lowest, Word highest, Status otherwise = invalid, Word unassigned = highest + 1>
inline constexpr Rule one_of{
    4, Type::integer, between<std::uint32_t, lowest, highest, otherwise>.verdict, unassigned, 255};

/// No version takes the top bit.
inline constexpr std::uint32_t assignable_flags = INT32_MAX;
inline constexpr Rule one_flag{4, Type::integer, between<std::uint32_t, 0, 1>.verdict, 2,
                               assignable_flags};

template <bool (*in_range)(double), Status if_not_finite = non_finite>
inline constexpr Rule real_where{sizeof(double), Type::real, [](Word bits) {
                                     const auto x = std::bit_cast<double>(bits);
                                     if (!std::isfinite(x)) {
                                         return if_not_finite;
                                     }
                                     return in_range(x) ? ok : invalid;
                                 }};

namespace range {
constexpr bool any(double /*x*/) {
    return true;
}
constexpr bool zero(double x) {
    return x == 0;
}
constexpr bool positive(double x) {
    return x > 0;
}
constexpr bool not_negative(double x) {
    return x >= 0;
}
constexpr bool fraction(double x) {
    return x >= 0 && x < 1;
}
} // namespace range

inline constexpr Rule any_address{sizeof(void*), Type::address, [](Word) { return ok; }};
inline constexpr Rule not_null{sizeof(void*), Type::address,
                               [](Word bits) { return bits != 0 ? ok : invalid; }};
inline constexpr Rule any_real = real_where<range::any, ok>;
inline constexpr Rule finite_real = real_where<range::any>;
inline constexpr Rule positive = real_where<range::positive>;
inline constexpr Rule not_negative = real_where<range::not_negative>;
inline constexpr Rule fraction = real_where<range::fraction>;
inline constexpr Rule reserved_real = real_where<range::zero, invalid>;
inline constexpr Rule reserved32 = between<std::uint32_t, 0, 0>;
inline constexpr Rule reserved64 = between<Word, 0, 0>;
inline constexpr Rule any_count = between<Word, 0, UINT64_MAX>;
inline constexpr Rule nonzero = between<Word, 1, UINT64_MAX>;
inline constexpr Rule si_units = one_of<1, 1>;
inline constexpr Rule known_mode = one_of<1, 4, unsupported>;
inline constexpr Rule version_1 = one_of<1, 1, MATH_ENGINE_STATUS_UNSUPPORTED_VERSION>;
template <class Struct>
inline constexpr Rule size_of =
    between<std::uint32_t, sizeof(Struct), sizeof(Struct), invalid_size>;

/// A run of numbers under one rule and one name: a scalar, a vector or an array.
struct Field {
    std::string_view name; ///< Empty when the field is the whole argument.
    std::size_t offset;
    std::size_t size;
    Rule rule;
};

/// The layout of an input repeats, for an array.
using Layout = std::span<const Field>;

template <class T>
inline constexpr std::size_t width_of = sizeof(T);
template <class T>
inline constexpr std::size_t width_of<T*> = sizeof(void*);

#define CONTRACT_FIELD(Struct, member, rule)                                                       \
    Field {                                                                                        \
#member, offsetof(Struct, member), width_of < decltype(Struct::member)>, (rule)            \
    }
#define CONTRACT_HEADER(Struct)                                                                    \
    CONTRACT_FIELD(Struct, struct_size, size_of<Struct>),                                          \
        CONTRACT_FIELD(Struct, struct_version, version_1)

/// All that is checked of a result.
template <class Struct>
inline constexpr Field header_of[] = {CONTRACT_HEADER(Struct)};

/// The layout of an argument that is one number, or nothing but numbers of one kind.
template <const Rule& rule>
inline constexpr Field all[] = {{"", 0, rule.width, rule}};

/// For a static_assert that a layout leaves no field out.
template <class Struct>
constexpr bool covers(Layout layout) {
    std::size_t end = 0;
    for (const Field& field : layout) {
        if (field.offset != end) {
            return false;
        }
        end += field.size;
    }
    return end == sizeof(Struct);
}

/// A zeroed struct with its size and version.
template <class Struct>
Struct versioned() {
    Struct fresh{};
    fresh.struct_size = sizeof fresh;
    fresh.struct_version = 1;
    return fresh;
}

} // namespace verify::contract
