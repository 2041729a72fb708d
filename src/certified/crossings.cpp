#include "certified/crossings.hpp"

#include "ode/events/probe.hpp"

namespace math_engine::certified {
namespace {

/// In one search. A longer one is left to further steps, which the budget limits.
constexpr int most_splits = 1024;

Coarse hull(double left, double right) {
    const double middle = left + (right - left) / 2;
    return {middle, max(middle - left, right - middle) * upward};
}

} // namespace

Crossings::Crossings(const Problem& problem, const Step& step, const StateSet& set,
                     Allotment& memory)
    : problem_(problem), step_(step),
      set_(set), event_gradient_{memory.take(Gradient::length(problem.column_count()))},
      state_gradient_{memory.take(Gradient::length(problem.column_count()))} {}

Crossing Crossings::next(std::size_t event, double from, const Fine& end,
                         bool starts_on_surface) const {
    const std::size_t tracked = problem_.tape.state_count + event;
    const double last = end.most();
    // While `approach.heading` is not 0, the function is certainly short of 0 at its left, and may
    // be there at its right.
    Slope approach{};
    double width = last - from;
    int splits = 0;
    for (double left = from; left < last;) {
        const double right = min(left + width, last);
        const Coarse piece = hull(left, right);
        const Coarse slope = step_.slope(tracked, piece);
        const int heading = sign_of(slope);
        const Coarse values =
            step_.value(tracked, Coarse::exactly(piece.mid)) + slope * Coarse{0, piece.radius};
        const bool is_clear = approach.heading == 0 && sign_of(values) != 0;
        if (!is_clear && heading == 0) {
            width = (right - left) / 2;
            if (!(width > 0x1p-36 * last) || ++splits > most_splits) {
                return {Crossing::undecided, left};
            }
            continue;
        }

        if (!is_clear && approach.heading == 0 && watches(event, heading)) {
            const int side =
                starts_on_surface && left == from ? heading : sign_at(tracked, Fine::exactly(left));
            if (side == 0) {
                return {Crossing::undecided, left};
            }
            approach = side == heading ? Slope{} : Slope{left, right, heading, DBL_MAX};
        }
        if (approach.heading != 0) {
            approach.right = right;
            approach.least = min(approach.least, slope.least());
            // What fires must do so before every point of the end's ball.
            const int side = sign_at(tracked, right < last ? Fine::exactly(right) : end);
            if (side == heading && (right == last || right < end.least())) {
                return locate(tracked, approach);
            }
            approach = side == -heading ? Slope{} : approach;
        }
        width *= 2;
        left = right;
    }
    return approach.heading == 0 ? Crossing{Crossing::none} : Crossing{Crossing::undecided, last};
}

bool Crossings::watches(std::size_t event, int heading) const {
    return (problem_.tape.events()[event].direction &
            ode::direction_in_time(heading, problem_.direction)) != 0;
}

int Crossings::sign_at(std::size_t tracked, const Fine& x) const {
    const int sign = sign_of(step_.value(tracked, coarse(x)));
    return sign != 0 ? sign
                     : sign_of(set_.range(step_.form(tracked, step_.at(x), event_gradient_)));
}

/// By the mean value theorem, from a point that Newton's method finds with no guarantee.
Crossing Crossings::locate(std::size_t tracked, const Slope& slope) const {
    double near = slope.left + (slope.right - slope.left) / 2;
    double before = slope.left;
    double after = slope.right;
    for (int tries = 0; tries < DBL_MANT_DIG; ++tries) {
        const double value = step_.value(tracked, Coarse::exactly(near)).mid;
        (value * slope.heading < 0 ? before : after) = near;
        const double next = near - value / step_.slope(tracked, Coarse::exactly(near)).mid;
        const bool is_inside = next >= before && next <= after;
        const double move = abs(next - near);
        near = is_inside ? next : before + (after - before) / 2;
        if (is_inside && move <= 0x1p-30 * slope.right) {
            break;
        }
    }
    const Fine point = Fine::exactly(near);
    const Fine value = set_.range(step_.form(tracked, step_.at(point), event_gradient_));
    const double distance = Bound{value.most()}.over(slope.least).most;
    const double farthest = (distance + unit_roundoff * near) * upward;
    const Coarse around = hull(max(near - farthest, slope.left), min(near + farthest, slope.right));
    const Fine x = point - value / fine(step_.slope(tracked, around));
    const Fine tightest = x.radius < around.radius ? x : fine(around);
    return {Crossing::found, slope.right, tightest, near, around};
}

/// For any k, a state y equals y - k g where the event's function g is 0. With k the ratio of their
/// slopes, that hardly changes with time, so the doubt about the time adds little.
void Crossings::states_at(std::size_t event, const Crossing& crossing, Fine* out) const {
    const std::size_t tracked = problem_.tape.state_count + event;
    const Fine point = Fine::exactly(crossing.near);
    const Step::Point powers = step_.at(point);
    const Form surface = step_.form(tracked, powers, event_gradient_);
    const Coarse surface_slope = step_.slope(tracked, crossing.around);
    for (std::size_t i = 0; i < problem_.tape.state_count; ++i) {
        const Coarse slope = step_.slope(i, crossing.around);
        const double ratio = slope.mid / surface_slope.mid;
        const Form form = step_.subtract(step_.form(i, powers, state_gradient_), ratio, surface);
        out[i] = set_.range(form) +
                 fine(slope - Coarse::exactly(ratio) * surface_slope) * (crossing.x - point);
    }
}

} // namespace math_engine::certified
