// The general solver's methods, and one run of any of them through the C ABI.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "math_engine/math_engine_ode.h"
#include "reference/dynamics/steps.hpp"
#include "verify/abi/fresh.hpp"
#include "verify/framework/study.hpp"
#include "verify/oracles/bits.hpp"
#include "verify/oracles/ode/basic_run.hpp"
#include "verify/oracles/pooled.hpp"
#include "verify/problems/problem.hpp"

namespace verify::ode {

using namespace problems;
using Twin = reference::dynamics::Method;
using State = std::span<const double>;

struct Method {
    const char* id;
    const char* name;
    std::uint32_t number;
    std::uint32_t order;
    std::uint32_t dense_order;
    std::uint64_t evaluations; ///< In an accepted step.
    bool adaptive;
    Twin twin;

    std::string subject() const { return std::string("General solver: ") + name; }
};

/// The fixed methods, then the adaptive ones.
inline constexpr std::array<Method, 3> methods{{
    {"rk4", "RK4", 1, 4, 3, 4, false, Twin::runge_kutta_4},
    {"dormand_prince_54", "Dormand-Prince 5(4)", 2, 5, 4, 6, true, Twin::dormand_prince_54},
    {"dormand_prince_853", "Dormand-Prince 8(5,3)", 3, 8, 7, 12, true, Twin::dormand_prince_853},
}};
inline constexpr std::span<const Method> adaptive_methods = std::span(methods).subspan(1);

/// A method of an engine, in one direction of time.
struct Solver {
    const Engine& engine;
    const Method& method;
    /// If -1, the engine is given each problem's mirror image, y' = -f(-t, y) at the negated times.
    /// Its solution is the same, so a study and its expected values serve both directions.
    double mirror;
};

using Judge = std::function<void(const Solver&, const Input&, Findings&)>;

/// Completes a study of one method. Its cases take the two directions in turn, so they are twice as
/// many as given. The direction is the last element of an input, and the judge does not see it.
Study study_of(const Method& method, const std::string& topic, Study study, const Judge& judge);

void add_for(std::span<const Method> chosen, std::vector<Study>& studies, const std::string& topic,
             const Study& study, const Judge& judge);

struct Event {
    std::function<double(double time, State)> function;
    std::uint32_t direction = MATH_ENGINE_EVENT_EITHER;
    std::function<void(std::span<double>)> action{};
    bool terminal = false;
    double surface_tolerance = 0;
};

/// A run of callbacks. Its inputs and outputs are as if there were no mirror.
class Run : public BasicRun {
  public:
    /// From time 0. The last two serve an adaptive and a fixed method.
    Run(const Solver& solver, Rate<double> f, std::vector<double> initial, double end,
        double tolerance, double fixed_step);
    /// By the problem's second-order force, which is shown velocities of 0. It has no mirror.
    Run(const Engine& engine, std::uint32_t method, const Problem& problem, double fixed_step);

    math_engine_status_t solve() override;

    Rate<double> rate;
    bool is_second_order = false; ///< The rate is then the acceleration.
    std::vector<double> start;
    double start_time = 0;
    double end_time;
    std::vector<double> breakpoints;
    std::vector<Event> events;

  private:
    struct Call;
};

} // namespace verify::ode
