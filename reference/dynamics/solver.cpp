#include "reference/dynamics/solver.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "reference/dynamics/series.hpp"

namespace reference::dynamics {
namespace {

constexpr unsigned guard_digits = 4;

double magnitude(const Numbers& y) {
    double largest = 0;
    for (const Number& x : y) {
        if (!isfinite(x)) {
            throw std::domain_error("the solution has no Taylor series here");
        }
        largest = std::max(largest, std::abs(x.convert_to<double>()));
    }
    return largest;
}

/// The solution on [start, end], as a polynomial in t - start.
struct Piece {
    Number start;
    Number end;
    std::vector<Numbers> coefficients;

    Numbers at(const Number& time) const {
        const Number offset = time - start;
        Numbers y = coefficients.back();
        for (std::size_t k = coefficients.size() - 1; k-- > 0;) {
            for (std::size_t i = 0; i < y.size(); ++i) {
                y[i] *= offset;
                y[i] += coefficients[k][i];
            }
        }
        return y;
    }
};

/// y' = f gives coefficient k + 1 of y from coefficient k of f.
std::vector<Numbers> expand(Series& f, const Number& time, const Numbers& y, std::size_t order) {
    std::vector<Numbers> coefficients{y};
    for (std::size_t k = 0; k < order; ++k) {
        Numbers next = f.coefficients(k, k == 0 ? time : Number(k == 1 ? 1 : 0), coefficients[k]);
        for (Number& c : next) {
            c /= k + 1;
        }
        coefficients.push_back(std::move(next));
    }
    return coefficients;
}

/// The step at which the last terms are within tolerance. Three are asked, as symmetry can make
/// one or two of them vanish. Infinite for a polynomial.
double step_for(const std::vector<Numbers>& coefficients, double tolerance) {
    const double allowed = tolerance * std::max(1.0, magnitude(coefficients.front()));
    double step = HUGE_VAL;
    for (std::size_t k = coefficients.size() - 3; k < coefficients.size(); ++k) {
        step = std::min(step,
                        std::pow(allowed / magnitude(coefficients[k]), 1 / static_cast<double>(k)));
    }
    // Four bits of it, so that the last bit of the platform's pow does not reach the results.
    int exponent = 0;
    const double fraction = std::frexp(step, &exponent);
    return std::ldexp(std::floor(16 * fraction) / 16, exponent);
}

} // namespace

struct Solution::Pieces : std::vector<Piece> {};

Solution::Solution(const System& system, const std::vector<Term>& start, const Term& duration,
                   unsigned digits) {
    if (start.size() != system.size() || digits < 1 || digits > 30) {
        throw std::invalid_argument(
            "a solution needs a start for each equation and 1 to 30 digits");
    }
    const double tolerance = std::pow(10.0, -static_cast<double>(digits + guard_digits));
    // Work is least near order -ln(tolerance) / 2 (Jorba and Zou, 2005).
    const std::size_t order = (digits + guard_digits) * 6 / 5;
    Series f(system, order);

    auto pieces = std::make_shared<Pieces>();
    const Number end = number_of(duration);
    Number time = 0;
    Numbers y = Series(start).values(0, {});
    do {
        std::vector<Numbers> coefficients = expand(f, time, y, order);
        const double step = step_for(coefficients, tolerance);
        if (step < 1e-9 * end) {
            throw std::domain_error("the solution runs into a singularity");
        }
        pieces->push_back({time, std::min<Number>(time + step, end), std::move(coefficients)});
        time = pieces->back().end;
        y = pieces->back().at(time);
    } while (time < end);
    pieces_ = std::move(pieces);
}

std::vector<Wide> Solution::at(const Term& time) const {
    const Number t = number_of(time);
    const auto piece = std::partition_point(pieces_->begin(), pieces_->end(),
                                            [&](const Piece& p) { return p.end < t; });
    if (t < 0 || piece == pieces_->end()) {
        throw std::out_of_range("the time is outside the solution");
    }
    return widen(piece->at(t));
}

std::vector<Crossing> Solution::crossings(const Term& condition) const {
    constexpr int looks = 16;
    constexpr int halvings = 110;
    Series g({&condition, 1});
    std::vector<Crossing> found;
    int side = 0;
    for (const Piece& piece : *pieces_) {
        const auto side_at = [&](const Number& t) { return g.values(t, piece.at(t))[0].sign(); };
        const Number spacing = (piece.end - piece.start) / looks;
        for (int look = 0; look <= looks; ++look) {
            Number after = piece.start + spacing * look;
            const int new_side = side_at(after);
            if (new_side * side < 0) {
                Number before = after - spacing;
                for (int i = 0; i < halvings; ++i) {
                    const Number middle = (before + after) / 2;
                    (side_at(middle) == new_side ? after : before) = middle;
                }
                found.push_back({widen(after), new_side > 0});
            }
            side = new_side == 0 ? side : new_side;
        }
    }
    return found;
}

} // namespace reference::dynamics
