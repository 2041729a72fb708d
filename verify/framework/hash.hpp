#pragma once

#include "verify/framework/random.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

namespace verify {

/// Folds bytes into a running 64-bit hash. It tells accidents apart, not adversaries.
inline std::uint64_t hash_bytes(std::uint64_t hash, const void* bytes, std::size_t size) {
    for (std::size_t at = 0; at < size; at += sizeof hash) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const char*>(bytes) + at, std::min(sizeof word, size - at));
        hash = Random(hash ^ word).bits();
    }
    return hash;
}

inline std::uint64_t hash_of(std::string_view text) {
    return hash_bytes(text.size(), text.data(), text.size());
}

inline std::uint64_t hash_of(std::span<const double> values) {
    return hash_bytes(values.size(), values.data(), values.size_bytes());
}

} // namespace verify
