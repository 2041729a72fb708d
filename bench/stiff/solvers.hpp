// Radau IIA, CVODE's BDF and GSL's msbdf on a problem of verify/problems/stiff.hpp. Each is given
// the exact Jacobian in its own layout, and allocates once.
#pragma once

#include "bench/harness/race.hpp"
#include "bench/integrators/solvers.hpp"
#include "verify/problems/stiff.hpp"

#include <cvode/cvode.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>

#include <memory>

#if SUNDIALS_VERSION_MAJOR < 7
#define SUN_COMM_NULL nullptr
#endif

namespace bench::stiff {

using verify::problems::Banded;

template <class Problem>
class Contender {
  public:
    Contender(const Contender&) = delete;
    Contender& operator=(const Contender&) = delete;

  protected:
    explicit Contender(const Problem& posed) : problem(posed) {}
    ~Contender() = default;

    void begin() {
        std::ranges::copy(problem.start, answer.end.begin());
        answer.evaluations = 0;
    }

    static int rate(const double* y, double* out, void* data) {
        auto& self = *static_cast<Contender*>(data);
        ++self.answer.evaluations;
        self.problem.rate(y, out);
        return 0;
    }

    static const Problem& problem_of(void* data) { return static_cast<Contender*>(data)->problem; }

    Problem problem;
    std::size_t size = problem.start.size();
    Answer answer{problem.start, 0};
};

template <class Problem>
class Ours : Contender<Problem> {
    using Base = Contender<Problem>;
    using Base::answer;

  public:
    explicit Ours(const Problem& posed, std::uint32_t method = MATH_ENGINE_ODE_RADAU_F64)
        : Base(posed) {
        math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context_);
        math_engine_ode_options_f64_init(method, &options_);
        math_engine_ode_problem_f64_init([](double, const double* y, std::size_t, void* data,
                                            double* out) { return Base::rate(y, out, data); },
                                         static_cast<Base*>(this), this->size, 0, Problem::duration,
                                         &problem_);
        math_engine_ode_jacobian_f64_init(jacobian, &jacobian_);
        if constexpr (Banded<Problem>) {
            jacobian_.flags = MATH_ENGINE_ODE_JACOBIAN_BANDED;
            jacobian_.lower_bandwidth = jacobian_.upper_bandwidth = Problem::bandwidth;
        }
        std::size_t count = 0;
        math_engine_ode_stiff_workspace_count_f64(&problem_, &jacobian_, &options_, &count);
        workspace_.resize(count);
    }

    Answer solve(double tolerance) {
        this->begin();
        context_.relative_tolerance = tolerance;
        context_.absolute_tolerance = Problem::floor * tolerance;
        const math_engine_status_t status = math_engine_ode_solve_stiff_f64(
            &problem_, &jacobian_, answer.end.data(), &options_, &context_, workspace_.data(),
            workspace_.size(), nullptr, nullptr, answer.end.data(), nullptr);
        require(status == MATH_ENGINE_STATUS_OK, "the engine failed");
        return answer;
    }

  private:
    static math_engine_status_t jacobian(double /*time*/, const double* y, std::size_t n,
                                         void* data, double* out) {
        Base::problem_of(data).jacobian(y, [=](std::size_t i, std::size_t j, double value) {
            if constexpr (Banded<Problem>) {
                out[(2 * i + 1) * Problem::bandwidth + j] = value;
            } else {
                out[i * n + j] = value;
            }
        });
        return MATH_ENGINE_STATUS_OK;
    }

    math_engine_context_t context_{};
    math_engine_ode_options_f64_t options_{};
    math_engine_ode_problem_f64_t problem_{};
    math_engine_ode_jacobian_f64_t jacobian_{};
    std::vector<double> workspace_;
};

template <class Problem>
class Cvode : Contender<Problem> {
    using Base = Contender<Problem>;

