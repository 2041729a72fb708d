// Binary64 arithmetic with an exponent that no kernel can exhaust.
//
// Each operation rounds to 53 bits exactly as a double's does, but nothing underflows or overflows.
// An error analysis that ignores both is therefore true of it, and one kernel serves subnormal and
// huge inputs with no scaling of its own. It is several times slower, so only those inputs use it.
#pragma once

#include "numeric/binary64.hpp"

namespace math_engine {

class Wide {
  public:
    Wide() = default;
    /// x·2^scale, for a finite x.
    explicit Wide(double x, int scale = 0);

    /// The nearest double; infinite if there is none.
    friend double narrow(Wide x);

    friend Wide operator+(Wide a, Wide b);
    friend Wide operator*(Wide a, Wide b);
    friend Wide operator/(Wide a, Wide b);
    friend Wide sqrt(Wide x);

    friend Wide operator-(Wide x) {
        x.significand_ = -x.significand_;
        return x;
    }

    friend Wide abs(Wide x) {
        x.significand_ = math_engine::abs(x.significand_);
        return x;
    }

    friend Wide operator-(Wide a, Wide b) { return a + -b; }
    friend bool operator==(const Wide& a, const Wide& b) = default;
    friend bool operator<(Wide a, Wide b) { return (a - b).significand_ < 0; }
    friend Wide min(Wide a, Wide b) { return a < b ? a : b; }
    friend Wide max(Wide a, Wide b) { return b < a ? a : b; }

  private:
    /// Below every other exponent, so that a sum needs no case for zero.
    static constexpr int exponent_of_zero = -(1 << 24);

    double significand_ = 0; ///< 0, or in [1, 2) in magnitude.
    int exponent_ = exponent_of_zero;
};

double narrow(Wide x);
Wide sqrt(Wide x);

} // namespace math_engine
