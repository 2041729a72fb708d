// Cases for linear and relative motion, and for normalising a quaternion.
#include "verify/inputs/doubles.hpp"
#include "verify/inputs/queries.hpp"

namespace verify {
namespace {

MotionState draw_state(Source& source) {
    MotionState state{{source.vector(1e4), source.vector(300), source.vector(50)},
                      source.unit_quaternion(),
                      source.vector(300),
                      source.vector(50)};
    if (source.region == Region::threshold && source.random.chance(0.3)) {
        const double sign = source.random.sign();
        const double length = 1 + sign * near(source.random, source.tolerances.unit);
        state.orientation = length * state.orientation;
    }
    return state;
}

double draw_interval(Source& source) {
    if (source.region == Region::threshold && source.random.chance(0.5)) {
        return source.random.pick(std::array{0.0, -0.0, 0x1p-1074, 1e-30, 1.0, 1e30});
    }
    return source.non_negative(16);
}

/// Brings the body to rest at time t, or to the origin, or back to where it began.
void cancel(Source& source, reference::Kinematics<double>& body, double t) {
    const auto choice = source.random.below(4);
    if (choice <= 1) {
        body.velocity = source.near(-t * body.acceleration);
    } else if (choice == 2) {
        body.velocity = source.near(-(t / 2) * body.acceleration);
    }
    if (choice % 2 == 1) {
        body.position = source.near(-t * (body.velocity + (t / 2) * body.acceleration));
    }
}

} // namespace

std::vector<double> draw_linear(Source& source) {
    LinearArguments arguments{draw_state(source), draw_interval(source)};
    if (source.region == Region::cancelling) {
        cancel(source, arguments.state.linear, arguments.interval);
    }
    return pack(arguments, source.tolerances);
}

std::vector<double> draw_relative(Source& source) {
    RelativeArguments arguments{draw_state(source), draw_state(source), draw_interval(source)};
    if (source.region == Region::cancelling) {
        auto& subject = arguments.subject.linear;
        const auto& origin = arguments.origin.linear;
        if (source.random.chance(0.5)) { // Flying in formation.
            subject = {source.near(origin.position), source.near(origin.velocity),
                       source.near(origin.acceleration)};
        } else { // Meeting.
            cancel(source, subject, arguments.interval);
            subject = {origin.position + subject.position, origin.velocity + subject.velocity,
                       origin.acceleration + subject.acceleration};
        }
    }
    return pack(arguments, source.tolerances);
}

std::vector<double> draw_normalize(Source& source) {
    Random& random = source.random;
    Rotation q{source.any(2), source.vector(2)};
    if (source.region == Region::cancelling) { // A unit quaternion that has drifted.
        q = source.unit_quaternion();
        q = {near(random, q.w), source.near(q.v)};
    } else if (source.region == Region::threshold) { // Zero, or next to it.
        const double size = 0x1p-1074 * random.integer(0, 3);
        q = {random.chance(0.5) ? -size : 0.0, source.with_largest(random.chance(0.8) ? size : 0)};
    } else if (random.chance(0.5)) {
        const double length = source.positive(2);
        q = length * source.unit_quaternion();
    }
    return pack(q);
}

} // namespace verify
