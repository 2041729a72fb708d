// How the first Taylor coefficients depend on the start of a step, anywhere in its balls. A column
// is a state at the start, or after those the variable of an uncertain input.
#pragma once

#include "certified/series.hpp"

namespace math_engine::certified {

class Gradients {
  public:
    Gradients(const Problem& problem, const Inputs& inputs, const Series<double>& series,
              Allotment& memory);

    /// Of the initial values, as coefficient 0 of the states.
    void of_initial_values();

    /// Of the states and events, up to this order.
    void of_series(std::size_t order);

    std::size_t column_count = 0;

    [[nodiscard]] Coarse* at(std::size_t tracked, std::size_t k) const {
        return gradients_ + (tracked * term_count_ + k) * most_columns_;
    }

  private:
    template <class L>
    class Pass;

    void prepare_factors(Slot begin, Slot end, std::size_t order);

    const Problem& problem_;
    const Inputs& inputs_;
    const Series<double>& series_;
    std::size_t term_count_;
    std::size_t most_columns_;
    Coarse* gradients_;
    Factor* factors_;
    double* lanes_;
};

} // namespace math_engine::certified
