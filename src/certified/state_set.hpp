// All the states that the solutions can have at one time: y = centre + linear u + e. The variables
// u of the uncertain inputs are in [-1, 1], and e is in an ellipsoid.
#pragma once

#include "certified/ellipsoid.hpp"
#include "certified/gradient.hpp"
#include "certified/inputs.hpp"

namespace math_engine::certified {

/// A function of the state and the inputs, in mean-value form: for each y and u it is in
/// centre + gradient (y - the set's centre, u).
struct Form {
    Fine centre;
    Gradient gradient; ///< For the extents of the set.
    std::size_t column_count;
};

class StateSet {
  public:
    StateSet(const Problem& problem, const Inputs& inputs, Allotment& memory);

    /// Makes it the origin alone.
    void clear();

    [[nodiscard]] Fine centre(std::size_t i) const { return {centres_[i], 0}; }

    /// All values of state i.
    [[nodiscard]] Fine range(std::size_t i) const;

    /// All values of a function.
    [[nodiscard]] Fine range(const Form& form) const;

    /// Whether the errors have outgrown all that the states have been, so that it says nothing.
    [[nodiscard]] bool has_blown_up();

    /// Replaces each state i by the function `form_of(i)` of the present ones.
    template <class FormOf>
    void map(const FormOf& form_of) {
        for (std::size_t i = 0; i < state_count_; ++i) {
            const Form form = form_of(i);
            new_centres_[i] = form.centre.mid;
            errors_[i] =
                split(form, new_linear_ + i * inputs_.variable_count, jacobian_ + i * state_count_)
                    .most;
        }
        std::swap(centres_, new_centres_);
        std::swap(linear_, new_linear_);
        ellipsoid_.map(jacobian_, errors_);
    }

  private:
    /// Into the middle of its centre + linear u + weights e + an error, whose bound it returns.
    Bound split(const Form& form, double* linear, double* weights) const;

    [[nodiscard]] Bound extent_of(const double* linear) const;

    const Inputs& inputs_;
    std::size_t state_count_;
    Ellipsoid ellipsoid_;
    DoubleWord<double>* centres_;
    double* linear_;
    double greatest_size_ = 0x1p-200; ///< States that stay at 0 have no size of their own.
    // Scratch.
    DoubleWord<double>* new_centres_;
    double* new_linear_;
    double* jacobian_;
    double* errors_;
};

} // namespace math_engine::certified
