#pragma once

#include "verify/report/charts/svg.hpp"
#include "verify/results/tally.hpp"

namespace verify {

/// A study's own chart.
Picture draw_series(const Chart& chart, const std::vector<Series>& series);

/// The returned bound against the true error, with the line that must not be crossed.
Picture draw_bounds(const std::string& subject, const Cloud& cloud);

/// The spread of errors in ulps, a bar for each input region.
Picture draw_ulps(const std::string& subject, const Accuracy& accuracy);

} // namespace verify
