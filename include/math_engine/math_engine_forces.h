/**
 * @file math_engine_forces.h
 * Two ready-made acceleration callbacks for any rigid method: a projectile and a rigid body. Pass
 * the function as the callback, and a pointer to its description as `user_data`.
 *
 * Both check their arguments on every call, write nothing on failure, and compute in the caller's
 * floating-point settings, as steps do. They return no error bound.
 *
 * An adaptive method tries states that the body never reaches. Where one of these two functions is
 * itself the callback, its `OVERFLOW`, `NON_FINITE` or `INVALID_ARGUMENT` at such a state only
 * rejects the trial, and is returned if no shorter one will do; the last error message is then its
 * own. Called from a callback of yours, it is treated as yours.
 */
#ifndef MATH_ENGINE_FORCES_H
#define MATH_ENGINE_FORCES_H

#include "math_engine_core.h"
#include "math_engine_motion.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The first layout of ::math_engine_projectile_f64_t. */
#define MATH_ENGINE_PROJECTILE_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_rigid_body_f64_t. */
#define MATH_ENGINE_RIGID_BODY_F64_VERSION_1 UINT32_C(1)

/** The dimensionless coefficients of the aerodynamic load. All are finite. */
typedef struct math_engine_aerodynamic_coefficients_f64 {
    double drag;   /**< Cd; not negative. */
    double lift;   /**< Cl; not negative. */
    double magnus; /**< Cm, of either sign. */
} math_engine_aerodynamic_coefficients_f64_t;

/**
 * Gives a projectile's coefficients. It is not called where |v|^2 rounds to zero, and follows the
 * rules of an acceleration callback (math_engine_dynamics.h).
 *
 * @param airspeed_mps |v|, where v is the velocity less the wind, m/s. Positive.
 * @param spin_ratio L |omega| / |v|, at most `DBL_MAX`.
 * @param user_data The projectile's `coefficients_user_data`; may be NULL.
 * @param[out] out_coefficients Borrowed; not NULL. Write all three.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the force to return.
 */
typedef math_engine_status_t (*math_engine_aerodynamic_coefficients_f64_fn)(
    double airspeed_mps, double spin_ratio, void* user_data,
    math_engine_aerodynamic_coefficients_f64_t* out_coefficients);

/**
 * Coefficients on a grid of airspeeds and spin ratios: bilinear between the points, and constant
 * past the edges. An axis of one point makes a table of the other alone. The arrays are borrowed.
 * Its layout is fixed by the version of the projectile that points to it.
 */
typedef struct math_engine_aerodynamic_table_f64 {
    const double* airspeeds_mps; /**< Not negative and strictly increasing, m/s; not NULL. */
    size_t airspeed_count;       /**< From 1 to 65536. */
    const double* spin_ratios;   /**< Not negative and strictly increasing; not NULL. */
    size_t spin_ratio_count;     /**< From 1 to 65536. */
    /** For airspeed i and spin ratio j, element `i * spin_ratio_count + j`; not NULL. */
    const math_engine_aerodynamic_coefficients_f64_t* coefficients;
} math_engine_aerodynamic_table_f64_t;

/**
 * A body in gravity and moving air. Start from math_engine_projectile_f64_init().
 *
 * With v the velocity less the wind, the angular acceleration is -decay omega, and the linear one
 * gravity + (rho A / mass) (-Cd |v| v / 2 + Cl |v|^2 n / 2 + L Cm omega x v).
 */
typedef struct math_engine_projectile_f64 {
    uint32_t struct_size;                /**< `sizeof` this struct. */
    uint32_t struct_version;             /**< #MATH_ENGINE_PROJECTILE_F64_VERSION_1. */
    uint32_t unit_system;                /**< `MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1`. */
    uint32_t reserved0;                  /**< Must be 0. */
    uint64_t frame_id;                   /**< The frame of the vectors here and of the state. */
    math_engine_vec3_f64_t gravity_mps2; /**< m/s^2. */
    math_engine_vec3_f64_t wind_mps;     /**< The velocity of the air, m/s. */
    /**
     * Sets n, the direction of lift. Zero gives the lift of a spinning ball, as golf tables mean
     * it: n = (omega / |omega|) x (v / |v|), and 0 with no spin. Otherwise n is the unit vector
     * along the part of this one across v, as in the aerodynamic load. Where the sine s between
     * the two is below 0.001, n has length 1000 s, so that flight along it is ordinary.
     */
    math_engine_vec3_f64_t lift_reference_direction;
    double fluid_density_kg_per_m3; /**< rho, kg/m^3; not negative, and 0 in a vacuum. */
    double reference_area_m2;       /**< A, m^2; not negative. */
    double characteristic_length_m; /**< L, a ball's radius, m; not negative. */
    double mass_kg;                 /**< kg; positive. */
    double spin_decay_per_second;   /**< 1/s; not negative. */
    /** Used when there is neither a table nor a callback; valid in any case. */
    math_engine_aerodynamic_coefficients_f64_t coefficients;
    /** Borrowed; may be NULL. */
    const math_engine_aerodynamic_table_f64_t* coefficients_table;
    /** May be NULL, and must be when there is a table. */
    math_engine_aerodynamic_coefficients_f64_fn coefficients_callback;
    void* coefficients_user_data; /**< Passed to `coefficients_callback`; may be NULL. */
    uint64_t reserved[2];         /**< Must be 0. */
} math_engine_projectile_f64_t;

