#include "dynamics/adaptive/stages.hpp"

namespace math_engine::adaptive {

bool is_absurd(const Components& stage, const Substep& substep) {
    const auto size = [](const Components& y) { return Point<Narrow>::load(y).max_norm(); };
    const double euler = size(substep.origin) + substep.length * size(substep.slopes[0]);
    return !Point<Narrow>::load(stage).is_finite() ||
           size(stage) > max(ordinary_size, 0x1p40 * euler);
}

} // namespace math_engine::adaptive
