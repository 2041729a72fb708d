/**
 * @file math_engine_trajectory.h
 * A rigid body over a long interval: where it is at given times, when it meets a condition, and
 * how wrong the answer is likely to be. The rules for time, callbacks, budget and cancel are those
 * of math_engine_dynamics.h.
 */
#ifndef MATH_ENGINE_TRAJECTORY_H
#define MATH_ENGINE_TRAJECTORY_H

#include "math_engine_core.h"
#include "math_engine_dynamics.h"
#include "math_engine_forces.h"
#include "math_engine_motion.h"
#include "math_engine_ode.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Doubles of workspace that are enough for any trajectory, for an array on the stack. */
#define MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64 390
/** The most stop conditions that a request may have. */
#define MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS 64

/** The first layout of ::math_engine_stop_condition_f64_t. */
#define MATH_ENGINE_STOP_CONDITION_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_trajectory_request_f64_t. */
#define MATH_ENGINE_TRAJECTORY_REQUEST_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_trajectory_progress_f64_t. */
#define MATH_ENGINE_TRAJECTORY_PROGRESS_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_trajectory_result_f64_t. */
#define MATH_ENGINE_TRAJECTORY_RESULT_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_trajectory_event_log_f64_t. */
#define MATH_ENGINE_TRAJECTORY_EVENT_LOG_F64_VERSION_1 UINT32_C(1)

/** The crossings of zero at which a stop condition fires, as time increases. */
typedef enum math_engine_stop_direction {
    MATH_ENGINE_STOP_RISING = 1,  /**< From negative to zero or positive. */
    MATH_ENGINE_STOP_FALLING = 2, /**< From positive to zero or negative. */
    MATH_ENGINE_STOP_EITHER = 3   /**< Both. */
} math_engine_stop_direction_t;

/** Bits that may be added to a ::math_engine_stop_direction_t. */
enum {
    /**
     * The function does not read the orientation, so it need not be called for every radian of a
     * spin. It may be shown any valid orientation.
     */
    MATH_ENGINE_STOP_IGNORES_ORIENTATION = UINT32_C(1) << 4,
    /**
     * The trajectory goes on when the condition fires, and math_engine_trajectory_record_f64()
     * lists the crossing. The condition is then on its surface, as it may be at the start.
     */
    MATH_ENGINE_STOP_RECORD_ONLY = UINT32_C(1) << 5
};

/** How far the trajectory in a progress record has come. */
typedef enum math_engine_trajectory_phase {
    MATH_ENGINE_TRAJECTORY_PHASE_NOT_STARTED = 0, /**< The next call starts from the beginning. */
    MATH_ENGINE_TRAJECTORY_PHASE_RUNNING = 1,     /**< The next call resumes the trajectory. */
    MATH_ENGINE_TRAJECTORY_PHASE_RERUNNING = 2,   /**< The next call resumes the tighter rerun. */
    MATH_ENGINE_TRAJECTORY_PHASE_FINISHED = 3     /**< The next call starts from the beginning. */
} math_engine_trajectory_phase_t;

/** Bits of math_engine_trajectory_request_f64::flags. */
enum {
    /**
     * Run again with tolerances 100 times tighter and substeps at most half as long, and report
     * the difference as `global_error`. This takes about three times the evaluations in all.
     */
    MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR = UINT32_C(1) << 0,
    /**
     * Go back in time: the end is not after the start, and the sample times never increase.
     * "Before", "after" and "first" then follow the run, and durations stay positive.
     */
    MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD = UINT32_C(1) << 1
};

/** Bits of math_engine_trajectory_result_f64::flags. */
enum {
    /** A stop condition ended the trajectory; `stop_index` says which. */
    MATH_ENGINE_TRAJECTORY_STOPPED = UINT32_C(1) << 0,
    /** `global_error` holds an estimate. */
    MATH_ENGINE_TRAJECTORY_GLOBAL_ERROR_ESTIMATED = UINT32_C(1) << 1
};

/** The size of an error, or of a tolerance, in each part of a state. None is negative. */
typedef struct math_engine_state_error_f64 {
    double position_m;   /**< m. */
    double velocity_mps; /**< m/s. */
    double attitude_rad; /**< The angle of a rotation, rad. */
    double spin_radps;   /**< rad/s. */
} math_engine_state_error_f64_t;

