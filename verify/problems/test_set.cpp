#include "verify/problems/test_set.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "verify/problems/catalogue.hpp"
#include "verify/problems/published.hpp"

namespace verify::problems {

namespace {
namespace earth {

constexpr double mu = 398600.4418;
constexpr double radius = 6378.137;
constexpr double j2 = 1.08263e-3;
constexpr double height = 400;
constexpr double scale_height = 60;
constexpr double drag = 2e-11; // Per km, at that height: density × Cd × area / 2 mass.

} // namespace earth
} // namespace

Problem lorenz() {
    const auto law = []<class T>(const T&, std::span<const T> y, std::span<T> rate) {
        rate[0] = 10 * (y[1] - y[0]);
        rate[1] = y[0] * (28 - y[2]) - y[1];
        rate[2] = y[0] * y[1] - T(8) / 3 * y[2];
    };
    return Problem::general("Lorenz", law, {15, 15, 36}, 4);
}

Problem free_body() {
    const auto law = []<class T>(const T&, std::span<const T> w, std::span<T> rate) {
        rate[0] = -(w[1] * w[2]);
        rate[1] = w[2] * w[0];
        rate[2] = -(w[0] * w[1]) / 3;
    };
    return Problem::general("Free body", law, {1, 1, 1}, 100);
}

Problem fly_ball() {
    const auto law = []<class T>(const T&, std::span<const T>, std::span<const T> velocity,
                                 std::span<T> out) {
        const Vector<T> v{velocity[0], velocity[1], velocity[2]};
        const Vector<T> a = (norm(v) / 10000) * (cross(Vector<T>{0, -28, 21}, v) - T(62) * v);
        out[0] = a.x;
        out[1] = a.y;
        out[2] = a.z - T(981) / 100;
    };
    return Problem::second_order("Fly ball", law, {0, 0, 1, 40, 0, 25}, 5.5);
}

Problem low_orbit() {
    using namespace earth;
    const auto law = []<class T>(const T&, std::span<const T> r, std::span<const T> v,
                                 std::span<T> a) {
        using std::exp;
        const T distance = norm(Vector<T>{r[0], r[1], r[2]});
        const T square = distance * distance;
        const T pull = -mu / (square * distance);
        const T bulge = 1.5 * j2 * radius * radius / square;
        const T in_plane = pull * (1 + bulge * (1 - 5 * r[2] * r[2] / square));
        const T braking = drag * exp((radius + height - distance) / scale_height) *
                          norm(Vector<T>{v[0], v[1], v[2]});
        for (std::size_t i = 0; i < 3; ++i) {
            a[i] = in_plane * r[i] - braking * v[i];
        }
        a[2] = a[2] + 2 * pull * bulge * r[2];
    };
    const Term speed = sqrt(mu / Term(radius + height));
    const Term inclination = 0.9005898940290741;
    return Problem::second_order("Low orbit", law,
                                 {radius + height, 0, 0, 0,
                                  value_of(speed * cos(inclination)).nearest,
                                  value_of(speed * sin(inclination)).nearest},
                                 7 * 86'400);
}

Truth::Truth(const Problem& problem) : solution(problem.solve(17)) {
    constexpr double nudge = 0x1p-24;
    Problem nudged = problem;
    for (std::size_t i = 0; i < nudged.start.size(); ++i) {
        nudged.start[i] *= 1 + (i % 2 == 0 ? nudge : -nudge);
    }
    const std::vector<Wide> end = solution.at(problem.duration);
    const Group whole{"state", 0, end.size()};
    sensitivity = std::max(whole.size(nearest(end)),
                           whole.error(nearest(nudged.solve(8).at(problem.duration)), end) / nudge);
}

const std::vector<TestProblem>& test_set() {
    static const std::vector<TestProblem> problems = [] {
        const std::vector<Published> orbits = detest();
        return std::vector<TestProblem>{
            {tumbler(0.25), 1, 200, 1, -0.25},
            {lorenz(), 0x1p-4, 4'000, 0, 0},
            {fly_ball(), 2, 100, 2, 0},
            {free_body(), 1, 4'000, 0, 0},
            // Until just before it is back at the Moon, where fixed steps would lose it.
            {arenstorf().problem.lasting(17), 0x1p-9, 100'000, 0, 0},
            {orbits.at(1).problem, 0x1p-2, 4'000, 0, 0},
            // Up to the first close encounter: the whole would take the reference many seconds.
            {pleiades().problem.lasting(1), 0x1p-2, 400, 12, -4 + 0x1p-4},
            {low_orbit().lasting(40'000), 1024, 2'000, 2, 0},
        };
    }();
    return problems;
}

const Truth& truth_of(std::size_t index) {
    static std::map<std::size_t, Truth> known;
    return known.try_emplace(index, test_set().at(index).problem).first->second;
}

} // namespace verify::problems
