#include "verify/runner/search.hpp"

#include "verify/framework/token.hpp"

#include <bit>
#include <cmath>

namespace verify {

// New low bits redraw the roundings that this value feeds and keep those of the others, so bad
// luck can be collected one rounding at a time. A change of scale shifts which term dominates.
double nudge(double value, Random& random) {
    if (value == 0 || !std::isfinite(value)) {
        return value;
    }
    const std::uint64_t low_bits = random.bits() >> random.integer(12, 62);
    const double nudged =
        random.chance(0.25) ? std::ldexp(value, random.integer(-3, 3))
                            : std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) ^ low_bits);
    return nudged != 0 && std::isfinite(nudged) ? nudged : value;
}

void climb(Recorder& recorder, std::size_t claim_index, std::uint64_t steps, Random& random) {
    const std::optional<Witness>& worst = recorder.tally().claims[claim_index].worst;
    if (!worst || !worst->measurement) {
        return;
    }
    Input summit = decode(worst->token).input;
    Input trial;
    for (std::uint64_t step = 0; step < steps && worst->passed && !summit.empty(); ++step) {
        trial = summit;
        do {
            double& field = trial[random.below(trial.size())];
            field = nudge(field, random);
        } while (random.chance(0.5));
        const auto height = severity(*worst);
        recorder.probe(trial);
        if (severity(*worst) > height) {
            summit = trial;
        }
    }
}

} // namespace verify
