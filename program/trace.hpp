// One column of samples, thinned to what a chart can show.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace program {

struct Point {
    double time;
    double value;
};

/// Keeps the lowest and the highest of each run of samples, so no peak is lost. The runs double in
/// length whenever there are too many.
class Trace {
  public:
    void add(Point point) {
        point.value = std::isfinite(point.value) ? point.value : NAN;
        if (count_ == run_length_ * most_runs) {
            for (std::size_t i = 0; i < most_runs / 2; ++i) {
                runs_[i] = joined(runs_[2 * i], runs_[2 * i + 1]);
            }
            runs_.resize(most_runs / 2);
            run_length_ *= 2;
        }
        if (count_++ % run_length_ == 0) {
            runs_.push_back({point, point});
        } else {
            runs_.back() = joined(runs_.back(), {point, point});
        }
    }

    /// In the order of the samples. A value is NaN where a whole run had none that is finite.
    std::vector<Point> points() const {
        std::vector<Point> points;
        const bool backward = runs_.back().low.time < runs_.front().low.time;
        for (const auto& [low, high] : runs_) {
            const bool low_first = (low.time < high.time) != backward;
            points.push_back(low_first ? low : high);
            if (low.time != high.time) {
                points.push_back(low_first ? high : low);
            }
        }
        return points;
    }

  private:
    static constexpr std::size_t most_runs = 2048;

    struct Extremes {
        Point low, high;
    };

    static Extremes joined(const Extremes& a, const Extremes& b) {
        if (std::isnan(a.low.value)) {
            return b;
        }
        return {b.low.value < a.low.value ? b.low : a.low,
                b.high.value > a.high.value ? b.high : a.high};
    }

    std::vector<Extremes> runs_;
    std::uint64_t run_length_ = 1;
    std::uint64_t count_ = 0;
};

} // namespace program
