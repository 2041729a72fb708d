// One embedded Runge-Kutta loop with the textbook step-size controller, for both pairs.
//
// Within a substep the orientation is rotation(axis, angle)·p, and p takes the place of q among the
// components. With the axis along the spin, a steady spin leaves p constant. With a zero axis, p is
// q.
#include "dormand_prince.hpp"

#include "tableaux.hpp"

#include <algorithm>

namespace plain {
namespace {

Components with_angle_applied(Components y, const Triple& axis) {
    set_part(y, orientation, rotation(axis, y[angle]) * part<4>(y, orientation));
    y[angle] = 0;
    return y;
}

/// The spin along the axis moves the angle. The rest of it, turned back by the angle, moves p.
Components derivative_about(const Triple& axis, Components y, const Components& accelerations) {
    const double along = y[spin] * axis[0] + y[spin + 1] * axis[1] + y[spin + 2] * axis[2];
    const Quaternion rest{0, y[spin] - along * axis[0], y[spin + 1] - along * axis[1],
                          y[spin + 2] - along * axis[2]};
    const Quaternion back = rotation(axis, -y[angle]) * rest * rotation(axis, y[angle]);
    set_part<3>(y, spin, {back[1], back[2], back[3]});
    Components rate = derivative(y, accelerations);
    rate[angle] = along;
    return rate;
}

struct Trial {
    Components y{};
    Components accelerations{};
    /// The largest error estimate over its tolerance; infinite if a stage was not finite.
    double error = HUGE_VAL;
    bool finite = false;
};

struct Solver {
    Body& body;
    const Tableau& tableau;
    bool spin_as_angle;
    Components y;
    Components accelerations;
    /// Counted from the start of the step, so that a late start costs no digits.
    double elapsed = 0;

    Status attempt(double h, bool last, Trial& trial) const {
        const Step& step = body.step;
        const Triple axis = spin_as_angle ? direction(part<3>(y, spin)) : Triple{};
        std::array<Components, 13> rates{derivative_about(axis, y, accelerations)};
        const auto weighted = [&](const Row& weights, std::size_t count) {
            Components sum{};
            for (std::size_t j = 0; j < count; ++j) {
                sum = moved(sum, weights[j], rates[j]);
            }
            return sum;
        };
        for (std::size_t i = 1; i < tableau.stages; ++i) {
            const Components stage = moved(y, h, weighted(tableau.a[i], i));
            trial.y = with_angle_applied(stage, axis);
            if (!is_usable(trial.y)) {
                return ok;
            }
            const double time = last && tableau.c[i] == 1
                                    ? step.end
                                    : std::min(step.start + (elapsed + tableau.c[i] * h), step.end);
            TRY(body.evaluate(time, trial.y, trial.accelerations));
            if (!all_finite(trial.accelerations)) {
                return ok;
            }
            rates[i] = derivative_about(axis, stage, trial.accelerations);
        }
        const Components error = moved({}, h, weighted(tableau.error, tableau.stages));
        trial.finite = all_finite(error);
        if (trial.finite) {
            trial.error = error_norm(error, trial.y);
        }
        return ok;
    }

    [[nodiscard]] double error_norm(const Components& error, const Components& y1) const {
        const Context& context = body.step.context;
        double norm = 0;
        for (std::size_t i = 0; i < error.size(); ++i) {
            // The angle moves a quaternion of length 1.
            const double size = i == angle ? 1 : std::max(std::abs(y[i]), std::abs(y1[i]));
            const double tolerance = context.absolute_tolerance + context.relative_tolerance * size;
            norm = std::max(norm, std::abs(error[i]) / tolerance);
        }
        return norm;
    }

    Status run() {
        Step& step = body.step;
        const double cap = step.context.maximum_step_seconds;
        for (double h = step.span;;) {
            h = cap > 0 ? std::min(h, cap) : h;
            const bool last = elapsed + h >= step.span;
            h = last ? step.span - elapsed : h;
            REQUIRE(elapsed + h > elapsed, STEP_UNDERFLOW);

            Trial trial;
            TRY(attempt(h, last, trial));
            if (trial.error <= 1) {
                TRY(body.accept(trial.y, trial.accelerations));
                y = components_of(body.state);
                accelerations = trial.accelerations;
                elapsed += h;
                ++step.result.accepted_step_count;
                step.result.maximum_local_error_norm =
                    std::max(step.result.maximum_local_error_norm, trial.error);
                if (last) {
                    return ok;
                }
            } else {
                ++step.result.rejected_step_count;
            }
            h *= std::clamp(0.9 * std::pow(trial.error, -1 / tableau.error_power), 0.2, 5.0);
            TRY(require(trial.finite || elapsed + h > elapsed, MATH_ENGINE_STATUS_NON_FINITE,
                        "expected a substep short enough to keep the acceleration finite"));
            TRY(step.check_cancel());
        }
    }
};

} // namespace

Status dormand_prince_54(Body& body, const Components& y, const Components& a0) {
    return Solver{body, tableau_54, false, y, a0}.run();
}

Status dormand_prince_853(Body& body, const Components& y, const Components& a0) {
    return Solver{body, tableau_853, true, y, a0}.run();
}

} // namespace plain
