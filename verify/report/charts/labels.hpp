#pragma once

#include "verify/report/charts/svg.hpp"

namespace verify {

/// Writes names along lines, where they are farthest from all else that is drawn.
class LabelPlacer {
  public:
    explicit LabelPlacer(const svg::Box& frame) : frame_(frame) {}

    void avoid(const std::vector<Point>& line);

    /// `line` must have a point.
    std::string label(const std::vector<Point>& line, std::string_view name);

  private:
    double clearance(const std::vector<Point>& points) const;

    svg::Box frame_;
    std::vector<Point> ink_;
};

} // namespace verify
