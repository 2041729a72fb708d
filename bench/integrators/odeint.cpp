#include "bench/harness/race.hpp"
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

template <class State>
auto system_of(const Task& task, std::uint64_t& evaluations) {
    return [force = task.force.for_peers, &evaluations](const State& y, State& rates, double) {
        ++evaluations;
        force(y.data(), rates.data());
    };
}

template <class State>
State start_of(const Task& task) {
    State y;
    std::copy(task.start.begin(), task.start.end(), y.begin());
    return y;
}

/// Odeint's integrate_adaptive, except that the step survives being cut at an interval's end.
template <class State, class Stepper>
Answer integrate(Stepper&& stepper, const Task& task) {
    auto y = start_of<State>(task);
    std::uint64_t evaluations = 0;
    double time = 0;
    double step = first_step;
    for (int i = 1; i <= task.calls; ++i) {
        const double end = task.duration * i / task.calls;
        while (time < end) {
            const bool cut = end - time < step;
            double tried = cut ? end - time : step;
            const bool passed = stepper.try_step(system_of<State>(task, evaluations), y, time,
                                                 tried) == odeint::success;
            step = cut && passed ? step : tried;
        }
    }
    return {y, evaluations};
}

/// Odeint is fastest on an array whose length it knows, which must be one of `Count, Others...`.
template <template <class...> class Pair, std::size_t Count, std::size_t... Others>
Solver controlled_on(const Task& task) {
    if constexpr (sizeof...(Others) > 0) {
        if (task.start.size() != Count) {
            return controlled_on<Pair, Others...>(task);
        }
    }
    require(task.start.size() == Count, "Odeint is not compiled for this number of states");
    return [task](double tolerance) {
        using State = std::array<double, Count>;
        using Stepper = odeint::controlled_runge_kutta<Pair<State>>;
        return integrate<State>(Stepper(typename Stepper::error_checker_type(tolerance, tolerance)),
                                task);
    };
}

template <template <class...> class Pair>
Solver controlled(const Task& task) {
    return controlled_on<Pair, 3, 4, 6, 13, 28>(task);
}

} // namespace

Solver odeint_rk4(const Task& task) {
    return [task](double) {
        odeint::runge_kutta4<Components> stepper;
        auto y = start_of<Components>(task);
        std::uint64_t evaluations = 0;
        const double step = task.duration / task.calls;
        for (int i = 0; i < task.calls; ++i) {
            stepper.do_step(system_of<Components>(task, evaluations), y, i * step, step);
        }
        return Answer{y, evaluations};
    };
}

Solver odeint_dopri5(const Task& task) {
    return controlled<odeint::runge_kutta_dopri5>(task);
}

Solver odeint_fehlberg78(const Task& task) {
    return controlled<odeint::runge_kutta_fehlberg78>(task);
}

Solver odeint_bulirsch_stoer(const Task& task) {
    return [task](double tolerance) {
        return integrate<Components>(odeint::bulirsch_stoer<Components>(tolerance, tolerance),
                                     task);
    };
}

} // namespace bench
