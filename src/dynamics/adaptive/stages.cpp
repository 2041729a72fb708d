#include "dynamics/adaptive/stages.hpp"

namespace math_engine::adaptive {

bool is_absurd(const Components& stage, const Substep& substep) {
    const double euler = max_norm(substep.from.y) + substep.length * max_norm(substep.slopes[0]);
    return sum_of_squares(0 * stage) != 0 || max_norm(stage) > max(ordinary_size, 0x1p40 * euler);
}

} // namespace math_engine::adaptive
