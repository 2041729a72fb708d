// How the first Taylor coefficients depend on the start of a step, anywhere in its balls. A column
// is a state at the start, or after those the variable of an uncertain input.
#pragma once

#include "certified/gradient.hpp"
#include "certified/series.hpp"

namespace math_engine::certified {

class Gradients {
  public:
    Gradients(const Problem& problem, const Inputs& inputs, const Series<double>& series,
              Allotment& memory);

    /// Of the initial values, as coefficient 0 of the states.
    void of_initial_values();

    /// Of the states and events up to this order, for a start within the balls `states`.
    void of_series(const Fine* states, std::size_t order);

    Columns columns{};

    /// Those of the following orders follow it.
    [[nodiscard]] Gradient at(std::size_t tracked, std::size_t k) const {
        return {gradients_ + (tracked * term_count_ + k) * columns.stride()};
    }

  private:
    template <class L, std::size_t Widest>
    class Pass;

    /// Where a pass keeps a slot's gradients.
    struct Place {
        std::size_t first;
        /// How many of the lowest orders can differ from 0. Only those are written.
        std::uint16_t written;
        /// Otherwise each order overwrites the one before, so that a pass stays in the cache.
        bool keeps_orders;
    };

    /// So many columns are taken at once, which limits the memory for all slots.
    static constexpr std::size_t widest_pass = 32;

    template <class L, std::size_t Widest>
    void expand(std::size_t order) const;

    void place_slots();
    void set_columns(const Fine* states, std::size_t variable_count);
    void prepare_factors(Slot begin, Slot end, std::size_t order);

    const Problem& problem_;
    const Inputs& inputs_;
    const Series<double>& series_;
    std::size_t term_count_;
    double* extents_;
    double* gradients_;
    Factor* factors_;
    Factor* inverses_; ///< Minus that of each slot's divisor, if it has one.
    Place* places_;
    double* slots_;
};

} // namespace math_engine::certified
