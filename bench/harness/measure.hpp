// Runs one race.
#pragma once

#include "bench/harness/race.hpp"

namespace bench {

/// Quartiles of the processor time for one item, in nanoseconds.
struct Timing {
    double low, median, high;
};

struct Result {
    Race race;
    std::string peer; ///< The fastest.
    std::string note;
    Timing ours, theirs;

    double ratio() const { return ours.median / theirs.median; }
    /// How far the ratio moves, as a fraction, between the quartiles of the noisier contender.
    double spread() const;
    bool missed() const { return race.target && ratio() > *race.target; }
};

/// Each contender runs `repetitions` times, in a shuffled order, so that a slow spell of the
/// machine falls on all alike.
Result measure(const Race& race, int repetitions);

} // namespace bench
