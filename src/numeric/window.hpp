// The range of inputs in which a kernel may run on plain doubles.
//
// Each kernel names a window, and the proofs show that from inside it no operation underflows or
// overflows. Everything else runs on Wide, for which every test here passes.
#pragma once

#include "numeric/fused.hpp"
#include "numeric/screen.hpp"
#include "numeric/wide.hpp"

#include <array>

namespace math_engine {

/// Whether every double in `numbers`, a struct of nothing else, is 0 or of a magnitude in
/// [2^-Window, 2^Window). NaN and the infinities are outside.
template <int Window, class Numbers>
inline bool in_window(const Numbers& numbers) {
    static_assert(std::has_single_bit(unsigned{Window}), "the test is a mask on the exponent");
    constexpr std::uint64_t lowest = bits_of(power_of_two(-Window));
    constexpr std::uint64_t beyond = std::uint64_t{0x800 - 2 * Window} << 52;
    const auto offset = [](TwoDoubles x) {
        return (std::bit_cast<TwoWords>(x) - lowest) & std::bit_cast<TwoWords>(x != 0);
    };
    return (screen(numbers, offset) & beyond) == 0;
}

// Tests that a kernel makes on its way, where its inputs' window alone does not keep it in range.

template <int Window, Binary64 W, std::size_t Count>
inline bool stays_in_window(const std::array<W, Count>& words) {
    return in_window<Window>(in_doubles(words));
}

template <int Window, std::size_t Count>
inline bool stays_in_window(const std::array<Wide, Count>& /*words*/) {
    return true;
}

template <Binary64 W>
inline bool stays_below(W x, double limit) {
    return x < W(limit);
}

inline bool stays_below(Wide /*x*/, double /*limit*/) {
    return true;
}

} // namespace math_engine
