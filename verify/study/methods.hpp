// The methods that `study` tries. A further method is a further row.
#pragma once

#include <array>
#include <cstdint>

#include "math_engine/math_engine_ode.h"

namespace verify::model_study {

struct Method {
    const char* id; ///< What `math-engine solve --method` calls it.
    const char* name;
    std::uint32_t number;
    std::uint32_t order; ///< 0 if the method chooses it.
    bool adaptive;
};

inline constexpr std::array methods{
    Method{"rk4", "RK4", MATH_ENGINE_ODE_RK4_F64, 4, false},
    Method{"dp54", "Dormand-Prince 5(4)", MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64, 5, true},
    Method{"dop853", "Dormand-Prince 8(5,3)", MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64, 8, true},
    Method{"taylor", "Taylor", MATH_ENGINE_ODE_TAYLOR_F64, 0, true},
    Method{"radau", "Radau IIA", MATH_ENGINE_ODE_RADAU_F64, 0, true},
    Method{"auto", "Automatic", MATH_ENGINE_ODE_AUTO_F64, 0, true},
    Method{"symplectic4", "Symplectic, order 4", MATH_ENGINE_ODE_SYMPLECTIC_4_F64, 4, false},
    Method{"symplectic6", "Symplectic, order 6", MATH_ENGINE_ODE_SYMPLECTIC_6_F64, 6, false},
    Method{"symplectic8", "Symplectic, order 8", MATH_ENGINE_ODE_SYMPLECTIC_8_F64, 8, false},
};

} // namespace verify::model_study