/**
 * A function of time and state that is zero where the trajectory should stop, such as a height.
 *
 * It is called many times a substep, out of order, and past the stop. So it must have no memory,
 * and accept a state beyond the surface. Its calls do not count towards the budget, and cancel is
 * asked between them when they are many.
 *
 * The first crossing of a smooth function or of a signed distance is found, however many near
 * misses come before it, and so is any crossing that a call has shown. What can be missed is a dip
 * that lies between two calls and is much steeper than the function around it. A function that is
 * too noisy near zero to be searched, or that nears zero too often, gives `STEP_UNDERFLOW`.
 *
 * @param local_time_seconds The time, s.
 * @param state Interpolated, and valid. Borrowed; not NULL.
 * @param user_data The condition's; may be NULL.
 * @param[out] out_value A finite value, in any unit. Borrowed; not NULL.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the trajectory to return.
 */
typedef math_engine_status_t (*math_engine_stop_f64_fn)(double local_time_seconds,
                                                        const math_engine_motion_state_f64_t* state,
                                                        void* user_data, double* out_value);

/** When to stop. Start from math_engine_stop_condition_f64_init(). */
typedef struct math_engine_stop_condition_f64 {
    uint32_t struct_size;             /**< `sizeof` this struct. */
    uint32_t struct_version;          /**< #MATH_ENGINE_STOP_CONDITION_F64_VERSION_1. */
    uint32_t direction;               /**< A ::math_engine_stop_direction_t, and any of its bits. */
    uint32_t reserved0;               /**< Must be 0. */
    math_engine_stop_f64_fn function; /**< Not NULL. */
    void* user_data;                  /**< Passed to `function`; may be NULL. */
    /**
     * A trajectory that starts this close to zero, as after a bounce, is on the surface: the
     * condition cannot fire until the function has been farther from zero. In the function's own
     * unit; not negative; 1e-9 by default. Unless it is 0, it is widened by the change that a few
     * ulps of the time and the state make in the function.
     */
    double surface_tolerance;
    uint64_t reserved[2]; /**< Must be 0. */
} math_engine_stop_condition_f64_t;

/** Which trajectory to follow. Start from math_engine_trajectory_request_f64_init(). */
typedef struct math_engine_trajectory_request_f64 {
    uint32_t struct_size;       /**< `sizeof` this struct. */
    uint32_t struct_version;    /**< #MATH_ENGINE_TRAJECTORY_REQUEST_F64_VERSION_1. */
    uint32_t method;            /**< Either Dormand-Prince method, by name: not `AUTO`. */
    uint32_t flags;             /**< `MATH_ENGINE_TRAJECTORY_REQUEST_` bits. */
    double local_start_seconds; /**< The time of the initial state, s. */
    double local_end_seconds;   /**< Where to end unless stopped, s. Not before the start. */
    /**
     * For each component in each substep. Where one is 0, the context's absolute tolerance serves.
     * The context's relative tolerance is added to all four, so zero it to have these alone.
     */
    math_engine_state_error_f64_t absolute_tolerances;
    /** From the start to the end and never decreasing, s. Borrowed; may be NULL if none. */
    const double* sample_times_seconds;
    size_t sample_count; /**< May be 0. */
    /** Borrowed; may be NULL if none. */
    const math_engine_stop_condition_f64_t* stop_conditions;
    size_t stop_condition_count; /**< From 0 to #MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS. */
    uint64_t reserved[4];        /**< Must be 0. */
} math_engine_trajectory_request_f64_t;

/**
 * How far a trajectory got, and all that is needed to go on. Start from
 * math_engine_trajectory_progress_f64_init(). It holds no pointer and may be copied. Only read it.
 */
typedef struct math_engine_trajectory_progress_f64 {
    uint32_t struct_size;      /**< `sizeof` this struct. */
    uint32_t struct_version;   /**< #MATH_ENGINE_TRAJECTORY_PROGRESS_F64_VERSION_1. */
    uint32_t phase;            /**< A ::math_engine_trajectory_phase_t. */
    uint32_t reserved0;        /**< Written as 0. */
    double local_time_seconds; /**< The time of `state`, s. The rerun does not move it. */
    double next_step_seconds;  /**< The longest substep that will be tried next, s. */
    size_t sample_count;       /**< How many samples have been written. */
    math_engine_motion_state_f64_t state; /**< The last accepted state. */
    uint64_t internal[96];                /**< The library's own. */
} math_engine_trajectory_progress_f64_t;

/**
 * What a trajectory did, over all the calls that it took. Start from
 * math_engine_trajectory_result_f64_init().
 */
