#include "verify/audit/outcome.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace verify::audit {

double error_of(double value, const reference::ode::Wide& truth) {
    if (std::isfinite(value) && std::isfinite(truth.nearest)) {
        return std::min(std::abs(truth.error_of(value)), DBL_MAX);
    }
    return std::isfinite(value) || std::isfinite(truth.nearest) ? DBL_MAX : 0;
}

void Envelope::add(Point point) {
    constexpr std::size_t most_points = 256;
    const auto higher = [](const Point& a, const Point& b) { return b.y > a.y ? b : a; };
    if (count_ == most_points * stretch_) {
        for (std::size_t i = 0; i < most_points / 2; ++i) {
            points_[i] = higher(points_[2 * i], points_[2 * i + 1]);
        }
        points_.resize(most_points / 2);
        stretch_ *= 2;
    }
    if (count_++ % stretch_ == 0) {
        points_.push_back(point);
    }
    points_.back() = higher(points_.back(), point);
}

std::optional<Miss> Outcome::worst() const {
    std::optional<Miss> found;
    for (const ColumnOutcome& column : columns) {
        if (column.worst && (!found || column.worst->error > found->error)) {
            found = column.worst;
        }
    }
    return found;
}

double Outcome::rounding_of(const Miss& miss) const {
    return miss.column == 0 ? 0 : columns[miss.column].printing.rounding_of(miss.value);
}

bool Outcome::digits_explain(const Miss& miss) const {
    return miss.error > 0 && miss.error < DBL_MAX &&
           miss.error <= rounding_of(miss) + miss.rate * times.rounding_of(miss.time);
}

bool Outcome::has_non_finite_cell() const {
    return worst().value_or(Miss{}).error == DBL_MAX;
}

ExitCode Outcome::status() const {
    return first_excess || has_non_finite_cell() || runs_past_stop() ? violated
           : beyond.count + unreadable.count > 0                     ? could_not_run
                                                                     : all_held;
}

} // namespace verify::audit
