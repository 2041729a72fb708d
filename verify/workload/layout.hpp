// Hashes a value as a 64-bit target lays it out. On a 32-bit one, pointers and sizes are narrower,
// and so move the other fields, leave padding and change `struct_size`.
#pragma once

#include "verify/framework/hash.hpp"

#include <math_engine/math_engine.h>

#include <array>
#include <bit>

namespace verify::workload {

/// For a value with no padding, no pointer and no size_t.
template <class Value>
std::uint64_t hash_value(std::uint64_t hash, const Value& value) {
    return hash_bytes(hash, &value, sizeof value);
}

/// `narrow` are the struct's sizes and null pointers, in order. The fields between them fill whole
/// words on every target.
template <class Struct, class... Narrow>
std::uint64_t hash_widened(std::uint64_t hash, const Struct& value, const Narrow&... narrow) {
    constexpr std::size_t word = sizeof hash;
    const auto* const bytes = reinterpret_cast<const char*>(&value);
    std::array<std::uint64_t, sizeof value / word + sizeof...(narrow)> words{};
    std::size_t count = 0;
    std::size_t read = 0;
    const auto copy_until = [&](std::size_t end) {
        for (read = (read + word - 1) / word * word; read < end; read += word) {
            std::memcpy(&words[count++], bytes + read, word);
        }
    };
    const auto widen = [&](const auto& field) {
        const auto offset = static_cast<std::size_t>(reinterpret_cast<const char*>(&field) - bytes);
        copy_until(offset);
        words[count++] = std::bit_cast<std::uintptr_t>(field);
        read = offset + sizeof(std::uintptr_t);
    };
    (widen(narrow), ...);
    copy_until(sizeof value);
    words[0] += count * word - sizeof value; // `struct_size` is its low half.
    return hash_bytes(hash, words.data(), count * word);
}

inline std::uint64_t hash_value(std::uint64_t hash, const math_engine_context_t& x) {
    return hash_widened(hash, x, x.cancel, x.cancel_user_data);
}

inline std::uint64_t hash_value(std::uint64_t hash, const math_engine_projectile_f64_t& x) {
    return hash_widened(hash, x, x.coefficients_table, x.coefficients_callback,
                        x.coefficients_user_data);
}

inline std::uint64_t hash_value(std::uint64_t hash,
                                const math_engine_trajectory_progress_f64_t& x) {
    return hash_widened(hash, x, x.sample_count);
}

inline std::uint64_t hash_value(std::uint64_t hash, const math_engine_trajectory_result_f64_t& x) {
    return hash_widened(hash, x, x.sample_count);
}

inline std::uint64_t hash_value(std::uint64_t hash, const math_engine_ode_progress_f64_t& x) {
    return hash_widened(hash, x, x.sample_count, x.dense_count);
}

inline std::uint64_t hash_value(std::uint64_t hash, const math_engine_ode_result_f64_t& x) {
    return hash_widened(hash, x, x.sample_count, x.dense_count);
}

inline std::uint64_t hash_value(std::uint64_t hash, const math_engine_model_info_t& x) {
    return hash_widened(hash, x, x.state_count, x.parameter_count, x.output_count, x.event_count,
                        x.switch_count, x.operation_count);
}

} // namespace verify::workload
