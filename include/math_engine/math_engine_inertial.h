/**
 * @file math_engine_inertial.h
 * A fixed step for a rigid body whose mass and inertia it knows, singly and in batches. It takes
 * forces and torques, and supplies the gyroscopic term itself. With no torque it keeps the angular
 * momentum and the energy to rounding, however thin the body and however fast its spin.
 *
 * Time, budget, cancel, callbacks, overflow and failure are as in math_engine_dynamics.h, and
 * arrays and threads as in math_engine_batch.h. Since version 1.2.
 */
#ifndef MATH_ENGINE_INERTIAL_H
#define MATH_ENGINE_INERTIAL_H

#include "math_engine_batch.h"
#include "math_engine_core.h"
#include "math_engine_dynamics.h"
#include "math_engine_forces.h"
#include "math_engine_motion.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The first layout of ::math_engine_mass_properties_f64_t. */
#define MATH_ENGINE_MASS_PROPERTIES_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_batch_mass_properties_f64_t. */
#define MATH_ENGINE_BATCH_MASS_PROPERTIES_F64_VERSION_1 UINT32_C(1)

/**
 * Methods of math_engine_inertial_step_f64().
 *
 * @warning These share their numbers with the methods of math_engine_dynamics.h.
 */
typedef enum math_engine_inertial_method_f64 {
    /**
     * Fixed, order 2, two evaluations. Position and velocity move as in velocity Verlet. The
     * angular momentum L gains h/2 times the torque at the start, the body turns freely for h, and
     * L gains h/2 times the torque at the end. The load at the end sees the velocity and the
     * angular momentum that a whole step of the first load would give.
     *
     * The free turn is a splitting into exact rotations. With A <= B <= C the moments about the
     * principal axes x, y and z, and m the components of L along them just before each rotation:
     * 1. about L, by h |L| / B;
     * 2. about z by (h/2) (1/C - 1/B) m_z, about x by h (1/A - 1/B) m_x, and about z as before;
     * 3. by the least angle that takes m to a point with the energy that it had before (1). If that
     *    energy is at least |L|^2 / 2B, the point keeps the ratio m_y : m_z, and otherwise
     *    m_x : m_y. It keeps the sign of each component.
     *
     * The turn is exact for a body with two equal moments.
     */
    MATH_ENGINE_INERTIAL_SPLITTING_F64 = 1
} math_engine_inertial_method_f64_t;

/**
 * The mass and inertia of a body whose position is its centre of mass. Start from
 * math_engine_mass_properties_f64_from_tensor().
 */
typedef struct math_engine_mass_properties_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_MASS_PROPERTIES_F64_VERSION_1. */
    double mass_kg;          /**< kg; positive. */
    /** About the principal axes, kg m^2; 0 < x <= y <= z. */
    math_engine_vec3_f64_t principal_moments_kg_m2;
    /** Turns principal coordinates into the body's. Of length 1 within 1e-6. */
    math_engine_quat_f64_t principal_axes;
    uint64_t reserved[2]; /**< Must be 0. */
} math_engine_mass_properties_f64_t;

/**
 * Each body's ::math_engine_mass_properties_f64_t, whose units and limits apply. Start from
 * math_engine_batch_mass_properties_f64_init(). Any array may be NULL, and every body then has the
 * number in `shared`.
 */
typedef struct math_engine_batch_mass_properties_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_BATCH_MASS_PROPERTIES_F64_VERSION_1. */
    /** Valid on its own. Borrowed; not NULL. */
    const math_engine_mass_properties_f64_t* shared;
    const double* mass_kg;                                      /**< The mass. */
    math_engine_batch_const_vec3_f64_t principal_moments_kg_m2; /**< In ascending order. */
    math_engine_batch_const_quat_f64_t principal_axes;          /**< Of unit length. */
    uint64_t reserved[2];                                       /**< Must be 0. */
} math_engine_batch_mass_properties_f64_t;

/**
 * Evaluates the force and torque on a body, by the rules of an acceleration callback. Both are in
 * the state's frame, not the body's. Leave out the gyroscopic term, -omega x L.
 *
 * @param local_time_seconds The time, s.
 * @param state Finite, with a unit orientation and the accelerations that the step began with.
 *     Borrowed; not NULL.
 * @param properties Those given to the step. Borrowed; not NULL.
 * @param user_data The pointer given to the step; may be NULL.
 * @param[out] out_force_n The whole force, weight included, N. Borrowed; not NULL. Write all three.
 * @param[out] out_torque_nm About the centre of mass, N m. Likewise.
 * @return `OK`, or a status that ends the step.
 */
