#include "ode/symplectic/splitting.hpp"

#include "dynamics/second_order/sweep.hpp"
#include "ode/symplectic/coordinates.hpp"

namespace math_engine::ode::symplectic {
namespace {

using second_order::sweep_on;

/// Kahan's summation: what the sum rounds away is carried into the next one. So an addition errs by
/// a rounding of the change, and not by one of the sum.
template <class Cursor, class Number>
inline Number add(const Cursor& at, double* sums, double* carries, const Number& change) {
    const Number before = at(sums);
    const Number carried = change + at(carries);
    Number after = before + carried;
    at.store(carries, (before - after) + carried);
    at.store(sums, after);
    return after;
}

template <class L>
class Splitting {
  public:
    explicit Splitting(array::Trial& trial)
        : trial_(trial), coordinates_(*trial.coordinates), n_(coordinates_.count),
          x_(coordinates_.places == nullptr ? trial.result : trial.slopes[first_spare]),
          v_(x_ + n_), a_(trial.slopes[first_spare + 1]), rate_(trial.rate) {
        std::copy_n(trial.origin, trial.padded, trial.result);
        std::copy_n(trial.carry, 2 * n_, trial.result_carry);
        coordinates_.gather(trial.slopes[0], n_, a_);
        if (coordinates_.places != nullptr) {
            coordinates_.gather(trial.origin, 0, x_);
            coordinates_.gather(trial.origin, n_, v_);
        } else {
            rate_.function = coordinates_.acceleration;
            rate_.user_data = coordinates_.user_data;
            rate_.count = n_;
        }
    }

    [[nodiscard]] Status run(std::span<const double> weights) const {
        const std::size_t last = 2 * (weights.size() - 1);
        const auto weight = [&](std::size_t k) { return weights[std::min(k, last - k)]; };
        double fraction = 0;
        for (std::size_t k = 0; k < last; k += 2) {
            MATH_ENGINE_TRY(kick_and_drift(trial_.h * weight(k), trial_.h * weight(k + 1)));
            fraction += weight(k + 1);
            MATH_ENGINE_TRY(accelerate(trial_.time_at(k + 2 < last ? fraction : 1)));
        }
        MATH_ENGINE_TRY(last_kick(trial_.h * weights[0]));

        double* const slope = trial_.slopes[result_stage];
        std::fill(slope + 2 * n_, slope + trial_.padded, 0);
        coordinates_.scatter(v_, 0, slope);
        coordinates_.scatter(a_, n_, slope);
        if (coordinates_.places != nullptr) {
            coordinates_.scatter(v_, n_, trial_.result);
        }
        return ok;
    }

  private:
    // A pass sums the squares of what it moves, and 0 times the accelerations. So the sum is NaN
    // for an acceleration that is not finite, and infinite for an overflow.

    [[nodiscard]] Status kick_and_drift(double kick, double drift) const {
        const auto term = [x = x_, v = v_, a = a_, x_carry = trial_.result_carry,
                           v_carry = trial_.result_carry + n_, kick, drift](auto at) {
            const auto acceleration = at(a);
            const auto velocity = add(at, v, v_carry, kick * acceleration);
            const auto position = add(at, x, x_carry, drift * velocity);
            at.store(a, unwritten);
            return acceleration * 0.0 + position * position;
        };
        return check(sweep_on<L>(n_, term), x_);
    }

    [[nodiscard]] Status last_kick(double kick) const {
        const auto term = [v = v_, a = a_, v_carry = trial_.result_carry + n_, kick](auto at) {
            const auto velocity = add(at, v, v_carry, kick * at(a));
            return at(a) * 0.0 + velocity * velocity;
        };
        return check(sweep_on<L>(n_, term), v_);
    }

    [[nodiscard]] Status check(double sum, const double* moved) const {
        if (sum <= DBL_MAX) [[likely]] {
            return ok;
        }
        if (std::isnan(sum)) {
            return array::non_finite_rate(trial_);
        }
        return is_finite(moved, n_) ? ok : array::unstable_fixed_step();
    }

    [[nodiscard]] Status accelerate(double time) const {
        if (coordinates_.places == nullptr) {
            return rate_.evaluate(time, x_, a_);
        }
        double* const slope = trial_.slopes[first_spare + 2];
        coordinates_.scatter(x_, 0, trial_.result);
        MATH_ENGINE_TRY(rate_.evaluate(time, trial_.result, slope));
        coordinates_.gather(slope, n_, a_);
        return ok;
    }

    array::Trial& trial_;
    Coordinates coordinates_;
    std::size_t n_;
    double* x_;
    double* v_;
    double* a_;
    array::Rate rate_;
};

} // namespace

Status split(array::Trial& trial, std::span<const double> weights) {
    return on_lanes(false, [&]<class L>() { return Splitting<L>(trial).run(weights); });
}

} // namespace math_engine::ode::symplectic
