#include "bench/integrators/equal_error.hpp"

#include "bench/harness/race.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench {

namespace {

Components normalized(Components y, const Components& same_side) {
    double* const q = &y[6];
    const double norm = std::copysign(std::sqrt(std::inner_product(q, q + 4, q, 0.0)),
                                      std::inner_product(q, q + 4, &same_side[6], 0.0));
    std::transform(q, q + 4, q, [&](double component) { return component / norm; });
    return y;
}

} // namespace

double true_error(const Components& end, const Components& exact) {
    const Components a = normalized(end, exact);
    const Components b = normalized(exact, exact);
    double largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        require(std::isfinite(a[i]), "a solver's answer is not finite");
        largest = std::max(largest, std::abs(a[i] - b[i]));
    }
    return largest;
}

std::vector<Setting> calibrate(const Solver& solver, const Components& exact) {
    constexpr int per_decade = 8;
    std::vector<Setting> settings(true_errors.size());
    int good_in_a_row = 0;
    for (int k = 2 * per_decade; k <= 15 * per_decade && good_in_a_row < per_decade / 2; ++k) {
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
    return good_in_a_row > 0 ? settings : std::vector<Setting>{};
}

} // namespace bench
