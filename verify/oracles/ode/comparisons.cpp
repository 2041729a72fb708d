#include "verify/oracles/ode/comparisons.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/bits.hpp"

namespace verify::ode {

using namespace problems;

void compare_with_twin(const Group& group, std::span<const double> state,
                       std::span<const Wide> twin, double scale, Findings& findings) {
    const double limit = 4 * unit_roundoff * scale;
    findings.within(group.name, group.error(state, twin), limit);
    findings.result_bytes(&state[group.first], group.count * sizeof(double));
    for (std::size_t i = group.first; findings.explaining() && i < group.first + group.count; ++i) {
        const Wide& exact = twin[i];
        findings.show({fmt::format("{}[{}]", group.name, i - group.first), state[i],
                       fmt::format("{} {:+}", exact.nearest, exact.remainder),
                       fmt::format("{:a} {:+a}", exact.nearest, exact.remainder),
                       std::abs(exact.error_of(state[i])), limit});
    }
}

void compare_with_figures(const Published& published, const std::string& method,
                          std::span<const double> state, std::uint64_t evaluations, double limit,
                          Findings& findings) {
    double largest = 0;
    for (const problems::Figure& figure : published.figures) {
        const double difference = std::abs(state[figure.component] - figure.value);
        findings.within("figures", difference, limit + published.accuracy,
                        published.problem.name + ", " + method);
        findings.result(state[figure.component]);
        largest = std::max(largest, difference);
    }
    findings.row({published_section,
                  "Agreement with the published figures",
                  "The largest difference from any published component at the end. Adaptive "
                  "methods run at a tolerance of 1e-13.",
                  {"Problem", "Source", "Method", "Evaluations", "Difference"}},
                 {published.problem.name, published.source, method, fmt::format("{}", evaluations),
                  fmt::format("{:.1e}", largest)});
}

} // namespace verify::ode
