// The general solver's methods, and one run of any of them through the C ABI.
#pragma once

#include <array>
#include <functional>
#include <optional>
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

    bool is_implicit() const { return number >= MATH_ENGINE_ODE_RADAU_F64; }
    std::string subject() const { return std::string("General solver: ") + name; }
};

/// The fixed methods, the adaptive ones, and those whose steps have no fixed order, cost or twin.
inline constexpr std::array<Method, 5> all_methods{{
    {"rk4", "RK4", 1, 4, 3, 4, false, Twin::runge_kutta_4},
    {"dormand_prince_54", "Dormand-Prince 5(4)", 2, 5, 4, 6, true, Twin::dormand_prince_54},
    {"dormand_prince_853", "Dormand-Prince 8(5,3)", 3, 8, 7, 12, true, Twin::dormand_prince_853},
    {"radau", "Radau IIA", 5, 0, 0, 0, true, {}},
    {"auto", "Automatic", 6, 0, 0, 0, true, {}},
}};
inline constexpr std::span<const Method> methods = std::span(all_methods).first(3);
inline constexpr std::span<const Method> adaptive_methods = methods.subspan(1);
inline constexpr std::span<const Method> implicit_methods = std::span(all_methods).last(2);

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

using SetElement = std::function<void(std::size_t row, std::size_t column, double value)>;

struct Band {
    std::size_t lower;
    std::size_t upper;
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
    std::size_t workspace_count();

    Rate<double> rate;
    bool is_second_order = false; ///< The rate is then the acceleration.
    std::vector<double> start;
    double start_time = 0;
    double end_time;
    std::vector<double> breakpoints;
    std::vector<Event> events;
    // For an implicit method. With neither, it is called as an explicit one is.
    std::function<void(double time, State, const SetElement&)> jacobian;
    std::optional<Band> band;
    /// The rate, the Jacobian or an event's function may set it, for that call to return.
    math_engine_status_t next_status = MATH_ENGINE_STATUS_OK;

  private:
    struct Call;
};

} // namespace verify::ode
