// Any number of states with a method, as ode/driver.hpp steps them.
#pragma once

#include "ode/array/progress.hpp"
#include "ode/array/step_lengths.hpp"
#include "ode/implicit/stiffness.hpp"

#include <optional>

namespace math_engine::ode::array {

/// How much finer than the caller asked a run is, as factors.
struct Fineness {
    double tolerance = 1;
    double step = 1;
    double longest_step = DBL_MAX; ///< A length.
};

class Stepper {
  public:
    /// Takes its arrays from `workspace`, and fills them from what lasts there.
    Stepper(const Call& call, Workspace& workspace, const Fineness& fineness, SolverState& state,
            Tally& tally);

    Trial step;

    [[nodiscard]] const Budget& budget() const { return step.rate.budget; }
    [[nodiscard]] int order() const { return order_; }

    [[nodiscard]] bool needs_start() const {
        return state_.lacks != Lacks::nothing && state_.lacks != Lacks::watches;
    }

    Status start();

    [[nodiscard]] double fixed_step() const { return fixed_step_; }

    /// Comes before each step.
    Status prepare() {
        MATH_ENGINE_TRY(radau_ ? choose_method() : ok);
        return method_->takes_series ? expand() : ok;
    }

    [[nodiscard]] double longest_step(double proposal) const {
        if (is_implicit()) {
            return step.radau->longest_step(capped(proposal));
        }
        if (!method_->takes_series) {
            return capped(proposal);
        }
        if (step.unit == 0) {
            return min(proposal, reach_);
        }
        return state_.stepping.controller.has_rejected() ? min(proposal, reach_) : reach_;
    }

    [[nodiscard]] double length_to_cut(double fraction) const {
        return is_implicit() ? step.radau->length_to_cut(fraction) : 0;
    }

    /// For a step that has passed: a length to try instead if it may hide a pulse, or 0.
    double length_before_pulse(bool has_dense) {
        return heeds_pulses_ && is_implicit() ? find_length_before_pulse(has_dense) : 0;
    }

    Status attempt() {
        const Status status = method_->attempt(step);
        has_refused_ = false;
        return checks_events_ && status == ok && step.error <= 1 ? check_events() : status;
    }

    Status make_dense() { return method_->make_dense(step); }
    [[nodiscard]] bool is_refusal(Status status) const { return has_refused_ && status != ok; }

    void accept() {
        if (radau_) {
            remember_step();
        }
        std::swap(step.origin, step.result);
        std::swap(step.carry, step.result_carry);
        std::swap(step.slopes[0], step.slopes[method_->result_stage]);
    }

    /// From the state's `segment_start` to the next breakpoint, or the end.
    void enter_segment();

    Status evaluate(double elapsed, const double* state, double* slope) const;

    double earlier_segments = 0; ///< Their total length.

  private:
    /// In the whole run.
    [[nodiscard]] double elapsed() const { return earlier_segments + state_.stepping.elapsed; }

    [[nodiscard]] double capped(double length) const {
        return caps_.cap(length, state_.first_step, elapsed());
    }

    [[nodiscard]] bool is_implicit() const { return method_->implicit == Implicit::always; }

    void limit_steps(double widest_gap);
    Status choose_first_step(double& out_length);
    Status choose_method();
    Status expand();
    Status check_events();
    double find_length_before_pulse(bool has_dense);
    void remember_step();

    const Plan& plan_;
    const Method* method_; ///< Of the next step.
    int order_;            ///< Of its estimate of the error.
    SolverState& state_;
    double step_factor_;
    double fixed_step_;
    double longest_rerun_step_;
    StepCaps caps_{};
    double reach_ = 0; ///< Of the series.
    bool heeds_pulses_ = false;
    bool checks_events_ = false;
    bool has_refused_ = false;
    std::optional<implicit::Radau> radau_;
    std::optional<implicit::Stiffness> stiffness_;
};

} // namespace math_engine::ode::array
