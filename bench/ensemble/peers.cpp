// The peers' loops over the balls. Neither GSL nor Odeint locates an event, so that is added here,
// as cheaply as the true error allows. It sees only a crossing between the ends of a step.
#include "bench/ensemble/landings.hpp"

// Odeint copies steppers whose scratch arrays it has not yet written.
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#include <memory>

namespace bench {
namespace {

namespace odeint = boost::numeric::odeint;

using Ball = std::array<double, ball_states>;

/// It saves the peers two steps of growing from their usual first one.
constexpr double first_ball_step = 0.3;

/// A peer has `restart()`, `try_step(ball, time, step)`, `step(ball, length)` and `rates(ball,
/// out)`.
template <class Peer>
Answer land_each(const Task& task, Peer& peer) {
    Answer answer{{}, 0};
    answer.end.reserve(task.start.size() / ball_states * landing_width);
    for (std::size_t first = 0; first < task.start.size(); first += ball_states) {
        Ball y;
        std::copy_n(&task.start[first], ball_states, y.begin());
        double time = 0;
        peer.restart();
        for (double step = first_ball_step; y[height] > 0;) {
            peer.try_step(y, time, step);
        }
        // Halley's method on the time, with a step of the peer's own for each correction.
        for (;;) {
            Ball rate;
            peer.rates(y, rate);
            const double newton = -y[height] / rate[height];
            const double rest = -y[height] / (rate[height] + 0.5 * newton * rate[height + 1]);
            time += rest;
            if (std::abs(rest) < 3e-6) {
                for (std::size_t i = 0; i < ball_states; ++i) {
                    answer.end.push_back(y[i] + rest * rate[i]);
                }
                break;
            }
            peer.step(y, rate, rest);
        }
        answer.end.push_back(time);
    }
    answer.evaluations = peer.evaluations * ball_states / task.start.size();
    return answer;
}

struct Counted {
    void (*law)(const double*, double*);
    std::uint64_t evaluations = 0;

    void rates(const Ball& y, Ball& out) {
        ++evaluations;
        law(y.data(), out.data());
    }
};

class Rk8pd : public Counted {
  public:
    Rk8pd(const Task& task, double tolerance)
        : Counted{task.force.for_peers}, end_(task.duration),
          driver_(gsl_odeiv2_driver_alloc_y_new(&system_, gsl_odeiv2_step_rk8pd, first_ball_step,
                                                tolerance, tolerance),
                  gsl_odeiv2_driver_free) {}

    void restart() { gsl_odeiv2_driver_reset(driver_.get()); }

    void try_step(Ball& y, double& time, double& step) {
        check(gsl_odeiv2_evolve_apply(driver_->e, driver_->c, driver_->s, &system_, &time, end_,
                                      &step, y.data()));
    }

    void step(Ball& y, const Ball& rate, double length) {
        Ball error;
        check(gsl_odeiv2_step_apply(driver_->s, 0, length, y.data(), error.data(), rate.data(),
                                    nullptr, &system_));
    }

  private:
    static void check(int status) {
        if (status != GSL_SUCCESS) {
            throw std::runtime_error("GSL failed");
        }
    }

    static int call(double /*time*/, const double* y, double* out, void* data) {
        auto& self = *static_cast<Rk8pd*>(data);
        ++self.evaluations;
        self.law(y, out);
        return GSL_SUCCESS;
    }

    double end_;
    gsl_odeiv2_system system_{call, nullptr, ball_states, this};
    std::shared_ptr<gsl_odeiv2_driver> driver_;
};

template <template <class...> class Pair>
class Odeint : public Counted {
  public:
    Odeint(const Task& task, double tolerance)
        : Counted{task.force.for_peers},
          stepper_(typename Stepper::error_checker_type(tolerance, tolerance)) {}

    void restart() {
        if constexpr (requires { stepper_.reset(); }) {
            stepper_.reset();
        }
    }

    void try_step(Ball& y, double& time, double& step) {
        stepper_.try_step(system(), y, time, step);
    }

    void step(Ball& y, Ball& rate, double length) {
        stepper_.stepper().do_step(system(), y, rate, 0.0, length);
    }

  private:
    using Stepper = odeint::controlled_runge_kutta<Pair<Ball>>;

    auto system() {
        return [this](const Ball& y, Ball& out, double /*time*/) { rates(y, out); };
    }

    Stepper stepper_;
};

template <class Peer>
Solver landings(const Task& task) {
    return [task](double tolerance) {
        Peer peer(task, tolerance);
        return land_each(task, peer);
    };
}

} // namespace

Solver gsl_rk8pd_landings(const Task& task) {
    return landings<Rk8pd>(task);
}

Solver odeint_fehlberg78_landings(const Task& task) {
    return landings<Odeint<odeint::runge_kutta_fehlberg78>>(task);
}

Solver odeint_dopri5_landings(const Task& task) {
    return landings<Odeint<odeint::runge_kutta_dopri5>>(task);
}

} // namespace bench