typedef math_engine_status_t (*math_engine_load_f64_fn)(
    double local_time_seconds, const math_engine_motion_state_f64_t* state,
    const math_engine_mass_properties_f64_t* properties, void* user_data,
    math_engine_vec3_f64_t* out_force_n, math_engine_vec3_f64_t* out_torque_nm);

/**
 * Evaluates the loads on a block of bodies, by the rules of ::math_engine_load_f64_fn and
 * ::math_engine_batch_acceleration_f64_fn.
 *
 * @param local_time_seconds The time, s.
 * @param block Finite numbers, with unit orientations.
 * @param properties As given to the step. Its arrays are those of the whole batch, so read them
 *     from `block->first` on.
 * @param user_data The pointer given to the step.
 * @param[out] out_force_n Write `block->count` elements of each array, N.
 * @param[out] out_torque_nm Likewise, N m.
 * @param[out] out_statuses `block->count` elements that start as `OK`, to fail one body alone.
 * @return `OK`, or a status that ends the step.
 */
typedef math_engine_status_t (*math_engine_batch_load_f64_fn)(
    double local_time_seconds, const math_engine_batch_block_f64_t* block,
    const math_engine_batch_mass_properties_f64_t* properties, void* user_data,
    const math_engine_batch_vec3_f64_t* out_force_n,
    const math_engine_batch_vec3_f64_t* out_torque_nm, math_engine_status_t* out_statuses);

/**
 * Finds the principal moments and axes of an inertia tensor. Call it once for each shape.
 *
 * The moments of a diagonal tensor are its entries, bit for bit. A tensor that is singular within
 * rounding may be refused.
 *
 * @param mass_kg kg; positive.
 * @param inertia_kg_m2 In the body's frame, about the centre of mass; positive definite. Borrowed;
 *     not NULL.
 * @param[out] out_properties The caller's. It needs no initialising; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, `NON_FINITE` or `OVERFLOW`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_mass_properties_f64_from_tensor(
    double mass_kg, const math_engine_inertia_f64_t* inertia_kg_m2,
    math_engine_mass_properties_f64_t* out_properties);

/**
 * Advances a rigid body by one fixed step under a force and a torque.
 *
 * All storage is the caller's and is used only during the call. No two of `properties`, `current`,
 * `out_state` and `out_result` may overlap.
 *
 * @param load Not NULL.
 * @param user_data Passed to `load`; may be NULL.
 * @param properties Not NULL.
 * @param current The state at the start; not NULL.
 * @param request With an inertial method; not NULL.
 * @param context Gives the mode, the budget and the cancel callback; not NULL.
 * @param[out] out_state The state at the end, with its accelerations under the last load; the
 *     angular one includes the gyroscopic term. It needs no initialising; not NULL.
 * @param[out] out_result From math_engine_integrator_step_result_f64_init(); not NULL.
 * @return `OK`, a status of validation, `STEP_UNDERFLOW`, `NON_FINITE`, `OVERFLOW` (also for a
 *     rotation above 1e6 rad, or a mass or moment whose reciprocal overflows), `CANCELLED`,
 *     `BUDGET_EXHAUSTED`, `CALLBACK_FAILED` or the callback's own.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_inertial_step_f64(
    math_engine_load_f64_fn load, void* user_data,
    const math_engine_mass_properties_f64_t* properties,
    const math_engine_motion_state_f64_t* current,
    const math_engine_integrator_step_request_f64_t* request, const math_engine_context_t* context,
    math_engine_motion_state_f64_t* out_state,
    math_engine_integrator_step_result_f64_t* out_result);

/**
 * The load on a projectile, as a ::math_engine_load_f64_fn. The force is the mass times the linear
 * acceleration of math_engine_projectile_acceleration_f64(), and the torque is -decay L.
 *
 * @param local_time_seconds Not used.
 * @param state Borrowed; not NULL. Valid at the default unit tolerance, in the projectile's frame.
 * @param properties Gives the mass and the inertia. Borrowed; not NULL.
 * @param projectile A ::math_engine_projectile_f64_t, which is only read; not NULL. Its own
 *     `mass_kg` is ignored.
 * @param[out] out_force_n N. The caller's; not NULL.
 * @param[out] out_torque_nm N m. The caller's; not NULL.
 * @return `OK`, a status of validation, `OVERFLOW`, `CALLBACK_FAILED` or the callback's own.
 * @par Thread safety
 * Safe when the coefficients' callback is.
 */
MATH_ENGINE_API math_engine_status_t math_engine_projectile_load_f64(
    double local_time_seconds, const math_engine_motion_state_f64_t* state,
    const math_engine_mass_properties_f64_t* properties, void* projectile,
    math_engine_vec3_f64_t* out_force_n, math_engine_vec3_f64_t* out_torque_nm);

