/**
 * @file
 * @brief Motion states, and one-shot queries that return a value with a bound on its error.
 *
 * A query's `error_bound` is at least |computed − exact| for each of its numeric outputs, in that
 * output's SI unit, for every input that it accepts. "Exact" is the model's formula in real
 * arithmetic on the doubles given. The bound says nothing of how well the model fits the world.
 *
 * The bound is also tight. Each query states a scale S, and u is 2^-53. When every input is 0 or
 * from 1e-30 to 1e30 in magnitude, `error_bound` is at most 2^-500 plus:
 *
 * | mode | limit |
 * |---|---|
 * | `GAME_FAST` | 2^-30·S |
 * | `PC_PRECISION` | 64u·S; 8u·S for the linear and relative queries |
 * | `FULL` | 2^-90·S + an ulp of the largest output |
 *
 * In `FULL` each output is then also within 2^-500 + 2^-90·S + its own ulp of the exact value.
 *
 * Where a model branches on a rounded quantity, either side is right within rounding of the
 * threshold: the flags say which was taken, and the bound holds for that side. A clamp is no such
 * branch, so the bound holds for the clamped exact value. A vector is zero within `zero_tolerance`
 * when none of its components exceeds that in magnitude, and τ is max(`zero_tolerance`, 2^-40).
 *
 * Times are intervals: nothing here knows a clock, an entity or a registry. `OVERFLOW` needs an
 * input above 1e30 in magnitude, or a mass below 1e-30; tiny values are ordinary.
 */
#ifndef MATH_ENGINE_MOTION_H
#define MATH_ENGINE_MOTION_H

#include "math_engine_core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @brief The units of a struct's fields. */
typedef enum math_engine_motion_unit_system {
    MATH_ENGINE_MOTION_UNIT_SYSTEM_INVALID = 0, /**< What zeroed memory holds; refused. */
    MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1 = 1    /**< m, kg, s and rad. */
} math_engine_motion_unit_system_t;

/** @brief Which query filled a result. */
typedef enum math_engine_motion_model_id {
    /** None yet. */
    MATH_ENGINE_MOTION_MODEL_INVALID = 0,
    /** math_engine_motion_linear_evaluate_f64(). */
    MATH_ENGINE_MOTION_MODEL_LINEAR_CONSTANT_ACCELERATION_V1 = 1,
    /** math_engine_motion_relative_linear_f64(). */
    MATH_ENGINE_MOTION_MODEL_RELATIVE_LINEAR_V1 = 2,
    /** math_engine_motion_aerodynamic_load_f64(). */
    MATH_ENGINE_MOTION_MODEL_AERODYNAMIC_LOAD_V1 = 3,
    /** math_engine_motion_spin_decay_f64(). */
    MATH_ENGINE_MOTION_MODEL_SPIN_EXPONENTIAL_DECAY_V1 = 4,
    /** math_engine_motion_legacy_spin_drag_scale_f64(). */
    MATH_ENGINE_MOTION_MODEL_LEGACY_SPIN_DRAG_SCALE_V1 = 5
} math_engine_motion_model_id_t;

/** @brief How a result was computed. */
typedef enum math_engine_motion_quality {
    MATH_ENGINE_MOTION_QUALITY_INVALID = 0,            /**< Not yet. */
    MATH_ENGINE_MOTION_QUALITY_EXACT_ANALYTIC = 1,     /**< In `PC_PRECISION`. */
    MATH_ENGINE_MOTION_QUALITY_FAST_APPROXIMATION = 2, /**< In `GAME_FAST`. */
    MATH_ENGINE_MOTION_QUALITY_REFINED_BINARY = 3,     /**< In `FULL`. */
    MATH_ENGINE_MOTION_QUALITY_EMPIRICAL_BOUNDED = 4   /**< By a tuning curve, in any mode. */
} math_engine_motion_quality_t;

/** @brief The steering law of a candidate; see math_engine_motion_candidate_evaluate_f64(). */
typedef enum math_engine_motion_candidate_kind {
    MATH_ENGINE_MOTION_CANDIDATE_INVALID = 0,     /**< What zeroed memory holds; refused. */
    MATH_ENGINE_MOTION_CANDIDATE_SPRING = 1,      /**< Settle at the desired distance. */
    MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE = 2,   /**< Push away when nearer than it. */
    MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT = 3 /**< Circle the target at it. */
} math_engine_motion_candidate_kind_t;