  public:
    explicit Cvode(const Problem& posed) : Base(posed) {
        const auto n = static_cast<sunindextype>(this->size);
        SUNContext_Create(SUN_COMM_NULL, &context_);
        y_ = N_VMake_Serial(n, this->answer.end.data(), context_);
        N_VEnableFusedOps_Serial(y_, SUNTRUE);
        if constexpr (Banded<Problem>) {
            matrix_ = SUNBandMatrix(n, Problem::bandwidth, Problem::bandwidth, context_);
            solver_ = SUNLinSol_Band(y_, matrix_, context_);
        } else {
            matrix_ = SUNDenseMatrix(n, n, context_);
            solver_ = SUNLinSol_Dense(y_, matrix_, context_);
        }
        memory_ = CVodeCreate(CV_BDF, context_);
        const auto rate = [](double, N_Vector y, N_Vector out, void* data) {
            return Base::rate(NV_DATA_S(y), NV_DATA_S(out), data);
        };
        CVodeInit(memory_, rate, 0, y_);
        CVodeSetUserData(memory_, static_cast<Base*>(this));
        CVodeSetLinearSolver(memory_, solver_, matrix_);
        CVodeSetJacFn(memory_, jacobian);
        CVodeSetMaxNumSteps(memory_, -1);
    }

    ~Cvode() {
        CVodeFree(&memory_);
        SUNLinSolFree(solver_);
        SUNMatDestroy(matrix_);
        N_VDestroy(y_);
        SUNContext_Free(&context_);
    }

    Answer solve(double tolerance) {
        this->begin();
        CVodeReInit(memory_, 0, y_);
        CVodeSStolerances(memory_, tolerance, Problem::floor * tolerance);
        double time = 0;
        require(CVode(memory_, Problem::duration, y_, &time, CV_NORMAL) >= 0, "SUNDIALS failed");
        return this->answer;
    }

  private:
    static int jacobian(double /*time*/, N_Vector y, N_Vector /*rate*/, SUNMatrix out, void* data,
                        N_Vector /*spare*/, N_Vector /*spare*/, N_Vector /*spare*/) {
        Base::problem_of(data).jacobian(NV_DATA_S(y),
                                        [=](std::size_t row, std::size_t column, double value) {
                                            const auto i = static_cast<sunindextype>(row);
                                            const auto j = static_cast<sunindextype>(column);
                                            if constexpr (Banded<Problem>) {
                                                SM_ELEMENT_B(out, i, j) = value;
                                            } else {
                                                SM_ELEMENT_D(out, i, j) = value;
                                            }
                                        });
        return 0;
    }

    SUNContext context_ = nullptr;
    N_Vector y_ = nullptr;
    SUNMatrix matrix_ = nullptr;
    SUNLinearSolver solver_ = nullptr;
    void* memory_ = nullptr;
};

/// It has no banded matrices.
template <class Problem>
class Msbdf : Contender<Problem> {
    using Base = Contender<Problem>;

  public:
    explicit Msbdf(const Problem& posed) : Base(posed) {}

    Answer solve(double tolerance) {
        this->begin();
        gsl_odeiv2_control_init(driver_->c, Problem::floor * tolerance, tolerance, 1, 0);
        gsl_odeiv2_driver_reset_hstart(driver_.get(), 1e-6);
        double time = 0;
        require(gsl_odeiv2_driver_apply(driver_.get(), &time, Problem::duration,
                                        this->answer.end.data()) == GSL_SUCCESS,
                "GSL failed");
        return this->answer;
    }

  private:
    static int jacobian(double /*time*/, const double* y, double* by_states, double* by_time,
                        void* data) {
        const Problem& problem = Base::problem_of(data);
        const std::size_t n = problem.start.size();
        std::fill_n(by_states, n * n, 0);
        std::fill_n(by_time, n, 0);
        problem.jacobian(
            y, [=](std::size_t i, std::size_t j, double value) { by_states[i * n + j] = value; });
        return GSL_SUCCESS;
    }

    gsl_odeiv2_system system_{
        [](double, const double* y, double* out, void* data) { return Base::rate(y, out, data); },
        jacobian, this->size, static_cast<Base*>(this)};
    std::shared_ptr<gsl_odeiv2_driver> driver_{
        gsl_odeiv2_driver_alloc_y_new(&system_, gsl_odeiv2_step_msbdf, 1e-6, 1, 1),
        gsl_odeiv2_driver_free};
};

template <template <class> class Kind, class Problem, class... Settings>
Solver solver(const Problem& problem, Settings... settings) {
    return std::bind_front(&Kind<Problem>::solve,
                           std::make_shared<Kind<Problem>>(problem, settings...));
}

} // namespace bench::stiff
