#include "bench/integrators/solvers.hpp"

// Odeint copies steppers whose scratch arrays it has not yet written.
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <boost/numeric/odeint/stepper/bulirsch_stoer.hpp>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>

namespace bench {
namespace {

namespace odeint = boost::numeric::odeint;

auto system_of(const Task& task, Answer& answer) {
    return [force = task.force.for_peers, &answer](const Components& y, Components& rates, double) {
        ++answer.evaluations;
        force(y.data(), rates.data());
    };
}

/// Odeint's integrate_adaptive, except that the step survives being cut at an interval's end.
template <class Stepper>
Answer integrate(Stepper&& stepper, const Task& task) {
    Answer answer{task.start, 0};
    double time = 0;
    double step = first_step;
    for (int i = 1; i <= task.calls; ++i) {
        const double end = task.duration * i / task.calls;
        while (time < end) {
            const bool cut = end - time < step;
            double tried = cut ? end - time : step;
            const bool passed = stepper.try_step(system_of(task, answer), answer.end, time,
                                                 tried) == odeint::success;
            step = cut && passed ? step : tried;
        }
    }
    return answer;
}

template <class Pair>
Solver controlled(const Task& task) {
    return [task](double tolerance) {
        using Stepper = odeint::controlled_runge_kutta<Pair>;
        return integrate(Stepper(typename Stepper::error_checker_type(tolerance, tolerance)), task);
    };
}

} // namespace

Solver odeint_rk4(const Task& task) {
    return [task](double) {
        odeint::runge_kutta4<Components> stepper;
        Answer answer{task.start, 0};
        const double step = task.duration / task.calls;
        for (int i = 0; i < task.calls; ++i) {
            stepper.do_step(system_of(task, answer), answer.end, i * step, step);
        }
        return answer;
    };
}

Solver odeint_dopri5(const Task& task) {
    return controlled<odeint::runge_kutta_dopri5<Components>>(task);
}

Solver odeint_fehlberg78(const Task& task) {
    return controlled<odeint::runge_kutta_fehlberg78<Components>>(task);
}

Solver odeint_bulirsch_stoer(const Task& task) {
    return [task](double tolerance) {
        return integrate(odeint::bulirsch_stoer<Components>(tolerance, tolerance), task);
    };
}

} // namespace bench
