// What one number of the ABI may hold, as the headers say it.
#pragma once

#include <math_engine/math_engine_core.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace verify::abi {

using Status = math_engine_status_t;
/// The bits of a number or a pointer.
using Word = std::uint64_t;

inline constexpr Status ok = MATH_ENGINE_STATUS_OK;
inline constexpr Status invalid = MATH_ENGINE_STATUS_INVALID_ARGUMENT;
inline constexpr Status invalid_size = MATH_ENGINE_STATUS_INVALID_SIZE;
inline constexpr Status unsupported = MATH_ENGINE_STATUS_UNSUPPORTED;
inline constexpr Status non_finite = MATH_ENGINE_STATUS_NON_FINITE;
inline constexpr Status overflow = MATH_ENGINE_STATUS_OVERFLOW;
inline constexpr Status degenerate = MATH_ENGINE_STATUS_DEGENERATE;
inline constexpr Status output_full = MATH_ENGINE_STATUS_OUTPUT_FULL;

/// From 0 downwards.
inline constexpr std::string_view status_names[] = {
    "OK",
    "INVALID_ARGUMENT",
    "INVALID_SIZE",
    "UNSUPPORTED_VERSION",
    "UNSUPPORTED",
    "NON_FINITE",
    "OVERFLOW",
    "DEGENERATE",
    "WORKSPACE_TOO_SMALL",
    "CANCELLED",
    "BUDGET_EXHAUSTED",
    "STEP_UNDERFLOW",
    "CALLBACK_FAILED",
    "EVENTS_ACCUMULATE", // From version 1.1 on.
    "OUTPUT_FULL",
};

enum class Kind { status, byte, uint32, uint64, size, real, address };

struct Rule {
    Kind kind = Kind::real;
    Word lowest = 0, highest = UINT64_MAX;   ///< Of an integer or an address.
    double least = -DBL_MAX, most = DBL_MAX; ///< Of a real.
    Status outside = invalid;
    Status not_finite = non_finite;
    /// The values that are refused today, and that a later version may give a meaning.
    Word first_unassigned = 1, last_unassigned = 0;
    Word added_bits = 0;  ///< Version 1.1 lets these be set beside any valid value.
    Word first_added = 0; ///< If not 0, the values from this one on were unassigned before 1.2.
    Word gaps = 0;        ///< Bit i is set if the value i is refused, although it is in the range.
    double initial = 0; ///< What an `_init` writes, unless it has an argument of the field's name.
    /// The range of a real, to follow "must be"; or the type that an address points to.
    std::string_view text = "finite";

    std::size_t width() const {
        return kind == Kind::byte ? 1 : kind == Kind::status || kind == Kind::uint32 ? 4 : 8;
    }
    Word bits_of(double x) const {
        return kind == Kind::real ? std::bit_cast<Word>(x) : static_cast<Word>(x);
    }
    bool admits(double x) const { return x >= least && x <= most; }
    bool is_unassigned(Word bits) const {
        bits &= ~added_bits;
        return bits >= first_unassigned && bits <= last_unassigned && verdict(bits) != ok;
    }

    Status verdict(Word bits) const {
        if (kind != Kind::real) {
            bits &= ~added_bits;
            const bool is_gap = bits < 64 && (gaps >> bits & 1) != 0;
            return bits >= lowest && bits <= highest && !is_gap ? ok : outside;
        }
        const auto x = std::bit_cast<double>(bits);
        return !std::isfinite(x) ? not_finite : admits(x) ? ok : outside;
    }
};

constexpr Rule count_from(Word lowest, Word highest) {
    return {.kind = Kind::size, .lowest = lowest, .highest = highest, .outside = invalid_size};
}

/// An enumeration. No version takes a value above 255.
constexpr Rule one_of(Word lowest, Word highest, Status outside = invalid, Word unassigned = 0) {
    return {.kind = Kind::uint32,
            .lowest = lowest,
            .highest = highest,
            .outside = outside,
            .first_unassigned = unassigned != 0 ? unassigned : highest + 1,
            .last_unassigned = 255};
}

/// No version takes the top bit.
inline constexpr std::uint32_t assignable_flags = INT32_MAX;

constexpr Rule flag_bits(int count) {
    return {.kind = Kind::uint32,
            .highest = (Word{1} << count) - 1,
            .first_unassigned = Word{1} << count,
            .last_unassigned = assignable_flags};
}

constexpr Rule address_of(std::string_view type, bool required = false) {
    return {.kind = Kind::address, .lowest = required ? 1U : 0U, .text = type};
}

constexpr Rule starting_at(double initial, Rule rule) {
    rule.initial = initial;
    return rule;
}

constexpr Rule with_added(Word bits, Rule rule) {
    rule.added_bits = bits;
    return rule;
}

/// Some of the general solver's methods. Version 1.1 had the first three.
constexpr Rule methods_among(std::initializer_list<Word> methods) {
    Rule rule = one_of(1, std::max(methods), unsupported, 5);
    rule.first_added = 4;
    rule.gaps = ~Word{0};
    for (const Word method : methods) {
        rule.gaps &= ~(Word{1} << method);
    }
    return rule;
}

inline constexpr Rule real{};
inline constexpr Rule any_real{.not_finite = ok};
inline constexpr Rule positive{.least = DBL_TRUE_MIN, .text = "positive"};
inline constexpr Rule not_negative{.least = 0, .text = "0 or more"};
inline constexpr Rule below_one{.least = 0, .most = 0x1.fffffffffffffp-1, .text = "in [0, 1)"};
inline constexpr Rule unit_tolerance{.least = 0x1p-50, .most = 0.5, .text = "in [2^-50, 0.5]"};
inline constexpr Rule any_byte{.kind = Kind::byte};
inline constexpr Rule any_uint32{.kind = Kind::uint32};
inline constexpr Rule any_uint64{.kind = Kind::uint64};
inline constexpr Rule any_size{.kind = Kind::size};
inline constexpr Rule nonzero{.kind = Kind::uint64, .lowest = 1};
inline constexpr Rule known_mode = one_of(1, 4, unsupported);
inline constexpr Rule known_kind = one_of(1, 3);
inline constexpr Rule known_direction = one_of(1, 3);
inline constexpr Rule stop_direction = with_added(0x30, known_direction);
inline constexpr Rule ode_method = methods_among({1, 2, 3, 5, 6});
inline constexpr Rule second_order_ode_method = methods_among({1, 2, 3, 5, 6, 7, 8, 9});
inline constexpr Rule model_method = methods_among({1, 2, 3, 4, 5, 6, 7, 8, 9});
inline constexpr Rule ode_state_count = count_from(1, UINT32_MAX);
inline constexpr Rule rigid_method = one_of(0, 6, unsupported);
inline constexpr Rule adaptive_method = one_of(5, 6, unsupported);
inline constexpr Rule array_length = count_from(0, SIZE_MAX / sizeof(double));
inline constexpr Rule first_body = count_from(0, SIZE_MAX / 32);
inline constexpr Rule body_count = count_from(1, SIZE_MAX / 32);

} // namespace verify::abi
