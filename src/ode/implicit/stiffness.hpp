// Chooses between an explicit method and Radau IIA as a run goes.
//
// A problem is stiff where the solution hardly changes over an explicit step, and yet the Jacobian
// has a mode that is too fast for a longer one. The first is seen in every step for next to
// nothing. Only when it has lasted is the Jacobian asked about the second.
#pragma once

#include "ode/controller.hpp"
#include "ode/implicit/evidence.hpp"
#include "ode/implicit/radau.hpp"

namespace math_engine::ode::implicit {

class Stiffness {
  public:
    Stiffness(const array::Plan& plan, array::Trial& trial, Radau& radau, Counts& counts)
        : plan_(plan), trial_(trial), radau_(radau), memory_(radau.memory), counts_(counts),
          evidence_(memory_, plan.pattern.band) {}

    /// Weighs a step that is being accepted. No step may be longer than `cap`.
    void weigh(const double* result_slope, double cap) {
        memory_.is_stiff != 0 ? weigh_implicit() : weigh_explicit(result_slope, cap);
    }

    /// Comes before each step, and changes the method if the evidence is enough.
    Status decide(Controller& controller);

  private:
    void weigh_explicit(const double* result_slope, double cap);
    void weigh_implicit();
    Status turn_implicit(Controller& controller);
    Status turn_explicit(Controller& controller);
    void change(Controller& controller, double length);

    const array::Plan& plan_;
    array::Trial& trial_;
    Radau& radau_;
    Memory& memory_;
    Counts& counts_;
    Evidence evidence_;
};

} // namespace math_engine::ode::implicit
