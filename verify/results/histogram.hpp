#pragma once

#include <cstdint>
#include <map>
#include <utility>

namespace verify {

/// Counts by binade: bin k holds the values in (2^(k-1), 2^k]. Whole counts add exactly and in any
/// order, and the number of bins is bounded, which is what lets a run be split at will.
using Histogram = std::map<int, std::uint64_t>;

/// Counts by the binades of (error, bound).
using Cloud = std::map<std::pair<int, int>, std::uint64_t>;

/// Values beyond these ends are counted in the end bins. `lowest - 1` holds the exact zeros.
struct BinRange {
    int lowest;
    int highest;

    constexpr int zero() const { return lowest - 1; }
    /// The bin of value / unit, which need not be representable.
    int bin(double value, double unit = 1) const;
};

inline constexpr BinRange ulp_bins{-1, 40};
inline constexpr BinRange relative_bins{-110, 10};

std::uint64_t total(const Histogram& histogram);

/// The share of the samples in bins above this one.
double share_above(const Histogram& histogram, int bin);

/// The first bin at which this share of the samples is reached.
int quantile(const Histogram& histogram, double share);

Histogram bounds_of(const Cloud& cloud);

template <class Counts>
void add_counts(Counts& sum, const Counts& more) {
    for (const auto& [bin, count] : more) {
        sum[bin] += count;
    }
}

} // namespace verify
