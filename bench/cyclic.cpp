// Wrapping an angle, beside the fmod that a program would otherwise call.
#include "bench/harness/race.hpp"
#include "verify/framework/random.hpp"

#include <math_engine/math_engine_cyclic.h>

#include <array>
#include <cmath>

namespace bench {
namespace {

using Angles = std::array<double, 256>;

double with_engine(double degrees) {
    double wrapped = NAN;
    math_engine_cyclic_wrap_f64(degrees, 0, 360, &wrapped);
    return wrapped;
}

double with_fmod(double degrees) {
    const double remainder = std::fmod(degrees, 360);
    return remainder < 0 ? remainder + 360 : remainder;
}

template <auto wrap>
Loop over(const Angles& angles) {
    return repeat([angles] {
        double sum = 0;
        for (const double angle : angles) {
            sum += wrap(angle);
        }
        return sum;
    });
}

Field field(double largest) {
    verify::Random random(1);
    Angles angles{};
    for (double& angle : angles) {
        angle = random.uniform(-largest, largest);
        require(with_engine(angle) == with_fmod(angle), "the two ways to wrap disagree");
    }
    return {over<with_engine>(angles),
            {{"fmod", over<with_fmod>(angles)}},
            "fmod checks no argument, and can give 360",
            static_cast<double>(angles.size())};
}

std::vector<Race> races() {
    return {{"cyclic.wrap", "Wrap an angle of up to 100 turns", {}, [] { return field(36'000); }},
            {"cyclic.wrap_huge", "Wrap an angle of up to 1e300", {}, [] { return field(1e300); }}};
}

const Registration registration(races);

} // namespace
} // namespace bench
