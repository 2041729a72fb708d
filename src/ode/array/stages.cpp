#include "ode/array/stages.hpp"

namespace math_engine::ode::array {

Status check_large_stage(const Trial& trial, const double* stage, const double* newest,
                         bool adaptive) {
    const std::size_t count = trial.rate.count;
    if (!adaptive) {
        MATH_ENGINE_TRY(is_finite(newest, count) ? ok : non_finite_rate(trial));
        return is_finite(stage, count) ? ok : unstable_fixed_step();
    }
    const auto size = [count](const double* numbers) {
        double largest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            largest = max(largest, abs(numbers[i]));
        }
        return largest;
    };
    const bool usable = is_finite(stage, count) && !is_absurd(size(stage), size(trial.origin),
                                                              size(trial.slopes[0]), trial.length);
    return usable ? ok : invalid_stage;
}

} // namespace math_engine::ode::array
