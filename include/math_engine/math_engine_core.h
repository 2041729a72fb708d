/**
 * @file
 * @brief Statuses, vectors and the context, and the rules that every function keeps.
 *
 * - A function that fails writes nothing to its outputs, and leaves the reason in
 *   math_engine_last_error_message(), in words that may change. Of several faults, any one may be
 *   reported.
 * - A versioned struct starts with `struct_size` and `struct_version`; its `_init` function sets
 *   both, and zeroes each field for which it states no other value. Nothing past a wrong size is
 *   read. Only the size and version of a result are checked, and a success writes its every field.
 * - No function allocates, throws, locks, aborts, does I/O or keeps a pointer. Callbacks may call
 *   the library.
 * - The same inputs give the same bits with every compiler and processor. Queries and cyclic
 *   functions do so under flush-to-zero and any rounding mode too, and leave those settings as
 *   they found them. Steps run in the caller's settings, and promise the same bits only when
 *   those round to nearest.
 *
 * This library promises one thing more, which other implementations need not. Every function gives
 * the same results when the caller has turned floating-point traps on, as with `feenableexcept`.
 * Callbacks run with those traps, and they are left as they were found.
 */
#ifndef MATH_ENGINE_CORE_H
#define MATH_ENGINE_CORE_H

#include <stddef.h>
#include <stdint.h>

/**
 * @def MATH_ENGINE_API
 * @brief Marks an exported function. Define `MATH_ENGINE_STATIC` when linking the static library.
 */
#if defined(MATH_ENGINE_STATIC) && defined(__GNUC__)
/* Inlined at link time, a function would take on its caller's floating-point options. */
#define MATH_ENGINE_API __attribute__((noinline))
#elif defined(MATH_ENGINE_STATIC)
#define MATH_ENGINE_API
#elif defined(_WIN32) && defined(MATH_ENGINE_BUILDING)
#define MATH_ENGINE_API __declspec(dllexport)
#elif defined(_WIN32)
#define MATH_ENGINE_API __declspec(dllimport)
#elif defined(__GNUC__)
#define MATH_ENGINE_API __attribute__((visibility("default"), noinline))
#else
#define MATH_ENGINE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** @brief Zero for success, else negative. Values of -1000 and below are the caller's own. */
typedef int32_t math_engine_status_t;

/** @brief The values of #math_engine_status_t. */
enum {
    /** Success. */
    MATH_ENGINE_STATUS_OK = 0,
    /** A null pointer, a finite value out of range, a nonzero reserved field or an overlap. */
    MATH_ENGINE_STATUS_INVALID_ARGUMENT = -1,
    /** A wrong `struct_size`, or a count that is zero or too large. */
    MATH_ENGINE_STATUS_INVALID_SIZE = -2,
    /** A wrong `struct_version`. */
    MATH_ENGINE_STATUS_UNSUPPORTED_VERSION = -3,
    /** An unknown method or mode, or #MATH_ENGINE_MODE_FINANCE_FIXED. */
    MATH_ENGINE_STATUS_UNSUPPORTED = -4,
    /** NaN or infinity in an input other than a reserved field, or from a callback. */
    MATH_ENGINE_STATUS_NON_FINITE = -5,
    /** The inputs are finite, but the result or its bound is too large for a double. */
    MATH_ENGINE_STATUS_OVERFLOW = -6,
    /** A direction is needed and the inputs give none. */
    MATH_ENGINE_STATUS_DEGENERATE = -7,
    /** The workspace is shorter than its query says. */
    MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL = -8,
    /** The context's cancel function returned nonzero. */
    MATH_ENGINE_STATUS_CANCELLED = -9,
    /** One more callback call would pass the context's `max_evaluations`. */
    MATH_ENGINE_STATUS_BUDGET_EXHAUSTED = -10,
    /** The step is too small to move time, or a stop function cannot be searched finely enough. */
    MATH_ENGINE_STATUS_STEP_UNDERFLOW = -11,
    /** A callback returned a positive value. A negative one is passed on unchanged. */
    MATH_ENGINE_STATUS_CALLBACK_FAILED = -12,
    /** Events come ever closer together, so the run cannot get past a certain time. */
    MATH_ENGINE_STATUS_EVENTS_ACCUMULATE = -13,
    /** An array of events or of dense output has no room for more. */
    MATH_ENGINE_STATUS_OUTPUT_FULL = -14
};

/**
 * @brief The values of math_engine_context::mode.
 *
 * The arithmetic named is this library's. Another may use any that keeps the mode's accuracy.
 */
enum {
    /** Binary64 queries and semi-implicit Euler; default tolerances 1e-6. */
    MATH_ENGINE_MODE_GAME_FAST = 1,
    /** Binary64 queries and Dormand-Prince 5(4); default tolerances 1e-9. */
    MATH_ENGINE_MODE_PC_PRECISION = 2,
    /** Double-double queries, rounded once, and Dormand-Prince 5(4); default tolerances 1e-12. */
    MATH_ENGINE_MODE_FULL = 3,
    /** For validation alone: every query and step is `UNSUPPORTED`; default tolerances 1e-9. */
    MATH_ENGINE_MODE_FINANCE_FIXED = 4
};

