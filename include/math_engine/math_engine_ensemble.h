/**
 * @file math_engine_ensemble.h
 * Many adaptive trajectories in one call, several at a time in the processor's vector registers.
 * Each *member* has its own parameters, steps, events and status. Since version 1.3.
 *
 * A member gets the status, the results and the bits that the single call gives it, on every
 * processor, whichever range it is in and whatever the other members do. For rigid bodies that
 * needs rounding to nearest.
 *
 * **Arrays** hold one member after another, and count from member 0. A call touches only the
 * members in its range. The arrays are the caller's and are used only during the call. Nothing that
 * the call writes may overlap another of its arrays or structs.
 *
 * **Two kinds of failure.** The return value speaks of what the members have in common: unless it
 * is `OK`, nothing was written. `OK` does not mean that every member succeeded, so look at
 * `out_failed_count`. A member that fails has the reason in `out_statuses`, and keeps its final
 * state and its result as they were. Its samples and events are written as far as it got.
 * math_engine_last_error_message() explains one such failure. To resume a member or to learn more
 * of it, make its single call.
 *
 * **Budget and cancel.** `context.max_evaluations` is each member's own. `context.cancel` is asked
 * before the first member and at least once for each round of steps. Once it cancels, it is not
 * asked again, and every member that has not finished is `CANCELLED`.
 *
 * **Threads.** The library starts none. Yours may share every struct and array, as long as their
 * ranges are disjoint and each has its own workspace and `out_failed_count`.
 */
#ifndef MATH_ENGINE_ENSEMBLE_H
#define MATH_ENGINE_ENSEMBLE_H

#include "math_engine_batch.h"
#include "math_engine_core.h"
#include "math_engine_forces.h"
#include "math_engine_model.h"
#include "math_engine_ode.h"
#include "math_engine_trajectory.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Doubles of workspace that math_engine_ensemble_integrate_f64() needs, for any range. */
#define MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64 16384

/** The first layout of ::math_engine_ensemble_settings_f64_t. */
#define MATH_ENGINE_ENSEMBLE_SETTINGS_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ensemble_bodies_f64_t. */
#define MATH_ENGINE_ENSEMBLE_BODIES_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ensemble_outputs_f64_t. */
#define MATH_ENGINE_ENSEMBLE_OUTPUTS_F64_VERSION_1 UINT32_C(1)

/** Bits of math_engine_ensemble_bodies_f64::flags. */
enum {
    /** The array of forces has one element, which serves every member. */
    MATH_ENGINE_ENSEMBLE_SHARED_FORCE = UINT32_C(1) << 0
};

/**
 * The parameters and initial values in which the members of a model differ. Start from
 * math_engine_ensemble_settings_f64_init().
 *
 * A member's settings are the problem's, followed by one for each of these items.
 */
typedef struct math_engine_ensemble_settings_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_ENSEMBLE_SETTINGS_F64_VERSION_1. */
    /** Indices of states or parameters among the model's items. Borrowed; may be NULL if none. */
    const size_t* items;
    size_t item_count; /**< May be 0. */
    /**
     * Element `i * item_count + j` is member i's value of item j. One that is not finite fails its
     * member with `NON_FINITE`. Borrowed; may be NULL if there are no items.
     */
    const double* values;
    uint64_t reserved[4]; /**< Must be 0. */
} math_engine_ensemble_settings_f64_t;

/**
 * Rigid bodies under a ready-made force. Start from math_engine_ensemble_bodies_f64_init(), and set
 * exactly one of `projectiles` and `rigid_bodies`. A state or a force that the single call would
 * refuse fails only the members that have it.
 */
typedef struct math_engine_ensemble_bodies_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_ENSEMBLE_BODIES_F64_VERSION_1. */
    uint32_t flags;          /**< `MATH_ENGINE_ENSEMBLE_` bits. */
    uint32_t reserved0;      /**< Must be 0. */
    /** Each member's state at the start. Borrowed; not NULL. */
    const math_engine_motion_state_f64_t* initial;
    /** Each member's force, for math_engine_projectile_acceleration_f64(). Borrowed. */
    const math_engine_projectile_f64_t* projectiles;
    /** Each member's force, for math_engine_rigid_body_acceleration_f64(). Borrowed. */
    const math_engine_rigid_body_f64_t* rigid_bodies;
    uint64_t reserved[4]; /**< Must be 0. */
} math_engine_ensemble_bodies_f64_t;

/**
 * What to keep of each rigid body besides its final state and result. Start from
 * math_engine_ensemble_outputs_f64_init(). The library only reads this struct, and writes the
 * arrays that it points to, which need no initialising.
 */
typedef struct math_engine_ensemble_outputs_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_ENSEMBLE_OUTPUTS_F64_VERSION_1. */
    /** `request.sample_count` states for each member. May be NULL if there are no sample times. */
    math_engine_motion_state_f64_t* samples;
    /**
     * Room for `event_capacity` records for each member, which
     * math_engine_trajectory_record_f64() describes. If NULL, none is kept.
     */
    math_engine_event_record_f64_t* event_records;
    /** The state at each record. May be NULL; must be if the records are. */
    math_engine_motion_state_f64_t* event_states;
    size_t event_capacity; /**< Must be 0 if `event_records` is NULL. */
    /** How many conditions have fired for each member, also for one that fails. May be NULL. */
    size_t* event_counts;
    uint64_t reserved[4]; /**< Must be 0. */
} math_engine_ensemble_outputs_f64_t;

