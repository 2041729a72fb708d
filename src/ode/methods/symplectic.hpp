// Symplectic methods for x'' = a(t, x) in fixed steps.
#pragma once

#include "ode/symplectic/collocation.hpp"
#include "ode/tableaux/splittings.hpp"

namespace math_engine::ode {

struct Symplectic4 : symplectic::Collocation<symplectic::three_inside> {
    static constexpr int order = 4;
    static constexpr std::span<const double> weights = tableaux::splitting_4;
};

struct Symplectic6 : symplectic::Collocation<symplectic::four_inside, symplectic::seven_inside> {
    static constexpr int order = 6;
    static constexpr std::span<const double> weights = tableaux::splitting_6;
};

struct Symplectic8 : symplectic::Collocation<symplectic::four_inside, symplectic::seven_inside> {
    static constexpr int order = 8;
    static constexpr std::span<const double> weights = tableaux::splitting_8;
};

} // namespace math_engine::ode
