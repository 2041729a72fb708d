#include "ode/implicit/evidence.hpp"

namespace math_engine::ode::implicit {
namespace {

/// A step at the edge of stability leaves an error of about the tolerance in the stiff modes, which
/// bends the next step by up to so many tolerances.
constexpr double stiff_bend = 100;

// A reach is a step's length times the spectral radius.

/// At a tight tolerance, a stiff mode spoils the order well inside the region of stability.
constexpr double hindering_reach = 0.25;
/// Steps that grow from here may be unstable before the next look.
constexpr double risky_reach = 1.5;
constexpr double growth_between_looks = 4;

} // namespace

void Evidence::weigh(const Changes& changes, double length, double cap) const {
    memory_.has_faint_state = changes.has_faint_state ? 1 : 0;
    // An implicit step is about a quarter of the time in which the slope changes by its own size.
    const double ratio = cost_ratio();
    const bool is_smooth = length * changes.slope <= stiff_bend + changes.state / (4 * ratio);
    // Exact rest shows nothing, since no mode is there to be unstable.
    memory_.evidence = is_smooth && changes.state + changes.slope > 0 ? memory_.evidence + 1
                                                                      : memory_.evidence / 2;
    const bool could_gain = memory_.evidence >= patience && ratio * length < cap;
    memory_.needed_reach = could_gain ? hindering_reach : risky_reach;
    memory_.last_length = length;
}

bool Evidence::is_urgent() const {
    return memory_.last_length > growth_between_looks * memory_.looked_length ||
           (memory_.has_faint_state != 0 && memory_.doubt == 0);
}

/// A look at the Jacobian, and a try of the other method, cost no more than the steps before them.
bool Evidence::has_waited() const {
    const auto trying = static_cast<std::uint64_t>(2 * memory_.price());
    return memory_.evidence >
           steps_for_a_look() + trying + (is_urgent() ? 0 : patience + memory_.doubt);
}

} // namespace math_engine::ode::implicit