/**
 * Fills the settings of a model's members. They are checked when it is solved.
 *
 * @param items Only the pointer is kept. May be NULL if there are none.
 * @param item_count May be 0.
 * @param values Only the pointer is kept. May be NULL if there are no items.
 * @param[out] out_settings The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_ensemble_settings_f64_init(const size_t* items, size_t item_count, const double* values,
                                       math_engine_ensemble_settings_f64_t* out_settings);

/**
 * Tells how many doubles of workspace math_engine_ensemble_solve_f64() needs, for any range and any
 * settings. It reads the structs as math_engine_model_workspace_count_f64() does, and gives up
 * to about 10 times as much for the Taylor and the automatic method.
 *
 * @param problem Borrowed; not NULL.
 * @param options Borrowed; NULL stands for those of the Taylor method.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ensemble_workspace_count_f64(
    const math_engine_model_problem_f64_t* problem, const math_engine_ode_options_f64_t* options,
    size_t* out_workspace_count);

/**
 * Does math_engine_model_solve_f64() for each member, from the initial state that its settings
 * give, in the arithmetic that math_engine_model.h describes.
 *
 * Any method may be used. The Taylor method takes several members at a time, and so does the
 * automatic one where they are not stiff, up to 4096 elements of the Jacobian. With other methods,
 * sensitivities or dense output, they are solved one after another.
 *
 * @param problem What the members share. Not NULL.
 * @param settings What they do not. Not NULL.
 * @param range The members to solve; not NULL.
 * @param options NULL stands for those of the Taylor method.
 * @param context Gives the default tolerances, each member's budget, and cancel; not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_ensemble_workspace_count_f64() gives.
 * @param outputs May be NULL. The sample times are shared, and the counts and capacities are those
 *     of one member. Each array that is written holds, for one member after another, what it holds
 *     in the single call. An `on_step` is `UNSUPPORTED`.
 * @param[out] out_states Each member's final state, as long as the width; not NULL.
 * @param[out] out_results Each member's result. They need no initialising; may be NULL.
 * @param[out] out_statuses What the single call returns for each member; not NULL.
 * @param[out] out_failed_count How many of those are not `OK`; not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, `OVERFLOW` (of the interval), or
 *     `UNSUPPORTED` as in the single call.
 * @par Thread safety
 * Safe on disjoint ranges when cancel is, and each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ensemble_solve_f64(
    const math_engine_model_problem_f64_t* problem,
    const math_engine_ensemble_settings_f64_t* settings, const math_engine_batch_range_t* range,
    const math_engine_ode_options_f64_t* options, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, const math_engine_ode_outputs_f64_t* outputs,
    double* out_states, math_engine_ode_result_f64_t* out_results,
    math_engine_status_t* out_statuses, size_t* out_failed_count);

/**
 * Fills bodies that have no force yet.
 *
 * @param initial Only the pointer is kept; not NULL.
 * @param[out] out_bodies The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ensemble_bodies_f64_init(
    const math_engine_motion_state_f64_t* initial, math_engine_ensemble_bodies_f64_t* out_bodies);

/**
 * Fills outputs that ask for nothing.
 *
 * @param[out] out_outputs The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_ensemble_outputs_f64_init(math_engine_ensemble_outputs_f64_t* out_outputs);

/**
 * Does math_engine_trajectory_integrate_f64() for each member, or
 * math_engine_trajectory_record_f64() if the outputs have records. It runs in the caller's
 * floating-point settings, and has the single call's bits under rounding to nearest.
 *
 * The members share the request, and so the stop conditions and their `user_data`. The calls of a
 * stop function or of a coefficients' callback for different members are interleaved. A failure
 * that one of them returns ends only its own member.
 *
 * @param bodies Not NULL.
 * @param range The members to follow; not NULL.
 * @param request Not NULL.
 * @param context Gives the tolerances, the longest substep, each member's budget, and cancel; not
 *     NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count #MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64 doubles or more.
 * @param outputs May be NULL if there are no sample times.
 * @param[out] out_states Each member's final state. They need no initialising; not NULL.
 * @param[out] out_results Each member's result. They need no initialising; may be NULL.
 * @param[out] out_statuses What the single call returns for each member; not NULL.
 * @param[out] out_failed_count How many of those are not `OK`; not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, or `OVERFLOW` (of the interval).
 * @par Thread safety
 * Safe on disjoint ranges when the callbacks are, and each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ensemble_integrate_f64(
    const math_engine_ensemble_bodies_f64_t* bodies, const math_engine_batch_range_t* range,
    const math_engine_trajectory_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, const math_engine_ensemble_outputs_f64_t* outputs,
    math_engine_motion_state_f64_t* out_states, math_engine_trajectory_result_f64_t* out_results,
    math_engine_status_t* out_statuses, size_t* out_failed_count);

#ifdef __cplusplus
}
#endif

#endif
