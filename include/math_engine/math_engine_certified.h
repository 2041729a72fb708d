/**
 * @file math_engine_certified.h
 * Encloses the exact solution of a compiled model: every state, sample and event time comes with a
 * radius that is guaranteed to cover truncation and rounding together. A decimal in the text means
 * its exact value, and `VALUE +- RADIUS` every value in that range. The manual's page on certified
 * trajectories has the theorem.
 *
 * A **row** is `1 + state_count + output_count` enclosures: the time, the states and the extra
 * outputs. An output that cannot be enclosed has the value 0 and an infinite radius.
 *
 * What math_engine_model.h says of compiled models, arithmetic and storage holds here too.
 */
#ifndef MATH_ENGINE_CERTIFIED_H
#define MATH_ENGINE_CERTIFIED_H

#include "math_engine_core.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most states, events and uncertain numbers together. A step's cost grows as their cube. */
#define MATH_ENGINE_CERTIFIED_MAX_COUNT 2048
/** The `event` of a row that is a sample. */
#define MATH_ENGINE_CERTIFIED_SAMPLE UINT32_MAX

/** The first layout of ::math_engine_certified_request_f64_t. */
#define MATH_ENGINE_CERTIFIED_REQUEST_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_certified_result_f64_t. */
#define MATH_ENGINE_CERTIFIED_RESULT_F64_VERSION_1 UINT32_C(1)

/** The arithmetic of the series. Either gives a guarantee. */
typedef enum math_engine_certified_precision {
    /** A step adds about 1e-16 of each state to its radius. */
    MATH_ENGINE_CERTIFIED_DOUBLE = 1,
    /** A step adds about 1e-23, and a run takes two or three times as long. */
    MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE = 2
} math_engine_certified_precision_t;

/** Bits of math_engine_certified_result_f64::flags. */
enum {
    /** A `stop` ended the run; `stop_index` says which. */
    MATH_ENGINE_CERTIFIED_STOPPED = UINT32_C(1) << 0
};

/** An input: every number within `radius` of the exact sum of `high` and `low`. All are finite. */
typedef struct math_engine_ball_f64 {
    double high;   /**< A double x is `{x, 0, 0}`. */
    double low;    /**< At most 2^-52 of `high` in size, or the least subnormal. */
    double radius; /**< Not negative. */
} math_engine_ball_f64_t;

/** A result. */
typedef struct math_engine_enclosure_f64 {
    double value;      /**< The exact result is within `radius` of this. */
    double radius;     /**< It includes the rounding to a double. */
    double correction; /**< It is also within `fine_radius` of the exact sum of `value` and this. */
    double fine_radius; /**< At most `radius`. */
} math_engine_enclosure_f64_t;

/** Replaces a parameter or an initial value, with its radius. */
typedef struct math_engine_certified_setting_f64 {
    size_t item;                  /**< The index of a state or a parameter among the items. */
    math_engine_ball_f64_t value; /**< The results hold for every number in it. */
} math_engine_certified_setting_f64_t;

/**
 * Is shown each sample and each event, once it is certified. Samples come in their order, and
 * events in the order of the middles of their times. An event's states are those at its own exact
 * time. It must not throw, nor keep the pointer.
 *
 * @param event Counted from the model's first event, or #MATH_ENGINE_CERTIFIED_SAMPLE.
 * @param row Borrowed; not NULL.
 * @param row_count Its length.
 * @param user_data The request's; may be NULL.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the run to return.
 */
typedef math_engine_status_t (*math_engine_certified_row_f64_fn)(
    uint32_t event, const math_engine_enclosure_f64_t* row, size_t row_count, void* user_data);

/** What to certify. Start from math_engine_certified_request_f64_init(). */
typedef struct math_engine_certified_request_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_CERTIFIED_REQUEST_F64_VERSION_1. */
    uint32_t precision;      /**< A ::math_engine_certified_precision_t. */
    uint32_t reserved0;      /**< Must be 0. */
    const uint64_t* model;   /**< Borrowed; not NULL. */
    size_t model_count;      /**< At least the length that compiling gave. */
    /** Of two for one item, the later holds. Borrowed; may be NULL if none. */
    const math_engine_certified_setting_f64_t* settings;
    size_t setting_count; /**< May be 0. */
    /** The radii of times are for their rounding; one near a step's length is `DEGENERATE`. */
    math_engine_ball_f64_t start_time;
    math_engine_ball_f64_t end_time; /**< On either side of the start. */
    /** From the start to the end, in the order of the run. Borrowed; may be NULL if none. */
    const math_engine_ball_f64_t* sample_times;
    size_t sample_count; /**< May be 0. */
    /**
     * If it is positive, there are samples at its multiples from the start, at most 2^40, and
     * `sample_count` must be 0. A sample that is not certainly before a stop is left out.
     */
    math_engine_ball_f64_t sample_spacing;
    math_engine_certified_row_f64_fn on_row; /**< May be NULL. */
    void* user_data;                         /**< Passed to `on_row`; may be NULL. */
    uint64_t reserved[8];                    /**< Must be 0. */
} math_engine_certified_request_f64_t;

