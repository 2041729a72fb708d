// All series are in the elapsed time s = |t - start|, so only `expand` knows of a backward run.
#include "reference/ode/solver.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "reference/ode/series.hpp"

namespace reference::ode {
namespace {

/// One polynomial for each component.
using Expansion = std::vector<Polynomial>;

Numbers coefficients_of(const Expansion& y, std::size_t k) {
    Numbers coefficients;
    coefficients.reserve(y.size());
    for (const Polynomial& component : y) {
        coefficients.push_back(component[k]);
    }
    return coefficients;
}

Numbers evaluate_all(const Expansion& y, const Number& offset) {
    Numbers values;
    values.reserve(y.size());
    for (const Polynomial& component : y) {
        values.push_back(evaluate(component, offset));
    }
    return values;
}

bool is_finite(const Numbers& xs) {
    return std::ranges::all_of(xs, &Number::is_finite);
}

Number magnitude(const Numbers& xs) {
    Number largest;
    for (const Number& x : xs) {
        largest = std::max(largest, abs(x));
    }
    return largest;
}

/// The step at which the last terms are within tolerance. Three are asked, as symmetry can make
/// one or two of them vanish. Infinite for a polynomial.
Number convergent_step(const Expansion& y, const Number& tolerance) {
    const Number allowed = tolerance * std::max<Number>(1, magnitude(coefficients_of(y, 0)));
    Number step = HUGE_VAL;
    for (std::size_t k = y[0].size() - 3; k < y[0].size(); ++k) {
        const WorkingPrecision few_bits(53);
        Number root = allowed / magnitude(coefficients_of(y, k));
        mpfr_rootn_ui(root.raw(), root.raw(), k, MPFR_RNDD);
        step = std::min(step, root);
    }
    return step;
}

} // namespace

/// The solution at one precision.
class Solution::Pass {
  public:
    // Work is least near order -ln(tolerance) / 2 (Jorba and Zou, 2005). The bits hold six digits
    // more than the series do, so that rounding adds nothing to truncation.
    Pass(const System& system, const std::vector<Term>& start, const Term& start_time,
         const Term& end_time, unsigned digits)
        : bits_(std::max(64, static_cast<int>(digits + 6) * 10 / 3)),
          order_(std::max(12U, digits * 6 / 5)) {
        const WorkingPrecision precision(bits_);
        tolerance_ = Number::decimal("1e-" + std::to_string(digits));
        origin_ = number_of(start_time);
        const Number interval = number_of(end_time) - origin_;
        direction_ = interval < 0 ? -1 : 1;
        length_ = abs(interval);

        Series f(system, order_);
        Number elapsed;
        Numbers y = Series(start).values(0, {});
        do {
            Expansion series = expand(f, elapsed, y);
            const Number step = step_for(series, f, length_ - elapsed);
            y = evaluate_all(series, step);
            Number end = step == length_ - elapsed ? Number(length_) : elapsed + step;
            pieces_.push_back({elapsed, end, std::move(series)});
            elapsed = std::move(end);
        } while (elapsed < length_);
    }

    int bits() const { return bits_; }

    Numbers at(const Term& time) const {
        const Number elapsed = direction_ * (number_of(time) - origin_);
        if (elapsed < 0 || elapsed > length_) {
            throw std::out_of_range("the time is outside the solution");
        }
        return after(elapsed);
    }

    /// Whether a coarser pass is within 10^-digits of this one at the end of each of its steps.
    bool confirms(const Pass& coarser, unsigned digits) const {
        const WorkingPrecision precision(bits_);
        const Number tolerance = Number::decimal("1e-" + std::to_string(digits));
        return std::ranges::all_of(coarser.pieces_, [&](const Piece& piece) {
            const Numbers y = after(piece.end);
            return magnitude(y + -1 * evaluate_all(piece.y, piece.end - piece.start)) <=
                   tolerance * std::max<Number>(1, magnitude(y));
        });
    }

    /// A condition may change faster than the state does, so it takes its own steps in each piece.
    std::vector<Crossing> crossings(const Term& condition) const {
        Series g({&condition, 1}, order_);
        std::vector<Crossing> found;
        int side = 0;
        for (const Piece& piece : pieces_) {
            const Number length = piece.end - piece.start;
            for (Number done; done < length;) {
                const Polynomial p = compose(g, piece, done);
                const Number step = step_for({p}, g, length - done);
                const Numbers points = isolating_points(p, step);
                side = side == 0 ? p[0].sign() : side;
                for (std::size_t i = 1; i < points.size(); ++i) {
                    const int new_side = evaluate(p, points[i]).sign();
                    if (side * new_side < 0) {
                        const Number root = sign_change(p, points[i - 1], points[i]);
                        found.push_back({widen(origin_ + direction_ * (piece.start + done + root)),
                                         direction_ * new_side > 0});
                    }
                    side = new_side == 0 ? side : new_side;
                }
                done = step == length - done ? length : done + step;
            }
        }
        return found;
    }

