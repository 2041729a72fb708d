// The cyclic functions in rational arithmetic. Nothing here is rounded.
#pragma once

#include <gmpxx.h>

namespace reference::cyclic {

using Exact = mpq_class;

/// A forward arc.
struct Arc {
    Exact start;
    Exact length;
};

/// An interval with its ends joined. Points may be named by any number, and so are results.
class World {
  public:
    /// Needs lower < upper, and a difference that does not overflow.
    World(double lower, double upper);

    const Exact& period() const { return period_; }

    /// How far forward of the seam a point lies, in [0, period).
    Exact offset(const Exact& point) const;

    /// A signed way less its whole turns, in (-period/2, period/2].
    Exact shortest(const Exact& way) const;

    Exact difference(const Exact& from, const Exact& to) const;
    Arc arc(const Exact& from, const Exact& to) const;
    Exact midpoint(const Arc& arc) const;

    /// The shortest way from the middle of map's gap to a value.
    Exact way_from_gap(const Exact& value, const Exact& to_in, const Exact& to_out) const;
    Exact map(const Exact& value, const Exact& to_in, const Exact& to_out) const;

    /// How much nearer to_in is to the value than to_out is. It is chosen unless this is negative.
    Exact lead_of_to_in(const Exact& value, const Exact& to_in, const Exact& to_out) const;

    /// Both need a source that is not empty.
    Exact remap(const Exact& value, const Arc& source, const Arc& target) const;
    Exact steeper_slope(const Arc& source, const Arc& target) const;

  private:
    Exact modulo_period(const Exact& way) const;

    Exact lower_;
    Exact period_;
    Exact upper_modulo_period_; // counted from lower; zero unless the period was rounded
};

} // namespace reference::cyclic
