#include "rigid/adaptive/stages.hpp"

namespace math_engine::adaptive {

bool is_absurd(const Components& stage, const Substep& substep) {
    const auto size = [](const Components& y) { return Point<Narrow>::load(y).max_norm(); };
    return !Point<Narrow>::load(stage).is_finite() ||
           ode::is_absurd(size(stage), size(substep.origin), size(substep.slopes[0]),
                          substep.length);
}

} // namespace math_engine::adaptive
