// Decides when a stiff stretch is crossed in implicit steps, called strides, and how long they are.
// It goes by counted work: a stride must cover more time than Taylor steps would for the same.
#pragma once

#include <optional>

#include "reference/ode/collocation.hpp"
#include "reference/ode/series.hpp"

namespace reference::ode {

class Strides {
  public:
    /// A Taylor step that could be taken from the present state.
    struct Alternative {
        Size length;
        double work;
        bool is_stiff;
    };

    struct Stride {
        Expansion y;
        Number length;
        std::vector<Size> errors;
    };

    Strides(std::size_t stages, Size tolerance) : stages_(stages), tolerance_(tolerance) {}

    /// Nothing if the Taylor step is the better. The switches of `f` stay on their sides.
    std::optional<Stride> take(Series& f, const Number& time, const Numbers& y, int direction,
                               Size unit, Size longest, const Alternative& taylor);

    /// The last stride was of use only for so long.
    void cut_short(Size length) { length_ = std::min(length_, 2 * length); }

    double work() const { return method_ ? method_->work() : 0; }

  private:
    std::size_t stages_;
    Size tolerance_;
    std::optional<Collocation> method_;
    Size length_ = 0;     ///< Of the next stride; 0 while Taylor steps are taken.
    double cost_ = 0;     ///< Of the last attempt.
    double saved_ = 0;    ///< The work of stiff Taylor steps since then.
    double patience_ = 1; ///< The next attempt comes when that is so many times the cost.
};

} // namespace reference::ode
