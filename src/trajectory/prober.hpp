// Calls the stop functions along a substep, as ode/events/probe.hpp asks.
#pragma once

#include "trajectory/path.hpp"
#include "trajectory/request.hpp"

namespace math_engine::trajectory {

class Prober : public ode::EventCalls {
  public:
    Prober(const Path& path, std::span<const StopCondition> conditions, const Budget& budget);

    const adaptive::Substep& step;

    [[nodiscard]] ode::Trigger trigger(std::size_t index) const {
        const StopCondition& condition = conditions_[index];
        return {bare_direction(condition.direction), condition.surface_tolerance,
                condition.surface_tolerance > 0,
                (condition.direction & MATH_ENGINE_STOP_RECORD_ONLY) == 0};
    }

    /// The elapsed time, as a multiple of the substep's length.
    [[nodiscard]] double in_steps(double fraction) const {
        return step.start / step.length + fraction;
    }

    /// Nine, and one more for each radian of a turn that a function can see.
    [[nodiscard]] double least_windows() const;

    /// The first trial is the whole interval.
    static constexpr bool may_have_polynomials = false;
    static constexpr bool trusts_first_step = false;

    Status move_to(double fraction);
    Status evaluate(std::size_t index, double& out_value);

    /// How far the value moves when the time and the state each move by 2 to 4 ulps.
    Status rounding_at(std::size_t index, const ode::Probe& probe, double& out);

    Status bracket(double before, double past);
    bool move_to_middle();
    void keep_middle(bool is_past) { (is_past ? past_ : before_).y = middle_; }
    [[nodiscard]] const adaptive::AcceptedState& event_state() const { return past_; }

  private:
    const Path& path_;
    std::span<const StopCondition> conditions_;
    Wanted wanted_;

    /// What a stop function is shown.
    double time_ = 0;
    State shown_;

    adaptive::AcceptedState before_;
    adaptive::AcceptedState past_;
    adaptive::Components middle_;
};

} // namespace math_engine::trajectory
