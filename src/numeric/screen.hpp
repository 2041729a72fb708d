// Tests all the doubles of a struct at once, two to an instruction and with one branch.
#pragma once

#include "numeric/binary64.hpp"

#include <cstddef>
#include <cstring>
#include <utility>

namespace math_engine {

using TwoDoubles = double __attribute__((vector_size(16)));
using TwoWords = std::uint64_t __attribute__((vector_size(16)));

/// The union of the bits that `test` gives for each of the doubles that `object` holds from byte
/// offset First up to Last.
template <std::size_t First, std::size_t Last, class Object, class Test>
inline std::uint64_t screen_between(const Object& object, Test test) {
    const auto at = [&](std::size_t i) {
        double x;
        std::memcpy(&x, reinterpret_cast<const char*>(&object) + First + i * sizeof x, sizeof x);
        return x;
    };
    constexpr std::size_t last = (Last - First) / sizeof(double) - 1;
    const TwoWords any = [&]<std::size_t... Pair>(std::index_sequence<Pair...>) {
        return (test(TwoDoubles{at(2 * Pair), at(2 * Pair == last ? last : 2 * Pair + 1)}) | ...);
    }
    (std::make_index_sequence<last / 2 + 1>{});
    return any[0] | any[1];
}

/// For a struct of nothing but doubles.
template <class Numbers, class Test>
inline std::uint64_t screen(const Numbers& numbers, Test test) {
    return screen_between<0, sizeof numbers>(numbers, test);
}

template <std::size_t First, std::size_t Last, class Object>
inline bool finite_between(const Object& object) {
    const auto nan_or_zero = [](TwoDoubles x) { return std::bit_cast<TwoWords>(x * 0); };
    return (screen_between<First, Last>(object, nan_or_zero) & bits_of(HUGE_VAL)) == 0;
}

} // namespace math_engine
