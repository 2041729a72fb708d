// Tests all the doubles of a struct at once, two to an instruction and with one branch.
#pragma once

#include "numeric/binary64.hpp"

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

namespace math_engine {

using TwoDoubles = double __attribute__((vector_size(16)));
using TwoWords = std::uint64_t __attribute__((vector_size(16)));

/// The union of the bits that `test` gives for each double in `numbers`, a struct of nothing else.
template <class Numbers, class Test>
inline std::uint64_t screen(const Numbers& numbers, Test test) {
    constexpr std::size_t last = sizeof(Numbers) / sizeof(double) - 1;
    const auto x = std::bit_cast<std::array<double, last + 1>>(numbers);
    const TwoWords any = [&]<std::size_t... Pair>(std::index_sequence<Pair...>) {
        return (test(TwoDoubles{x[2 * Pair], x[2 * Pair == last ? last : 2 * Pair + 1]}) | ...);
    }
    (std::make_index_sequence<last / 2 + 1>{});
    return any[0] | any[1];
}

/// Whether `object` holds finite doubles from byte offset First up to Last.
template <std::size_t First, std::size_t Last, class Object>
inline bool finite_between(const Object& object) {
    std::array<double, (Last - First) / sizeof(double)> numbers;
    std::memcpy(&numbers, reinterpret_cast<const char*>(&object) + First, sizeof numbers);
    const auto nan_or_zero = [](TwoDoubles x) { return std::bit_cast<TwoWords>(x * 0); };
    return (screen(numbers, nan_or_zero) & bits_of(HUGE_VAL)) == 0;
}

} // namespace math_engine
