// Cases for the aerodynamic load, spin decay and the legacy scale.
#include "verify/inputs/doubles.hpp"
#include "verify/inputs/queries.hpp"

namespace verify {
namespace {

using reference::BodyInFlow;
using reference::LegacyCurve;

void cancel(Source& source, BodyInFlow& body) {
    Random& random = source.random;
    const auto nearly_along_flow = [&] {
        const double factor = with_exponent(random, -3, 3);
        return factor * source.at_sine(body.flow, with_exponent(random, -39, -2));
    };
    switch (random.below(3)) {
    case 0:
        body.spin = random.chance(0.5) ? nearly_along_flow() : source.near(body.flow);
        break;
    case 1:
        body.lift_reference = nearly_along_flow();
        break;
    default: // Lift that balances the Magnus force.
        const Triple turn = cross(body.spin, body.flow);
        const double speed = length_of(body.flow);
        const double balance =
            2 * body.length * std::abs(body.magnus_coefficient) * length_of(turn) / speed / speed;
        if (std::isfinite(balance)) {
            body.lift_reference = std::copysign(1.0, -body.magnus_coefficient) * turn;
            body.lift_coefficient = near(random, balance);
            body.drag_coefficient *= random.pick(std::array{0.0, 1.0});
        }
    }
}

void approach_threshold(Source& source, BodyInFlow& body) {
    Random& random = source.random;
    switch (random.below(4)) {
    case 0:
        body.flow = source.with_largest(near(random, source.tolerances.zero));
        break;
    case 1: // Along an axis, the sine is placed to the last bit.
        body.flow = {0, source.positive(100), 0};
        body.lift_reference = {source.critical_sine(), random.sign(), 0};
        break;
    default:
        body.lift_reference = source.at_sine(body.flow, source.critical_sine());
    }
}

void approach_threshold(Source& source, LegacyCurve& curve) {
    Random& random = source.random;
    switch (random.below(4)) {
    case 0:
        (random.chance(0.5) ? curve.spin : curve.velocity) =
            source.with_largest(near(random, source.tolerances.zero));
        break;
    case 1:
        curve.max_spin = near(random, length_of(curve.spin));
        break;
    case 2:
        curve.spin = source.at_sine(curve.velocity, random.pick(std::array{0.0, 1.0}));
        break;
    default:
        const double raw = reference::legacy_scale<double>(curve, source.tolerances.zero).raw;
        const double edge = std::isfinite(raw) ? near(random, raw) : 1;
        const double width = source.non_negative(2);
        const bool below = random.chance(0.5);
        curve.minimum_scale = below ? edge : edge - width;
        curve.maximum_scale = below ? edge + width : edge;
    }
}

} // namespace

std::vector<double> draw_aerodynamic(Source& source) {
    BodyInFlow body{source.vector(128),  source.vector(512),     source.vector(2),
                    source.positive(16), source.positive(4),     source.positive(2),
                    source.positive(64), source.non_negative(2), source.non_negative(2),
                    source.any(2)};
    if (source.random.chance(0.15)) {
        body.lift_coefficient = 0;
    }
    // A lighter body may overflow, which would excuse the engine from most subnormal cases.
    if (source.region == Region::subnormal && source.random.chance(0.8)) {
        body.mass = std::max(body.mass, 1e-30);
    }
    if (source.region == Region::cancelling) {
        cancel(source, body);
    } else if (source.region == Region::threshold) {
        approach_threshold(source, body);
    }
    return pack(body, source.tolerances);
}

std::vector<double> draw_spin_decay(Source& source) {
    constexpr double ln2 = 0.6931471805599453;
    Random& random = source.random;
    reference::DecayingSpin start{source.vector(512), source.non_negative(4),
                                  source.non_negative(16)};
    // Left to chance, nearly every product of two wide numbers would retain all or nothing.
    double decay = 0;
    if (source.region == Region::cancelling) { // Where reducing the argument cancels, or ties.
        const double step = ln2 / (1 << random.integer(0, 8));
        decay = near(random, step * random.integer(1, 1100));
    } else if (source.region ==
               Region::threshold) { // Where the retention, or the spin, underflows.
        const int size = random.chance(0.5) ? std::max(std::ilogb(largest(start.spin)), -1000) : 0;
        decay = ln2 * (random.uniform(1015, 1080) + size);
    } else if (source.region != Region::everyday && random.chance(0.6)) {
        decay = random.chance(0.5) ? with_exponent(random, -60, 10) : random.uniform(0, 1500);
    }
    if (decay > 0 && std::isfinite(decay / start.rate)) {
        start.interval = decay / start.rate;
    }
    return pack(start, source.tolerances);
}

std::vector<double> draw_legacy_scale(Source& source) {
    Random& random = source.random;
    LegacyCurve curve{source.vector(512),     source.vector(128),     source.positive(1024),
                      source.non_negative(2), source.non_negative(2), source.any(2),
                      source.any(8)};
    if (curve.minimum_scale > curve.maximum_scale) {
        std::swap(curve.minimum_scale, curve.maximum_scale);
    }
    if (random.chance(0.7)) { // Out of the way, since a clamp hides any error.
        curve.maximum_scale = source.region == Region::everyday ? 4 : 1e30;
        curve.minimum_scale = source.region == Region::everyday ? 0 : -1e30;
    }
    if (random.chance(0.3) && std::isnormal(length_of(curve.spin))) {
        curve.max_spin = length_of(curve.spin) * random.uniform(0.75, 1.5);
    }
    if (source.region == Region::threshold) {
        approach_threshold(source, curve);
    } else if (source.region == Region::cancelling && random.chance(0.5)) { // In the cosine.
        curve.spin = source.near(source.at_sine(curve.velocity, 1));
    } else if (source.region == Region::cancelling) { // A reduction that takes all of the 1.
        curve.max_reduction = 1;
        const double taken = 1 - reference::legacy_scale<double>(curve, 0).raw;
        curve.max_reduction = taken > 0 ? near(random, 1 / taken) : 1;
    }
    return pack(curve, source.tolerances);
}

} // namespace verify
