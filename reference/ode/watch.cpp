#include "reference/ode/watch.hpp"

#include <algorithm>
#include <utility>

namespace reference::ode {

Watch::Watch(const Event& event, int direction)
    : fires_to_(static_cast<int>(event.direction) * direction),
      acts_(event.stops || !event.assignments.empty()) {}

/// A formula that an assignment has moved does not fire for that.
void Watch::take_stock() {
    if (formula_[0].size() > band_) {
        side_ = formula_[0].sign();
        return;
    }
    armed_ = armed_ || side_ != 0;
    side_ = 0;
    if (acts_ && formula_.size() > 1 && fired_to_ != 0 && fired_to_ * formula_[1].sign() <= 0) {
        turned_from_ = fired_to_;
    }
}

const std::optional<Number>& Watch::begin(Polynomial formula, Size band, const Number& trial,
                                          bool fresh) {
    formula_ = std::move(formula);
    band_ = band;
    if (fresh) {
        take_stock();
    }
    Passage way = passage(formula_, trial, band_, side_);
    zero_ = std::move(way.crossing);
    zero_leads_to_ = -way.side;
    if (side_ != 0 && !fresh && formula_[0].size() <= band_ && last_size_ > 1e6L * band_) {
        zero_ = 0; // A switch has put it on the surface.
    } else if (side_ == 0 && way.side != 0) {
        falls_through_ = way.side == turned_from_;
        if (armed_ && acts_ && way.side == fires_to_) {
            zero_ = 0;
            zero_leads_to_ = way.side;
        }
    }
    return zero_;
}

int Watch::end(const Number& step, Size error, Size soon) {
    const Number value = evaluate(formula_, step);
    const Number slope = evaluate(derivative(formula_), step);
    const bool is_near = value.size() <= band_ + error;
    last_size_ = value.size();
    side_ = passage(formula_, step, band_, side_).side;

    int reaches = 0;
    if (zero_ && *zero_ <= step) {
        reaches = zero_leads_to_;
    } else if (is_near && side_ * slope.sign() < 0 && value.size() <= soon * slope.size()) {
        reaches = -side_;
    }
    const int fires = fires_to_ == 0 || fires_to_ == reaches ? reaches : 0;
    const bool rests =
        step > 0 && formula_.size() > 2 &&
        std::all_of(formula_.begin() + 1, formula_.end(), [](const Number& c) { return c == 0; });
    if (reaches != 0 || side_ != 0 || rests) {
        armed_ = fires == 0;
        turned_from_ = 0;
    }
    side_ = reaches != 0 ? 0 : side_;
    fired_to_ = fires * slope.sign() > 0 || step == 0 ? fires : 0;
    slack_ = is_near ? std::max(slack_, error) : 0;
    return fires;
}

} // namespace reference::ode
