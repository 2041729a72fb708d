/**
 * @file math_engine_dynamics.h
 * One step through time under the caller's forces: for x'' = a(t, x, v) in any dimension, and for
 * a rigid body.
 *
 * **Time.** A step ends at `local_start_seconds + requested_step_seconds` as rounded, or at the
 * event boundary bit for bit, and the state advances by the rounded `end - start`. The callback is
 * only asked about times in [start, end]: first about the start, and last, by a method of more than
 * one evaluation, about the end exactly. Substeps are counted from the start, so a force that
 * ignores time loses nothing to a late start. No constant in a method sets a time scale.
 *
 * **Budget and cancel.** The callback runs at most `context.max_evaluations` times in a call.
 * `context.cancel` is asked before the first evaluation and before each further substep.
 *
 * **Callbacks** run on the calling thread and may call the library. They must not throw, nor keep
 * a pointer after they return. A negative return value ends the step and is returned unchanged
 * (-1000 and below are yours to use); a positive one becomes `CALLBACK_FAILED`.
 *
 * **Overflow.** A callback sees only finite states. A fixed method returns `OVERFLOW` for a stage
 * or a result that is not finite, or whose orientation is zero.
 *
 * **Failure** leaves every output as it was. A workspace is scratch: it needs no initialising, and
 * holds nothing of use afterwards.
 */
#ifndef MATH_ENGINE_DYNAMICS_H
#define MATH_ENGINE_DYNAMICS_H

#include "math_engine_core.h"
#include "math_engine_motion.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Methods of math_engine_second_order_step_f64(). Below, h is the step, a0 = a(start, x, v), and a1
 * is the acceleration at the end, at x1 and the velocity given.
 *
 * @warning These share their numbers with ::math_engine_rigid_integrator_method_f64_t, and a
 * request cannot tell which was meant: 4 is velocity Verlet here and RK4 there.
 */
typedef enum math_engine_second_order_method_f64 {
    /** Order 1, one evaluation: x1 = x + h v, v1 = v + h a0. */
    MATH_ENGINE_SECOND_ORDER_EXPLICIT_EULER_F64 = 1,
    /** Order 1, one evaluation, symplectic: v1 = v + h a0, x1 = x + h v1. */
    MATH_ENGINE_SECOND_ORDER_SEMI_IMPLICIT_EULER_F64 = 2,
    /**
     * Order 2, two evaluations, symplectic: w = (x - previous)/H + a0 (h + H)/2, x1 = x + h w,
     * v1 = w + h a1/2, with a1 at w + h a0/2. See math_engine_second_order_step_f64() for H.
     */
    MATH_ENGINE_SECOND_ORDER_POSITION_VERLET_F64 = 3,
    /**
     * Order 2, two evaluations, symplectic: x1 = x + h v + h^2 a0/2, v1 = v + h (a0 + a1)/2, with
     * a1 at v + h a0.
     */
    MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64 = 4
} math_engine_second_order_method_f64_t;

/**
 * Methods of math_engine_rigid_integrator_step_f64(). A fixed method takes one substep and does
 * not know its error; an adaptive one takes as many as the context's tolerances need, and so one
 * if they allow any error and the body turns by less than a radian.
 *
 * In the Euler and Verlet methods, position, velocity and spin omega move as in the second-order
 * method of that name. Below, alpha0 is the angular acceleration at the start, and E(r) is the
 * rotation by the vector r.
 *
 * @warning These share their numbers with ::math_engine_second_order_method_f64_t, and a request
 * cannot tell which was meant: 4 is RK4 here and velocity Verlet there.
 */
typedef enum math_engine_rigid_integrator_method_f64 {
    /** Whichever math_engine_rigid_integrator_default_method_f64() names for the context. */
    MATH_ENGINE_RIGID_INTEGRATOR_AUTO_F64 = 0,
    /** Fixed, order 1, one evaluation: q1 = q + h q'. */
    MATH_ENGINE_RIGID_INTEGRATOR_EXPLICIT_EULER_F64 = 1,
    /** Fixed, order 1, one evaluation: q1 = E(h omega1) q, exact for a constant spin. */
    MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64 = 2,
    /** Fixed, order 2, two evaluations: q1 = E(h omega + h^2 alpha0/2) q, likewise exact. */
    MATH_ENGINE_RIGID_INTEGRATOR_VELOCITY_VERLET_F64 = 3,
    /**
     * Fixed, order 4, four evaluations: the classical tableau on the 13 components of the state.
     * Needs well under one radian of turn in a step.
     */
    MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64 = 4,
    /** Adaptive, order 5: Dormand-Prince 5(4) on the 13 components of the state. */
    MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64 = 5,
    /**
     * Adaptive, order 8: Dormand-Prince 8(5,3), with the spin about a steady axis integrated as an
     * angle, so that one substep can take a hundred turns.
     */
    MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64 = 6
} math_engine_rigid_integrator_method_f64_t;