/**
 * The entries of a symmetric, positive definite inertia tensor, kg m^2.
 *
 * @warning `xy` is the entry of the matrix, minus the integral of x y dm. Some CAD programs report
 * the integral itself.
 */
typedef struct math_engine_inertia_f64 {
    double xx; /**< The moment about x. */
    double yy; /**< The moment about y. */
    double zz; /**< The moment about z. */
    double xy; /**< Row x, column y. */
    double xz; /**< Row x, column z. */
    double yz; /**< Row y, column z. */
} math_engine_inertia_f64_t;

/**
 * A rigid body whose position is its centre of mass. Start from math_engine_rigid_body_f64_init().
 *
 * With R the orientation and w = R^T omega the spin in the body's frame, the linear acceleration
 * is gravity + R force / mass, and the angular one R I^-1 (torque - w x I w).
 */
typedef struct math_engine_rigid_body_f64 {
    uint32_t struct_size;                /**< `sizeof` this struct. */
    uint32_t struct_version;             /**< #MATH_ENGINE_RIGID_BODY_F64_VERSION_1. */
    uint32_t unit_system;                /**< `MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1`. */
    uint32_t reserved0;                  /**< Must be 0. */
    uint64_t frame_id;                   /**< The frame of gravity and of the state. */
    math_engine_vec3_f64_t gravity_mps2; /**< m/s^2. */
    math_engine_vec3_f64_t body_force_n; /**< In the body's frame, N. */
    math_engine_vec3_f64_t
        body_torque_nm; /**< In the body's frame, about the centre of mass, N m. */
    double mass_kg;     /**< kg; positive. */
    /** I: in the body's frame, about the centre of mass. */
    math_engine_inertia_f64_t inertia_kg_m2;
    uint64_t reserved[2]; /**< Must be 0. */
} math_engine_rigid_body_f64_t;

/**
 * Fills a projectile with no gravity, air or mass. It is invalid until it has a mass.
 *
 * @param frame_id Not 0.
 * @param[out] out_projectile The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_projectile_f64_init(uint64_t frame_id, math_engine_projectile_f64_t* out_projectile);

/**
 * Checks a projectile and its whole table. The force checks only the coefficients that it uses,
 * and of each axis the points that it uses and at most 64 others.
 *
 * @param projectile Borrowed; not NULL.
 * @return `OK` or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_projectile_f64_validate(const math_engine_projectile_f64_t* projectile);

/**
 * The accelerations of a projectile, as a ::math_engine_rigid_acceleration_f64_fn.
 *
 * @param local_time_seconds Not used.
 * @param state Borrowed; not NULL. Valid at the default unit tolerance, in the projectile's frame.
 * @param projectile A ::math_engine_projectile_f64_t, which is only read; not NULL.
 * @param[out] out_linear_acceleration_mps2 m/s^2. The caller's; not NULL.
 * @param[out] out_angular_acceleration_radps2 rad/s^2. The caller's; not NULL.
 * @return `OK`, a status of validation, `OVERFLOW`, `CALLBACK_FAILED` or the callback's own.
 * @par Thread safety
 * Safe when the coefficients' callback is.
 */
MATH_ENGINE_API math_engine_status_t math_engine_projectile_acceleration_f64(
    double local_time_seconds, const math_engine_motion_state_f64_t* state, void* projectile,
    math_engine_vec3_f64_t* out_linear_acceleration_mps2,
    math_engine_vec3_f64_t* out_angular_acceleration_radps2);

/**
 * Fills a rigid body with no load, mass or inertia. It is invalid until it has the last two.
 *
 * @param frame_id Not 0.
 * @param[out] out_body The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_rigid_body_f64_init(uint64_t frame_id, math_engine_rigid_body_f64_t* out_body);

/**
 * Checks a rigid body.
 *
 * @param body Borrowed; not NULL.
 * @return `OK` or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_rigid_body_f64_validate(const math_engine_rigid_body_f64_t* body);

/**
 * The accelerations of a rigid body, as a ::math_engine_rigid_acceleration_f64_fn.
 *
 * @param local_time_seconds Not used.
 * @param state Borrowed; not NULL. Valid at the default unit tolerance, in the body's `frame_id`.
 * @param body A ::math_engine_rigid_body_f64_t, which is only read; not NULL.
 * @param[out] out_linear_acceleration_mps2 m/s^2. The caller's; not NULL.
 * @param[out] out_angular_acceleration_radps2 rad/s^2. The caller's; not NULL.
 * @return `OK`, a status of validation, or `OVERFLOW`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_rigid_body_acceleration_f64(
    double local_time_seconds, const math_engine_motion_state_f64_t* state, void* body,
    math_engine_vec3_f64_t* out_linear_acceleration_mps2,
    math_engine_vec3_f64_t* out_angular_acceleration_radps2);

#ifdef __cplusplus
}
#endif

#endif
