/**
 * @file
 * @brief Many bodies in one call, several at a time in the processor's vector registers.
 *
 * Each body gets the status and the bits that the single call gives it, on every processor. Steps
 * and forces run in the caller's floating-point settings, so for them this needs rounding to
 * nearest.
 *
 * **Arrays.** Every number has an array of its own, in which element i belongs to body i. A call
 * touches only the elements in its range. The arrays are the caller's, are used only during the
 * call, and need no more alignment than their type's. Those that are read may overlap each other.
 * One that is written may overlap nothing, except that an array of `out_state` may be the very
 * same as its counterpart in the input, to move the bodies in place.
 *
 * **Two kinds of failure.** The return value speaks of what the bodies have in common: unless it is
 * `OK`, nothing was written. `OK` does not mean that every body succeeded, so look at
 * `out_failed_count`. A body that fails has the reason in `out_statuses` and keeps its other
 * outputs, and math_engine_last_error_message() explains one such failure.
 *
 * **Threads.** The library starts none. Yours may share every struct and array, as long as their
 * ranges are disjoint and each has its own workspace and `out_failed_count`.
 */
#ifndef MATH_ENGINE_BATCH_H
#define MATH_ENGINE_BATCH_H

#include "math_engine_core.h"
#include "math_engine_dynamics.h"
#include "math_engine_forces.h"
#include "math_engine_motion.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @brief Bits of math_engine_batch_range::flags and math_engine_batch_block_f64::flags. */
enum {
    /** Keep to the instructions that every processor of the architecture has. */
    MATH_ENGINE_BATCH_FLAG_BASELINE = UINT32_C(1) << 0
};

/** @brief The first layout of #math_engine_batch_range_t. */
#define MATH_ENGINE_BATCH_RANGE_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_batch_state_f64_t. */
#define MATH_ENGINE_BATCH_STATE_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_batch_aerodynamic_input_f64_t. */
#define MATH_ENGINE_BATCH_AERODYNAMIC_INPUT_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_batch_aerodynamic_output_f64_t. */
#define MATH_ENGINE_BATCH_AERODYNAMIC_OUTPUT_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_batch_block_f64_t. */
#define MATH_ENGINE_BATCH_BLOCK_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_batch_projectile_f64_t. */
#define MATH_ENGINE_BATCH_PROJECTILE_F64_VERSION_1 UINT32_C(1)

/** @brief A vector for each body. */
typedef struct math_engine_batch_vec3_f64 {
    double* x; /**< The first components. */
    double* y; /**< The second components. */
    double* z; /**< The third components. */
} math_engine_batch_vec3_f64_t;

/** @brief A vector for each body, to be read. */
typedef struct math_engine_batch_const_vec3_f64 {
    const double* x; /**< The first components. */
    const double* y; /**< The second components. */
    const double* z; /**< The third components. */
} math_engine_batch_const_vec3_f64_t;

/** @brief A quaternion for each body. */
typedef struct math_engine_batch_quat_f64 {
    double* w; /**< The scalar parts. */
    double* x; /**< The coefficients of i. */
    double* y; /**< The coefficients of j. */
    double* z; /**< The coefficients of k. */
} math_engine_batch_quat_f64_t;

/** @brief A quaternion for each body, to be read. */
typedef struct math_engine_batch_const_quat_f64 {
    const double* w; /**< The scalar parts. */
    const double* x; /**< The coefficients of i. */
    const double* y; /**< The coefficients of j. */
    const double* z; /**< The coefficients of k. */
} math_engine_batch_const_quat_f64_t;

/** @brief The bodies that a call works on. Start from math_engine_batch_range_init(). */
typedef struct math_engine_batch_range {
    uint32_t struct_size;    /**< `sizeof(math_engine_batch_range_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_BATCH_RANGE_VERSION_1. */
    uint32_t flags;          /**< `MATH_ENGINE_BATCH_FLAG_*` bits. */
    uint32_t reserved0;      /**< Must be 0. */
    size_t first;            /**< The index of the first body; at most `SIZE_MAX / 32`. */
    size_t count;            /**< From 1 to `SIZE_MAX / 32`. */
    uint64_t reserved[2];    /**< Must be 0. */
} math_engine_batch_range_t;