/**
 * The load on a rigid body, as a ::math_engine_load_f64_fn. With R the orientation, the force is
 * mass gravity + R `body_force_n`, and the torque R `body_torque_nm`.
 *
 * @param local_time_seconds Not used.
 * @param state Borrowed; not NULL. Valid at the default unit tolerance, in the body's `frame_id`.
 * @param properties Gives the mass. Borrowed; not NULL.
 * @param body A ::math_engine_rigid_body_f64_t, which is only read; not NULL. Its own `mass_kg` and
 *     `inertia_kg_m2` are ignored.
 * @param[out] out_force_n N. The caller's; not NULL.
 * @param[out] out_torque_nm N m. The caller's; not NULL.
 * @return `OK`, a status of validation, or `OVERFLOW`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_rigid_body_load_f64(
    double local_time_seconds, const math_engine_motion_state_f64_t* state,
    const math_engine_mass_properties_f64_t* properties, void* body,
    math_engine_vec3_f64_t* out_force_n, math_engine_vec3_f64_t* out_torque_nm);

/**
 * Makes mass properties in which every body has the numbers of `shared`.
 *
 * @param shared Not NULL. Only the pointer is kept, so it must outlive the calls that use it.
 * @param[out] out_properties The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_batch_mass_properties_f64_init(const math_engine_mass_properties_f64_t* shared,
                                           math_engine_batch_mass_properties_f64_t* out_properties);

/**
 * Does math_engine_inertial_step_f64() for each body. What is not said here is as in
 * math_engine_batch_rigid_step_f64().
 *
 * @param load Not NULL.
 * @param user_data Passed to `load`; may be NULL.
 * @param properties Borrowed; not NULL. A bad number in its arrays fails that body alone.
 * @param current Gives every array, but a NULL one of the accelerations stands for zeros. Not NULL.
 * @param range Borrowed; not NULL.
 * @param request With an inertial method. Borrowed; not NULL.
 * @param context Borrowed; not NULL.
 * @param workspace Scratch; not NULL.
 * @param workspace_count Its length in doubles: at least 4096, as for the batch rigid step.
 * @param out_state Filled in by the caller, in the same frame: every array is written, but those of
 *     the accelerations may be NULL. It may be `current`; not NULL.
 * @param[out] out_statuses Each body's `OK`, `NON_FINITE`, `INVALID_ARGUMENT`, `OVERFLOW`,
 *     `CANCELLED`, `CALLBACK_FAILED` or the callback's own; not NULL.
 * @param[out] out_failed_count How many of those are not `OK`; not NULL.
 * @return `OK`, the status of a faulty argument, `WORKSPACE_TOO_SMALL`, `STEP_UNDERFLOW`,
 *     `OVERFLOW` (of the time) or `BUDGET_EXHAUSTED`.
 * @par Thread safety
 * Safe on disjoint ranges when the callbacks are, and each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_batch_inertial_step_f64(
    math_engine_batch_load_f64_fn load, void* user_data,
    const math_engine_batch_mass_properties_f64_t* properties,
    const math_engine_batch_state_f64_t* current, const math_engine_batch_range_t* range,
    const math_engine_integrator_step_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, const math_engine_batch_state_f64_t* out_state,
    math_engine_status_t* out_statuses, size_t* out_failed_count);

/**
 * Does math_engine_projectile_load_f64() for each body of a block, as a
 * ::math_engine_batch_load_f64_fn.
 *
 * @param local_time_seconds Not used.
 * @param block In the projectiles' frame; its positions are not read. Borrowed; not NULL.
 * @param properties Borrowed; not NULL. Its arrays are read from `block->first` on.
 * @param projectiles A ::math_engine_batch_projectile_f64_t, which is only read; not NULL. Its
 *     arrays are read likewise. The values of its own `mass_kg` are ignored.
 * @param out_force_n Its arrays are written, N. Not NULL.
 * @param out_torque_nm Its arrays are written, N m. Not NULL.
 * @param[out] out_statuses What the single call returns for each body; not NULL.
 * @return `OK`, or the status of a faulty argument.
 * @par Thread safety
 * Safe when the coefficients' callback is.
 */
MATH_ENGINE_API math_engine_status_t math_engine_batch_projectile_load_f64(
    double local_time_seconds, const math_engine_batch_block_f64_t* block,
    const math_engine_batch_mass_properties_f64_t* properties, void* projectiles,
    const math_engine_batch_vec3_f64_t* out_force_n,
    const math_engine_batch_vec3_f64_t* out_torque_nm, math_engine_status_t* out_statuses);

#ifdef __cplusplus
}
#endif

#endif
