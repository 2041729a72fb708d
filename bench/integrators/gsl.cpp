#include "bench/harness/race.hpp"
#include "bench/integrators/solvers.hpp"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#include <memory>

namespace bench {
namespace {

class Rk8pd {
  public:
    explicit Rk8pd(const Task& task) : task_(task) {}

    Answer solve(double tolerance) {
        answer_ = {task_.start, 0};
        gsl_odeiv2_control_init(driver_->c, tolerance, tolerance, 1, 0);
        gsl_odeiv2_driver_reset_hstart(driver_.get(), first_step);
        double time = 0;
        require(gsl_odeiv2_driver_apply(driver_.get(), &time, task_.duration, answer_.end.data()) ==
                    GSL_SUCCESS,
                "GSL failed");
        return answer_;
    }

  private:
    static int rates(double /*time*/, const double* y, double* out, void* data) {
        auto& self = *static_cast<Rk8pd*>(data);
        ++self.answer_.evaluations;
        self.task_.force.for_peers(y, out);
        return GSL_SUCCESS;
    }

    Task task_;
    Answer answer_{task_.start, 0};
    gsl_odeiv2_system system_{rates, nullptr, task_.start.size(), this};
    std::shared_ptr<gsl_odeiv2_driver> driver_{
        gsl_odeiv2_driver_alloc_y_new(&system_, gsl_odeiv2_step_rk8pd, first_step, 1, 1),
        gsl_odeiv2_driver_free};
};

} // namespace

Solver gsl_rk8pd(const Task& task) {
    return std::bind_front(&Rk8pd::solve, std::make_shared<Rk8pd>(task));
}

} // namespace bench