/**
 * @brief Where the fields of each body's #math_engine_motion_state_f64_t lie.
 *
 * Start from math_engine_batch_state_f64_init(). Each function says which arrays it uses; the
 * others may be NULL. No function changes this struct, nor writes through one that is its input.
 */
typedef struct math_engine_batch_state_f64 {
    uint32_t struct_size;                    /**< `sizeof(math_engine_batch_state_f64_t)`. */
    uint32_t struct_version;                 /**< #MATH_ENGINE_BATCH_STATE_F64_VERSION_1. */
    uint32_t unit_system;                    /**< #MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1. */
    uint32_t reserved0;                      /**< Must be 0. */
    uint64_t frame_id;                       /**< The frame of every body; not 0. */
    math_engine_batch_vec3_f64_t position_m; /**< In m. */
    math_engine_batch_vec3_f64_t linear_velocity_mps;      /**< In m/s. */
    math_engine_batch_vec3_f64_t linear_acceleration_mps2; /**< In m/s². */
    math_engine_batch_quat_f64_t orientation; /**< Of length 1 within `unit_tolerance`. */
    math_engine_batch_vec3_f64_t angular_velocity_radps;      /**< In rad/s. */
    math_engine_batch_vec3_f64_t angular_acceleration_radps2; /**< In rad/s². */
    uint64_t reserved[2];                                     /**< Must be 0. */
} math_engine_batch_state_f64_t;

/**
 * @brief Each body's #math_engine_aerodynamic_input_f64_t, whose units and limits apply.
 *
 * Start from math_engine_batch_aerodynamic_input_f64_init(). Any array may be NULL, and every body
 * then has the number in `shared`.
 */
typedef struct math_engine_batch_aerodynamic_input_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_batch_aerodynamic_input_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_BATCH_AERODYNAMIC_INPUT_F64_VERSION_1. */
    /** Valid on its own. Borrowed; not NULL. */
    const math_engine_aerodynamic_input_f64_t* shared;
    math_engine_batch_const_vec3_f64_t relative_flow_velocity_mps; /**< v. */
    math_engine_batch_const_vec3_f64_t spin_radps;                 /**< ω. */
    math_engine_batch_const_vec3_f64_t lift_reference_direction;   /**< r. */
    const double* fluid_density_kg_per_m3;                         /**< ρ. */
    const double* reference_area_m2;                               /**< A. */
    const double* characteristic_length_m;                         /**< L. */
    const double* mass_kg;                                         /**< The mass. */
    const double* drag_coefficient;                                /**< Cd. */
    const double* lift_coefficient;                                /**< Cl. */
    const double* magnus_coefficient;                              /**< Cm. */
    uint64_t reserved[2];                                          /**< Must be 0. */
} math_engine_batch_aerodynamic_input_f64_t;

/**
 * @brief Where the fields of each body's #math_engine_motion_model_result_f64_t go.
 *
 * Start from math_engine_batch_aerodynamic_output_f64_init(), and leave NULL what you do not need.
 */
typedef struct math_engine_batch_aerodynamic_output_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_batch_aerodynamic_output_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_BATCH_AERODYNAMIC_OUTPUT_F64_VERSION_1. */
    math_engine_batch_vec3_f64_t force_n;           /**< `vector_value`, in N. */
    math_engine_batch_vec3_f64_t acceleration_mps2; /**< `secondary_vector`, in m/s². */
    math_engine_batch_vec3_f64_t magnus_force_n;    /**< `tertiary_vector`, in N. */
    double* drag_n;                                 /**< `scalar_value`, in N. */
    double* lift_n;                                 /**< `secondary_value`, in N. */
    double* residual_n;                             /**< `residual`, in N. */
    double* error_bound;                            /**< Covers all of those but the residual. */
    uint32_t* flags;                                /**< `MATH_ENGINE_RESULT_FLAG_*` bits. */
    uint64_t reserved[2];                           /**< Must be 0. */
} math_engine_batch_aerodynamic_output_f64_t;

