// Studies whose cases are the scenarios of a family.
#pragma once

#include "verify/oracles/ensemble/judge.hpp"
#include "verify/oracles/ensemble/scenario.hpp"

namespace verify::ensemble {

using Trial = void (*)(Ensemble& ensemble, std::uint64_t seed, Findings& findings);

/// Its cases take the family's variants in turn, with up to `most` members.
inline Study study_of(const Family& family, std::string_view name, Cases cases, int most,
                      Trial trial) {
    return {.id = "ensemble." + std::string(family.id) + '.' + std::string(name),
            .subject = subject,
            .claims = general_claims(),
            .cases = cases,
            .fields = {"variant", "seed", "count"},
            .draw =
                [&family, most](Random& random, std::uint64_t index) {
                    // Mostly a little more than one set of lanes.
                    const int count = random.chance(0.7)
                                          ? random.integer(std::min(most, 7), std::min(most, 13))
                                          : random.integer(1, most);
                    return Input{static_cast<double>(index % family.variant_count),
                                 static_cast<double>(random.bits() >> 11),
                                 static_cast<double>(count)};
                },
            .judge =
                [&family, trial](const Engine& engine, const Input& in, Findings& findings) {
                    const Scenario scenario{
                        static_cast<std::size_t>(in[0]), static_cast<std::uint64_t>(in[1]),
                        1 + (static_cast<std::size_t>(in[2]) - 1) % most_members};
                    const auto ensemble = family.draw(engine, scenario);
                    if (findings.explaining()) {
                        findings.note(description_of(*ensemble));
                    }
                    trial(*ensemble, scenario.seed, findings);
                },
            .since = since};
}

} // namespace verify::ensemble