/** Bits of math_engine_integrator_step_request_f64::flags. */
enum {
    /** End the step at `event_boundary_local_seconds`. */
    MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY = UINT32_C(1) << 0
};

/** Bits of math_engine_integrator_step_result_f64::flags. */
enum {
    /** Time advanced. Clear only when the event boundary was the start. */
    MATH_ENGINE_INTEGRATOR_STEP_ACCEPTED = UINT32_C(1) << 0,
    /** The request had an event boundary, and the step ended exactly there. */
    MATH_ENGINE_INTEGRATOR_STEP_EVENT_BOUNDARY_REACHED = UINT32_C(1) << 1,
    /** Time advanced in substeps that an error estimate chose. */
    MATH_ENGINE_INTEGRATOR_STEP_ADAPTIVE = UINT32_C(1) << 2,
    /** The method is a fixed one: `maximum_local_error_norm` is 0 and says nothing. */
    MATH_ENGINE_INTEGRATOR_STEP_ERROR_NOT_ESTIMATED = UINT32_C(1) << 3
};

/** The first layout of ::math_engine_integrator_step_request_f64_t. */
#define MATH_ENGINE_INTEGRATOR_STEP_REQUEST_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_integrator_step_result_f64_t. */
#define MATH_ENGINE_INTEGRATOR_STEP_RESULT_F64_VERSION_1 UINT32_C(1)

/** Which step to take. Start from math_engine_integrator_step_request_f64_init(). */
typedef struct math_engine_integrator_step_request_f64 {
    uint32_t struct_size;          /**< `sizeof` this struct. */
    uint32_t struct_version;       /**< #MATH_ENGINE_INTEGRATOR_STEP_REQUEST_F64_VERSION_1. */
    uint32_t method;               /**< A method of the function that takes this request. */
    uint32_t flags;                /**< `MATH_ENGINE_INTEGRATOR_REQUEST_` bits. */
    double local_start_seconds;    /**< The time of the input state on your own clock, s. */
    double requested_step_seconds; /**< How far to go, s. Positive. */
    /**
     * With the `EVENT_BOUNDARY` flag, where to end instead, s; without it, 0. It lies from the
     * start to the requested end, which it may pass by 2 ulp, since 0.7 + 0.1 rounds below 0.8.
     * The ulp is that of the largest in magnitude of the start, the step and the boundary. A
     * boundary at the start copies the state and calls nothing.
     */
    double event_boundary_local_seconds;
    double reserved_scalar; /**< Must be 0. */
    uint64_t reserved[2];   /**< Must be 0. */
} math_engine_integrator_step_request_f64_t;

/** What a step did. Start from math_engine_integrator_step_result_f64_init(). */
typedef struct math_engine_integrator_step_result_f64 {
    uint32_t struct_size;          /**< `sizeof` this struct. */
    uint32_t struct_version;       /**< #MATH_ENGINE_INTEGRATOR_STEP_RESULT_F64_VERSION_1. */
    uint32_t method;               /**< The method that ran; never `AUTO`. */
    uint32_t method_order;         /**< Its global order of convergence. */
    uint32_t flags;                /**< `MATH_ENGINE_INTEGRATOR_STEP_` bits. */
    uint32_t reserved0;            /**< Written as 0. */
    uint64_t accepted_step_count;  /**< Substeps that make up the output. */
    uint64_t rejected_step_count;  /**< Substeps that were tried and discarded. */
    uint64_t evaluation_count;     /**< Calls of the acceleration callback. */
    double local_start_seconds;    /**< As requested, s. */
    double local_end_seconds;      /**< The time of the output state, s: the next step's start. */
    double requested_step_seconds; /**< As requested, s. */
    double accepted_step_seconds;  /**< End minus start, by which the state advanced, s. */
    /** The largest estimated error of an accepted substep, as a fraction of its tolerance. */
    double maximum_local_error_norm;
    /**
     * The Euclidean norm of the output's position and velocity, with orientation and angular
     * velocity for a rigid body, capped at `DBL_MAX`. It mixes units: use it to notice divergence.
     */
    double final_state_norm;
    uint64_t reserved[2]; /**< Written as 0. */
} math_engine_integrator_step_result_f64_t;

/**
 * Evaluates a in x'' = a(t, x, v). The arrays are borrowed for the call, and are never NULL.
 *
 * @param local_time_seconds The time t, s.
 * @param position x: `state_count` finite values, in any unit.
 * @param velocity v: `state_count` finite values, in that unit per second.
 * @param state_count The length of each array.
 * @param user_data The pointer given to the step; may be NULL.
 * @param[out] out_acceleration Write every element. Except in `GAME_FAST`, one that you leave out
 *     is caught as `NON_FINITE`.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the step to return.
 */