/**
 * @brief Consecutive bodies at one stage of a step, as a callback sees them.
 *
 * @warning Here element i belongs to body `first + i`.
 */
typedef struct math_engine_batch_block_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_batch_block_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_BATCH_BLOCK_F64_VERSION_1. */
    uint32_t flags;          /**< Those of the step's range. */
    uint32_t reserved0;      /**< Must be 0. */
    size_t first;            /**< The index of the first body; at most `SIZE_MAX / 32`. */
    size_t count;            /**< The length of each array, from 1 to `SIZE_MAX / 32`. */
    uint64_t frame_id;       /**< The frame of every body; not 0. */
    math_engine_batch_const_vec3_f64_t position_m;             /**< In m. */
    math_engine_batch_const_vec3_f64_t linear_velocity_mps;    /**< In m/s. */
    math_engine_batch_const_quat_f64_t orientation;            /**< Of unit length. */
    math_engine_batch_const_vec3_f64_t angular_velocity_radps; /**< In rad/s, in the frame. */
    uint64_t reserved[2];                                      /**< Must be 0. */
} math_engine_batch_block_f64_t;

/**
 * @brief Each body's #math_engine_projectile_f64_t, whose units and limits apply.
 *
 * Start from math_engine_batch_projectile_f64_init(). Any array may be NULL, and every body then
 * has the number in `shared`. A table or callback there overrules the three coefficients, as ever.
 */
typedef struct math_engine_batch_projectile_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_batch_projectile_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_BATCH_PROJECTILE_F64_VERSION_1. */
    /** Valid on its own. Borrowed; not NULL. */
    const math_engine_projectile_f64_t* shared;
    math_engine_batch_const_vec3_f64_t gravity_mps2;             /**< Gravity. */
    math_engine_batch_const_vec3_f64_t wind_mps;                 /**< The velocity of the air. */
    math_engine_batch_const_vec3_f64_t lift_reference_direction; /**< Sets the lift's direction. */
    const double* fluid_density_kg_per_m3;                       /**< ρ. */
    const double* reference_area_m2;                             /**< A. */
    const double* characteristic_length_m;                       /**< L. */
    const double* mass_kg;                                       /**< The mass. */
    const double* spin_decay_per_second;                         /**< The rate of decay. */
    const double* drag_coefficient;                              /**< `coefficients.drag`. */
    const double* lift_coefficient;                              /**< `coefficients.lift`. */
    const double* magnus_coefficient;                            /**< `coefficients.magnus`. */
    uint64_t reserved[2];                                        /**< Must be 0. */
} math_engine_batch_projectile_f64_t;

/**
 * @brief Evaluates the accelerations of a block of bodies, by the rules of math_engine_dynamics.h.
 *
 * The step chooses how long its blocks are, and leaves out the bodies that have failed. Everything
 * is borrowed for the call, and only `user_data` may be NULL.
 * @param local_time_seconds The time, in s.
 * @param block Finite numbers, with unit orientations.
 * @param user_data The pointer given to the step.
 * @param[out] out_linear_acceleration_mps2 Write `block->count` elements of each array, in m/s².
 * @param[out] out_angular_acceleration_radps2 Likewise, in rad/s².
 * @param[out] out_statuses `block->count` elements that start as `OK`. To fail one body alone, put
 * there what a single callback would return.
 * @return `OK`, or a status that ends the step: every body that has not finished fails with it.
 */
typedef math_engine_status_t (*math_engine_batch_acceleration_f64_fn)(
    double local_time_seconds, const math_engine_batch_block_f64_t* block, void* user_data,
    const math_engine_batch_vec3_f64_t* out_linear_acceleration_mps2,
    const math_engine_batch_vec3_f64_t* out_angular_acceleration_radps2,
    math_engine_status_t* out_statuses);

