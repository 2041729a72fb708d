#include "ode/implicit/stiffness.hpp"

namespace math_engine::ode::implicit {
namespace {

constexpr std::uint64_t patience = Evidence::patience;

/// No explicit method here is stable for a step's length times the spectral radius much beyond
/// this.
constexpr double most_reach = 10;

} // namespace

void Stiffness::weigh_explicit(const double* result_slope, double cap) {
    Changes changes;
    for (std::size_t i = 0; i < plan_.pattern.band.size; ++i) {
        changes.add(trial_.origin[i], trial_.result[i], result_slope[i] - trial_.slopes[0][i],
                    allowance(trial_, i, abs(trial_.result[i])));
    }
    evidence_.weigh(changes, trial_.length, cap);
    counts_.order = 0;
}

void Stiffness::weigh_implicit() {
    if (++memory_.stint % patience == 0) {
        const double radius = radau_.jacobian.spectral_radius();
        if (trial_.length * radius < evidence_.cost_ratio() * memory_.explicit_reach) {
            memory_.evidence = 1;
            memory_.explicit_length = min(trial_.length, memory_.explicit_reach / radius);
        }
    }
}

Status Stiffness::decide(Controller& controller) {
    if (memory_.is_stiff != 0) {
        return memory_.evidence != 0 ? turn_explicit(controller) : ok;
    }
    return evidence_.calls_for_a_look() ? turn_implicit(controller) : ok;
}

Status Stiffness::turn_implicit(Controller& controller) {
    memory_.restart();
    MATH_ENGINE_TRY(radau_.jacobian.evaluate(memory_.last_length));
    const double reach = memory_.last_length * radau_.jacobian.spectral_radius();
    if (reach < memory_.needed_reach) {
        if (evidence_.is_urgent()) {
            memory_.evidence -= evidence_.steps_for_a_look();
        } else {
            memory_.doubt += std::exchange(memory_.evidence, 0);
        }
        memory_.looked_length = max(memory_.looked_length, memory_.last_length);
        memory_.needed_reach = 0;
    } else if (evidence_.has_waited()) { // The Jacobian's price is known only now.
        memory_.looked_length = max(memory_.looked_length, memory_.last_length);
        memory_.explicit_reach = min(reach, most_reach);
        memory_.stint = 0;
        memory_.stages = 0;
        change(controller, 2 * memory_.last_length);
    }
    return ok;
}

/// An explicit method needs the rate itself, and not a polynomial's slope.
Status Stiffness::turn_explicit(Controller& controller) {
    const Status status = radau_.evaluate_rate(0, trial_.origin);
    if (status == invalid_stage) {
        memory_.evidence = 0;
        return ok;
    }
    MATH_ENGINE_TRY(status);
    std::copy_n(trial_.slopes[1], trial_.rate.count, trial_.slopes[0]);
    memory_.doubt = memory_.stint <= patience ? 2 * (memory_.doubt + patience) : 0;
    change(controller, memory_.explicit_length);
    return ok;
}

void Stiffness::change(Controller& controller, double length) {
    memory_.is_stiff ^= 1;
    memory_.evidence = 0;
    controller = Controller::starting_with(length);
    controller.last_ideal = length; // A series takes its unit of time from this.
    ++counts_.changes;
}

} // namespace math_engine::ode::implicit