typedef math_engine_status_t (*math_engine_second_order_acceleration_f64_fn)(
    double local_time_seconds, const double* position, const double* velocity, size_t state_count,
    void* user_data, double* out_acceleration);

/**
 * Evaluates the accelerations of a rigid body. The state and the outputs are borrowed for the
 * call, and are never NULL.
 *
 * The orientation q turns body coordinates into those of the state's frame. Angular velocity and
 * angular acceleration are in that frame, **not the body's**: q' = (0, omega) q / 2.
 *
 * @param local_time_seconds The time, s.
 * @param state A valid state, with an orientation of length 1 within 2^-51. Its two accelerations
 *     are those last accepted, for diagnostics: the force must not depend on them.
 * @param user_data The pointer given to the step; may be NULL.
 * @param[out] out_linear_acceleration_mps2 Write all three components, m/s^2. They start as NaN.
 * @param[out] out_angular_acceleration_radps2 Likewise, rad/s^2.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the step to return.
 */
typedef math_engine_status_t (*math_engine_rigid_acceleration_f64_fn)(
    double local_time_seconds, const math_engine_motion_state_f64_t* state, void* user_data,
    math_engine_vec3_f64_t* out_linear_acceleration_mps2,
    math_engine_vec3_f64_t* out_angular_acceleration_radps2);

