#include "ode/array/taylor.hpp"

#include "numeric/lanes_dispatch.hpp"
#include "ode/controller.hpp"
#include "ode/dense.hpp"

#include <algorithm>

namespace math_engine::ode::array {
namespace {

constexpr std::size_t least_order = 6;

/// The largest of these numbers, each as a multiple of its state's tolerance. It is NaN if one of
/// them is not finite.
template <class L, class Numbers>
double in_tolerances(const Trial& trial, const Numbers& numbers_at) {
    Quad<L> largest = 0.0;
    Quad<L> zero = 0.0;
    for (std::size_t i = 0; i < trial.padded; i += block) {
        const Quad<L> allowed =
            Quad<L>::load(trial.absolute_tolerances + i) +
            Quad<L>::load(trial.relative_tolerances + i) * abs(Quad<L>::load(trial.origin + i));
        const Quad<L> numbers = numbers_at(i);
        largest = max(largest, abs(numbers) / allowed);
        zero = zero * numbers;
    }
    return zero.all_at_most(0) ? largest.largest() : not_a_number;
}

/// A step's length grows as the tolerance to the power 1/order, so the best order is proportional
/// to the digits that are asked for (Jorba and Zou). On a tape much of the cost is linear in the
/// order, which makes it higher than theirs.
std::size_t choose_order(const Trial& trial, double unit) {
    const double sharpness = on_lanes(false, [&]<class L>() {
        return in_tolerances<L>(trial, [&](std::size_t i) {
            return abs(Quad<L>::load(trial.origin + i)) +
                   unit * abs(Quad<L>::load(trial.slopes[0] + i));
        });
    });
    const auto bits = static_cast<std::size_t>((bits_of(max(sharpness, 1)) - bits_of(1.0)) >> 52);
    return std::clamp(3 + bits / 2, least_order, model::most_order);
}

/// In units, at which the term of this order is one tolerance; 0 if it is not finite.
double reach_of_term(const Trial& trial, std::size_t order) {
    const double* const row = trial.rows + (order - 1) * trial.stride;
    const double size = on_lanes(false, [&]<class L>() {
        return in_tolerances<L>(trial, [&](std::size_t i) { return Quad<L>::load(row + i); });
    });
    return size > 0 ? inverse_root(size, static_cast<int>(order)) : size == 0 ? DBL_MAX : 0;
}

} // namespace

Status expand(Trial& trial, model::System& system, double scale, double longest,
              double& out_reach) {
    MATH_ENGINE_TRY(trial.rate.budget.spend());
    const double unit =
        std::bit_cast<double>(bits_of(min(max(scale, DBL_MIN), DBL_MAX)) >> 52 << 52);
    const std::size_t order = choose_order(trial, unit);
    trial.unit = trial.segment.direction * unit;
    system.expand(
        {trial.time_at(0), trial.origin, trial.origin + system.width(), trial.unit, order},
        trial.rows, trial.stride);

    // Of a symmetric solution's terms, every second one is 0.
    const double by_states = min(reach_of_term(trial, order - 1), reach_of_term(trial, order));
    // Towards a singularity the steps shrink for ever, though it may be mild enough to step over.
    const double elapsed = trial.start / unit;
    const bool converges = by_states > 0x1p-40 * elapsed;
    const double wanted = min(converges ? by_states : DBL_MAX, longest / unit);
    const model::Reach reach =
        system.reach(wanted, 0x1p-30 * max(elapsed, 0x1p-30 * wanted), order);
    const bool is_useful = converges && reach.series_hold;
    out_reach = unit * reach.length;
    trial.unit = is_useful ? trial.unit : 0;
    trial.row_count = is_useful ? order : most_nested_rows;
    return ok;
}

/// The error is estimated from the defect: how far the series' slope at the step's end is from the
/// rate there. That also shows a series that has converged to something other than the solution.
Status attempt_series(Trial& trial, double* result_slope) {
    const double x = trial.h / trial.unit;
    double* const rise = trial.stage; // The series' slope at the end, times the step.
    on_lanes(false, [&]<class L>() {
        for (std::size_t i = 0; i < trial.padded; i += block) {
            Quad<L> sum = 0.0;
            Quad<L> slope = 0.0;
            for (std::size_t k = trial.row_count; k-- > 0;) {
                sum = Quad<L>::load(trial.rows + k * trial.stride + i) + x * sum;
                slope = sum + x * slope;
            }
            (Quad<L>::load(trial.origin + i) + x * sum).store(trial.result + i);
            (x * slope).store(rise + i);
            Quad<L>(0.0).store(result_slope + i);
        }
        return true;
    });
    const std::size_t count = trial.rate.count;
    if (!is_finite(trial.result, count)) {
        return invalid_stage;
    }
    MATH_ENGINE_TRY(trial.rate.evaluate(trial.time_at(1), trial.result, result_slope));

    double largest = 0;
    double zero = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double size = max(abs(trial.origin[i]), abs(trial.result[i]));
        const double defect = abs(rise[i] - trial.h * result_slope[i]);
        const double rounding = 0x1p-50 * max(size, abs(rise[i]));
        largest = max(largest, (defect - rounding) / (trial.absolute_tolerances[i] +
                                                      trial.relative_tolerances[i] * size));
        zero *= defect;
    }
    // The defect grows as the step to the power of the order, and the error is its integral.
    trial.error = largest / static_cast<double>(trial.row_count);
    return zero == 0 ? ok : invalid_stage;
}

void scale_series(const Trial& trial) {
    const double x = trial.h / trial.unit;
    on_lanes(false, [&]<class L>() {
        double power = 1;
        for (std::size_t k = 0; k < trial.row_count; ++k) {
            double* const row = trial.rows + k * trial.stride;
            power = min(power * x, DBL_MAX);
            for (std::size_t i = 0; i < trial.padded; i += block) {
                (power * Quad<L>::load(row + i)).store(row + i);
            }
        }
        return true;
    });
}

void expand_nested_rows(const Trial& trial) {
    for (std::size_t i = 0; i < trial.padded; ++i) {
        const auto row = [&](std::size_t r) -> double& { return trial.rows[r * trial.stride + i]; };
        double powers[most_nested_rows]{};
        for (std::size_t r = most_nested_rows; r-- > 0;) {
            // Multiplies by s or by 1 - s.
            const bool by_s = r + 1 == most_nested_rows || followed_by_s[r];
            for (std::size_t k = most_nested_rows; k-- > 0;) {
                const double lower = k > 0 ? powers[k - 1] : 0;
                powers[k] = by_s ? lower : powers[k] - lower;
            }
            powers[0] += row(r);
        }
        for (std::size_t k = 0; k < most_nested_rows; ++k) {
            row(k) = trial.h * powers[k];
        }
    }
}

} // namespace math_engine::ode::array
