// The inputs of the workload. They come from no libm function that rounds, so every platform draws
// the same ones.
//
// Compilers evaluate arguments in different orders. Draw at most one number in an expression,
// unless braces fix the order.
#pragma once

#include "verify/framework/random.hpp"

#include <math_engine/math_engine_core.h>

#include <array>
#include <cmath>

namespace verify::workload {

/// The processor's, if compiled with -fno-math-errno. MinGW's std::sqrt rounds twice.
inline double root(double x) {
    return __builtin_sqrt(x);
}

/// The numbers of one case. Half the cases are everyday, and the rest reach both ends of binary64.
/// In some the numbers are round, so that comparisons tie.
class Numbers : public Random {
  public:
    explicit Numbers(std::uint64_t seed) : Random(mix(seed)) {
        constexpr Exponents unusual[] = {{-100, 100},    {-540, -500},  {-460, -440},
                                         {-1074, -1000}, {-1074, 1023}, {500, 520}};
        if (chance(0.5)) {
            exponents_ = pick(unusual);
        }
        round_ = chance(0.3);
        strays_ = chance(0.25);
    }

    /// For a case that would learn nothing from numbers of any other size.
    void keep_everyday() {
        exponents_ = {};
        strays_ = false;
    }

    /// From 2^lowest up to 2^(highest + 1).
    double scale(int lowest, int highest) {
        const double significand = round_ ? pick(std::array{1.0, 1.0, 1.5}) : uniform(1, 2);
        return std::ldexp(significand, integer(lowest, highest));
    }

    /// In [0, 1].
    double fraction() { return round_ ? integer(0, 8) / 8.0 : uniform(); }

    double positive() {
        if (strays_ && chance(0.1)) {
            // Where one path through a kernel is likeliest to hand over to another.
            const int edge = pick(std::array{-512, -256, -128, -64, 8, 64, 128, 256, 511});
            return chance(0.05) ? NAN : scale(edge - 1, edge);
        }
        return scale(exponents_.low, exponents_.high);
    }

    double any() {
        const double magnitude = chance(round_ ? 0.3 : 0.05) ? 0 : positive();
        return sign() * magnitude;
    }

    math_engine_vec3_f64_t vector() { return {any(), any(), any()}; }

  private:
    struct Exponents {
        int low = -3;
        int high = 3;
    };

    Exponents exponents_;
    bool round_;
    bool strays_;
};

} // namespace verify::workload
