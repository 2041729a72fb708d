// The passes of a Taylor step over its arrays, a block at a time. A block `B` is four states of one
// run, or one state of a gang of runs. `Arrays` has the members of a Trial that are used here.
#pragma once

#include "numeric/binary64.hpp"
#include "ode/dense.hpp"

namespace math_engine::ode::array {

template <class B>
inline constexpr std::size_t width_of = sizeof(B) / sizeof(double);

/// The largest of some sizes, in each place of a block.
template <class B>
struct Largest {
    B size = 0.0;
    B zero = 0.0; ///< NaN where a number was not finite.
};

template <class B, class Arrays>
inline B allowance_of(const Arrays& arrays, std::size_t i, const B& size) {
    return B::load(arrays.absolute_tolerances + i) + B::load(arrays.relative_tolerances + i) * size;
}

/// Of these numbers, each as a multiple of its state's tolerance at the step's start.
template <class B, class Arrays, class Numbers>
inline Largest<B> in_tolerances(const Arrays& arrays, const Numbers& numbers_at) {
    Largest<B> largest;
    for (std::size_t i = 0; i < arrays.padded; i += width_of<B>) {
        B allowed = allowance_of(arrays, i, abs(B::load(arrays.origin + i)));
        B numbers = numbers_at(i);
        largest.size = max(largest.size, abs(numbers) / allowed);
        largest.zero = largest.zero * numbers;
    }
    return largest;
}

/// How many tolerances the state comes to, with its change over a unit of time.
template <class B, class Arrays>
inline Largest<B> sharpness(const Arrays& arrays, const double* slope, const B& unit) {
    return in_tolerances<B>(arrays, [&](std::size_t i) {
        return abs(B::load(arrays.origin + i)) + unit * abs(B::load(slope + i));
    });
}

/// Sums the series at x into `result`, and its slope times the step into `stage`. Returns NaN
/// where a result is not finite, and else 0.
template <class B, class Arrays>
inline B sum_series(const Arrays& arrays, const B& x) {
    B zero = 0.0;
    for (std::size_t i = 0; i < arrays.padded; i += width_of<B>) {
        B sum = 0.0;
        B slope = 0.0;
        for (std::size_t k = arrays.row_count; k-- > 0;) {
            sum = B::load(arrays.rows + k * arrays.stride + i) + x * sum;
            slope = sum + x * slope;
        }
        B result = B::load(arrays.origin + i) + x * sum;
        result.store(arrays.result + i);
        (x * slope).store(arrays.stage + i);
        zero = zero * result;
    }
    return zero;
}

/// How far the series' slope at the step's end is from the rate there, in tolerances. That also
/// shows a series that has converged to something other than the solution.
template <class B, class Arrays>
inline Largest<B> defect(const Arrays& arrays, const double* result_slope, const B& h) {
    Largest<B> largest;
    for (std::size_t i = 0; i < arrays.padded; i += width_of<B>) {
        B rise = B::load(arrays.stage + i);
        B size = max(abs(B::load(arrays.origin + i)), abs(B::load(arrays.result + i)));
        B gap = abs(rise - h * B::load(result_slope + i));
        B rounding = 0x1p-50 * max(size, abs(rise));
        largest.size = max(largest.size, (gap - rounding) / allowance_of(arrays, i, size));
        largest.zero = largest.zero * gap;
    }
    return largest;
}

/// The defect grows as the step to the power of the order, and the error is its integral.
inline double error_from_defect(double defect, std::size_t order) {
    return defect / static_cast<double>(order);
}

/// Makes the rows those of a power series in the fraction of a step of x units. `X` is `B`, or a
/// double.
template <class B, class Arrays, class X>
inline void scale_rows(const Arrays& arrays, const X& x) {
    X power = 1.0;
    for (std::size_t k = 0; k < arrays.row_count; ++k) {
        double* const row = arrays.rows + k * arrays.stride;
        power = min(power * x, DBL_MAX);
        for (std::size_t i = 0; i < arrays.padded; i += width_of<B>) {
            (power * B::load(row + i)).store(row + i);
        }
    }
}

} // namespace math_engine::ode::array
