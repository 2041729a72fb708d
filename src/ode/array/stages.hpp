// The stages of an explicit Runge-Kutta tableau, unrolled, with its zeros left out. Each is one
// pass over the arrays, which also checks the slope before it.
#pragma once

#include "ode/array/trial.hpp"
#include "ode/dense.hpp"
#include "ode/sums.hpp"

namespace math_engine::ode::array {

/// Why `stage`, which the slope `newest` went into, cannot be used; or `ok` if it is only large.
[[gnu::cold]] Status check_large_stage(const Trial& trial, const double* stage,
                                       const double* newest, bool adaptive);

template <class Scheme, class L>
class Stages {
    using Tableau = typename Scheme::Tableau;
    using Block = Quad<L>;

  public:
    Trial& trial;
    /// A copy, which the compiler knows that no store changes.
    const double h = trial.h;

    /// Stages First to Last. The slope of stage 0 is known.
    template <std::size_t First, std::size_t Last>
    [[nodiscard]] Status run() const {
        if constexpr (First > 0) {
            MATH_ENGINE_TRY(run_one<First>());
        }
        if constexpr (First < Last) {
            return run<First + 1, Last>();
        } else {
            return check_slope<Last>();
        }
    }

    [[nodiscard]] double estimate() const {
        Norm norm;
        for (std::size_t i = 0; i < trial.padded; i += block) {
            norm.add(weighted<row<Tableau::error>, Tableau::result_stage>(i) /
                     allowance(i, Block::load(trial.result + i)));
        }
        return norm.value();
    }

    /// Before the result stage has run.
    [[nodiscard]] Estimates two_estimates() const {
        constexpr std::size_t newest = Tableau::result_stage - 1;
        Norm fifth;
        Norm third;
        for (std::size_t i = 0; i < trial.padded; i += block) {
            Block change = weighted<row_of<Tableau::a, Tableau::result_stage>, newest>(i);
            Block allowed = allowance(i, Block::load(trial.origin + i) + change);
            fifth.add(weighted<row<Tableau::error>, newest>(i) / allowed);
            third.add((change - weighted<row<Tableau::third_order>, newest>(i)) / allowed);
        }
        // With power rows, it stands in for a series that does not exist.
        return {fifth.value(), third.value(), 0, trial.has_power_rows};
    }

    [[nodiscard]] Status make_dense() const {
        if constexpr (Tableau::stages > Tableau::result_stage + 1) {
            MATH_ENGINE_TRY(run<Tableau::result_stage + 1, Tableau::stages - 1>());
        }
        for (std::size_t i = 0; i < trial.padded; i += block) {
            make_dense_rows<Tableau>(
                [&](std::size_t j) { return Block::load(trial.slopes[j] + i); },
                [&](std::size_t index, const Block& row) {
                    row.store(trial.rows + index * trial.stride + i);
                });
        }
        return ok;
    }

  private:
    /// The max norm, which is huge if an element is NaN.
    class Norm {
      public:
        void add(const Block& x) {
            largest_ = max(largest_, abs(x));
            zero_ = zero_ * x;
        }
        [[nodiscard]] double value() const {
            return zero_.all_at_most(0) ? largest_.largest() : DBL_MAX;
        }

      private:
        Block largest_ = 0.0;
        Block zero_ = 0.0;
    };

    /// One double at a time: a load that spans two of the rate's stores would stall.
    static Block read_back(const volatile double* slope) {
        return {slope[0], slope[1], slope[2], slope[3]};
    }

    template <auto Row, std::size_t Newest, std::size_t Last = Newest>
    [[nodiscard]] Block weighted(std::size_t i) const {
        return ode::weighted<Row, Last>(h, [&]<std::size_t J>(Index<J>) {
            if constexpr (J == Newest) {
                return read_back(trial.slopes[J] + i);
            } else {
                return Block::load(trial.slopes[J] + i);
            }
        });
    }

    [[nodiscard]] Block allowance(std::size_t i, const Block& end) const {
        return Block::load(trial.absolute_tolerances + i) +
               Block::load(trial.relative_tolerances + i) *
                   max(abs(Block::load(trial.origin + i)), abs(end));
    }

    template <std::size_t I>
    [[nodiscard]] Block stage_at(std::size_t i) const {
        constexpr auto weights = row_of<Tableau::a, I>;
        static_assert(weights()[I - 1] != 0, "a stage checks the slope before it");
        Block origin = Block::load(trial.origin + i);
        if constexpr (I == Tableau::result_stage || first_nonzero<weights>() == I - 1) {
            return origin + weighted<weights, I - 1>(i);
        } else {
            // The newest slope is the last to arrive, so all else is added up first. That is one
            // more rounding, which only the result would pass on.
            Block known = origin + weighted<weights, I - 1, I - 2>(i);
            return known + (h * weights()[I - 1]) * read_back(trial.slopes[I - 1] + i);
        }
    }

    template <std::size_t I>
    [[nodiscard]] Status run_one() const {
        double* const state = I == Tableau::result_stage ? trial.result : trial.stage;
        double* const slope = trial.slopes[I];
        const std::size_t last = trial.padded - block;
        Block sizes = 0.0;
        for (std::size_t i = 0; i <= last; i += block) {
            Block y = stage_at<I>(i);
            y.store(state + i);
            Block(unwritten).store(slope + i);
            sizes = sizes + abs(y);
        }
        Block::load(trial.unwritten_tail).store(slope + last);
        if (!sizes.all_at_most(ordinary_size)) [[unlikely]] {
            MATH_ENGINE_TRY(check_large_stage(trial, state, trial.slopes[I - 1], Scheme::adaptive));
        }
        const double elapsed =
            Tableau::c[I] == 1 ? trial.end : trial.start + Tableau::c[I] * trial.length;
        const Segment& segment = trial.segment;
        const double time = Tableau::c[I] == 1 ? segment.time_at(elapsed)
                                               : segment.start + segment.direction * elapsed;
        return trial.rate.evaluate(time, state, slope);
    }

    template <std::size_t I>
    [[nodiscard]] Status check_slope() const {
        Block zero = 0.0;
        for (std::size_t i = 0; i < trial.padded; i += block) {
            zero = zero * read_back(trial.slopes[I] + i);
        }
        if (zero.all_at_most(0)) [[likely]] {
            return ok;
        }
        return Scheme::adaptive ? invalid_stage : non_finite_rate(trial);
    }
};

} // namespace math_engine::ode::array