/** @brief The first layout of #math_engine_motion_state_f64_t. */
#define MATH_ENGINE_MOTION_STATE_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_motion_result_f64_t. */
#define MATH_ENGINE_MOTION_RESULT_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_aerodynamic_input_f64_t. */
#define MATH_ENGINE_AERODYNAMIC_INPUT_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_motion_model_result_f64_t. */
#define MATH_ENGINE_MOTION_MODEL_RESULT_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_motion_candidate_input_f64_t. */
#define MATH_ENGINE_MOTION_CANDIDATE_INPUT_F64_VERSION_1 UINT32_C(1)
/** @brief The first layout of #math_engine_motion_candidate_output_f64_t. */
#define MATH_ENGINE_MOTION_CANDIDATE_OUTPUT_F64_VERSION_1 UINT32_C(1)

/** @brief A rigid body at one instant. Every number is finite, every vector in `frame_id`. */
typedef struct math_engine_motion_state_f64 {
    uint32_t struct_size;              /**< `sizeof(math_engine_motion_state_f64_t)`. */
    uint32_t struct_version;           /**< #MATH_ENGINE_MOTION_STATE_F64_VERSION_1. */
    uint32_t unit_system;              /**< #MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1. */
    uint32_t reserved0;                /**< Must be 0. */
    uint64_t frame_id;                 /**< The caller's name for the coordinate frame; not 0. */
    math_engine_vec3_f64_t position_m; /**< In m. */
    math_engine_vec3_f64_t linear_velocity_mps;      /**< In m/s. */
    math_engine_vec3_f64_t linear_acceleration_mps2; /**< In m/s². */
    /** Turns the body's axes into the frame's; of length 1 within `unit_tolerance`. */
    math_engine_quat_f64_t orientation;
    math_engine_vec3_f64_t angular_velocity_radps;      /**< In rad/s, by the right-hand rule. */
    math_engine_vec3_f64_t angular_acceleration_radps2; /**< In rad/s². */
    uint64_t reserved[2];                               /**< Must be 0. */
} math_engine_motion_state_f64_t;

/** @brief What the linear and relative queries return. */
typedef struct math_engine_motion_result_f64 {
    uint32_t struct_size;                 /**< `sizeof(math_engine_motion_result_f64_t)`. */
    uint32_t struct_version;              /**< #MATH_ENGINE_MOTION_RESULT_F64_VERSION_1. */
    uint32_t flags;                       /**< `MATH_ENGINE_RESULT_FLAG_*` bits. */
    uint32_t model_id;                    /**< A #math_engine_motion_model_id_t. */
    uint32_t model_version;               /**< 1. */
    uint32_t quality;                     /**< A #math_engine_motion_quality_t. */
    uint32_t reserved0;                   /**< Written as 0. */
    uint32_t reserved1;                   /**< Written as 0. */
    math_engine_motion_state_f64_t state; /**< The state after the interval. */
    double local_interval_seconds;        /**< The interval that was asked for, in s. */
    double residual;                      /**< 0: both models are closed forms. */
    double error_bound;                   /**< Covers each computed component of `state`. */
    uint64_t reserved[2];                 /**< Written as 0. */
} math_engine_motion_result_f64_t;

/** @brief A body, the fluid round it and their relative motion. Every number is finite. */
typedef struct math_engine_aerodynamic_input_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_aerodynamic_input_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_AERODYNAMIC_INPUT_F64_VERSION_1. */
    uint32_t unit_system;    /**< #MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1. */
    uint32_t reserved0;      /**< Must be 0. */
    uint64_t frame_id;       /**< The frame of the three vectors; not 0. */
    /** v, in m/s: the body's velocity less the wind's, so it points the way the body moves. */
    math_engine_vec3_f64_t relative_flow_velocity_mps;
    /** ω, in rad/s, by the right-hand rule. */
    math_engine_vec3_f64_t spin_radps;
    /** r, of any length: lift acts along its part across v. Unused when Cl is 0. */
    math_engine_vec3_f64_t lift_reference_direction;
    double fluid_density_kg_per_m3; /**< ρ; positive. */
    double reference_area_m2;       /**< A; positive. */
    double characteristic_length_m; /**< L, the lever of the Magnus force; positive. */
    double mass_kg;                 /**< Positive. */
    double drag_coefficient;        /**< Cd; not negative. */
    double lift_coefficient;        /**< Cl; not negative. */
    double magnus_coefficient;      /**< Cm; of either sign. */
    double reserved_scalar;         /**< Must be 0. */
    uint64_t reserved[2];           /**< Must be 0. */
} math_engine_aerodynamic_input_f64_t;

