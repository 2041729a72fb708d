#include "reference/cyclic/world.hpp"

namespace reference::cyclic {

World::World(double lower, double upper)
    : lower_(lower), period_(upper - lower), upper_modulo_period_(modulo_period(upper - lower_)) {}

Exact World::modulo_period(const Exact& way) const {
    if (sgn(way) >= 0 && way < period_) {
        return way;
    }
    const mpz_class numerator = way.get_num() * period_.get_den();
    const mpz_class denominator = way.get_den() * period_.get_num();
    mpz_class turns;
    mpz_fdiv_q(turns.get_mpz_t(), numerator.get_mpz_t(), denominator.get_mpz_t());
    return way - turns * period_;
}

Exact World::shortest(const Exact& way) const {
    Exact forward = modulo_period(way);
    if (forward > period_ / 2) {
        forward -= period_;
    }
    return forward;
}

Exact World::offset(const Exact& point) const {
    Exact from_lower = modulo_period(point - lower_);
    if (from_lower == upper_modulo_period_) {
        from_lower = 0;
    }
    return from_lower;
}

Exact World::difference(const Exact& from, const Exact& to) const {
    return shortest(offset(to) - offset(from));
}

Arc World::arc(const Exact& from, const Exact& to) const {
    return {from, modulo_period(offset(to) - offset(from))};
}

Exact World::midpoint(const Arc& arc) const {
    return arc.start + arc.length / 2;
}

Exact World::way_from_gap(const Exact& value, const Exact& to_in, const Exact& to_out) const {
    return difference((to_in + to_out) / 2, value);
}

Exact World::map(const Exact& value, const Exact& to_in, const Exact& to_out) const {
    const Exact width = to_out - to_in;
    const Exact way = way_from_gap(value, to_in, to_out);
    const Exact factor = (1 - abs(width) / period_) * (width < 0 ? -1 : 1);
    return (way >= 0 ? to_out : to_in) + factor * way;
}

Exact World::lead_of_to_in(const Exact& value, const Exact& to_in, const Exact& to_out) const {
    return abs(difference(value, to_out)) - abs(difference(value, to_in));
}

Exact World::remap(const Exact& value, const Arc& source, const Arc& target) const {
    const Exact along = arc(source.start, value).length;
    if (along <= source.length) {
        return target.start + along * target.length / source.length;
    }
    return target.start - (period_ - along) * (period_ - target.length) / (period_ - source.length);
}

Exact World::steeper_slope(const Arc& source, const Arc& target) const {
    if (target.length >= source.length) {
        return target.length / source.length;
    }
    return (period_ - target.length) / (period_ - source.length);
}

} // namespace reference::cyclic