typedef struct math_engine_trajectory_result_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_TRAJECTORY_RESULT_F64_VERSION_1. */
    uint32_t method;         /**< As requested. */
    uint32_t method_order;   /**< Its order: 5 or 8. Samples and stops are one order lower. */
    uint32_t flags;          /**< `STOPPED` and `GLOBAL_ERROR_ESTIMATED`. */
    uint32_t stop_index;     /**< The first to fire, the lowest of an exact tie; 0 if none did. */
    uint64_t accepted_step_count; /**< Substeps that make up the trajectory, without the rerun. */
    uint64_t rejected_step_count; /**< Substeps that were discarded, without the rerun. */
    uint64_t evaluation_count;    /**< Calls of the acceleration callback, the rerun's too. */
    size_t sample_count;          /**< Samples written: all at or before `local_end_seconds`. */
    double local_end_seconds;     /**< The time of the final state, s. */
    /** From the start to the final state, s. After a late start it is finer than the end time. */
    double elapsed_seconds;
    /** The largest estimated error of an accepted substep, as a fraction of its tolerance. */
    double maximum_local_error_norm;
    /**
     * The distance from the final state to the rerun's at the same time, capped at `DBL_MAX`; 0
     * unless asked for. It is an estimate of the error, not a bound. It takes the initial state as
     * exact, so its sum over restarted trajectories can be far below their error.
     */
    math_engine_state_error_f64_t global_error;
    uint64_t reserved[4]; /**< Written as 0. */
} math_engine_trajectory_result_f64_t;

/** A plane, for math_engine_plane_stop_f64(). */
typedef struct math_engine_plane_f64 {
    math_engine_vec3_f64_t point_m; /**< Any point of the plane, m. */
    math_engine_vec3_f64_t normal;  /**< Towards the positive side; not zero. */
} math_engine_plane_f64_t;

/**
 * Where the conditions that fire are listed. Start from
 * math_engine_trajectory_event_log_f64_init().
 */
typedef struct math_engine_trajectory_event_log_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_TRAJECTORY_EVENT_LOG_F64_VERSION_1. */
    math_engine_event_record_f64_t* records; /**< Room for `capacity` records; not NULL. */
    math_engine_motion_state_f64_t* states;  /**< The state at each record; may be NULL. */
    size_t capacity;                         /**< May be 0. */
    size_t count;         /**< Written by the trajectory: how many records it has made. */
    uint64_t reserved[2]; /**< Must be 0. */
} math_engine_trajectory_event_log_f64_t;