/** @brief What the load, decay and scale queries return. A field that a model leaves out is 0. */
typedef struct math_engine_motion_model_result_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_motion_model_result_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_MOTION_MODEL_RESULT_F64_VERSION_1. */
    uint32_t flags;          /**< `MATH_ENGINE_RESULT_FLAG_*` bits. */
    uint32_t model_id;       /**< A #math_engine_motion_model_id_t. */
    uint32_t model_version;  /**< 1. */
    uint32_t quality;        /**< A #math_engine_motion_quality_t. */
    uint32_t reserved0;      /**< Written as 0. */
    uint32_t reserved1;      /**< Written as 0. */
    uint64_t frame_id;       /**< The frame of the input and of the vectors here. */
    /** Load: the whole force, in N. Decay: the spin that is left, in rad/s. */
    math_engine_vec3_f64_t vector_value;
    /** Load: the force over the mass, in m/s². */
    math_engine_vec3_f64_t secondary_vector;
    /** Load: the Magnus force alone, in N. */
    math_engine_vec3_f64_t tertiary_vector;
    /** Load: the size of the drag, in N. Decay: the fraction left. Scale: the scale. */
    double scalar_value;
    /** Load: the size of the lift, in N. */
    double secondary_value;
    /** Load: lift and Magnus along the flow, in N, ideally 0. Scale: what the clamp added. */
    double residual;
    /** Covers each component of the vectors, `scalar_value` and `secondary_value`. */
    double error_bound;
    uint64_t reserved[2]; /**< Written as 0. */
} math_engine_motion_model_result_f64_t;

/** @brief A target as the steered (reference) body sees it. Every number is finite. */
typedef struct math_engine_motion_candidate_input_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_motion_candidate_input_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_MOTION_CANDIDATE_INPUT_F64_VERSION_1. */
    uint32_t kind;           /**< A #math_engine_motion_candidate_kind_t other than 0. */
    uint32_t unit_system;    /**< #MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1. */
    uint64_t frame_id;       /**< The frame of both vectors; not 0. */
    math_engine_vec3_f64_t relative_position_m;   /**< r, in m: the target's less the body's. */
    math_engine_vec3_f64_t relative_velocity_mps; /**< v, in m/s: the target's less the body's. */
    double primary_gain;                          /**< k1, in 1/s²; not negative. */
    double secondary_gain;                        /**< k2, in 1/s; not negative. */
    double desired_distance_m;                    /**< d0; not negative. */
    double acceleration_limit_mps2;               /**< The longest answer allowed; positive. */
    uint64_t reserved[2];                         /**< Must be 0. */
} math_engine_motion_candidate_input_f64_t;

/** @brief An acceleration that a steering law proposes. */
typedef struct math_engine_motion_candidate_output_f64 {
    uint32_t struct_size;    /**< `sizeof(math_engine_motion_candidate_output_f64_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_MOTION_CANDIDATE_OUTPUT_F64_VERSION_1. */
    uint32_t flags;          /**< `MATH_ENGINE_RESULT_FLAG_*` bits. */
    uint32_t kind;           /**< The input's kind. */
    uint64_t frame_id;       /**< The input's frame. */
    math_engine_vec3_f64_t acceleration_mps2; /**< For the reference body, in m/s². */
    double score;         /**< How far the distance is from what the law wants, in m. */
    double error_bound;   /**< Covers each component of the acceleration, and not the score. */
    uint64_t reserved[2]; /**< Written as 0. */
} math_engine_motion_candidate_output_f64_t;

