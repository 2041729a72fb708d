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

/// Each coordinate is followed by its rate, as in a model.
void kepler(const double* y, double* rate) {
    const double square = y[0] * y[0] + y[2] * y[2];
    const double pull = -1 / (square * sqrt(square));
    rate[0] = y[1];
    rate[1] = pull * y[0];
    rate[2] = y[3];
    rate[3] = pull * y[2];
}

void free_body(const double* w, double* rate) {
    const double w1 = w[0];
    const double w2 = w[1];
    const double w3 = w[2];
    rate[0] = -w2 * w3;
    rate[1] = w3 * w1;
    rate[2] = -w1 * w2 / 3;
}

/// In the same order as Kepler's.
void fly_ball(const double* y, double* rate) {
    const double vx = y[1];
    const double vy = y[3];
    const double vz = y[5];
    const double speed = sqrt(vx * vx + vy * vy + vz * vz);
    rate[0] = vx;
    rate[1] = speed * (-0.0028 * vz - 0.0021 * vy - 0.0062 * vx);
    rate[2] = vy;
    rate[3] = speed * (0.0021 * vx - 0.0062 * vy);
    rate[4] = vz;
    rate[5] = speed * (0.0028 * vx - 0.0062 * vz) - 9.81;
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

template <class T>
std::vector<T> chosen(const std::vector<std::size_t>& components, const std::vector<T>& all) {
    std::vector<T> some;
    some.reserve(components.size());
    for (const std::size_t i : components) {
        some.push_back(all[i]);
    }
    return some.empty() ? all : some;
}

} // namespace

std::vector<System> systems() {
    namespace problems = verify::problems;
    const std::vector<std::size_t> in_plane{0, 1, 3, 4};
    return {{"arenstorf", problems::arenstorf().problem, in_plane, force<arenstorf>, 100},
            {"pleiades", problems::pleiades().problem, {}, force<pleiades>, 1},
            {"lorenz", problems::lorenz().lasting(10), {}, force<lorenz>, 100},
            {"orbit", problems::low_orbit(), {}, force<low_orbit>, 1e5}};
}

std::vector<System> modelled_systems() {
    namespace problems = verify::problems;
    return {{"kepler", problems::orbit("Kepler", 0.5, 20), {0, 3, 1, 4}, force<kepler>, 1},
            {"lorenz", problems::lorenz(), {}, force<lorenz>, 30},
            {"free_body", problems::free_body().lasting(20), {}, force<free_body>, 1},
            {"fly_ball", problems::fly_ball(), {0, 3, 1, 4, 2, 5}, force<fly_ball>, 1}};
}

Task System::task() const {
    // At a looser tolerance an orbit may fall into its centre.
    return {force, chosen(components, problem.start), problem.duration, 1, 1e-6};
}

TrueError System::true_error() const {
    return [exact = chosen(components, problem.solve().at(problem.duration)),
            scale = error_scale](std::span<const double> end) {
        return verify::problems::largest_error(end, exact) / scale;
    };
}

math_engine_status_t decay(double, const double* state, std::size_t count, void*,
                           double* out_rate) {
    for (std::size_t i = 0; i < count; ++i) {
        out_rate[i] = -state[i];
    }
    return MATH_ENGINE_STATUS_OK;
}

} // namespace bench
