#include "certified/step.hpp"

#include "certified/callbacks.hpp"
#include "ode/controller.hpp"

namespace math_engine::certified {
namespace {

/// In units. Much beyond it, the least radii of the coefficients would grow to matter.
constexpr double widest_disc = 8;
/// Below this, another unit is taken, lest the coefficients overflow.
constexpr double narrowest_disc = 0x1p-8;
/// A tail of this size is accepted whatever the size of its series.
constexpr double negligible_tail = 0x1p80 * least_radius;

double power_of_two_below(double x) {
    return std::bit_cast<double>(bits_of(min(max(x, 0x1p-800), 0x1p900)) >> 52 << 52);
}

/// c[first] + x (c[first + 1] + ... x (c[end - 1] + x rest))
template <class T>
Ball<T> horner(const Ball<T>* c, std::size_t first, std::size_t end, const Ball<T>& x,
               Ball<T> rest) {
    for (std::size_t k = end; k-- > first;) {
        rest = c[k] + x * rest;
    }
    return rest;
}

} // namespace

Step::Step(const Problem& problem, const Inputs& inputs, Allotment& memory)
    : problem_(problem), tape_(problem.tape), inputs_(inputs),
      centre_values_(memory.take<Fine>(tape_.slopes_end)),
      range_values_(memory.take<Fine>(tape_.slopes_end)),
      range_(tape_, problem.precision.term_count, memory),
      coarse_centre_(tape_, problem.precision.last_followed_order + 1, memory),
      fine_centre_(tape_, problem.precision.last_followed_order + 1, memory),
      tails_(tape_, range_, memory), gradients_(problem, inputs, range_, memory) {}

void Step::start(StateSet& set) {
    inputs_.evaluate(centre_values_, tape_.constants_begin(), tape_.constants_end, Over::centre);
    inputs_.evaluate(range_values_, tape_.constants_begin(), tape_.constants_end, Over::range);
    range_.set_constants(range_values_);
    coarse_centre_.set_constants(centre_values_);
    fine_centre_.set_constants(centre_values_);
    gradients_.of_initial_values();
    set.clear();
    set.map([this](std::size_t i) {
        return Form{centre_values_[tape_.states()[i].initial], gradients_.at(i, 0),
                    gradients_.columns.count};
    });
    unit = power_of_two_below(problem_.duration.most());
    length = 1;
}

Status Step::find(const StateSet& set, double elapsed, std::uint64_t step_count, Budget& budget) {
    const Fine time = problem_.time_at(Fine::exactly(elapsed));
    evaluate(range_values_, time, Over::range, set);
    const double shortest = max(0x1p-44 * elapsed, 0x1p-790);
    disc_ = 0;
    for (double next = length * unit; disc_ == 0; next = narrowest_disc * unit) {
        if (next < shortest) {
            length = 0;
            return ok;
        }
        MATH_ENGINE_TRY(check_cancel(budget));
        MATH_ENGINE_TRY(budget.spend());
        unit = power_of_two_below(next);
        range_.expand(range_values_, problem_.direction * unit, range_.term_count - 1,
                      Last::of_all);
        disc_ = find_disc(estimate_disc());
    }
    // The radius that uncertain inputs leave is an overestimate, which grows steeply with the step.
    length = (2 * valid_share - 1) * disc_ * (problem_.uncertain_count > 0 ? 0.75 : 1);

    choose_followed_order(elapsed, step_count);
    evaluate(centre_values_, time, Over::centre, set);
    if (problem_.precision.has_fine_centre) {
        fine_centre_.expand(centre_values_, problem_.direction * unit, followed_order_,
                            Last::of_tracked);
    } else {
        coarse_centre_.expand(centre_values_, problem_.direction * unit, followed_order_,
                              Last::of_tracked);
    }
    gradients_.of_series(range_values_ + model::first_state_slot, followed_order_);
    return ok;
}

/// The orders that are not followed add a share of the set's radius to it in every step, in all
/// directions. The more steps a run will take, the smaller that share must be.
void Step::choose_followed_order(double elapsed, std::uint64_t step_count) {
    const double expected = static_cast<double>(step_count + 1) *
                            (problem_.duration.most() / (elapsed + length * unit));
    followed_order_ = problem_.precision.first_followed_order;
    for (double steps = 250;
         steps < expected && followed_order_ < problem_.precision.last_followed_order;
         steps *= 1.25) {
        ++followed_order_;
    }
}

void Step::evaluate(Fine* values, const Fine& time, Over over, const StateSet& set) const {
    values[model::time_slot] = time;
    for (std::size_t i = 0; i < tape_.state_count; ++i) {
        values[model::first_state_slot + i] = over == Over::range ? set.range(i) : set.centre(i);
    }
    inputs_.evaluate(values, tape_.constants_end, tape_.slopes_end, over);
}

/// At which the last known terms are about the tolerance. Nothing rests on it.
double Step::estimate_disc() const {
    const std::size_t count = range_.term_count;
    double excesses[2] = {}; // Of the last two orders.
    for (std::size_t tracked = 0; tracked < problem_.tracked_count(); ++tracked) {
        const Coarse* const terms = range_[problem_.tracked_slot(tracked)];
        double size = 0;
        for (std::size_t k = 0; k < count / 2; ++k) {
            size += terms[k].most();
        }
        const double allowed = problem_.precision.tolerance * size + negligible_tail;
        for (std::size_t i = 0; i < 2; ++i) {
            const double excess = terms[count - 1 - i].most() / allowed;
            if (!(excess <= DBL_MAX)) {
                return 0;
            }
            excesses[i] = max(excesses[i], excess);
        }
    }
    const int last = static_cast<int>(count) - 1;
    return min(min(ode::inverse_root(excesses[0], last), ode::inverse_root(excesses[1], last - 1)),
               widest_disc);
}

/// The first from the estimate down on which the tails are bounded and small; or 0.
double Step::find_disc(double estimate) {
    // A tail is taken at the rim of the disc, and is the sum of the sizes of its terms.
    const double tolerance = 16 * problem_.precision.tolerance;
    for (double disc = estimate; disc >= narrowest_disc;) {
        bool is_bounded = tails_.bound(disc, unit);
        double excess = 0;
        for (std::size_t tracked = 0; tracked < problem_.tracked_count() && is_bounded; ++tracked) {
            const Slot slot = problem_.tracked_slot(tracked);
            const double share = tails_[slot] / (tolerance * tails_.size(slot) + negligible_tail);
            is_bounded = share <= DBL_MAX && tails_.size(slot) <= DBL_MAX;
            excess = max(excess, share);
        }
        if (is_bounded && excess <= 1) {
            return disc;
        }
        disc *=
            is_bounded
                ? max(0.9 * ode::inverse_root(excess, static_cast<int>(range_.term_count)), 0.25)
                : 0.625;
    }
    return 0;
}

Bound Step::tail_at_rim(Slot slot, const Coarse& x) const {
    return {x.most() <= valid_share * downward * disc_ ? tails_[slot] : not_a_number};
}

/// Each of its terms has at least N factors x, so it is (x/X)^N of that at the rim, or less.
double Step::tail(Slot slot, const Coarse& x) const {
    Bound bound = tail_at_rim(slot, x);
    Bound ratio = Bound{x.most()}.over(disc_);
    for (std::size_t n = range_.term_count; n > 0; n /= 2, ratio = ratio * ratio) {
        bound = n % 2 == 1 ? bound * ratio : bound;
    }
    return bound.most;
}

Coarse Step::value(std::size_t tracked, const Coarse& x) const {
    const Slot slot = problem_.tracked_slot(tracked);
    return horner(range_[slot], 0, range_.term_count, x, Coarse::exactly(0)).widened(tail(slot, x));
}

/// The slope of a tail is at most N/X times its bound.
Coarse Step::slope(std::size_t tracked, const Coarse& x) const {
    const Slot slot = problem_.tracked_slot(tracked);
    Coarse sum = Coarse::exactly(0);
    for (std::size_t k = range_.term_count; k-- > 1;) {
        sum = Coarse::exactly(static_cast<double>(k)) * range_[slot][k] + x * sum;
    }
    const Bound count{static_cast<double>(range_.term_count)};
    return sum.widened((count * tail_at_rim(slot, x)).over(disc_).most);
}

Step::Point Step::at(const Fine& x) const {
    Point point;
    point.x = x;
    const std::size_t count =
        std::max(followed_order_ + 1, range_.term_count - followed_order_ - 1);
    Coarse power = Coarse::exactly(1);
    for (std::size_t k = 0; k < count; ++k, power = power * coarse(x)) {
        point.powers[Point::last - k] = power;
        point.factors[Point::last - k] = Factor(power);
    }
    return point;
}

template <class T>
Fine Step::centre(const Series<T>& low, Slot slot, const Point& point) const {
    const Fine& x = point.x;
    const std::size_t first_high = followed_order_ + 1;
    const Coarse high = convolution<Lanes<2>>(range_[slot], point.powers, Point::last + first_high,
                                              first_high, range_.term_count);
    const Ball<T> rise = horner(low[slot], 1, first_high, convert<T>(x), convert<T>(high));
    return (centre_values_[slot] + x * fine(rise)).widened(tail(slot, coarse(x)));
}

Form Step::form(std::size_t tracked, const Point& point, Gradient gradient) const {
    gradients_.columns.sum<Lanes<2>>(
        gradient,
        Products{point.factors + Point::last, gradients_.at(tracked, 0), followed_order_ + 1});
    const Slot slot = problem_.tracked_slot(tracked);
    return {problem_.precision.has_fine_centre ? centre(fine_centre_, slot, point)
                                               : centre(coarse_centre_, slot, point),
            gradient, gradients_.columns.count};
}

Form Step::subtract(const Form& form, double ratio, const Form& other) const {
    const Factor one(Coarse::exactly(1));
    const Factor minus_ratio(Coarse::exactly(-ratio));
    gradients_.columns.sum<Lanes<2>>(form.gradient, Products{&one, form.gradient, 1},
                                     Products{&minus_ratio, other.gradient, 1});
    return {form.centre - Fine::exactly(ratio) * other.centre, form.gradient, form.column_count};
}

} // namespace math_engine::certified
