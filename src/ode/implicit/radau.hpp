// Radau IIA of order 5, 9 or 13, for stiff problems (Hairer and Wanner, Solving Ordinary
// Differential Equations II, IV.8).
#pragma once

#include "ode/array/workspace.hpp"
#include "ode/implicit/collocation.hpp"
#include "ode/implicit/factors.hpp"

namespace math_engine::ode::implicit {

/// What a trial works in. The first two have an octet for each state.
struct Arrays {
    double* increments;
    double* modes;
    double* stages; ///< Their states, a stride apart. Their rates follow the trial's first slope.
    double* last_corrections; ///< Of the result.
};

/// Among the trial's slopes, after those of the stages: the result's rate before its last
/// correction.
inline constexpr std::size_t last_rate_slot = 1 + Tableau::most_stages;

/// How an iteration went.
struct Convergence {
    bool is_reached;
    double contraction; ///< The last correction over the one before; 0 if it was all rounding.
    double sharpness;   ///< The largest state, in tolerances.
};

/// The result is a root of equations that are evaluated in doubles, so no tolerance is below this
/// fraction of its state.
inline constexpr double least_tolerance = 0x1p-48;

inline double allowance(const array::Trial& trial, std::size_t i, double size) {
    return max(trial.allowance(i, size), least_tolerance * size);
}

class Radau {
  public:
    /// Takes its arrays from `workspace`.
    Radau(const array::Plan& plan, array::Workspace& workspace, array::Trial& trial,
          Counts& counts);

    Memory& memory;
    Jacobian jacobian;

    /// Of the next step.
    const Collocation& choose_tableau();

    [[nodiscard]] double longest_step(double proposal) const;

    /// Sets the error, and the result and its slope if that is at most 1.
    Status attempt(double* result_slope);
    void make_dense() const;

    /// For a step that an event would cut at this fraction: a length to try instead, or 0.
    [[nodiscard]] double length_to_cut(double fraction) const;

    /// Into the trial's second slope. It is `invalid_stage` unless the state and the rate are
    /// finite.
    Status evaluate_rate(double fraction, const double* state) const;

    /// Comes before the trial's result becomes its origin.
    void accept();

  private:
    Radau(const array::Plan& plan, array::Workspace& workspace, array::Trial& trial, Counts& counts,
          const Lasting& lasting);

    template <class L>
    Status attempt_on(double* result_slope);
    template <class L>
    bool factorise();
    template <class L>
    Status find_stages();
    template <class L>
    void estimate_error(double* result_slope);
    template <class L>
    Status estimate_damped_error();
    template <class L>
    Status confirm_convergence(const double* result_slope);
    template <class L>
    void probe(std::size_t i, Column& out) const;
    [[nodiscard]] double allowed_at(std::size_t i) const;

    const array::Plan& plan_;
    array::Trial& trial_;
    Counts& counts_;
    double* last_increments_;
    Arrays arrays_;
    Factors factors_;
    const Collocation* tableau_ = nullptr;
    bool has_factors_ = false;
    Convergence convergence_{};
};

} // namespace math_engine::ode::implicit