/** @brief The bits of a query result's `flags`. */
enum {
    /** Set on every success. */
    MATH_ENGINE_RESULT_FLAG_VALID = 1,
    /** Computed in #MATH_ENGINE_MODE_GAME_FAST. */
    MATH_ENGINE_RESULT_FLAG_APPROXIMATE = 2,
    /** The model is empirical, not a physical law. */
    MATH_ENGINE_RESULT_FLAG_UNCERTAIN = 4,
    /** A limit given by the caller changed the value. */
    MATH_ENGINE_RESULT_FLAG_CLAMPED = 8,
    /** A direction was missing, and the model's stated fallback was used. */
    MATH_ENGINE_RESULT_FLAG_DEGENERATE = 16
};

/** @brief A vector in a right-handed Cartesian frame; the field that holds it names its unit. */
typedef struct math_engine_vec3_f64 {
    double x; /**< Along the first axis. */
    double y; /**< Along the second axis. */
    double z; /**< Along the third axis. */
} math_engine_vec3_f64_t;

/** @brief A Hamilton quaternion w + xi + yj + zk. The scalar comes first. */
typedef struct math_engine_quat_f64 {
    double w; /**< The scalar part; 1 in the identity. */
    double x; /**< The coefficient of i. */
    double y; /**< The coefficient of j. */
    double z; /**< The coefficient of k. */
} math_engine_quat_f64_t;

/**
 * @brief Asked before a step's first evaluation and before each further substep, and while a
 * trajectory searches for a stop.
 * @param user_data The context's `cancel_user_data`; the caller's, may be NULL.
 * @return Nonzero to end the step with `CANCELLED`.
 * @par Thread safety
 * Called on the thread that called the step. It must not throw.
 */
typedef int32_t (*math_engine_cancel_fn)(void* user_data);

/** @brief The first layout of #math_engine_context_t. */
#define MATH_ENGINE_CONTEXT_VERSION_1 UINT32_C(1)

/** @brief Mode, tolerances and limits. The library only reads it, so threads may share one. */
typedef struct math_engine_context {
    uint32_t struct_size;    /**< `sizeof(math_engine_context_t)`. */
    uint32_t struct_version; /**< #MATH_ENGINE_CONTEXT_VERSION_1. */
    uint32_t mode;           /**< A `MATH_ENGINE_MODE_*` value. */
    uint32_t reserved0;      /**< Must be 0. */
    /** Error allowed in an adaptive substep, in each component's own SI unit; positive. */
    double absolute_tolerance;
    /** Error allowed in an adaptive substep, as a fraction of each component; in [0, 1). */
    double relative_tolerance;
    /** How far an orientation's length may be from 1; in [2^-50, 0.5], by default 1e-6. */
    double unit_tolerance;
    /** A speed, length or sine up to this counts as zero; in [0, 1), by default 1e-12. */
    double zero_tolerance;
    /** The longest adaptive substep in seconds; 0, the default, sets no cap. */
    double maximum_step_seconds;
    /** The most callback calls in one call of the library; at least 1, by default 1000000. */
    uint64_t max_evaluations;
    math_engine_cancel_fn cancel; /**< May be NULL, the default. */
    void* cancel_user_data;       /**< Passed to `cancel`, and otherwise unused. */
    uint64_t reserved[6];         /**< Must be 0. */
} math_engine_context_t;

/**
 * @brief Fills a context with the defaults of a mode.
 * @param mode A `MATH_ENGINE_MODE_*` value.
 * @param[out] out_context The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, or `UNSUPPORTED` for an unknown mode.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_context_init(uint32_t mode,
                                                              math_engine_context_t* out_context);

/**
 * @brief Checks every field of a context, as each query and step does.
 * @param context Borrowed; not NULL.
 * @return `OK`, or the status of a fault.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_context_validate(const math_engine_context_t* context);

/**
 * @brief Names a status without its prefix, such as `"NON_FINITE"`.
 * @param status Any value: -1000 and below are `"CALLER_DEFINED"`, other strangers `"UNKNOWN"`.
 * @return A static string; never NULL.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API const char* math_engine_status_name(math_engine_status_t status);

/**
 * @brief Explains this thread's last failure, such as `"input.mass_kg must be positive"`.
 *
 * A success leaves the message as it was.
 * @return A static string, empty before the first failure; never NULL.
 * @par Thread safety
 * Safe: each thread has its own.
 */
MATH_ENGINE_API const char* math_engine_last_error_message(void);

/**
 * @brief The library's version as `MAJOR.MINOR.PATCH`.
 * @return A static string; never NULL.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API const char* math_engine_version_string(void);

/**
 * @brief Says what was built and how: `commit=… sources=… compiler=… target=… flags=…`.
 *
 * `sources` is a digest of the engine's source files.
 * @return A static string; never NULL.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API const char* math_engine_build_info(void);

/**
 * @brief Scales a quaternion to unit length, as one that drifted or came from floats needs.
 *
 * Any finite nonzero quaternion will do, however small or large. Each component is within one
 * ulp of the exact one, so the result passes the strictest `unit_tolerance`.
 * @param quat Borrowed; not NULL.
 * @param[out] out_quat The caller's; not NULL. It may be `quat` itself.
 * @return `OK`, `INVALID_ARGUMENT`, `NON_FINITE`, or `DEGENERATE` for zero.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_quat_f64_normalize(
    const math_engine_quat_f64_t* quat, math_engine_quat_f64_t* out_quat);

#ifdef __cplusplus
}
#endif

#endif
