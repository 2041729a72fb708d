// Solves Z = h A f(origin + Z) for the increments Z of a step's stages, by Newton's method with one
// Jacobian for all stages and iterations.
//
// Sensitivities have that same Jacobian, so each is one more right-hand side for the same factors.
#pragma once

#include "ode/array/stages.hpp"
#include "ode/implicit/radau.hpp"

namespace math_engine::ode::implicit {

template <class L>
class Newton {
    using Eight = Octet<L>;

  public:
    Newton(const array::Trial& trial, const array::Shape& shape, const Collocation& tableau,
           const Factors& factors, const Arrays& arrays)
        : trial_(trial), tableau_(tableau), factors_(factors), arrays_(arrays),
          size_(shape.pattern.band.size), width_(shape.shown_count), stride_(trial.stride) {}

    /// Starts from the increments that `guess(i)` gives, and aims at `share` of the usual goal.
    template <class Guess>
    Status iterate(const Guess& guess, double share, Convergence& out) {
        for (std::size_t i = 0; i < width_; ++i) {
            set_increments(i, guess(i));
            arrays_.last_corrections[i] = DBL_MAX;
        }
        for (std::size_t i = width_; i < trial_.rate.count; ++i) {
            constexpr Column none{};
            set_stages(i, none); // A model's switches are held.
        }
        // A sensitivity's correction lags one iteration behind that of the states.
        const int first_judged = width_ > size_ ? 3 : 2;
        double last = DBL_MAX;
        for (int k = 1;; ++k) {
            MATH_ENGINE_TRY(evaluate_rates());
            find_modes();
            const Correction correction = correct();
            if (!sizes_.all_at_most(DBL_MAX) && !are_stages_finite()) {
                return invalid_stage;
            }
            const double size = max(correction.size - correction.rounding(), 0);
            const double contraction = size / last;
            out = {size == 0, contraction, correction.sharpness};
            if (out.is_reached) {
                return ok;
            }
            last = size;
            if (k == 1) {
                continue;
            }
            const double remainder =
                contraction < 1 ? size * contraction / (1 - contraction) : DBL_MAX;
            const double goal = correction.goal(share);
            out.is_reached = !correction.stalls && remainder <= goal;
            if (out.is_reached ||
                (k >= first_judged && !can_shrink(remainder / goal, contraction, k))) {
                out.is_reached =
                    !correction.stalls && (remainder <= 0.03 || size <= correction.noise());
                return ok;
            }
        }
    }

  private:
    static constexpr int most_iterations = 12;

    /// All in tolerances.
    struct Correction {
        double size;
        double sharpness;
        /// A state is corrected by nearly as much as last time. Where the Jacobian is far too
        /// large, as when a stiff term has just been switched off, such corrections are tiny
        /// beside the others though the state is far from right.
        bool stalls;

        [[nodiscard]] double rounding() const { return 0x1p-51 * sharpness; }

        /// The result is of a higher order than the estimate of the error, so it is worth having
        /// to much less than the tolerance.
        [[nodiscard]] double goal(double share) const {
            return max(share * min(1 / sqrt(max(sharpness, 1)), 0.03), rounding());
        }

        /// Below this, corrections that do not shrink are put down to the rate's own rounding.
        [[nodiscard]] double noise() const { return min(0x1p-20 * max(sharpness, 1), 0.03); }
    };

    static bool can_shrink(double excess, double contraction, int iteration) {
        for (int k = iteration; k < most_iterations; ++k) {
            excess *= contraction;
        }
        return excess <= 1 && iteration < most_iterations;
    }

    void set_stages(std::size_t i, const double* increments) const {
        const double origin = trial_.origin[i];
        double* const rates = trial_.slopes[1];
        for (std::size_t j = 0; j < tableau_.stages; ++j) {
            arrays_.stages[j * stride_ + i] = origin + increments[j];
            rates[j * stride_ + i] = unwritten;
        }
    }

    void set_increments(std::size_t i, const Eight& increments) {
        increments.store(arrays_.increments + octet * i);
        set_stages(i, arrays_.increments + octet * i);
        sizes_ = sizes_ + (increments + Eight::all(trial_.origin[i])).summed_sizes();
    }

    [[nodiscard]] bool are_stages_finite() const {
        bool finite = true;
        for (std::size_t j = 0; j < tableau_.stages; ++j) {
            finite &= is_finite(arrays_.stages + j * stride_, width_);
        }
        return finite;
    }

    Status evaluate_rates() {
        const bool is_ordinary = std::exchange(sizes_, 0.0).all_at_most(ordinary_size);
        for (std::size_t j = 0; j < tableau_.stages; ++j) {
            const double* const stage = arrays_.stages + j * stride_;
            MATH_ENGINE_TRY(is_ordinary ? ok
                                        : array::check_large_stage(trial_, stage, nullptr, true));
            MATH_ENGINE_TRY(
                trial_.rate.evaluate(trial_.time_at(tableau_.c[j]), stage, trial_.slopes[1 + j]));
        }
        return ok;
    }

    /// The residual is taken with A itself, so that the rounding of the eigenvectors does not
    /// enter the solution.
    void find_modes() const {
        const std::size_t stages = tableau_.stages;
        const double h = trial_.h;
        double* const last_rate = trial_.slopes[last_rate_slot];
        for (std::size_t i = 0; i < width_; ++i) {
            last_rate[i] = trial_.slopes[stages][i];
            Column residual;
            (h * times<L>(tableau_.a, stages, trial_.slopes[1] + i, stride_) -
             Eight::load(arrays_.increments + octet * i))
                .store(residual);
            times<L>(tableau_.to_modes, stages, residual).store(arrays_.modes + octet * i);
        }
        factors_.solve<L>(arrays_.modes, width_);
    }

    Correction correct() {
        const std::size_t result = tableau_.stages - 1;
        Quad<L> largest = 0.0;
        double sharpness = 0;
        double stalled = 0;
        for (std::size_t i = 0; i < width_; ++i) {
            double* const modes = arrays_.modes + octet * i;
            const Eight change =
                times<L>(tableau_.from_real, tableau_.modes(), modes) +
                times<L>(tableau_.from_imaginary + 1, tableau_.modes() - 1, modes + octet / 2 + 1);
            change.store(modes);
            set_increments(i, Eight::load(arrays_.increments + octet * i) + change);

            const double size =
                max(abs(trial_.origin[i]), abs(arrays_.stages[result * stride_ + i]));
            const double weight = 1 / max(allowance(trial_, i, size), DBL_MIN);
            largest = max(largest, weight * change.sizes());
            sharpness = max(sharpness, weight * size);
            // By Aitken's rule, what remains is the square of a correction over its decline.
            const double own = weight * abs(modes[result]);
            const double before = std::exchange(arrays_.last_corrections[i], modes[result]);
            stalled = max(stalled, own * own > weight * abs(before - modes[result]) ? own : 0);
        }
        Correction correction{largest.largest(), sharpness, false};
        correction.stalls = stalled > correction.rounding();
        return correction;
    }

    const array::Trial& trial_;
    const Collocation& tableau_;
    const Factors& factors_;
    const Arrays arrays_;
    const std::size_t size_;
    const std::size_t width_;
    const std::size_t stride_;
    Quad<L> sizes_ = 0.0; ///< Of the stages whose rates are to be evaluated.
};

} // namespace math_engine::ode::implicit
