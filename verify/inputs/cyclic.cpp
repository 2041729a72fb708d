#include "verify/inputs/cyclic.hpp"

#include "verify/inputs/doubles.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>
#include <numbers>

namespace verify {
namespace {

constexpr double pi = std::numbers::pi;

double clamped(double x) {
    return std::clamp(x, -DBL_MAX, DBL_MAX);
}

double nudged(Random& random, double x, int most_ulps) {
    const double toward = random.sign() * DBL_MAX;
    for (int steps = random.integer(0, most_ulps); steps > 0; --steps) {
        x = std::nextafter(x, toward);
    }
    return x;
}

double signed_with_exponent(Random& random, int lowest, int highest) {
    const double sign = random.sign();
    return sign * with_exponent(random, lowest, highest);
}

double whole_number(Random& random, int most_bits) {
    return std::trunc(signed_with_exponent(random, -1, most_bits - 1)) + 0.0;
}

template <class Draw>
CyclicWorld world_between(Draw draw_end) {
    for (;;) {
        const CyclicWorld world{draw_end(), draw_end()};
        if (world.period() > 0 && std::isfinite(world.period())) {
            return world;
        }
    }
}

CyclicWorld everyday_world(Random& random) {
    constexpr CyclicWorld usual[] = {{0, 360}, {-180, 180}, {0, 2 * pi}, {-pi, pi},   {0.1, 0.7},
                                     {0, 1},   {-1, -0.0},  {-0.0, 24},  {-0.3, 0.9}, {1, 13}};
    return random.chance(0.7) ? random.pick(usual)
                              : world_between([&] { return signed_with_exponent(random, -8, 12); });
}

CyclicWorld integer_world(Random& random) {
    const int bits = random.pick(std::array{5, 20, 47, 49});
    return world_between([&] { return whole_number(random, bits); });
}

CyclicWorld wide_world(Random& random) {
    return world_between([&] { return signed_with_exponent(random, -1074, 1023); });
}

/// Far from zero for its period, so that it holds few doubles.
CyclicWorld narrow_world(Random& random) {
    const double lower = signed_with_exponent(random, -60, 60);
    return {lower, lower + std::fabs(lower) * with_exponent(random, -52, -20)};
}

CyclicWorld subnormal_world(Random& random) {
    return world_between([&] { return signed_with_exponent(random, -1074, -1018); });
}

CyclicWorld huge_world(Random& random) {
    return world_between([&] {
        return random.pick(std::array{random.sign() * DBL_MAX,
                                      signed_with_exponent(random, 968, 972),
                                      signed_with_exponent(random, 1020, 1023)});
    });
}

double nearby_point(Random& random, const CyclicWorld& world) {
    const double turns = random.chance(0.5) ? random.uniform() : random.uniform(-3, 4);
    // The nudge fills in the low bits that the sum leaves empty.
    return nudged(random, clamped(world.lower + turns * world.period()), 3);
}

double seam_point(Random& random, const CyclicWorld& world) {
    const double end = random.chance(0.5) ? world.lower : world.upper;
    const double turned = clamped(end + random.integer(-3, 3) * world.period());
    return random.pick(std::array{end, turned, nudged(random, turned, 3), random.sign() * 0.0,
                                  signed_with_exponent(random, -1074, -40),
                                  nearby_point(random, world)});
}

double integer_point(Random& random, const CyclicWorld& world) {
    return random.pick(std::array{std::round(nearby_point(random, world)),
                                  std::round(seam_point(random, world)), whole_number(random, 50)});
}

double distant_point(Random& random, const CyclicWorld& world) {
    return random.pick(std::array{signed_with_exponent(random, 0, 70),
                                  signed_with_exponent(random, -1074, 1023),
                                  nearby_point(random, world)});
}

double point_on_or_off_the_seam(Random& random, const CyclicWorld& world) {
    return random.chance(0.3) ? seam_point(random, world) : nearby_point(random, world);
}

constexpr CyclicRegion regions[] = {
    {"everyday", everyday_world, nearby_point, 0, 0},
    {"seam", everyday_world, seam_point, 0.1, 3},
    {"jumps", everyday_world, nearby_point, 0.6, 40},
    {"integers", integer_world, integer_point, 0.4, 0},
    {"many_turns", everyday_world, distant_point, 0.1, 1},
    {"wide", wide_world, distant_point, 0.1, 3},
    {"narrow", narrow_world, point_on_or_off_the_seam, 0.1, 3},
    {"subnormal", subnormal_world, point_on_or_off_the_seam, 0.2, 3},
    {"near_overflow", huge_world, point_on_or_off_the_seam, 0.2, 3},
};

} // namespace

std::span<const CyclicRegion> cyclic_regions() {
    return regions;
}

Input draw_cyclic(Random& random, Cyclic function, const CyclicRegion& region) {
    const CyclicWorld world = region.world(random);
    const auto point = [&] { return region.point(random, world); };
    // Every jump is a multiple of half a turn from another argument, or from the middle of two.
    const auto point_against = [&](double anchor) {
        if (!random.chance(region.jumps)) {
            return point();
        }
        const double jump = clamped(anchor + random.integer(-2, 2) * (world.period() / 2));
        return nudged(random, jump, random.integer(0, region.nudge_ulps));
    };
    const double first = point();
    double second = point_against(first);
    switch (function) {
    case Cyclic::bound:
    case Cyclic::wrap:
        return {first, world.lower, world.upper};
    case Cyclic::difference:
    case Cyclic::midpoint:
        return {first, second, world.lower, world.upper};
    case Cyclic::map:
        if (std::fabs(second - first) > world.period() && random.chance(0.95)) {
            second = clamped(first + std::fmod(clamped(second - first), world.period()));
        }
        [[fallthrough]];
    case Cyclic::nearest_limit:
        return {point_against(first / 2 + second / 2), first, second, world.lower, world.upper};
    case Cyclic::remap:
        break;
    }
    const double value = point_against(random.chance(0.5) ? first : second);
    const double to_start = point();
    return {value, first, second, to_start, point_against(to_start), world.lower, world.upper};
}

Input draw_cyclic(Random& random, Cyclic function) {
    return draw_cyclic(random, function, random.pick(regions));
}

Input draw_invalid_cyclic(Random& random, Cyclic function) {
    using Limits = std::numeric_limits<double>;
    Input input = draw_cyclic(random, function);
    double& lower = input[input.size() - 2];
    double& upper = input.back();
    switch (random.below(function == Cyclic::map || function == Cyclic::remap ? 8 : 6)) {
    case 0:
        upper = lower;
        break;
    case 1:
        std::swap(lower, upper);
        break;
    case 2:
        lower = -DBL_MAX;
        upper = with_exponent(random, 970, 1023);
        break;
    case 6:
    case 7: // A gap just over a turn wide, or an empty source arc.
        input[1] = lower;
        input[2] = function == Cyclic::map ? nudged(random, upper, 8) : upper;
        if (random.chance(0.5)) {
            std::swap(input[1], input[2]);
        }
        break;
    default:
        input[random.below(input.size())] = random.pick(std::array{
            Limits::quiet_NaN(), Limits::signaling_NaN(), Limits::infinity(), -Limits::infinity()});
    }
    return input;
}

} // namespace verify
