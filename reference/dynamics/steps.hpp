// One step of each method in high precision. What separates the engine from its twin here is
// rounding; what separates the twin from the true solution is truncation.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "reference/dynamics/system.hpp"

namespace reference::dynamics {

enum class Method {
    explicit_euler,
    semi_implicit_euler,
    position_verlet,
    velocity_verlet,
    runge_kutta_4,
    dormand_prince_54
};

struct Step {
    std::vector<Wide> state;
    std::vector<Wide> last_derivative; ///< y' at the last evaluation.
    std::vector<Wide> error_estimate;  ///< Dormand-Prince alone: fifth order minus fourth.
};

class Series;

/// Not for use by two threads at once.
class Stepper {
  public:
    explicit Stepper(const System& system);

    /// Position Verlet reads `previous`, the positions `spacing` seconds before `time`.
    Step second_order(Method method, double time, double step, std::span<const double> state,
                      std::span<const double> previous = {}, double spacing = 0);

    /// The orientation is normalised before and after. Position Verlet has no rigid form.
    Step rigid(Method method, double time, double step, std::span<const double> state);

    /// f(t, y) itself.
    std::vector<Wide> derivative(double time, std::span<const double> state);

  private:
    std::shared_ptr<Series> f_;
};

} // namespace reference::dynamics
