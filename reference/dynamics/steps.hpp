// One step of each method in high precision. What separates the engine from its twin here is
// rounding; what separates the twin from the true solution is truncation.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "reference/dynamics/system.hpp"

namespace reference::ode {
class Series;
}

namespace reference::dynamics {

enum class Method {
    explicit_euler,
    semi_implicit_euler,
    position_verlet,
    velocity_verlet,
    runge_kutta_4,
    dormand_prince_54,
    dormand_prince_853
};

struct Step {
    std::vector<Wide> state;
    std::vector<Wide> error_estimate{}; ///< Dormand-Prince 5(4) alone: fifth order minus fourth.
};

/// Not for use by two threads at once.
class Stepper {
  public:
    explicit Stepper(const System& system);

    /// A step of a Runge-Kutta method on any system, and its dense output at times within it.
    Step general(Method method, double time, double step, std::span<const double> state);
    std::vector<std::vector<Wide>> dense(Method method, double time, double step,
                                         std::span<const double> state,
                                         std::span<const double> sample_times);

    /// Position Verlet reads `previous`, the positions `spacing` seconds before `time`.
    Step second_order(Method method, double time, double step, std::span<const double> state,
                      std::span<const double> previous = {}, double spacing = 0);

    /// The orientation is normalised before and after. Position Verlet has no rigid form.
    Step rigid(Method method, double time, double step, std::span<const double> state);

    /// The dense output of a Runge-Kutta method's rigid step.
    std::vector<Wide> rigid_dense(Method method, double time, double step,
                                  std::span<const double> state, double sample_time);

    /// f(t, y) itself.
    std::vector<Wide> derivative(double time, std::span<const double> state);

  private:
    std::shared_ptr<ode::Series> f_;
};

/// As Stepper::rigid_dense, for a body whose orientation is written E(angle n) p, where n is the
/// axis of its spin at the start, which must not be zero. The angle and p are integrated in its
/// place.
std::vector<Wide> rigid_dense_about_spin(const RigidForce<Term>& force, Method method, double time,
                                         double step, std::span<const double> state,
                                         double sample_time);

/// The most by which a Runge-Kutta method's weights magnify an error in its slopes.
struct Gain {
    double end;
    double dense;
};
Gain gain_of(Method method);

} // namespace reference::dynamics
