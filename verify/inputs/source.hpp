// The regions of a query's input, and a source of numbers from one of them.
#pragma once

#include "verify/framework/random.hpp"
#include "verify/inputs/arguments.hpp"

#include <string_view>

namespace verify {

enum class Region { everyday, wide, any_exponent, cancelling, threshold, subnormal, near_overflow };

struct NamedRegion {
    Region region;
    std::string_view id, title;
};

inline constexpr std::array regions{
    NamedRegion{Region::everyday, "everyday", "everyday SI values"},
    NamedRegion{Region::wide, "wide", "1e-30 to 1e30"},
    NamedRegion{Region::any_exponent, "any_exponent", "any exponent"},
    NamedRegion{Region::cancelling, "cancelling", "cancelling terms"},
    NamedRegion{Region::threshold, "threshold", "near a threshold"},
    NamedRegion{Region::subnormal, "subnormal", "subnormal"},
    NamedRegion{Region::near_overflow, "near_overflow", "near overflow"},
};

/// The numbers of one case. `typical` is the largest everyday value of a quantity; the other
/// regions ignore it. A generator then bends the numbers to cancel or to meet a threshold.
class Source {
  public:
    Source(Random& stream, Region drawn_region);

    double positive(double typical);
    double non_negative(double typical);
    double any(double typical);
    Triple vector(double typical);

    /// A vector of the length of `v` whose angle to it, or to its opposite, has about this sine.
    Triple at_sine(const Triple& v, double sine);
    /// A vector whose largest component is `size`.
    Triple with_largest(double size);
    /// A sine about the band in which a direction counts as lost, its two edges above all.
    double critical_sine();
    Triple near(const Triple& v);
    Rotation unit_quaternion();

    Random& random;
    const Region region;
    Tolerances tolerances{};

  private:
    /// The corners of the moderate range are mixed into the extreme regions, since they are the
    /// nearest inputs at which overflow is forbidden and the bound must be tight.
    enum class Sizes { everyday, broad, moderate, corners, any, tiny, huge };

    static Sizes choose_sizes(Random& random, Region region);
    int exponent(double typical);

    const Sizes sizes_;
    const double share_of_extremes_;
};

/// Free of overflow and underflow.
double length_of(const Triple& v);

} // namespace verify
