// Cases for the three steering candidates.
#include "verify/inputs/doubles.hpp"
#include "verify/inputs/queries.hpp"

namespace verify {
namespace {

using reference::Pursuit;

/// What tells the kinds apart, for a generator.
struct Kind {
    /// Makes the terms of the acceleration cancel.
    void (*balance)(Source& source, Pursuit& pursuit);
    /// The length of the acceleration, roughly.
    double (*demand)(const Pursuit& pursuit, double zero_tolerance);
};

/// Sets the velocity along the line to the target, if that is a number.
void set_receding_speed(Source& source, Pursuit& pursuit, double speed) {
    const double distance = length_of(pursuit.position);
    if (std::isfinite(speed) && distance > 0) {
        pursuit.velocity = source.near(speed * (pursuit.position / distance));
    }
}

void approach_threshold(Source& source, Pursuit& pursuit, const Kind& kind) {
    Random& random = source.random;
    const double zero = source.tolerances.zero;
    const auto choice = random.below(6);
    if (choice == 0 || random.chance(0.1)) {
        pursuit.position = source.with_largest(near(random, zero));
    }
    if (choice == 1) {
        pursuit.desired_distance = near(random, length_of(pursuit.position));
    } else if (choice == 2) {
        const double demand = kind.demand(pursuit, zero);
        pursuit.acceleration_limit = std::isnormal(demand) ? near(random, demand) : 1;
    } else if (choice == 3) { // The choice of the fallback's axis.
        pursuit.position = source.near(source.with_largest(source.positive(64)));
    }
    if (choice >= 3) { // Hardly any velocity across the line to the target.
        const Triple line = bearing(pursuit, zero);
        const double speed = source.positive(32);
        const double sine = source.critical_sine() * std::max(1.0, speed) / speed;
        pursuit.velocity = speed * source.at_sine(line / length_of(line), sine);
    }
}

std::vector<double> draw(Source& source, const Kind& kind) {
    Random& random = source.random;
    Pursuit pursuit{source.vector(64),       source.vector(32),        source.non_negative(32),
                    source.non_negative(16), source.non_negative(128), source.positive(1024)};
    if (random.chance(0.3)) {
        pursuit.desired_distance = length_of(pursuit.position) * random.uniform(0.5, 3);
    }
    if (source.region != Region::everyday && random.chance(0.5)) { // Out of the way.
        pursuit.acceleration_limit = 1e30;
    }
    if (source.region == Region::threshold) {
        approach_threshold(source, pursuit, kind);
    } else if (source.region == Region::cancelling) {
        const auto choice = random.below(4);
        if (choice <= 1) {
            pursuit.desired_distance = near(random, length_of(pursuit.position));
        }
        if (choice == 3) {
            const double sine = random.chance(0.5) ? 1 : with_exponent(random, -39, -2);
            pursuit.velocity = source.at_sine(pursuit.position, sine);
        } else if (choice >= 1) {
            kind.balance(source, pursuit);
        }
    }
    return pack(pursuit, source.tolerances);
}

} // namespace

std::vector<double> draw_spring(Source& source) {
    const auto balance = [](Source& from, Pursuit& p) {
        const double stretch = length_of(p.position) - p.desired_distance;
        set_receding_speed(from, p, -p.primary_gain * stretch / p.secondary_gain);
    };
    return draw(source, {balance, [](const Pursuit& p, double zero) {
                             return reference::spring<double>(p, zero).demand;
                         }});
}

std::vector<double> draw_avoidance(Source& source) {
    const auto balance = [](Source& from, Pursuit& p) {
        set_receding_speed(from, p, p.primary_gain * p.desired_distance / p.secondary_gain);
    };
    return draw(source, {balance, [](const Pursuit& p, double zero) {
                             return reference::avoidance<double>(p, zero).demand;
                         }});
}

std::vector<double> draw_encirclement(Source& source) {
    // At the speed of the circle, and receding just fast enough to cancel the pull.
    const auto balance = [](Source& from, Pursuit& p) {
        const double distance = length_of(p.position);
        if (distance > 0 && p.secondary_gain > 0) {
            const Triple across = from.at_sine(p.position / distance, 1);
            p.velocity = from.near((std::sqrt(p.primary_gain) * p.desired_distance) * across -
                                   (p.primary_gain / p.secondary_gain) * p.position);
        }
    };
    return draw(source, {balance, [](const Pursuit& p, double zero) {
                             const auto tangent = reference::Tangent::of_motion;
                             return reference::encirclement<double>(p, zero, tangent).demand;
                         }});
}

} // namespace verify