  private:
    /// The solution from one elapsed time to another, as polynomials in the time since the first.
    struct Piece {
        Number start;
        Number end;
        Expansion y;
    };

    Number time_coefficient(const Number& elapsed, std::size_t k) const {
        return k == 0 ? origin_ + direction_ * elapsed : Number(k == 1 ? direction_ : 0);
    }

    /// y' = f gives coefficient k + 1 of y from coefficient k of f.
    Expansion expand(Series& f, const Number& elapsed, Numbers y) const {
        Expansion series(y.size());
        for (std::size_t k = 0; k <= order_; ++k) {
            Numbers rate = f.coefficients(k, time_coefficient(elapsed, k), y);
            for (std::size_t i = 0; i < y.size(); ++i) {
                series[i].push_back(std::move(y[i]));
            }
            y = (direction_ / Number(static_cast<double>(k + 1))) * std::move(rate);
        }
        return series;
    }

    /// The series of g along a piece, from `offset` into it.
    Polynomial compose(Series& g, const Piece& piece, const Number& offset) const {
        Expansion y;
        for (const Polynomial& component : piece.y) {
            y.push_back(shifted(component, offset));
        }
        Polynomial p;
        for (std::size_t k = 0; k <= order_; ++k) {
            p.push_back(g.coefficients(k, time_coefficient(piece.start + offset, k),
                                       coefficients_of(y, k))[0]);
        }
        return p;
    }

    /// How far `series`, just made by `f`, holds: no farther than `rest`, nor past a kink.
    Number step_for(const Expansion& series, const Series& f, const Number& rest) const {
        if (!std::ranges::all_of(series, is_finite)) {
            throw std::domain_error("the solution has no Taylor series here");
        }
        // The length of a vector that stays zero has no series, and never takes the lead.
        std::vector<Polynomial> switches = f.switches();
        std::erase_if(switches, [](const Polynomial& p) { return !is_finite(p); });
        Number step = convergent_step(series, tolerance_);
        for (const Polynomial& p : switches) {
            step = std::min(step, convergent_step({p}, tolerance_));
        }
        if (step < 1e-9 * length_) {
            throw std::domain_error("the solution runs into a singularity");
        }
        step = std::min(step, rest);
        for (const Polynomial& p : switches) {
            // A little past the kink, so that rounding cannot put the next step back before it.
            if (const Numbers kinks = sign_changes(p, step); !kinks.empty()) {
                step = std::min(step, kinks[0] + tolerance_ * length_);
            }
        }
        return step;
    }

    Numbers after(const Number& elapsed) const {
        const auto piece = std::partition_point(pieces_.begin(), pieces_.end() - 1,
                                                [&](const Piece& p) { return p.end < elapsed; });
        return evaluate_all(piece->y, elapsed - piece->start);
    }

    int bits_;
    std::size_t order_;
    Number tolerance_;
    Number origin_;
    double direction_ = 1;
    Number length_;
    std::vector<Piece> pieces_;
};

Solution::Solution(const System& system, const std::vector<Term>& start, const Term& start_time,
                   const Term& end_time, unsigned digits)
    : digits_(digits) {
    if (system.empty() || start.size() != system.size() || digits < 1 || digits > most_digits) {
        throw std::invalid_argument(
            "a solution needs a start for each equation and 1 to 200 digits");
    }
    auto coarser = std::make_shared<const Pass>(system, start, start_time, end_time, digits + 1);
    for (const unsigned guard_digits : {4U, 8U, 14U, 24U, 40U, 64U, 100U}) {
        pass_ = std::make_shared<const Pass>(system, start, start_time, end_time,
                                             digits + guard_digits);
        if (pass_->confirms(*coarser, digits)) {
            return;
        }
        coarser = pass_;
    }
    throw std::domain_error("the solution is too sensitive to be found to so many digits");
}

std::vector<Wide> Solution::at(const Term& time) const {
    const WorkingPrecision precision(pass_->bits());
    return widen(pass_->at(time));
}

std::vector<std::string> Solution::decimals_at(const Term& time) const {
    const WorkingPrecision precision(pass_->bits());
    std::vector<std::string> decimals;
    for (const Number& component : pass_->at(time)) {
        decimals.push_back(component.text(digits_));
    }
    return decimals;
}

std::vector<Crossing> Solution::crossings(const Term& condition) const {
    const WorkingPrecision precision(pass_->bits());
    return pass_->crossings(condition);
}

} // namespace reference::ode