/**
 * @brief Names the instructions that a batch runs on here: "avx2", "sse2", "neon" or "generic".
 * @param flags Those of a range. Unknown bits are ignored.
 * @return A static string; never NULL.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API const char* math_engine_batch_instruction_set(uint32_t flags);

/**
 * @brief Makes a range of bodies, with no flags.
 * @param first The index of the first body; at most `SIZE_MAX / 32`.
 * @param count From 1 to `SIZE_MAX / 32`.
 * @param[out] out_range The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT` or `INVALID_SIZE`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_batch_range_init(size_t first, size_t count, math_engine_batch_range_t* out_range);

/**
 * @brief Makes a state whose arrays are all NULL.
 * @param frame_id Not 0.
 * @param[out] out_state The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_batch_state_f64_init(uint64_t frame_id, math_engine_batch_state_f64_t* out_state);

/**
 * @brief Does math_engine_motion_linear_evaluate_f64() for each body.
 * @param state Gives the positions, linear velocities and linear accelerations. Not NULL.
 * @param local_interval_seconds t, in s; finite and not negative.
 * @param range Borrowed; not NULL.
 * @param context Borrowed; not NULL.
 * @param out_state Filled in by the caller, in the same frame: its positions and linear velocities
 * are written. It may be `state`; not NULL.
 * @param[out] out_error_bounds Each body's `error_bound`; may be NULL.
 * @param[out] out_statuses Each body's `OK`, `NON_FINITE` or `OVERFLOW`; not NULL.
 * @param[out] out_failed_count How many of those are not `OK`; not NULL.
 * @return `OK`, or the status of a faulty argument.
 * @par Thread safety
 * Safe on disjoint ranges.
 */
MATH_ENGINE_API math_engine_status_t math_engine_batch_linear_evaluate_f64(
    const math_engine_batch_state_f64_t* state, double local_interval_seconds,
    const math_engine_batch_range_t* range, const math_engine_context_t* context,
    const math_engine_batch_state_f64_t* out_state, double* out_error_bounds,
    math_engine_status_t* out_statuses, size_t* out_failed_count);

/**
 * @brief Makes an input in which every body has the numbers of `shared`.
 * @param shared Not NULL. Only the pointer is kept, so it must outlive the calls that use it.
 * @param[out] out_input The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_batch_aerodynamic_input_f64_init(const math_engine_aerodynamic_input_f64_t* shared,
                                             math_engine_batch_aerodynamic_input_f64_t* out_input);

/**
 * @brief Makes an output whose arrays are all NULL.
 * @param[out] out_output The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_batch_aerodynamic_output_f64_init(
    math_engine_batch_aerodynamic_output_f64_t* out_output);

/**
 * @brief Does math_engine_motion_aerodynamic_load_f64() for each body.
 * @param input Borrowed; not NULL.
 * @param range Borrowed; not NULL.
 * @param context Borrowed; not NULL.
 * @param out_output Filled in by the caller: its arrays are written. Not NULL.
 * @param[out] out_statuses Each body's `OK`, `NON_FINITE`, `INVALID_ARGUMENT`, `DEGENERATE` or
 * `OVERFLOW`; not NULL.
 * @param[out] out_failed_count How many of those are not `OK`; not NULL.
 * @return `OK`, or the status of a faulty argument.
 * @par Thread safety
 * Safe on disjoint ranges.
 */
MATH_ENGINE_API math_engine_status_t math_engine_batch_aerodynamic_load_f64(
    const math_engine_batch_aerodynamic_input_f64_t* input, const math_engine_batch_range_t* range,
    const math_engine_context_t* context,
    const math_engine_batch_aerodynamic_output_f64_t* out_output,
    math_engine_status_t* out_statuses, size_t* out_failed_count);

