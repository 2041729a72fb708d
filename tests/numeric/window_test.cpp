#include "numeric/window.hpp"

#include <gtest/gtest.h>

namespace {

template <int Window>
void expect_the_stated_range() {
    constexpr std::uint64_t full_fraction = (std::uint64_t{1} << 52) - 1;
    for (std::uint64_t sign_and_exponent = 0; sign_and_exponent < 0x1000; ++sign_and_exponent) {
        for (const std::uint64_t fraction : {std::uint64_t{0}, std::uint64_t{1}, full_fraction}) {
            const double x = std::bit_cast<double>(sign_and_exponent << 52 | fraction);
            const bool inside = x == 0 || (std::fabs(x) >= std::ldexp(1, -Window) &&
                                           std::fabs(x) < std::ldexp(1, Window));
            for (std::size_t place = 0; place < 5; ++place) {
                std::array numbers{1.0, 0.0, -3.0, -0.0, 0.25};
                numbers[place] = x;
                ASSERT_EQ(math_engine::in_window<Window>(numbers), inside) << x;
            }
        }
    }
}

TEST(Window, HoldsZeroAndItsRangeAtEveryExponent) {
    expect_the_stated_range<64>();
    expect_the_stated_range<128>();
    expect_the_stated_range<256>();
}

} // namespace
