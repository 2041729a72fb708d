#include "verify/oracles/ode/hidden_crossings.hpp"

#include <algorithm>
#include <cmath>

#include "verify/problems/catalogue.hpp"

namespace verify::ode {

using namespace problems;

namespace {

enum Field { speed, obstacles, offset, size, longest_substep, end_factor };

/// Whole numbers of obstacles to a substep, and to a ninth of one, invite the probes to keep step.
Input draw_obstacles(Random& random, std::uint64_t /*index*/) {
    const double v = std::exp2(random.uniform(0, 7));
    return {v,
            std::floor(std::exp2(random.uniform(2, 10))),
            random.uniform(0.05, 0.95),
            random.uniform(),
            random.pick(std::array{0.0, 0.0, random.uniform(5, 50), 9.0 * random.integer(1, 40)}) /
                v,
            std::exp2(random.uniform(1, random.chance(0.5) ? 2 : 100))};
}

} // namespace

Study hidden_crossing_study(Cases cases) {
    return {
        .claims = {{"posts", "A stop on the distance to a row of posts is at the first that is "
                             "hit, after up to 1,000 near misses, at any longest substep."},
                   {"ripples", "A ball that falls onto rippled ground stops at the first ripple "
                               "that it touches."},
                   {"thin_wall", "A stop on a signed distance finds either face of a wall as thin "
                                 "as 1e-11 of the way to it."}},
        .cases = cases,
        .fields = {"speed", "count", "offset", "size", "longest_substep", "end_factor"},
        .draw = draw_obstacles};
}

std::vector<HiddenCrossing> hidden_crossings(const Input& in) {
    const double v = in[speed];
    const double time = (in[obstacles] + in[offset]) / v; // About that of each crossing below.
    const double duration = (time + 50 / v) * in[end_factor];
    std::vector<HiddenCrossing> crossings;

    // A straight path closes on a row of posts, 1 m apart and 0.1 m in radius. Its least distance
    // to each is in closed form, and it cannot slip between two.
    const double gap = std::min(0.1 * std::pow(100, in[size]), 0.1 * in[obstacles]);
    const Vector<double> start{0.5, 0.1 + gap, 0};
    const Vector<double> velocity{v, -gap / time, 0};
    const double pace = std::hypot(velocity.x, velocity.y);
    double hit = 0;
    for (double post = 1; hit == 0; ++post) {
        const double across = (start.y * velocity.x + (post - start.x) * velocity.y) / pace;
        const double along = ((post - start.x) * velocity.x - start.y * velocity.y) / pace;
        hit = std::abs(across) < 0.1 ? (along - std::sqrt(0.01 - across * across)) / pace : 0;
    }
    const auto from_posts = [](const Vector<double>& r) {
        return std::hypot(r.x - std::rint(r.x), r.y) - 0.1;
    };
    crossings.push_back({"posts", hit, 1e-6 / v, pushed({}, {start, velocity}, duration),
                         from_posts, false, in[longest_substep]});

    // A ball falls 1 to 30 m onto ripples. Steps of clearance over steepness cannot pass a zero.
    const double height = std::pow(30, in[size]);
    const double gravity = 2 * height / (time * time);
    const auto clearance = [](const Vector<double>& r) { return r.z - 0.5 * std::sin(10 * r.x); };
    double landing = 0;
    for (double left = height; left > 1e-11;
         left = clearance({v * landing, 0, height - gravity * landing * landing / 2})) {
        landing += left / (5 * v + 2 * gravity * time);
    }
    crossings.push_back({"ripples", landing, 1e-6 / v,
                         pushed({{0, 0, -gravity}}, {{0, 0, height}, {v, 0, 0}}, duration),
                         clearance, false, in[longest_substep]});

    // A wall down to 2^-36 of the distance thick, entered and left, under either sign.
    const double half_time = time * std::exp2(-6 - 30 * in[size]);
    const Problem coasting = pushed({}, {{}, {v, 0, 0}}, duration);
    for (const double sign : {1, -1}) {
        const auto from_wall = [=](const Vector<double>& r) {
            return sign * (std::abs(r.x - v * time) - v * half_time);
        };
        for (const double side : {1, -1}) {
            crossings.push_back({"thin_wall", time + side * half_time, half_time / 16, coasting,
                                 from_wall, sign * side > 0, in[longest_substep]});
        }
    }
    return crossings;
}

} // namespace verify::ode
