// A world with its ends joined. Errors are given in ulps of the period.
#pragma once

#include "cyclic/remainder.hpp"
#include "numeric/double_word.hpp"

namespace math_engine {

class Circle {
  public:
    /// A place on the circle, named by the number in (-period/2, period/2] that is a whole number
    /// of turns from it. That is always a double, which a distance from `lower` is not, and two of
    /// them can be subtracted without overflow.
    struct Point {
        double name;
    };

    /// Needs lower < upper and a finite period.
    Circle(double lower, double upper)
        : lower_(lower), upper_(upper), period_(upper - lower), seam_{reduce(lower)},
          seam_from_upper_(reduce(upper)) {}

    double period() const { return period_; }

    /// Exact. A rounded period leaves the two ends up to half an ulp apart, so they are joined
    /// here.
    Point point(double value) const {
        const double name = reduce(value);
        return name == seam_from_upper_ ? seam_ : Point{name};
    }

    /// Rounded once: whole turns come off the high word exactly, before the low word is added.
    /// That cannot cross half a turn, since a tie there rounds as it did in the high word.
    double shortest(Point from, Point to) const {
        const DoubleWord<double> way = two_sum(to.name, -from.name);
        return centre(way.hi) + way.lo;
    }

    /// Within 3/4 ulp, and within 2u relatively. Zero only if the points are the same.
    double forward(Point from, Point to) const {
        const double way = shortest(from, to);
        return way < 0 ? way + period_ : way;
    }

    /// Within 1/2 ulp, for a way of at most a turn.
    Point advance(Point from, double way) const { return {centre(from.name + centre(way))}; }

    /// Whether a point is on the forward arc [start, end). Exact.
    static bool on_arc(Point point, Point start, Point end) {
        return ((point.name < start.name) != (point.name < end.name)) != (end.name < start.name);
    }

    /// The point's value in [lower, upper], within 3/4 ulp and the rounding of the sum.
    double bounded(Point point) const { return min(lower_ + forward(seam_, point), upper_); }

    double wrapped(Point point) const { return without_upper(bounded(point)); }

    double bound(double value) const {
        if (lower_ <= value && value <= upper_) {
            return value;
        }
        const Point place = point(value);
        if (place.name == seam_.name) {
            return value < lower_ ? lower_ : upper_;
        }
        return bounded(place);
    }

    double wrap(double value) const { return without_upper(bound(value)); }

  private:
    /// Exact for |x| <= period, by Sterbenz's lemma. Halving a subnormal period would round;
    /// doubling x can only overflow, which compares as it should.
    double centre(double x) const {
        if (2 * x > period_) {
            return x - period_;
        }
        return 2 * x <= -period_ ? x + period_ : x;
    }

    double reduce(double value) const { return centre(exact_remainder(value, period_)); }

    double without_upper(double value) const { return value == upper_ ? lower_ : value; }

    double lower_;
    double upper_;
    double period_;
    Point seam_;
    double seam_from_upper_;
};

} // namespace math_engine
