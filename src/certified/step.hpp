// One step: the states and events of every solution through a set, as functions of x = (t - t0) /
// unit.
//
// Each is its Taylor polynomial, plus a tail. The low orders are taken in mean-value form about the
// set's centre, so that errors keep their directions. The high orders are small enough to be taken
// over the whole set at once.
#pragma once

#include "certified/gradients.hpp"
#include "certified/state_set.hpp"
#include "certified/tails.hpp"
#include "dynamics/budget.hpp"

namespace math_engine::certified {

class Step {
  public:
    Step(const Problem& problem, const Inputs& inputs, Allotment& memory);

    /// Gives the set the initial values.
    void start(StateSet& set);

    /// Finds a step from the set at this elapsed time, after so many. Its length is 0 if there is
    /// none.
    Status find(const StateSet& set, double elapsed, std::uint64_t step_count, Budget& budget);

    double unit = 0;   ///< A power of two, in elapsed time.
    double length = 0; ///< In units. The functions below hold a little further, either way.

    /// A value of x, with the powers that all the forms at it share. They fall to x^0 at the end.
    struct Point {
        static constexpr std::size_t last = Precision::most_terms - 1;

        Fine x;
        Coarse powers[last + 1];
        Factor factors[last + 1];
    };

    [[nodiscard]] Point at(const Fine& x) const;

    // Of a state or an event. They are unknown where the step does not hold.

    [[nodiscard]] Coarse value(std::size_t tracked, const Coarse& x) const;
    [[nodiscard]] Coarse slope(std::size_t tracked, const Coarse& x) const;
    [[nodiscard]] Form form(std::size_t tracked, const Point& point, Gradient gradient) const;

    /// Of `form` minus `ratio` times `other`. It overwrites the first one's gradient.
    [[nodiscard]] Form subtract(const Form& form, double ratio, const Form& other) const;

  private:
    /// Where x is at most this share of the tails' disc, k x^(k-1) falls with k from 16 on.
    static constexpr double valid_share = 15.0 / 16;

    void choose_followed_order(double elapsed, std::uint64_t step_count);
    void evaluate(Fine* values, const Fine& time, Over over, const StateSet& set) const;
    [[nodiscard]] double estimate_disc() const;
    double find_disc(double estimate);
    /// NaN unless the step holds at x, as is the next.
    [[nodiscard]] Bound tail_at_rim(Slot slot, const Coarse& x) const;
    [[nodiscard]] double tail(Slot slot, const Coarse& x) const;

    template <class T>
    [[nodiscard]] Fine centre(const Series<T>& low, Slot slot, const Point& point) const;

    const Problem& problem_;
    const Tape& tape_;
    const Inputs& inputs_;
    Fine* centre_values_;
    Fine* range_values_;
    Series<double> range_;
    Series<double> coarse_centre_;
    Series<DoubleWord<double>> fine_centre_;
    Tails tails_;
    Gradients gradients_;
    double disc_ = 0;
    std::size_t followed_order_ = 0;
};

} // namespace math_engine::certified