/** What a run did. Start from math_engine_certified_result_f64_init(). */
typedef struct math_engine_certified_result_f64 {
    uint32_t struct_size;      /**< `sizeof` this struct. */
    uint32_t struct_version;   /**< #MATH_ENGINE_CERTIFIED_RESULT_F64_VERSION_1. */
    uint32_t flags;            /**< `STOPPED`. */
    uint32_t stop_index;       /**< Counted from the model's first event; 0 if none stopped it. */
    uint64_t step_count;       /**< Steps taken. */
    uint64_t evaluation_count; /**< Series expanded: one a step, and a few more. */
    uint64_t event_count;      /**< Events that fired. No other did. */
    uint64_t sample_count;     /**< Samples reached. */
    uint64_t reserved[8];      /**< Written as 0. */
} math_engine_certified_result_f64_t;

/**
 * Encloses a decimal's exact value, to about 31 digits. The radius is 0 if it is a double.
 *
 * @param text A number as a model has them, with an optional sign. Borrowed; not NULL.
 * @param text_length In bytes; at most #MATH_ENGINE_MODEL_MAX_TEXT_LENGTH.
 * @param[out] out_ball The caller's; not NULL.
 * @return `OK`, a status of validation, or `INVALID_ARGUMENT` if it is no number that a double can
 *     hold.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ball_f64_from_decimal(
    const char* text, size_t text_length, math_engine_ball_f64_t* out_ball);

/**
 * Fills a request in double-double, with the text's own values and its exact interval. If the model
 * has `dt`, that is not taken: there are no samples.
 *
 * @param model Borrowed for as long as the request is used; not NULL.
 * @param model_count At least the length that compiling gave.
 * @param[out] out_request The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_certified_request_f64_init(
    const uint64_t* model, size_t model_count, math_engine_certified_request_f64_t* out_request);

/**
 * Prepares an empty result, which any number of runs may then write.
 *
 * @param[out] out_result The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_certified_result_f64_init(math_engine_certified_result_f64_t* out_result);

/**
 * Tells how many doubles of workspace a request needs. It grows as the operations plus the square
 * of the states.
 *
 * @param request Borrowed; not NULL.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_certified_workspace_count_f64(
    const math_engine_certified_request_f64_t* request, size_t* out_workspace_count);

/**
 * Encloses the solution to its end, or to the first stop. Success also means that the solution
 * exists that far, and that the events shown are all that there are.
 *
 * The rates, events and initial values may use + - * /, powers, `sqrt`, `exp`, `ln`, `log10`,
 * `sin`, `cos`, `tan`, `atan`, `sinh`, `cosh` and `tanh`. Where it cannot go on, it fails:
 *
 * | Status | Cause |
 * |---|---|
 * | `UNSUPPORTED` | Another function, which the message names; or a `global` is about to fire |
 * | `NON_FINITE` | An initial value cannot be enclosed |
 * | `STEP_UNDERFLOW` | A pole, or a root, logarithm or power at 0, or numbers that overflow |
 * | `OVERFLOW` | The radius has blown up: the errors have outgrown the states |
 * | `DEGENERATE` | An event is undecided: it grazes, or is too near the start, the end or a stop |
 *
 * @param request Not NULL.
 * @param context Gives the budget, in series expanded, and cancel, which is asked before each and
 *     among many samples. Its tolerances are not used. Not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_certified_workspace_count_f64() gives.
 * @param[out] last_row The last row that was certified. It is written whenever the arguments have
 *     passed their checks, also by a run that fails. May be NULL.
 * @param[out] out_row The final row; not NULL.
 * @param[out] out_result From math_engine_certified_result_f64_init(); may be NULL.
 * @return `OK`, one of those, a status of validation, `WORKSPACE_TOO_SMALL`, `CANCELLED`,
 *     `BUDGET_EXHAUSTED`, `CALLBACK_FAILED` or the callback's own.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_certified_solve_f64(
    const math_engine_certified_request_f64_t* request, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, math_engine_enclosure_f64_t* last_row,
    math_engine_enclosure_f64_t* out_row, math_engine_certified_result_f64_t* out_result);

#ifdef __cplusplus
}
#endif

#endif
