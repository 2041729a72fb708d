#include "bench/integrators/systems.hpp"

#include "verify/problems/published.hpp"
#include "verify/problems/test_set.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using std::exp;
using std::sqrt;

void arenstorf(const double* y, double* rate) {
    const double moon = 0.012277471;
    const double earth = 1 - moon;
    const double from_earth = y[0] + moon;
    const double from_moon = y[0] - earth;
    const double d1 = from_earth * from_earth + y[1] * y[1];
    const double d2 = from_moon * from_moon + y[1] * y[1];
    const double to_earth = earth / (d1 * sqrt(d1));
    const double to_moon = moon / (d2 * sqrt(d2));
    const double ax = y[0] + 2 * y[3] - to_earth * from_earth - to_moon * from_moon;
    const double ay = y[1] - 2 * y[2] - (to_earth + to_moon) * y[1];
    rate[0] = y[2];
    rate[1] = y[3];
    rate[2] = ax;
    rate[3] = ay;
}

constexpr std::size_t stars = 7;

void pleiades(const double* y, double* rate) {
    double ax[stars] = {};
    double ay[stars] = {};
    for (std::size_t i = 0; i < stars; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double dx = y[j] - y[i];
            const double dy = y[stars + j] - y[stars + i];
            const double square = dx * dx + dy * dy;
            const double pull = 1 / (square * sqrt(square));
            ax[i] += static_cast<double>(j + 1) * pull * dx;
            ay[i] += static_cast<double>(j + 1) * pull * dy;
            ax[j] -= static_cast<double>(i + 1) * pull * dx;
            ay[j] -= static_cast<double>(i + 1) * pull * dy;
        }
    }
    std::copy_n(&y[2 * stars], 2 * stars, rate);
    std::copy_n(ax, stars, &rate[2 * stars]);
    std::copy_n(ay, stars, &rate[3 * stars]);
}

void lorenz(const double* state, double* rate) {
    const double x = state[0];
    const double y = state[1];
    const double z = state[2];
    rate[0] = 10 * (y - x);
    rate[1] = x * (28 - z) - y;
    rate[2] = x * y - 8.0 / 3 * z;
}

/// In km.
void low_orbit(const double* y, double* rate) {
    constexpr double mu = 398600.4418;
    constexpr double radius = 6378.137;
    const double r2 = y[0] * y[0] + y[1] * y[1] + y[2] * y[2];
    const double r = sqrt(r2);
    const double bulge = 1.5 * 1.08263e-3 * radius * radius / r2;
    const double polar = 5 * y[2] * y[2] / r2;
    const double pull = -mu / (r2 * r);
    const double drag =
        2e-11 * exp((radius + 400 - r) / 60) * sqrt(y[3] * y[3] + y[4] * y[4] + y[5] * y[5]);
    for (std::size_t i = 0; i < 3; ++i) {
        rate[3 + i] = pull * y[i] * (1 + bulge * ((i == 2 ? 3 : 1) - polar)) - drag * y[3 + i];
        rate[i] = y[3 + i];
    }
}

template <auto Law>
[[gnu::flatten]] math_engine_status_t for_engine(double, const double* y, std::size_t, void*,
                                                 double* rate) {
    Law(y, rate);
    return MATH_ENGINE_STATUS_OK;
}

template <auto Law>
constexpr Force force{nullptr, Law, for_engine<Law>};

} // namespace

std::vector<System> systems() {
    namespace problems = verify::problems;
    const std::vector<std::size_t> in_plane{0, 1, 3, 4};
    return {{"arenstorf", problems::arenstorf().problem, in_plane, force<arenstorf>, 100},
            {"pleiades", problems::pleiades().problem, {}, force<pleiades>, 1},
            {"lorenz", problems::lorenz().lasting(10), {}, force<lorenz>, 100},
            {"orbit", problems::low_orbit(), {}, force<low_orbit>, 1e5}};
}

math_engine_status_t decay(double, const double* state, std::size_t count, void*,
                           double* out_rate) {
    for (std::size_t i = 0; i < count; ++i) {
        out_rate[i] = -state[i];
    }
    return MATH_ENGINE_STATUS_OK;
}

} // namespace bench
