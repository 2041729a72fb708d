#include "ode/implicit/stiffness.hpp"

namespace math_engine::ode::implicit {
namespace {

/// Steps between two looks at the Jacobian, at least.
constexpr std::uint64_t patience = 8;

/// A step at the edge of stability leaves an error of about the tolerance in the stiff modes, which
/// bends the next step by up to so many tolerances.
constexpr double stiff_bend = 100;

// A reach is a step's length times the spectral radius.

/// At a tight tolerance, a stiff mode spoils the order well inside the region of stability.
constexpr double hindering_reach = 0.25;
/// Steps that grow from here may be unstable before the next look.
constexpr double risky_reach = 1.5;
constexpr double growth_between_looks = 4;
/// In tolerances. Unstable steps could throw so small a state about unseen, and make it negative.
constexpr double faint_size = 10;
/// No explicit method here is stable much further.
constexpr double most_reach = 10;

} // namespace

/// Of an implicit step to an explicit one.
double Stiffness::cost_ratio() const {
    return 2 + radau_.jacobian.price() / 2;
}

void Stiffness::weigh_explicit(const double* result_slope, double cap) {
    double change = 0;
    double bend = 0;
    bool has_faint_state = false;
    for (std::size_t i = 0; i < plan_.pattern.band.size; ++i) {
        const double weight = 1 / max(allowance(trial_, i, abs(trial_.result[i])), DBL_MIN);
        change = max(change, weight * abs(trial_.result[i] - trial_.origin[i]));
        bend = max(bend, weight * abs(result_slope[i] - trial_.slopes[0][i]));
        has_faint_state |=
            weight * abs(trial_.result[i]) < faint_size && trial_.result[i] != trial_.origin[i];
    }
    memory_.has_faint_state = has_faint_state ? 1 : 0;
    // An implicit step is about a quarter of the time in which the slope changes by its own size.
    const double ratio = cost_ratio();
    const bool is_smooth = trial_.length * bend <= stiff_bend + change / (4 * ratio);
    // Exact rest shows nothing, since no mode is there to be unstable.
    memory_.evidence = is_smooth && change + bend > 0 ? memory_.evidence + 1 : memory_.evidence / 2;
    const bool could_gain = memory_.evidence >= patience && ratio * trial_.length < cap;
    memory_.needed_reach = could_gain ? hindering_reach : risky_reach;
    memory_.last_length = trial_.length;
    counts_.order = 0;
}

void Stiffness::weigh_implicit() {
    if (++memory_.stint % patience == 0) {
        const double radius = radau_.jacobian.spectral_radius();
        if (trial_.length * radius < cost_ratio() * memory_.explicit_reach) {
            memory_.evidence = 1;
            memory_.explicit_length = min(trial_.length, memory_.explicit_reach / radius);
        }
    }
}

bool Stiffness::is_urgent() const {
    return memory_.last_length > growth_between_looks * memory_.looked_length ||
           (memory_.has_faint_state != 0 && memory_.doubt == 0);
}

/// A look at the Jacobian, and a try of the other method, cost no more than the steps before them.
bool Stiffness::has_waited() const {
    const auto trying = static_cast<std::uint64_t>(2 * radau_.jacobian.price());
    return memory_.evidence >
           steps_for_a_look() + trying + (is_urgent() ? 0 : patience + memory_.doubt);
}

Status Stiffness::decide(Controller& controller) {
    if (memory_.is_stiff != 0) {
        return memory_.evidence != 0 ? turn_explicit(controller) : ok;
    }
    return memory_.needed_reach > 0 && has_waited() ? turn_implicit(controller) : ok;
}

Status Stiffness::turn_implicit(Controller& controller) {
    radau_.restart();
    MATH_ENGINE_TRY(radau_.jacobian.evaluate(memory_.last_length));
    const double reach = memory_.last_length * radau_.jacobian.spectral_radius();
    if (reach < memory_.needed_reach) {
        if (is_urgent()) {
            memory_.evidence -= steps_for_a_look();
        } else {
            memory_.doubt += std::exchange(memory_.evidence, 0);
        }
        memory_.looked_length = max(memory_.looked_length, memory_.last_length);
        memory_.needed_reach = 0;
    } else if (has_waited()) { // The Jacobian's price is known only now.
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
