// Which rigid methods there are, and what AUTO means.
#pragma once

#include <math_engine/math_engine_dynamics.h>

#include "core/context.hpp"

namespace math_engine {

template <Text Name>
inline Status check_rigid_method(std::uint32_t method) {
    MATH_ENGINE_REQUIRE(method <= MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64, UNSUPPORTED,
                        message<Name + " must be a MATH_ENGINE_RIGID_INTEGRATOR_* value">);
    return ok;
}

inline std::uint32_t resolve_rigid_method(std::uint32_t method, const Context& context) {
    if (method != MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64) {
        return method;
    }
    return context.mode == MATH_ENGINE_MODE_GAME_FAST
               ? MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64
               : MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64;
}

} // namespace math_engine