/**
 * @brief Makes a body at rest at the origin, with the identity orientation.
 * @param frame_id Not 0.
 * @param[out] out_state The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_motion_state_f64_init(uint64_t frame_id, math_engine_motion_state_f64_t* out_state);

/**
 * @brief Checks every field of a state, as each function that takes one does.
 * @param state Borrowed; not NULL.
 * @param context Gives `unit_tolerance`, in any mode. Borrowed; not NULL.
 * @return `OK`, or the status of a fault.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_state_f64_validate(
    const math_engine_motion_state_f64_t* state, const math_engine_context_t* context);

/**
 * @brief Readies a result for the linear and relative queries. Its `state` is in frame 0.
 * @param[out] out_result The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_motion_result_f64_init(math_engine_motion_result_f64_t* out_result);

/**
 * @brief Moves a state under its constant acceleration: p + v·t + a·t²/2 and v + a·t.
 *
 * The other fields are copied bit for bit, so the body does not turn; at t = 0 all of them are.
 * S is the largest over the axes of |p| + |v|·t + |a|·t²/2 and |v| + |a|·t.
 * @param state Borrowed; not NULL. It may be `&out_result->state`.
 * @param local_interval_seconds t, in s; finite and not negative.
 * @param context Borrowed; not NULL.
 * @param[out] out_result The caller's, from math_engine_motion_result_f64_init(); not NULL.
 * @return `OK`, `OVERFLOW`, or the status of a faulty argument.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_linear_evaluate_f64(
    const math_engine_motion_state_f64_t* state, double local_interval_seconds,
    const math_engine_context_t* context, math_engine_motion_result_f64_t* out_result);

/**
 * @brief Gives one body's position, velocity and acceleration less another's, after an interval.
 *
 * The differences are taken first, so two close bodies far from the origin lose nothing. The
 * result has the identity orientation and no spin. S is that of the linear query on the
 * differences, and at least the largest component of the difference in acceleration.
 * @param subject Borrowed; not NULL. It may be `&out_result->state`.
 * @param reference In the subject's frame. Borrowed; not NULL. It may be `&out_result->state`.
 * @param local_interval_seconds In s; finite and not negative.
 * @param context Borrowed; not NULL.
 * @param[out] out_result The caller's, from math_engine_motion_result_f64_init(); not NULL.
 * @return `OK`, `OVERFLOW`, or the status of a faulty argument.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_relative_linear_f64(
    const math_engine_motion_state_f64_t* subject, const math_engine_motion_state_f64_t* reference,
    double local_interval_seconds, const math_engine_context_t* context,
    math_engine_motion_result_f64_t* out_result);

/**
 * @brief Zeroes an aerodynamic input. It is invalid until density, area, length and mass are set.
 * @param frame_id Not 0.
 * @param[out] out_input The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_aerodynamic_input_f64_init(
    uint64_t frame_id, math_engine_aerodynamic_input_f64_t* out_input);

/**
 * @brief Readies a result for the load, decay and scale queries.
 * @param[out] out_result The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_motion_model_result_f64_init(math_engine_motion_model_result_f64_t* out_result);

/**
 * @brief Sums drag −½ρA·Cd·|v|·v, lift ½ρA·Cl·|v|² across v, and Magnus ρA·L·Cm·(ω × v).
 *
 * Gravity is not included. When no component of v exceeds `zero_tolerance`, the load is zero and
 * flagged `DEGENERATE`.
 *
 * With s the sine from r to v, S = max(1, 1/mass)·(drag + lift/s + ρA·L·|Cm|·|ω|·|v|). `residual`
 * keeps to the limit on the bound in `PC_PRECISION`, or in `GAME_FAST` to that mode's.
 * @param input Borrowed; not NULL.
 * @param context Borrowed; not NULL.
 * @param[out] out_result The caller's, from math_engine_motion_model_result_f64_init(); not NULL.
 * @return `OK`; `DEGENERATE` when Cl is positive and s ≤ τ/2, and never when s ≥ 2τ; `OVERFLOW`; or
 * the status of a faulty argument.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_aerodynamic_load_f64(
    const math_engine_aerodynamic_input_f64_t* input, const math_engine_context_t* context,
    math_engine_motion_model_result_f64_t* out_result);

/**
 * @brief Slows a spin by the factor exp(−rate·t). Decay to zero is no error.
 *
 * When the rate or the interval is 0, the spin comes back bit for bit. S is the factor times
 * (1 + rate·t), times the largest of 1 and the magnitudes of the spin's components.
 * @param angular_velocity_radps In rad/s. Borrowed; not NULL. It may lie in `out_result`.
 * @param decay_rate_per_second In 1/s; finite and not negative.
 * @param local_interval_seconds t, in s; finite and not negative.
 * @param frame_id Not 0.
 * @param context Borrowed; not NULL.
 * @param[out] out_result The caller's, from math_engine_motion_model_result_f64_init(); not NULL.
 * @return `OK`, or the status of a faulty argument.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_spin_decay_f64(
    const math_engine_vec3_f64_t* angular_velocity_radps, double decay_rate_per_second,
    double local_interval_seconds, uint64_t frame_id, const math_engine_context_t* context,
    math_engine_motion_model_result_f64_t* out_result);

/**
 * @brief A tuning curve that scales drag by how spin lines up with velocity; not a physical law.
 *
 * With σ = min(|ω|, max_spin)/max_spin and c the cosine from ω to v, the scale is
 * 1 − σ·max_reduction·max(c, 0) + σ·max_penalty·max(−c, 0), clamped. If ω or v is zero within
 * `zero_tolerance`, it is 1, clamped, and flagged `DEGENERATE`. The result is always
 * `EMPIRICAL_BOUNDED` and `UNCERTAIN`, and is flagged `CLAMPED` when `residual` is not 0.
 * S = 1 + max_reduction + max_penalty.
 * @param spin_radps ω, in rad/s. Borrowed; not NULL. It may lie in `out_result`.
 * @param velocity_mps v, in m/s. Borrowed; not NULL. It may lie in `out_result`.
 * @param max_effective_spin_radps The spin, in rad/s, past which more has no effect; positive.
 * @param max_reduction What full spin along v takes off; not negative.
 * @param max_penalty What full spin against v adds; not negative.
 * @param minimum_scale The lower clamp.
 * @param maximum_scale The upper clamp; at least the lower.
 * @param frame_id Not 0.
 * @param context Borrowed; not NULL.
 * @param[out] out_result The caller's, from math_engine_motion_model_result_f64_init(); not NULL.
 * @return `OK`, `OVERFLOW`, or the status of a faulty argument.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_legacy_spin_drag_scale_f64(
    const math_engine_vec3_f64_t* spin_radps, const math_engine_vec3_f64_t* velocity_mps,
    double max_effective_spin_radps, double max_reduction, double max_penalty, double minimum_scale,
    double maximum_scale, uint64_t frame_id, const math_engine_context_t* context,
    math_engine_motion_model_result_f64_t* out_result);

/**
 * @brief Zeroes a steering input. It is invalid until `acceleration_limit_mps2` is set.
 * @param kind The steering law.
 * @param frame_id Not 0.
 * @param[out] out_input The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_candidate_input_f64_init(
    math_engine_motion_candidate_kind_t kind, uint64_t frame_id,
    math_engine_motion_candidate_input_f64_t* out_input);

/**
 * @brief Checks every field of a steering input.
 * @param input Borrowed; not NULL.
 * @return `OK`, or the status of a fault.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_candidate_input_f64_validate(
    const math_engine_motion_candidate_input_f64_t* input);

/**
 * @brief Readies a steering output.
 * @param kind The steering law.
 * @param frame_id Not 0.
 * @param[out] out_output The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_candidate_output_f64_init(
    math_engine_motion_candidate_kind_t kind, uint64_t frame_id,
    math_engine_motion_candidate_output_f64_t* out_output);

/**
 * @brief Proposes an acceleration for the reference body. The laws are this library's own choice.
 *
 * With d = |r|, n = r/d, and e the unit vector along w = (v·n)n − v:
 *
 * | kind | acceleration | score |
 * |---|---|---|
 * | spring | (k1·(d − d0) + k2·v·n)·n | abs(d − d0) |
 * | avoidance | −(d0 − d)·max(0, k1 − k2·v·n/d0)·n for d < d0, else 0 | max(0, d0 − d) |
 * | encirclement | k1·r + k2·(v + √k1·d0·e) | abs(d − d0) |
 *
 * An acceleration longer than the limit is scaled down to it and flagged `CLAMPED`. When r is zero
 * within `zero_tolerance`, n = (1, 0, 0), flagged `DEGENERATE`: two bodies at one point then get
 * the same push, so negate it for one of them. When |w| ≤ τ·max(1 m/s, |v|), give or take a factor
 * of 2, e is along n × ẑ, also flagged `DEGENERATE`; it is along n × x̂ if r is not zero and its z
 * is larger in magnitude than both its x and its y.
 *
 * S = k1·(d + d0) + k2·|v|. Encirclement adds k2·√k1·d0·|v|/|w|, or k2·√k1·d0 when e is the
 * fallback. The score is within 8u·(d + d0) + 2^-500.
 * @param input Borrowed; not NULL.
 * @param context Borrowed; not NULL.
 * @param[out] out_output The caller's, from math_engine_motion_candidate_output_f64_init(); not
 * NULL. It takes the input's kind and frame.
 * @return `OK`, `OVERFLOW`, or the status of a faulty argument.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_motion_candidate_evaluate_f64(
    const math_engine_motion_candidate_input_f64_t* input, const math_engine_context_t* context,
    math_engine_motion_candidate_output_f64_t* out_output);

#ifdef __cplusplus
}
#endif

#endif
