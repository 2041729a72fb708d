// The engine's integrators, and a driver that runs any of them on a problem through the C ABI.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "math_engine/math_engine_dynamics.h"
#include "reference/dynamics/steps.hpp"
#include "verify/framework/study.hpp"
#include "verify/oracles/bits.hpp"
#include "verify/oracles/pooled.hpp"
#include "verify/problems/problem.hpp"

namespace verify::dynamics {

using namespace problems;
using reference::dynamics::Method;
using reference::dynamics::Step;
using reference::dynamics::Stepper;

inline constexpr std::uint64_t frame_id = 7;

/// A tolerance that every error passes. It is a power of two, so dividing by it loses nothing.
inline constexpr double any_error = 0x1p100;

class Driver;

/// All that differs between the kinds of state that a step takes.
struct Space {
    const char* name;
    /// A body's problem in this form, and which of its accelerations still act.
    Problem (*fit)(const Problem& body);
    std::span<Vector<double> Acceleration<double>::*const> accelerations;
    /// A problem in which each part drives the others, with `count` positions if it has the choice.
    Problem (*coupled)(std::size_t count, double damping);
    /// A problem with a constant of motion.
    Problem (*conservative)();

    /// Gives a new driver its problem's start and a workspace.
    void (*load)(Driver&);
    math_engine_status_t (*step)(Driver&);
    std::vector<double> (*state)(const Driver&);
    /// The same step in MPFR. The last two arguments are those of Stepper::second_order.
    Step (*twin)(Stepper&, Method, double time, double step, std::span<const double> state,
                 std::span<const double> previous, double spacing);
};

extern const Space second_order_space;
extern const Space rigid_space;

struct Integrator {
    const char* id;
    const char* name;
    const Space& space;
    std::uint32_t method;
    std::uint32_t order;
    std::uint64_t evaluations; ///< In a step of a fixed method; 0 for an adaptive one.
    Method twin;

    bool adaptive() const { return evaluations == 0; }
    std::string subject() const { return std::string(space.name) + ": " + name; }
};

inline constexpr std::array<Integrator, 10> integrators{{
    {"second_order.explicit_euler", "explicit Euler", second_order_space, 1, 1, 1,
     Method::explicit_euler},
    {"second_order.semi_implicit_euler", "semi-implicit Euler", second_order_space, 2, 1, 1,
     Method::semi_implicit_euler},
    {"second_order.position_verlet", "position Verlet", second_order_space, 3, 2, 2,
     Method::position_verlet},
    {"second_order.velocity_verlet", "velocity Verlet", second_order_space, 4, 2, 2,
     Method::velocity_verlet},
    {"rigid.explicit_euler", "explicit Euler", rigid_space, 1, 1, 1, Method::explicit_euler},
    {"rigid.semi_implicit_euler", "semi-implicit Euler", rigid_space, 2, 1, 1,
     Method::semi_implicit_euler},
    {"rigid.velocity_verlet", "velocity Verlet", rigid_space, 3, 2, 2, Method::velocity_verlet},
    {"rigid.rk4", "RK4", rigid_space, 4, 4, 4, Method::runge_kutta_4},
    {"rigid.dormand_prince_54", "Dormand-Prince 5(4)", rigid_space, 5, 5, 0,
     Method::dormand_prince_54},
    {"rigid.dormand_prince_853", "Dormand-Prince 8(5,3)", rigid_space, 6, 8, 0,
     Method::dormand_prince_853},
}};

inline constexpr const Integrator& position_verlet = integrators[2];
inline constexpr const Integrator& second_order_verlet = integrators[3];
inline constexpr const Integrator& semi_implicit_euler = integrators[5];
inline constexpr const Integrator& rigid_verlet = integrators[6];
inline constexpr const Integrator& runge_kutta_4 = integrators[7];
inline constexpr const Integrator& dormand_prince_54 = integrators[8];
inline constexpr const Integrator& dormand_prince_853 = integrators[9];
inline constexpr std::span<const Integrator> second_order_integrators =
    std::span(integrators).first(4);
inline constexpr std::span<const Integrator> rigid_integrators = std::span(integrators).last(6);
inline constexpr std::span<const Integrator> adaptive_integrators = std::span(integrators).last(2);

/// Completes a study of one integrator: its id and subject, and the judge's first argument.
Study study_of(const Integrator& integrator, const std::string& topic, Study study,
               void (*judge)(const Integrator&, const Engine&, const Input&, Findings&));

/// A valid state that holds the 13 components, and the reverse.
math_engine_motion_state_f64_t to_motion_state(std::span<const double> components);
RigidState<double> to_rigid_state(const math_engine_motion_state_f64_t& state);
math_engine_vec3_f64_t to_vec3(const Vector<double>& v);
Acceleration<double> accelerations_of(const math_engine_motion_state_f64_t& state);

/// As a step must leave a state: in its frame, finite, and of unit orientation within 4u.
bool is_valid(const math_engine_motion_state_f64_t& state);

/// One call of the acceleration callback.
struct Evaluation {
    double time = 0;
    std::vector<double> state{};
    bool outputs_were_nan = false;
    math_engine_motion_state_f64_t body{}; ///< Rigid steps alone, like the next.
    Acceleration<double> answer{};
};

/// The times at which an adaptive method's accepted substeps start and end, in order. A callback
/// is shown the last accepted accelerations, so the force must differ from one end to the next.
std::vector<double> substep_ends(std::span<const Evaluation> log);

/// The ABI's structs are open, for a study to adjust before a step and to inspect after it. They
/// are filled as the headers say, so the step is the only function that the library needs.
class Driver {
  public:
    Driver(const Engine& engine, const Integrator& integrator, Problem problem,
           std::uint32_t mode = MATH_ENGINE_MODE_PC_PRECISION);

    /// Takes the step in `request`. Success moves the state and the request's start to its end.
    math_engine_status_t step();
    math_engine_status_t step(double seconds);
    /// Equal steps, up to the first failure.
    math_engine_status_t march(std::uint64_t steps, double seconds);

    void set_boundary(double seconds);
    void set_tolerance(double tolerance);
    /// A tolerance so loose that an adaptive method takes a short step as one substep.
    void accept_every_substep() { context.absolute_tolerance = any_error; }

    std::vector<double> state() const { return integrator.space.state(*this); }
    double time() const { return request.local_start_seconds; }

    /// The acceleration callback of a rigid problem, with this driver as its user data.
    static math_engine_status_t accelerate_body(double time,
                                                const math_engine_motion_state_f64_t* state,
                                                void* driver, math_engine_vec3_f64_t* linear,
                                                math_engine_vec3_f64_t* angular);

    const Engine& engine;
    const Integrator& integrator;
    Problem problem;
    math_engine_context_t context{};
    math_engine_integrator_step_request_f64_t request{};
    math_engine_integrator_step_result_f64_t result{};
    math_engine_motion_state_f64_t body{};
    std::vector<double> position, velocity;
    std::vector<double>
        previous; ///< If empty, position Verlet's first step fills it as documented.
    std::uint64_t evaluations = 0;
    bool logging = false;
    std::vector<Evaluation> log;
    std::vector<double> workspace;
    std::vector<double> next_position, next_velocity, next_previous;
};

} // namespace verify::dynamics