/**
 * A ready-made ::math_engine_stop_f64_fn: normal . (position - point), which for a unit normal is
 * the height above the plane in metres. It counts as #MATH_ENGINE_STOP_IGNORES_ORIENTATION.
 *
 * @param local_time_seconds Unused.
 * @param state Only its size, version and position are read. Borrowed; not NULL.
 * @param plane A ::math_engine_plane_f64_t. Borrowed; not NULL.
 * @param[out] out_value The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, `NON_FINITE`, `OVERFLOW`, or `DEGENERATE` for a zero normal.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_plane_stop_f64(double local_time_seconds, const math_engine_motion_state_f64_t* state,
                           void* plane, double* out_value);

/**
 * Fills an empty log.
 *
 * @param records Room for `capacity` records. The caller's; not NULL.
 * @param states Room for as many states. The caller's; may be NULL.
 * @param capacity May be 0.
 * @param[out] out_log The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_trajectory_event_log_f64_init(
    math_engine_event_record_f64_t* records, math_engine_motion_state_f64_t* states,
    size_t capacity, math_engine_trajectory_event_log_f64_t* out_log);

/**
 * Fills a stop condition.
 *
 * @param function Not NULL.
 * @param user_data Passed to `function`; may be NULL.
 * @param direction A ::math_engine_stop_direction_t, and any of the bits that may be added to one.
 * @param[out] out_condition The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_stop_condition_f64_init(
    math_engine_stop_f64_fn function, void* user_data, uint32_t direction,
    math_engine_stop_condition_f64_t* out_condition);

/**
 * Fills a request that starts and ends at time 0, with no samples and no stop conditions.
 *
 * @param method Either Dormand-Prince method of ::math_engine_rigid_integrator_method_f64_t.
 * @param[out] out_request The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, or `UNSUPPORTED` for any other method.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_trajectory_request_f64_init(
    uint32_t method, math_engine_trajectory_request_f64_t* out_request);

/**
 * Prepares a progress record that has not started, and is zero but for its size and version.
 *
 * @param[out] out_progress The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_trajectory_progress_f64_init(math_engine_trajectory_progress_f64_t* out_progress);

/**
 * Prepares an empty result, which any number of trajectories may then write.
 *
 * @param[out] out_result The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_trajectory_result_f64_init(math_engine_trajectory_result_f64_t* out_result);

/**
 * Tells how many doubles of workspace a trajectory needs:
 * #MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64 for both methods.
 *
 * @param method Either Dormand-Prince method.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, or `UNSUPPORTED` for any other method.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_trajectory_workspace_count_f64(uint32_t method, size_t* out_workspace_count);

/**
 * Follows a rigid body to the request's end, or to the first stop condition that fires.
 *
 * **Samples and stops** are interpolated, accelerations included, so they do not change the
 * substeps: with the context's tolerances and no stop, the final state is that of
 * math_engine_rigid_integrator_step_f64() bit for bit. The one exception is a first substep in
 * which the state grows so much that its start cannot be interpolated within the tolerances. It is
 * shortened, so that a distant end costs no accuracy. A stop is located on the interpolated path to
 * rounding, and the final state is on the surface or just past it. An end at the start copies the
 * initial state and calls nothing.
 *
 * **Failure** leaves `out_state` and `out_result` as they were. Once the arguments have passed
 * their checks, samples are written as they are reached and `progress` counts them. To resume,
 * call again with the same arguments; the budget starts afresh, and 16 evaluations always make
 * some progress. A resumed call searches a little way for stops before it asks cancel again, so
 * that it makes progress too. The states are then those of an unbroken call, bit for bit. A record
 * that was changed, or is from another initial state, method, flags, interval, sample times,
 * tolerances, longest substep, or stop directions and surface tolerances, is `INVALID_ARGUMENT`.
 *
 * All storage is the caller's and is used only during the call. No two of `initial`, the sample
 * times, the stop conditions, `workspace`, `progress` and the outputs may overlap.
 *
 * @param acceleration Not NULL.
 * @param user_data Passed to `acceleration`; may be NULL.
 * @param initial The state at the start; not NULL.
 * @param request Not NULL.
 * @param context Gives the tolerances, the longest substep, the budget and cancel; not NULL.
 * @param workspace Scratch, which need not be kept for resuming; not NULL.
 * @param workspace_count Its length: #MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64 doubles or more.
 * @param[in,out] progress May be NULL, if you will not resume.
 * @param[out] out_samples One state for each sample time; those after a stop are left as they
 *     were. They need no initialising. May be NULL if there are none.
 * @param[out] out_state The final state. It needs no initialising; not NULL.
 * @param[out] out_result From math_engine_trajectory_result_f64_init(); not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, `STEP_UNDERFLOW`, `NON_FINITE`,
 *     `OVERFLOW`, `CANCELLED`, `BUDGET_EXHAUSTED`, `CALLBACK_FAILED` or a callback's own.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace, progress and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_trajectory_integrate_f64(
    math_engine_rigid_acceleration_f64_fn acceleration, void* user_data,
    const math_engine_motion_state_f64_t* initial,
    const math_engine_trajectory_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, math_engine_trajectory_progress_f64_t* progress,
    math_engine_motion_state_f64_t* out_samples, math_engine_motion_state_f64_t* out_state,
    math_engine_trajectory_result_f64_t* out_result);

/**
 * Does what math_engine_trajectory_integrate_f64() does, and lists every condition that fires: each
 * #MATH_ENGINE_STOP_RECORD_ONLY crossing, and then the stop. Conditions that fire within rounding
 * of one another in a substep share a time and a state, and are listed by index.
 *
 * Once the arguments have passed their checks, records are written as they are reached, and
 * `log->count` counts them, also in a call that then fails. When those of an instant do not fit,
 * the call ends with `OUTPUT_FULL`; copy the arrays into longer ones, and resume. The log and its
 * arrays may not overlap one another, or anything else that may not overlap.
 *
 * @param acceleration Not NULL.
 * @param user_data Passed to `acceleration`; may be NULL.
 * @param initial The state at the start; not NULL.
 * @param request Not NULL.
 * @param context Gives the tolerances, the longest substep, the budget and cancel; not NULL.
 * @param workspace Scratch, which need not be kept for resuming; not NULL.
 * @param workspace_count Its length: #MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64 doubles or more.
 * @param[in,out] progress May be NULL, if you will not resume.
 * @param[in,out] log Not NULL. Its `count` is not read.
 * @param[out] out_samples One state for each sample time. May be NULL if there are none.
 * @param[out] out_state The final state. It needs no initialising; not NULL.
 * @param[out] out_result From math_engine_trajectory_result_f64_init(); not NULL.
 * @return As math_engine_trajectory_integrate_f64(), or `OUTPUT_FULL`.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace, progress, log and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_trajectory_record_f64(
    math_engine_rigid_acceleration_f64_fn acceleration, void* user_data,
    const math_engine_motion_state_f64_t* initial,
    const math_engine_trajectory_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, math_engine_trajectory_progress_f64_t* progress,
    math_engine_trajectory_event_log_f64_t* log, math_engine_motion_state_f64_t* out_samples,
    math_engine_motion_state_f64_t* out_state, math_engine_trajectory_result_f64_t* out_result);

#ifdef __cplusplus
}
#endif

#endif