/**
 * Fills a request for a step of 0.01 s from time 0, with no event boundary.
 *
 * @param method A rigid or a second-order method.
 * @param[out] out_request The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, or `UNSUPPORTED` for an unknown method.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_integrator_step_request_f64_init(
    uint32_t method, math_engine_integrator_step_request_f64_t* out_request);

/**
 * Prepares an empty result, which any number of steps may then write.
 *
 * @param[out] out_result The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_integrator_step_result_f64_init(math_engine_integrator_step_result_f64_t* out_result);

/**
 * Tells how many doubles of workspace a second-order step needs: 4 `state_count`.
 *
 * @param method A second-order method.
 * @param state_count From 1 to `SIZE_MAX / 4`.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, `INVALID_SIZE` or `UNSUPPORTED`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_second_order_workspace_count_f64(
    uint32_t method, size_t state_count, size_t* out_workspace_count);

/**
 * Takes one fixed step of x'' = a(t, x, v).
 *
 * All storage is the caller's and is used only during the call. No two of the arrays and
 * `out_result` may overlap, so keep two sets of arrays and swap them. The Verlet methods accept a
 * force that depends on velocity, but promise their order only for one that does not.
 *
 * @warning Position Verlet takes its velocity from `position - previous_position`, which it
 * believes to be a time H apart: the accepted step, or the requested one if a boundary cuts it
 * short by more than 2 ulp. Before the first step, after a cut step (one of zero length too) and
 * whenever the accepted step changes, set `previous_position` to x - H v + H^2 a / 2. Otherwise the
 * velocity is silently rescaled.
 *
 * @param acceleration Not NULL.
 * @param user_data Passed to `acceleration`; may be NULL.
 * @param position `state_count` finite values, in any unit; not NULL.
 * @param velocity `state_count` finite values, in that unit per second; not NULL.
 * @param previous_position `state_count` finite values for position Verlet. The other methods do
 *     not read it, and for them it may be NULL.
 * @param state_count From 1 to `SIZE_MAX / 32`.
 * @param request With a second-order method; not NULL.
 * @param context Gives the mode, the budget and the cancel callback; not NULL.
 * @param workspace Scratch; not NULL.
 * @param workspace_count Its length in doubles; see math_engine_second_order_workspace_count_f64().
 * @param[out] out_position The position at the end; not NULL.
 * @param[out] out_velocity The velocity at the end; not NULL.
 * @param[out] out_previous_position A copy of `position`; not NULL.
 * @param[out] out_result From math_engine_integrator_step_result_f64_init(); not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, `STEP_UNDERFLOW`, `NON_FINITE`,
 *     `OVERFLOW`, `CANCELLED`, `BUDGET_EXHAUSTED`, `CALLBACK_FAILED` or the callback's own.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_second_order_step_f64(
    math_engine_second_order_acceleration_f64_fn acceleration, void* user_data,
    const double* position, const double* velocity, const double* previous_position,
    size_t state_count, const math_engine_integrator_step_request_f64_t* request,
    const math_engine_context_t* context, double* workspace, size_t workspace_count,
    double* out_position, double* out_velocity, double* out_previous_position,
    math_engine_integrator_step_result_f64_t* out_result);

/**
 * Takes a step of velocity Verlet in many equal substeps, in the form called leapfrog. That takes
 * `substep_count + 1` evaluations, and the arguments are checked and copied only once. A budget too
 * small for them is `BUDGET_EXHAUSTED` before the first.
 *
 * For a force that ignores velocity, the result is that of as many single steps, but for rounding.
 * After the start the callback sees the velocity of half a substep earlier, so the order is 1 for a
 * force that reads it.
 *
 * All storage is the caller's and is used only during the call. No two of the arrays and
 * `out_result` may overlap.
 *
 * @param acceleration Not NULL.
 * @param user_data Passed to `acceleration`; may be NULL.
 * @param position `state_count` finite values, in any unit; not NULL.
 * @param velocity `state_count` finite values, in that unit per second; not NULL.
 * @param state_count From 1 to `SIZE_MAX / 32`.
 * @param request For the whole interval, with velocity Verlet; any other method is `UNSUPPORTED`.
 *     Not NULL.
 * @param substep_count At least 1.
 * @param context Gives the mode, the budget and the cancel callback; not NULL.
 * @param workspace Scratch; not NULL.
 * @param workspace_count Its length in doubles; see math_engine_second_order_workspace_count_f64().
 * @param[out] out_position The position at the end; not NULL.
 * @param[out] out_velocity The velocity at the end; not NULL.
 * @param[out] out_result From math_engine_integrator_step_result_f64_init(); not NULL.
 * @return As math_engine_second_order_step_f64().
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_second_order_substeps_f64(
    math_engine_second_order_acceleration_f64_fn acceleration, void* user_data,
    const double* position, const double* velocity, size_t state_count,
    const math_engine_integrator_step_request_f64_t* request, size_t substep_count,
    const math_engine_context_t* context, double* workspace, size_t workspace_count,
    double* out_position, double* out_velocity,
    math_engine_integrator_step_result_f64_t* out_result);

/**
 * Tells what `AUTO` means in a context: semi-implicit Euler in `GAME_FAST`, and Dormand-Prince
 * 5(4) in `PC_PRECISION` and `FULL`.
 *
 * @param context Borrowed; not NULL.
 * @param[out] out_method The caller's; not NULL.
 * @return `OK`, a status of validation, or `UNSUPPORTED` in `FINANCE_FIXED`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_rigid_integrator_default_method_f64(
    const math_engine_context_t* context, uint32_t* out_method);

/**
 * Tells how many doubles of workspace a rigid step needs: 1 for the Euler and Verlet methods, 78
 * for RK4, 130 for `AUTO` and Dormand-Prince 5(4), and 260 for Dormand-Prince 8(5,3).
 *
 * @param method A rigid method.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT` or `UNSUPPORTED`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_rigid_integrator_workspace_count_f64(uint32_t method, size_t* out_workspace_count);

/**
 * Advances a rigid body over one interval.
 *
 * The orientation is normalised before the first evaluation and after each substep, and keeps its
 * sign. A Runge-Kutta stage takes q' from its own q, and shows the callback a normalised copy.
 *
 * An adaptive method keeps the estimated error of each component in each substep within
 * `absolute_tolerance + relative_tolerance * |component|`, at the larger of the substep's two ends.
 * Those errors add up over the substeps; math_engine_trajectory.h can estimate their sum. A trial
 * with a stage or an acceleration that is not finite is tried again shorter. It is `NON_FINITE` at
 * the start, or when no shorter substep gets past it.
 *
 * All storage is the caller's and is used only during the call. No two of `current`, `workspace`,
 * `out_state` and `out_result` may overlap.
 *
 * @param acceleration Not NULL.
 * @param user_data Passed to `acceleration`; may be NULL.
 * @param current The state at the start; not NULL.
 * @param request With a rigid method; not NULL.
 * @param context Gives the mode, tolerances, budget and cancel callback; not NULL.
 * @param workspace Scratch; not NULL.
 * @param workspace_count Its length in doubles: what
 *     math_engine_rigid_integrator_workspace_count_f64() gives for the method that runs, or more.
 * @param[out] out_state The state at the end, with the accelerations of the last evaluation. It
 *     needs no initialising; not NULL.
 * @param[out] out_result From math_engine_integrator_step_result_f64_init(); not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, `STEP_UNDERFLOW`, `NON_FINITE`,
 *     `OVERFLOW` (also for a turn above 1e6 rad in one semi-implicit or Verlet step), `CANCELLED`,
 *     `BUDGET_EXHAUSTED`, `CALLBACK_FAILED` or the callback's own.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_rigid_integrator_step_f64(
    math_engine_rigid_acceleration_f64_fn acceleration, void* user_data,
    const math_engine_motion_state_f64_t* current,
    const math_engine_integrator_step_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, math_engine_motion_state_f64_t* out_state,
    math_engine_integrator_step_result_f64_t* out_result);

#ifdef __cplusplus
}
#endif

#endif
