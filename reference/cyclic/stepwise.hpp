// The cyclic functions as they are usually first written: add or take away a period until the
// value fits. It shares nothing with World, and is fit only for whole numbers a few turns from a
// small world, where its loops end and its comparisons are exact.
#pragma once

#include <cmath>

namespace reference::cyclic {

struct Stepwise {
    using Number = long double;

    Number lower;
    Number upper;

    Number period() const { return upper - lower; }

    Number bound(Number value) const {
        while (value < lower) {
            value += period();
        }
        while (value > upper) {
            value -= period();
        }
        return value;
    }

    Number wrap(Number value) const { return bound(value) == upper ? lower : bound(value); }

    /// Counted one unit at a time.
    Number steps_forward(Number from, Number to) const {
        Number steps = 0;
        for (Number at = wrap(from), end = wrap(to); at != end; at = wrap(at + 1)) {
            ++steps;
        }
        return steps;
    }

    Number difference(Number from, Number to) const {
        const Number forward = steps_forward(from, to);
        const Number backward = steps_forward(to, from);
        return forward <= backward ? forward : -backward;
    }

    Number midpoint(Number from, Number to) const {
        return wrap((wrap(from) + at_or_after(from, to)) / 2);
    }

    /// The value's share of the half turn from the gap's middle, laid off beyond the gap's edge.
    Number map(Number value, Number to_in, Number to_out) const {
        const Number half_turn = period() / 2;
        const Number middle = bound(to_in + (to_out - to_in) / 2);
        const Number share = Stepwise{-1, 1}.bound((bound(value) - middle) / half_turn);
        const Number room =
            Stepwise{-half_turn, half_turn}.bound(half_turn - (middle - bound(to_in)));
        return bound(bound(share >= 0 ? to_out : to_in) + room * share);
    }

    Number nearest_limit(Number value, Number to_in, Number to_out) const {
        const bool out_is_nearer =
            std::fabs(difference(value, to_out)) < std::fabs(difference(value, to_in));
        return bound(out_is_nearer ? to_out : to_in);
    }

    /// Needs a source arc that is not empty.
    Number remap(Number value, Number from_start, Number from_end, Number to_start,
                 Number to_end) const {
        const Number from[] = {wrap(from_start), at_or_after(from_start, from_end),
                               wrap(from_start) + period()};
        const Number to[] = {wrap(to_start), at_or_after(to_start, to_end),
                             wrap(to_start) + period()};
        const Number at = at_or_after(from_start, value);
        const int piece = at < from[1] ? 0 : 1;
        const Number share = (at - from[piece]) / (from[piece + 1] - from[piece]);
        return wrap(to[piece] + share * (to[piece + 1] - to[piece]));
    }

  private:
    /// The first name of a point that is not below the wrapped start.
    Number at_or_after(Number start, Number point) const {
        return wrap(point) < wrap(start) ? wrap(point) + period() : wrap(point);
    }
};

} // namespace reference::cyclic
