// The argument checks that entry points share. `Name` is the argument as the header spells it.
#pragma once

#include "core/status.hpp"
#include "numeric/binary64.hpp"

namespace math_engine {

template <Text Name>
inline Status check_pointer(const void* pointer) {
    MATH_ENGINE_REQUIRE(pointer != nullptr, INVALID_ARGUMENT, message<Name + " must not be NULL">);
    return ok;
}

/// Reads the size first: a shorter struct may end right after it.
template <Text Name, class Versioned>
inline Status check_versioned(const Versioned* pointer) {
    MATH_ENGINE_TRY(check_pointer<Name>(pointer));
    MATH_ENGINE_REQUIRE(pointer->struct_size == sizeof(Versioned), INVALID_SIZE,
                        message<Name + ".struct_size must be the struct's size; call its _init">);
    MATH_ENGINE_REQUIRE(pointer->struct_version == 1, UNSUPPORTED_VERSION,
                        message<Name + ".struct_version must be 1">);
    return ok;
}

/// A zeroed struct with its size and version.
template <class Versioned>
inline Versioned versioned() {
    Versioned fresh{};
    fresh.struct_size = sizeof(Versioned);
    fresh.struct_version = 1;
    return fresh;
}

/// The last check of an `_init` function, and the first thing that it writes.
template <Text Name, class Versioned>
inline Status init_versioned(Versioned* out) {
    MATH_ENGINE_TRY(check_pointer<Name>(out));
    *out = versioned<Versioned>();
    return ok;
}

template <Text Name>
inline Status check_zero(std::uint64_t reserved) {
    MATH_ENGINE_REQUIRE(reserved == 0, INVALID_ARGUMENT, message<Name + " must be 0">);
    return ok;
}

template <Text Name, std::size_t Count>
inline Status check_zero(const std::uint64_t (&reserved)[Count]) {
    std::uint64_t any = 0;
    for (const std::uint64_t word : reserved) {
        any |= word;
    }
    return check_zero<Name>(any);
}

/// Zero if every number is finite and NaN otherwise, so that a product of these needs one test.
inline double zero_if_finite(double x) {
    return 0 * x;
}

inline double zero_if_finite(const math_engine_vec3_f64_t& v) {
    return 0 * v.x * v.y * v.z;
}

inline double zero_if_finite(const math_engine_quat_f64_t& q) {
    return 0 * q.w * q.x * q.y * q.z;
}

template <class... Numbers>
inline bool all_finite(const Numbers&... numbers) {
    return (zero_if_finite(numbers) * ...) == 0;
}

inline bool is_finite(const double* numbers, std::size_t count) {
    double zero = 0;
    for (std::size_t i = 0; i < count; ++i) {
        zero += zero_if_finite(numbers[i]);
    }
    return zero == 0;
}

template <Text Name, class Numbers>
inline Status check_finite(const Numbers& numbers) {
    MATH_ENGINE_REQUIRE(all_finite(numbers), NON_FINITE, message<Name + " must be finite">);
    return ok;
}

/// A vector or quaternion passed by pointer.
template <Text Name, class Vector>
inline Status check_vector(const Vector* vector) {
    MATH_ENGINE_TRY(check_pointer<Name>(vector));
    return check_finite<Name>(*vector);
}

/// For a scalar whose `in_range` test NaN and the infinities fail too.
template <Text Name, Text Rule>
inline Status check_range(double x, bool in_range) {
    if (in_range) [[likely]] {
        return ok;
    }
    MATH_ENGINE_TRY(check_finite<Name>(x));
    return fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT, message<Name + " must " + Rule.letters>);
}

template <Text Name>
inline Status check_positive(double x) {
    // Positive doubles are ordered as their bits are, and zero wraps round to the top.
    return check_range<Name, "be positive">(x, bits_of(x) - 1 < bits_of(DBL_MAX));
}

template <Text Name>
inline Status check_not_negative(double x) {
    return check_range<Name, "not be negative">(x, x >= 0 && x <= DBL_MAX);
}

/// Whether two ranges of bytes share one. Neither may be empty.
inline bool overlap(const void* a, std::size_t a_bytes, const void* b, std::size_t b_bytes) {
    const auto a_start = reinterpret_cast<std::uintptr_t>(a);
    const auto b_start = reinterpret_cast<std::uintptr_t>(b);
    return b_start - a_start < a_bytes || a_start - b_start < b_bytes;
}

} // namespace math_engine
