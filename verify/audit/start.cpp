#include "verify/audit/start.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/audit/outcome.hpp"
#include "verify/report/wording.hpp"

namespace verify::audit {
namespace {

double half_last_digit(const sheets::Row& row, std::size_t column) {
    const sheets::Digits digits = row.digits[column];
    return digits.significant < 4 ? 0 : std::pow(10, digits.last_place) / 2;
}

} // namespace

Start::Start(const reference::ode::Problem& problem)
    : time_(value_of(problem.start_time)), state_(reference::ode::values_of(problem.start)) {}

double Start::rounding_of(const sheets::Row& row) const {
    return std::max(0x1p-49 * std::max(std::abs(row.values[0]), std::abs(time_.nearest)),
                    half_last_digit(row, 0));
}

double Start::distance_to(const sheets::Row& row) const {
    const double offset = time_.error_of(row.values[0]);
    return std::abs(offset) <= rounding_of(row) ? 0 : offset;
}

std::string Start::advice_on(const sheets::Row& first) const {
    std::vector<std::string> differing;
    bool has_a_state = false;
    for (std::size_t i = 1; i <= state_.size(); ++i) {
        const double value = first.values[i];
        has_a_state = has_a_state || first.layout->positions[i];
        if (first.layout->positions[i] &&
            error_of(value, state_[i - 1]) > half_last_digit(first, i) + 1e-12 * std::abs(value)) {
            differing.push_back(first.layout->names[i]);
        }
    }
    if (distance_to(first) == 0 && !differing.empty()) {
        return fmt::format("The first row differs from the model's initial values in {}. If the "
                           "run began with others, give them with --set NAME=VALUE.",
                           some_of(differing, 12));
    }
    if (distance_to(first) != 0 && differing.empty() && has_a_state) {
        return fmt::format("The first row holds the initial values, but the model starts at t = "
                           "{}. If the run began at that row, give --from {}.",
                           time_.nearest, first.values[0]);
    }
    return "";
}

} // namespace verify::audit