/**
 * @brief Tells how many doubles of workspace a batch step needs: 4096, for any number of bodies.
 * @param method A fixed rigid method, or `AUTO`.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT` or `UNSUPPORTED`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_batch_rigid_workspace_count_f64(uint32_t method, size_t* out_workspace_count);

/**
 * @brief Does math_engine_rigid_integrator_step_f64() for each body, with a fixed method.
 *
 * There is no step result: the bodies end at the event boundary, or else at the rounded sum of the
 * request's start and step.
 *
 * `context.max_evaluations` is each body's own, and the call is refused if the method needs more.
 * `context.cancel` is asked before each block; once it cancels, the remaining bodies are
 * `CANCELLED`.
 * @param acceleration Not NULL.
 * @param user_data Passed to `acceleration`; may be NULL.
 * @param current Gives every array, but a NULL one of the accelerations stands for zeros. Not NULL.
 * @param range Borrowed; not NULL.
 * @param request With either Euler method, velocity Verlet or RK4; or `AUTO` in `GAME_FAST`.
 * Borrowed; not NULL.
 * @param context Borrowed; not NULL.
 * @param workspace Scratch; not NULL.
 * @param workspace_count Its length in doubles; see math_engine_batch_rigid_workspace_count_f64().
 * @param out_state Filled in by the caller, in the same frame: every array is written, but those of
 * the accelerations may be NULL. It may be `current`; not NULL.
 * @param[out] out_statuses Each body's `OK`, `NON_FINITE`, `INVALID_ARGUMENT`, `OVERFLOW`,
 * `CANCELLED`, `CALLBACK_FAILED` or the callback's own; not NULL.
 * @param[out] out_failed_count How many of those are not `OK`; not NULL.
 * @return `OK`, the status of a faulty argument, `WORKSPACE_TOO_SMALL`, `STEP_UNDERFLOW`,
 * `OVERFLOW` (of the time) or `BUDGET_EXHAUSTED`.
 * @par Thread safety
 * Safe on disjoint ranges when the callbacks are, and each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_batch_rigid_step_f64(
    math_engine_batch_acceleration_f64_fn acceleration, void* user_data,
    const math_engine_batch_state_f64_t* current, const math_engine_batch_range_t* range,
    const math_engine_integrator_step_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, const math_engine_batch_state_f64_t* out_state,
    math_engine_status_t* out_statuses, size_t* out_failed_count);

/**
 * @brief Makes a block of no bodies, for calling a force outside a step. It is invalid until it has
 * a count.
 * @param frame_id Not 0.
 * @param[out] out_block The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_batch_block_f64_init(uint64_t frame_id, math_engine_batch_block_f64_t* out_block);

/**
 * @brief Makes projectiles that all have the numbers of `shared`.
 * @param shared Not NULL. Only the pointer is kept, so it must outlive the calls that use it.
 * @param[out] out_projectiles The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_batch_projectile_f64_init(const math_engine_projectile_f64_t* shared,
                                      math_engine_batch_projectile_f64_t* out_projectiles);

/**
 * @brief Does math_engine_projectile_acceleration_f64() for each body of a block, as a
 * #math_engine_batch_acceleration_f64_fn.
 * @param local_time_seconds Not used.
 * @param block In the projectiles' frame; only its two velocities are read. Borrowed; not NULL.
 * @param projectiles A #math_engine_batch_projectile_f64_t, which is only read; not NULL. Its
 * arrays are those of the whole batch, so they are read from `block->first` on.
 * @param out_linear_acceleration_mps2 Its arrays are written, in m/s². Not NULL.
 * @param out_angular_acceleration_radps2 Its arrays are written, in rad/s². Not NULL.
 * @param[out] out_statuses What the single call returns for each body; not NULL.
 * @return `OK`, or the status of a faulty argument.
 * @par Thread safety
 * Safe when the coefficients' callback is.
 */
MATH_ENGINE_API math_engine_status_t math_engine_batch_projectile_acceleration_f64(
    double local_time_seconds, const math_engine_batch_block_f64_t* block, void* projectiles,
    const math_engine_batch_vec3_f64_t* out_linear_acceleration_mps2,
    const math_engine_batch_vec3_f64_t* out_angular_acceleration_radps2,
    math_engine_status_t* out_statuses);

#ifdef __cplusplus
}
#endif

#endif
