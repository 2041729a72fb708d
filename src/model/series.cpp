// The Taylor series of one run: of its solution, of its sensitivities, or along a given path.
#include "model/derivatives.hpp"

#include <algorithm>

namespace math_engine::model {

void Evaluator::begin_series(const Expansion& expansion) {
    if (!std::exchange(constants_have_series_, true)) {
        std::fill_n(series_, tape.constants_end * series_stride, 0);
    }
    evaluate_at(expansion.time, expansion.state, expansion.held, tape.slopes_end);
    model::begin_series<series_stride>(tape, values_, expansion.unit, series_);
}

void Evaluator::expand_along(const Expansion& expansion, const double* rows,
                             std::size_t row_stride) {
    begin_series(expansion);
    for (std::size_t k = 1; k <= expansion.order; ++k) {
        for (std::size_t i = 0; i < tape.state_count; ++i) {
            series_[(first_state_slot + i) * series_stride + k] = rows[(k - 1) * row_stride + i];
        }
        add_order<series_stride>(tape, series_, k);
    }
}

[[gnu::flatten]] void Evaluator::expand(const Expansion& expansion, double* rows,
                                        std::size_t row_stride) {
    begin_series(expansion);
    expand_solution<series_stride>(tape, series_, expansion.unit, expansion.order, rows,
                                   row_stride);
    for (std::size_t index = 0; index < sensitivities.size(); ++index) {
        expand_sensitivity(expansion, index, rows, row_stride);
    }
}

[[gnu::noinline]] void Evaluator::expand_sensitivity(const Expansion& expansion, std::size_t index,
                                                     double* rows, std::size_t row_stride) {
    const std::size_t first = (1 + index) * tape.state_count;
    std::fill_n(derivative_series_ + time_slot * series_stride, series_stride, 0);
    for (std::size_t i = 0; i < tape.state_count; ++i) {
        derivative_series_[(first_state_slot + i) * series_stride] = expansion.state[first + i];
    }
    for (std::size_t k = 0; k < expansion.order; ++k) {
        differentiate_slots<series_stride>(*this, {series_, derivative_series_},
                                           sensitivities[index], tape.rates_end, k);
        integrate<series_stride>(tape, derivative_series_, k, expansion.unit,
                                 rows + k * row_stride + first);
    }
}

} // namespace math_engine::model
