#include "reference/ode/polynomial.hpp"

#include <utility>

namespace reference::ode {
namespace {

Polynomial derivative(const Polynomial& p) {
    Polynomial slope;
    for (std::size_t k = 1; k < p.size(); ++k) {
        slope.push_back(static_cast<double>(k) * p[k]);
    }
    return slope;
}

/// Whether the constant term outweighs all the others together on [0, end].
bool keeps_its_sign(Polynomial p, const Number& end) {
    for (Number& c : p) {
        c = abs(c);
    }
    const Number constant = std::exchange(p.front(), 0);
    return evaluate(p, end) <= constant;
}

} // namespace

Number evaluate(const Polynomial& p, const Number& x) {
    Number sum;
    for (std::size_t k = p.size(); k-- > 0;) {
        sum *= x;
        sum += p[k];
    }
    return sum;
}

Polynomial shifted(Polynomial p, const Number& offset) {
    for (std::size_t done = 0; offset != 0 && done + 1 < p.size(); ++done) {
        for (std::size_t k = p.size() - 1; k > done; --k) {
            p[k - 1] += offset * p[k];
        }
    }
    return p;
}

// Between two sign changes of its derivative, a polynomial is monotonic.
Numbers isolating_points(const Polynomial& p, const Number& end) {
    Numbers points = keeps_its_sign(p, end) ? Numbers{} : sign_changes(derivative(p), end);
    points.insert(points.begin(), 0);
    points.push_back(end);
    return points;
}

Number sign_change(const Polynomial& p, Number before, Number after) {
    const int side = evaluate(p, after).sign();
    for (int i = 0; i < WorkingPrecision::bits(); ++i) {
        Number middle = (before + after) / 2;
        if (evaluate(p, middle).sign() == side) {
            after = std::move(middle);
        } else {
            before = std::move(middle);
        }
    }
    return after;
}

Numbers sign_changes(const Polynomial& p, const Number& end) {
    const Numbers points = isolating_points(p, end);
    Numbers changes;
    int side = p.front().sign();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const int new_side = evaluate(p, points[i]).sign();
        if (side * new_side < 0) {
            changes.push_back(sign_change(p, points[i - 1], points[i]));
        }
        side = new_side == 0 ? side : new_side;
    }
    return changes;
}

} // namespace reference::ode
