#include "bench/integrators/equal_error.hpp"

#include "bench/harness/race.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench {

double true_error(Components end, const Components& exact) {
    double* const q = &end[6];
    const double norm = std::copysign(std::sqrt(std::inner_product(q, q + 4, q, 0.0)),
                                      std::inner_product(q, q + 4, &exact[6], 0.0));
    std::transform(q, q + 4, q, [&](double component) { return component / norm; });
    double largest = 0;
    for (std::size_t i = 0; i < end.size(); ++i) {
        require(std::isfinite(end[i]), "a solver's answer is not finite");
        largest = std::max(largest, std::abs(end[i] - exact[i]));
    }
    return largest;
}

std::vector<Setting> calibrate(const Solver& solver, const Components& exact) {
    constexpr int per_decade = 8;
    std::vector<Setting> settings(true_errors.size());
    int good_in_a_row = 0;
    for (int k = 2 * per_decade; k <= 15 * per_decade && good_in_a_row < per_decade; ++k) {
        const double tolerance = std::pow(10, -static_cast<double>(k) / per_decade);
        const Answer answer = solver(tolerance);
        const double error = true_error(answer.end, exact);
        for (std::size_t i = 0; i < settings.size(); ++i) {
            if (error > true_errors[i]) {
                settings[i] = {};
            } else if (settings[i].tolerance == 0) {
                settings[i] = {tolerance, answer.evaluations};
            }
        }
        good_in_a_row = error > true_errors.back() ? 0 : good_in_a_row + 1;
    }
    require(good_in_a_row > 0, "a solver cannot reach the smallest true error");
    return settings;
}

} // namespace bench
