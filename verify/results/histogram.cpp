#include "verify/results/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace verify {

int BinRange::bin(double value, double unit) const {
    if (value == 0) {
        return zero();
    }
    const double quotient = std::abs(value / unit);
    if (std::isnan(quotient)) {
        return highest;
    }
    int exponent = 0;
    const double fraction = std::frexp(std::clamp(quotient, 0x1p-1000, 0x1p1000), &exponent);
    return std::clamp(fraction == 0.5 ? exponent - 1 : exponent, lowest, highest);
}

std::uint64_t total(const Histogram& histogram) {
    std::uint64_t sum = 0;
    for (const auto& [bin, count] : histogram) {
        sum += count;
    }
    return sum;
}

double share_above(const Histogram& histogram, int bin) {
    const std::uint64_t above = total({histogram.upper_bound(bin), histogram.end()});
    return above == 0 ? 0 : static_cast<double>(above) / static_cast<double>(total(histogram));
}

int quantile(const Histogram& histogram, double share) {
    double remaining = share * static_cast<double>(total(histogram));
    int reached = 0;
    for (const auto& [bin, count] : histogram) {
        reached = bin;
        remaining -= static_cast<double>(count);
        if (remaining <= 0) {
            break;
        }
    }
    return reached;
}

Histogram bounds_of(const Cloud& cloud) {
    Histogram bounds;
    for (const auto& [cell, count] : cloud) {
        bounds[cell.second] += count;
    }
    return bounds;
}

} // namespace verify
