#include "verify/inputs/source.hpp"

#include "verify/inputs/doubles.hpp"

namespace verify {
namespace {

/// [2^-99, 2^99) lies inside [1e-30, 1e30].
constexpr int lowest_moderate = -99;
constexpr int highest_moderate = 98;

struct Range {
    int lowest, highest;
};

// The ends of the format, where squares leave it, where cubes do, and everything between.
constexpr std::array tiny_ranges{Range{-1074, -1066}, Range{-1074, -1023}, Range{-1030, -960},
                                 Range{-545, -480},   Range{-365, -320},   Range{-1074, -100}};
constexpr std::array huge_ranges{Range{1023, 1023}, Range{990, 1023}, Range{505, 515},
                                 Range{335, 345}, Range{99, 1023}};

Triple in_cube(Random& random) {
    return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
}

} // namespace

Source::Sizes Source::choose_sizes(Random& random, Region region) {
    switch (region) {
    case Region::everyday:
        return Sizes::everyday;
    case Region::wide:
        return random.chance(0.5) ? Sizes::moderate : Sizes::broad;
    case Region::any_exponent:
        return random.chance(0.1) ? Sizes::corners : Sizes::any;
    case Region::subnormal:
        return random.chance(0.1) ? Sizes::corners : Sizes::tiny;
    case Region::near_overflow:
        return random.chance(0.1) ? Sizes::corners : Sizes::huge;
    default:
        return random.pick(std::array{Sizes::everyday, Sizes::everyday, Sizes::everyday,
                                      Sizes::broad, Sizes::broad, Sizes::moderate, Sizes::tiny,
                                      Sizes::any});
    }
}

Source::Source(Random& stream, Region drawn_region)
    : random(stream), region(drawn_region), sizes_(choose_sizes(random, region)),
      share_of_extremes_(random.pick(std::array{0.1, 0.3, 0.6, 0.9})) {
    tolerances = default_tolerances;
    if (region == Region::everyday && random.chance(0.75)) {
        return;
    }
    // Any other zero tolerance would hide most small vectors from the formulas.
    if (random.chance(region == Region::threshold ? 0.2 : 0.7)) {
        tolerances.zero = 0;
    } else if (random.chance(0.7)) {
        tolerances.zero = with_exponent(random, random.chance(0.8) ? -50 : lowest_exponent, -1);
    }
    if (random.chance(0.5)) {
        tolerances.unit = std::min(with_exponent(random, -50, -1), 0.5);
    }
}

int Source::exponent(double typical) {
    const auto within = [&](Range range) { return random.integer(range.lowest, range.highest); };
    const int everyday = std::ilogb(typical) - random.integer(1, 7);
    const int moderate = within({lowest_moderate, highest_moderate});
    const bool extreme = random.chance(share_of_extremes_);
    switch (sizes_) {
    case Sizes::everyday:
        return everyday;
    case Sizes::broad:
        return within({-24, 24});
    case Sizes::moderate:
        return moderate;
    case Sizes::corners:
        return random.pick(
            std::array{lowest_moderate, lowest_moderate, 0, highest_moderate, highest_moderate});
    case Sizes::any:
        return extreme ? within({lowest_exponent, highest_exponent}) : moderate;
    case Sizes::tiny:
        return extreme              ? within(random.pick(tiny_ranges))
               : random.chance(0.5) ? moderate
                                    : everyday;
    default: // Small partners keep many of the results representable.
        return extreme              ? within(random.pick(huge_ranges))
               : random.chance(0.3) ? within(random.pick(tiny_ranges))
                                    : everyday;
    }
}

double Source::positive(double typical) {
    return with_exponent(random, exponent(typical));
}

double Source::non_negative(double typical) {
    return random.chance(0.06) ? random.sign() * 0.0 : positive(typical);
}

double Source::any(double typical) {
    const double sign = random.sign();
    return sign * non_negative(typical);
}

Triple Source::vector(double typical) {
    if (random.chance(0.02)) {
        return Triple::zero();
    }
    if (random.chance(0.3)) {
        return {any(typical), any(typical), any(typical)};
    }
    const int shared = exponent(typical);
    const int lowest =
        shared >= lowest_moderate ? std::max(shared - 3, lowest_moderate) : shared - 3;
    const auto component = [&] {
        const double sign = random.sign();
        return sign * (random.chance(0.08) ? 0.0 : with_exponent(random, lowest, shared));
    };
    return {component(), component(), component()};
}

Triple Source::at_sine(const Triple& v, double sine) {
    const double length = length_of(v);
    if (length == 0) {
        return v;
    }
    const Triple across = unit(cross(v / length, in_cube(random)));
    const double held = std::min(sine, 1.0);
    return (random.sign() * std::sqrt(1 - held * held)) * v + (held * length) * across;
}

Triple Source::with_largest(double size) {
    const auto lesser = [&] { return size * random.pick(std::array{0.0, 1.0, random.uniform()}); };
    std::array<double, 3> parts{lesser(), lesser(), lesser()};
    parts.at(random.below(3)) = size;
    return {random.sign() * parts[0], random.sign() * parts[1], random.sign() * parts[2]};
}

double Source::critical_sine() {
    const double tau = std::max(tolerances.zero, 0x1p-40);
    const double anywhere = with_exponent(random, -3, 12);
    return verify::near(random, tau * random.pick(std::array{0.0, 0.5, 1.0, 2.0, 2.0, anywhere}));
}

Triple Source::near(const Triple& v) {
    return {verify::near(random, v.x), verify::near(random, v.y), verify::near(random, v.z)};
}

Rotation Source::unit_quaternion() {
    if (random.chance(0.1)) {
        return {random.sign(), {random.sign() * 0.0, 0, 0}};
    }
    return unit(Rotation{random.uniform(-1, 1), in_cube(random)});
}

double length_of(const Triple& v) {
    const double size = largest(v);
    return size == 0 ? 0 : size * norm(v / size);
}

} // namespace verify
