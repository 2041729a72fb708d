// The classical method of order 4 (Kutta, 1901).
#pragma once

#include <cstddef>

namespace math_engine::tableaux {

struct Rk4 {
    static constexpr unsigned order = 4;
    static constexpr std::size_t stages = 4;

    static constexpr double c[stages] = {0, 0.5, 0.5, 1};
    static constexpr double a[stages][stages] = {{}, {0.5}, {0, 0.5}, {0, 0, 1}};
    static constexpr double b[stages] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
};

} // namespace math_engine::tableaux
