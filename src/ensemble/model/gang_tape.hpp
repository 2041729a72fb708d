// Runs a tape for the members of a gang. Every array here has `gang_width` doubles for each of its
// elements, one for each lane.
#pragma once

#include "model/evaluator.hpp"
#include "numeric/gang.hpp"

namespace math_engine::ensemble {

/// One double for each lane.
using Row = double[gang_width];

class GangTape {
  public:
    GangTape(const model::Tape& source, bool baseline_only, Allotment& memory);

    const model::Tape& tape;

    /// Comes before all else.
    void prepare(std::span<const model::Setting> shared);

    void set(std::size_t item, std::size_t lane, double value) {
        replacements_[item * gang_width + lane] = value;
    }

    void evaluate_constants();

    // A `state` is followed by the values at which the switches are held.

    /// Returns the lanes in which they are finite.
    LaneSet write_rates(const Row& time, const double* state, double* out);

    /// Returns the lanes in which the model's own are finite.
    LaneSet evaluate_events(const Row& time, const double* state);

    /// As Evaluator::expand, with each row right after the last.
    void expand(const Row& time, const double* state, const Row& unit, std::size_t order,
                double* rows);

    /// Sets the formulas' terms of this power to 0 in some lanes.
    void drop_terms(std::size_t power, LaneSet lanes);

    /// The states that the formula of an event reads.
    [[nodiscard]] std::span<const std::uint32_t> watched_states() const {
        return {watched_, watched_count_};
    }

    [[nodiscard]] const double* value(model::Slot slot) const {
        return values_ + slot * gang_width;
    }

    template <class G>
    [[nodiscard]] model::Formulas<G> formulas(std::size_t term_count) const {
        return {G::array(series_), series_stride, 1, term_count};
    }

    [[nodiscard]] model::Formulas<double> formulas_in(std::size_t lane,
                                                      std::size_t term_count) const {
        return {series_ + lane, series_stride * gang_width, gang_width, term_count};
    }

  private:
    /// It is odd, lest the slots fall into few sets of the cache.
    static constexpr std::size_t series_stride = model::most_order + 1;

    void find_watched_states();
    void move_to(const Row& time, const double* state, model::Slot end);
    void evaluate(model::Slot begin, model::Slot end, const double* state);

    bool baseline_only_;
    double* replacements_;
    double* values_;
    double* series_;
    std::uint32_t* watched_;
    std::size_t watched_count_ = 0;
};

} // namespace math_engine::ensemble
