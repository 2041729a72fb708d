#include "verify/audit/printing.hpp"

#include <algorithm>
#include <cmath>

namespace verify::audit {
namespace {

double rounding_to_double(double value) {
    return 0x1p-53 * std::abs(value);
}

} // namespace

void Printing::see(double value, sheets::Digits digits) {
    if (std::isfinite(value) && value != 0) {
        most_digits_ = std::max(most_digits_, digits.significant);
        finest_place_ = std::min(finest_place_, digits.last_place);
    }
}

double Printing::rounding_of(double value) const {
    const double place =
        std::max<double>(finest_place_, std::floor(std::log10(std::abs(value))) + 1 - most_digits_);
    return rounding_to_double(value) + (most_digits_ < 2 ? 0 : std::pow(10, place) / 2);
}

void PrintedTimes::see(double time, sheets::Digits digits) {
    printing_.see(time, digits);
    if (count_ > 0 && time == last_) {
        return;
    }
    const double spacing = time - last_;
    if (++count_ > 2 && std::abs(spacing - spacing_) > 16 * rounding_to_double(time)) {
        ++changes_of_spacing_;
    }
    spacing_ = spacing;
    last_ = time;
}

double PrintedTimes::rounding_of(double time) const {
    const bool uneven = changes_of_spacing_ > std::max<std::uint64_t>(3, count_ / 50);
    const bool chosen_by_a_person = most_digits() < 4 && count_ < 20;
    return uneven && !chosen_by_a_person ? printing_.rounding_of(time) : rounding_to_double(time);
}

} // namespace verify::audit
