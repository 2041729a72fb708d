#include "ode/array/taylor.hpp"

#include "numeric/lanes_dispatch.hpp"
#include "ode/array/series_sums.hpp"

namespace math_engine::ode::array {
namespace {

/// Over all the states. It is NaN if a number is not finite.
template <class Find>
double largest_of(const Find& find) {
    return on_lanes(false, [&]<class L>() {
        Largest<Quad<L>> found = find.template operator()<Quad<L>>();
        return found.zero.all_at_most(0) ? found.size.largest() : not_a_number;
    });
}

double size_of_term(const Trial& trial, std::size_t order) {
    const double* const row = trial.rows + (order - 1) * trial.stride;
    return largest_of([&]<class B>() {
        return in_tolerances<B>(trial, [&](std::size_t i) { return B::load(row + i); });
    });
}

} // namespace

Status expand(Trial& trial, model::System& system, const SeriesScale& scale, double& out_reach) {
    MATH_ENGINE_TRY(trial.rate.budget.spend());
    const std::size_t order = order_for(
        largest_of([&]<class B>() { return sharpness(trial, trial.slopes[0], B(scale.unit)); }));
    trial.unit = trial.segment.direction * scale.unit;
    system.expand(
        {trial.time_at(0), trial.origin, trial.origin + system.width(), trial.unit, order},
        trial.rows, trial.stride);

    const auto [converges, wanted, least] =
        StatesReach::of(scale, order, size_of_term(trial, order - 1), size_of_term(trial, order));
    const model::Reach reach = model::reach(system.tape, system.formulas(order), wanted, least);
    const bool is_useful = converges && reach.series_hold;
    out_reach = scale.unit * reach.length;
    trial.unit = is_useful ? trial.unit : 0;
    trial.row_count = is_useful ? order : most_nested_rows;
    return ok;
}

Status attempt_series(Trial& trial, double* result_slope) {
    const bool finite = on_lanes(false, [&]<class L>() {
        Quad<L>(0.0).store(result_slope + trial.padded - block);
        return sum_series(trial, Quad<L>(trial.h / trial.unit)).all_at_most(0);
    });
    if (!finite) {
        return invalid_stage;
    }
    MATH_ENGINE_TRY(trial.rate.evaluate(trial.time_at(1), trial.result, result_slope));
    trial.error = error_from_defect(
        largest_of([&]<class B>() { return defect(trial, result_slope, B(trial.h)); }),
        trial.row_count);
    return is_number(trial.error) ? ok : invalid_stage;
}

void scale_series(const Trial& trial) {
    on_lanes(false, [&]<class L>() { scale_rows<Quad<L>>(trial, trial.h / trial.unit); });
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
