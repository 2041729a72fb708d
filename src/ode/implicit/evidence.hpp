// What the explicit steps of a run show of its stiffness, and when that calls for a look at the
// Jacobian.
#pragma once

#include "numeric/binary64.hpp"
#include "ode/implicit/memory.hpp"

namespace math_engine::ode::implicit {

/// The largest changes of any state over a step, in tolerances.
struct Changes {
    double state = 0;
    double slope = 0;
    bool has_faint_state = false;

    /// `allowed` is the error that the state may have at the step's end.
    void add(double origin, double result, double change_of_slope, double allowed) {
        // Unstable steps could throw a state of so few tolerances about unseen, and make it
        // negative.
        constexpr double faint_size = 10;
        const double weight = 1 / max(allowed, DBL_MIN);
        state = max(state, weight * abs(result - origin));
        slope = max(slope, weight * abs(change_of_slope));
        has_faint_state |= weight * abs(result) < faint_size && result != origin;
    }
};

class Evidence {
  public:
    /// Steps between two looks at the Jacobian, at least.
    static constexpr std::uint64_t patience = 8;

    Evidence(Memory& memory, const Band& band) : memory_(memory), band_(band) {}

    /// An explicit step that is being accepted. No step may be longer than `cap`.
    void weigh(const Changes& changes, double length, double cap) const;

    [[nodiscard]] bool calls_for_a_look() const { return memory_.needed_reach > 0 && has_waited(); }
    [[nodiscard]] bool has_waited() const;
    [[nodiscard]] bool is_urgent() const;
    [[nodiscard]] std::uint64_t steps_for_a_look() const { return band_.width() / 4; }

    /// Of an implicit step to an explicit one.
    [[nodiscard]] double cost_ratio() const { return 2 + memory_.price() / 2; }

  private:
    Memory& memory_;
    const Band& band_;
};

} // namespace math_engine::ode::implicit
