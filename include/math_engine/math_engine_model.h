/**
 * @file math_engine_model.h
 * Compiles a model's text, and solves, evaluates and differentiates it. The manual's page on model
 * files describes the text.
 *
 * **A compiled model** is an array of words in the caller's memory. It holds no pointer and is only
 * read, so it may be copied and shared between threads. It is not a file format: keep the text, and
 * compile it with the library that will use it. An array that is no compiled model, or one that was
 * changed, is `INVALID_ARGUMENT`. That check takes time in proportion to its length.
 *
 * **The state** of a problem is the model's states, followed by the same number of derivatives for
 * each of its sensitivities. Its length, called the *width* here, is
 * `state_count * (1 + sensitivity_count)`.
 *
 * **Arithmetic.** These functions round to nearest with gradual underflow and no traps, whatever
 * the caller has set, and so do the callbacks that they call. All storage is the caller's and is
 * used only during the call. Nothing that a call writes may overlap another of its arrays or
 * structs, except where that is stated.
 */
#ifndef MATH_ENGINE_MODEL_H
#define MATH_ENGINE_MODEL_H

#include "math_engine_core.h"
#include "math_engine_ode.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The longest text, in bytes. */
#define MATH_ENGINE_MODEL_MAX_TEXT_LENGTH 16777216
/** The deepest nesting of parentheses, signs and powers in a formula, and of calls of functions. */
#define MATH_ENGINE_MODEL_MAX_DEPTH 200
/** The most numbers, names and operators in all formulas, with each call of a function expanded. */
#define MATH_ENGINE_MODEL_MAX_EXPANSION 8388608
/** The highest order of a Taylor series. */
#define MATH_ENGINE_MODEL_MAX_ORDER 24
/**
 * Words of memory that are enough to compile a text which defines no function. Few are touched.
 * Calls of functions can need more; after `WORKSPACE_TOO_SMALL`, try twice as many.
 */
#define MATH_ENGINE_MODEL_MEMORY_COUNT(text_length) (64 * (size_t)(text_length) + 4096)

/** The first layout of ::math_engine_model_diagnostic_t. */
#define MATH_ENGINE_MODEL_DIAGNOSTIC_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_model_info_t. */
#define MATH_ENGINE_MODEL_INFO_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_model_problem_f64_t. */
#define MATH_ENGINE_MODEL_PROBLEM_F64_VERSION_1 UINT32_C(1)

/** What an item is. A model lists its items in this order, and each kind in that of the text. */
typedef enum math_engine_model_item_kind {
    MATH_ENGINE_MODEL_STATE = 1,     /**< `x''` gives `x`, and `x'` right after it. */
    MATH_ENGINE_MODEL_PARAMETER = 2, /**< From `par`; not a `number` or a derived parameter. */
    MATH_ENGINE_MODEL_OUTPUT = 3,    /**< From `aux`. */
    MATH_ENGINE_MODEL_EVENT = 4      /**< From `event`, `stop` or `global`. */
} math_engine_model_item_kind_t;

/** Bits of math_engine_model_item::flags. */
enum {
    MATH_ENGINE_MODEL_ITEM_STOPS = UINT32_C(1) << 0,  /**< The event is a `stop`. */
    MATH_ENGINE_MODEL_ITEM_ASSIGNS = UINT32_C(1) << 1 /**< It is a `global`, and has that name. */
};

/** Where a text is wrong, and why. Start from math_engine_model_diagnostic_init(). */
typedef struct math_engine_model_diagnostic {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_MODEL_DIAGNOSTIC_VERSION_1. */
    uint32_t line;           /**< From 1. */
    uint32_t column;         /**< From 1, in characters; a tab is one. */
    char cause[256];         /**< A sentence in UTF-8, ended by a zero. Long names are cut short. */
    uint64_t reserved[4];    /**< Written as 0. */
} math_engine_model_diagnostic_t;

/** What a model has. Start from math_engine_model_info_init(). */
typedef struct math_engine_model_info {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_MODEL_INFO_VERSION_1. */
    size_t state_count;      /**< At least 1. */
    size_t parameter_count;  /**< May be 0. */
    size_t output_count;     /**< May be 0. */
    size_t event_count;      /**< May be 0. */
    size_t switch_count;     /**< Switches that a run locates, such as `abs` of a state. */
    size_t operation_count;  /**< On the tape, once common subexpressions are shared. */
    double start_time;       /**< The option `t0`; 0 by default. */
    double duration;         /**< `total`, negated if `dt` is negative; 20 by default. */
    double sample_spacing;   /**< The size of `dt`; 0.05 by default. */
    uint64_t reserved[8];    /**< Written as 0. */
} math_engine_model_info_t;

/** A state, a parameter, an output or an event. */
typedef struct math_engine_model_item {
    const char* name;   /**< UTF-8, ended by a zero. It points into the compiled model. */
    double radius;      /**< What follows `+-` in an initial value or a parameter; else 0. */
    uint32_t kind;      /**< A ::math_engine_model_item_kind_t. */
    uint32_t flags;     /**< `MATH_ENGINE_MODEL_ITEM_` bits. */
    uint32_t line;      /**< Where the text defines it, from 1. */
    uint32_t direction; /**< An event's ::math_engine_event_direction_t; else 0. */
} math_engine_model_item_t;

/** Replaces a parameter or an initial value. Those that the text derives from it follow. */
typedef struct math_engine_model_setting_f64 {
    size_t item;  /**< The index of a state or a parameter among the model's items. */
    double value; /**< Finite. */
} math_engine_model_setting_f64_t;

/** A model with its parameters. Start from math_engine_model_problem_f64_init(). */
typedef struct math_engine_model_problem_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_MODEL_PROBLEM_F64_VERSION_1. */
    const uint64_t* model;   /**< Borrowed; not NULL. */
    size_t model_count;      /**< At least the length that compiling gave. */
    /** Of two for one item, the later holds. Borrowed; may be NULL if none. */
    const math_engine_model_setting_f64_t* settings;
    size_t setting_count; /**< May be 0. */
    /**
     * The indices of the items to differentiate by: parameters, or states for their initial values.
     * Borrowed; may be NULL if none.
     */
    const size_t* sensitivities;
    size_t sensitivity_count; /**< May be 0. The width is at most #MATH_ENGINE_ODE_MAX_COUNT / 2. */
    double start_time;        /**< The time of the initial state. Only solving reads the times. */
    double end_time;          /**< Where to end unless stopped; on either side of it. */
    uint64_t reserved[8];     /**< Must be 0. */
} math_engine_model_problem_f64_t;

/**
 * Prepares an empty diagnostic.
 *
 * @param[out] out_diagnostic The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_model_diagnostic_init(math_engine_model_diagnostic_t* out_diagnostic);

/**
 * Prepares an empty description, which any number of calls may then write.
 *
 * @param[out] out_info The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_model_info_init(math_engine_model_info_t* out_info);

/**
 * Compiles a text, in time nearly proportional to its length with the calls of its functions
 * expanded. The same text always gives the same words.
 *
 * @param text UTF-8; it need not end in a zero. Borrowed; not NULL.
 * @param text_length In bytes; at most #MATH_ENGINE_MODEL_MAX_TEXT_LENGTH.
 * @param memory Workspace that needs no initialising; not NULL. On success it begins with the
 *     compiled model, and the rest is free.
 * @param memory_count Its length in words; see #MATH_ENGINE_MODEL_MEMORY_COUNT.
 * @param[in,out] diagnostic Written if the text is refused, and only then. May be NULL.
 * @param[out] out_model_count The compiled model's length in words. The caller's; not NULL.
 * @return `OK`, a status of validation, or `WORKSPACE_TOO_SMALL`. A text is refused with
 *     `INVALID_ARGUMENT` for a mistake, `UNSUPPORTED` for what is no ordinary differential
 *     equation, and `INVALID_SIZE` past a limit.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_compile(
    const char* text, size_t text_length, uint64_t* memory, size_t memory_count,
    math_engine_model_diagnostic_t* diagnostic, size_t* out_model_count);

/**
 * Tells a model's counts and default times.
 *
 * @param model Borrowed; not NULL.
 * @param model_count At least the length that compiling gave.
 * @param[out] out_info From math_engine_model_info_init(); not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_describe(const uint64_t* model,
                                                                size_t model_count,
                                                                math_engine_model_info_t* out_info);

/**
 * Lists a model's states, parameters, outputs and events.
 *
 * @param model Borrowed; not NULL.
 * @param model_count At least the length that compiling gave.
 * @param item_count The sum of those four counts, and the length of `out_items`.
 * @param[out] out_items The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_items(const uint64_t* model,
                                                             size_t model_count, size_t item_count,
                                                             math_engine_model_item_t* out_items);

/**
 * Finds a state or a parameter as a formula would: by its exact spelling, or else as the one name
 * that differs in letter case alone.
 *
 * @param model Borrowed; not NULL.
 * @param model_count At least the length that compiling gave.
 * @param name UTF-8; it need not end in a zero. Borrowed; not NULL.
 * @param name_length In bytes; at most #MATH_ENGINE_MODEL_MAX_TEXT_LENGTH.
 * @param[in,out] diagnostic Written, with the nearest name, if there is none. May be NULL.
 * @param[out] out_item Its index among the items. The caller's; not NULL.
 * @return `OK`, a status of validation, or `INVALID_ARGUMENT` for an unknown or ambiguous name.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_find(
    const uint64_t* model, size_t model_count, const char* name, size_t name_length,
    math_engine_model_diagnostic_t* diagnostic, size_t* out_item);

/**
 * Fills a problem with the text's own values and interval, and no sensitivities.
 *
 * @param model Borrowed for as long as the problem is used; not NULL.
 * @param model_count At least the length that compiling gave.
 * @param[out] out_problem The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_problem_f64_init(
    const uint64_t* model, size_t model_count, math_engine_model_problem_f64_t* out_problem);

/**
 * Tells how many doubles of workspace it takes to solve a problem with these options, of which it
 * reads only the method. That is also enough for every other function here, and for methods 1 to 4.
 * For those it grows as the operations plus the width. Methods 5 and 6 add the states times the
 * width of the Jacobian's band, which follows from the order of the states in the text.
 *
 * @param problem Borrowed; not NULL.
 * @param options Borrowed; NULL stands for those of the Taylor method.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_workspace_count_f64(
    const math_engine_model_problem_f64_t* problem, const math_engine_ode_options_f64_t* options,
    size_t* out_workspace_count);

/**
 * Gives the initial state and the parameters, after the settings.
 *
 * @param problem Not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_model_workspace_count_f64() gives.
 * @param[out] out_state As long as the width; not NULL.
 * @param[out] out_parameters One for each parameter; may be NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, or `NON_FINITE` if a value is not.
 * @par Thread safety
 * Safe when each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_model_initial_f64(const math_engine_model_problem_f64_t* problem, double* workspace,
                              size_t workspace_count, double* out_state, double* out_parameters);

/**
 * Evaluates the rates, and those of the sensitivities, with each switch as its formula has it.
 *
 * @param problem Not NULL.
 * @param time Finite.
 * @param state As long as the width, and finite; not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_model_workspace_count_f64() gives.
 * @param[out] out_rate As long as the width; not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, or `NON_FINITE` if a rate is not.
 * @par Thread safety
 * Safe when each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_rate_f64(
    const math_engine_model_problem_f64_t* problem, double time, const double* state,
    double* workspace, size_t workspace_count, double* out_rate);

/**
 * Evaluates the extra outputs. One that overflows is written as an infinity, and one outside its
 * formula's domain as NaN, so that it does not hide the others.
 *
 * @param problem Not NULL.
 * @param time Finite.
 * @param state The model's states, finite; not NULL. Sensitivities are not read.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_model_workspace_count_f64() gives.
 * @param[out] out_outputs One for each output; may be NULL if there is none.
 * @return `OK`, a status of validation, or `WORKSPACE_TOO_SMALL`.
 * @par Thread safety
 * Safe when each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_outputs_f64(
    const math_engine_model_problem_f64_t* problem, double time, const double* state,
    double* workspace, size_t workspace_count, double* out_outputs);

/**
 * Evaluates the derivatives of the rates by the states, exact but for rounding. Switches are held
 * as they are at this state. It takes time as the states times the operations.
 *
 * @param problem Not NULL.
 * @param time Finite.
 * @param state The model's states, finite; not NULL. Sensitivities are not read.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_model_workspace_count_f64() gives.
 * @param[out] out_jacobian Element `i * state_count + j` is rate i by state j; not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, or `NON_FINITE` if a rate or a
 *     derivative is not.
 * @par Thread safety
 * Safe when each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_jacobian_f64(
    const math_engine_model_problem_f64_t* problem, double time, const double* state,
    double* workspace, size_t workspace_count, double* out_jacobian);

/**
 * Expands the solution through a state as a Taylor series in time. Switches are held as they are at
 * this state.
 *
 * @param problem Not NULL.
 * @param time Finite.
 * @param state As long as the width, and finite; not NULL.
 * @param order From 1 to #MATH_ENGINE_MODEL_MAX_ORDER.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_model_workspace_count_f64() gives.
 * @param[out] out_series `order + 1` rows as long as the width. Row k is the k-th derivative over
 *     k!. Not NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, or `NON_FINITE` if a coefficient is
 *     not, as for a square root at 0.
 * @par Thread safety
 * Safe when each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_series_f64(
    const math_engine_model_problem_f64_t* problem, double time, const double* state,
    uint32_t order, double* workspace, size_t workspace_count, double* out_series);

/**
 * Tells whether a model has the form x'' = a(t, x), which the symplectic methods need. Each state
 * must be in a line `x''=...`, or in a pair `x'=v` and `v'=...`, and no acceleration's formula may
 * read a velocity. Events, assignments and outputs may.
 *
 * @param problem Not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_model_workspace_count_f64() gives.
 * @param[in,out] diagnostic Written if the model has another form, and only then: the state's name,
 *     and its line at column 1. May be NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, or `UNSUPPORTED` for another form.
 * @par Thread safety
 * Safe when each thread has its own workspace.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_check_second_order_f64(
    const math_engine_model_problem_f64_t* problem, double* workspace, size_t workspace_count,
    math_engine_model_diagnostic_t* diagnostic);

/**
 * As math_engine_ode_dense_count_f64(), for a model. Pass the width as the `state_count` of
 * math_engine_ode_dense_evaluate_f64().
 *
 * @param problem Borrowed; not NULL.
 * @param options Borrowed; NULL stands for those of the Taylor method.
 * @param step_count May be 0.
 * @param[out] out_dense_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, a status of validation, or `INVALID_SIZE` if no array can be that long.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_dense_count_f64(
    const math_engine_model_problem_f64_t* problem, const math_engine_ode_options_f64_t* options,
    size_t step_count, size_t* out_dense_count);

/**
 * Solves a model with any method. All that math_engine_ode_solve_f64() says of outputs, events,
 * failure and resuming holds here, for states as long as the width. Resuming also needs the same
 * model, settings and sensitivities, and 32 evaluations always make some progress, or 100 for
 * methods 5 and 6. An event's `index` counts from the model's first event.
 *
 * **Switches.** A step keeps each switch on the side where it began, and ends where one changes.
 * Switches are not recorded or counted as events. An event whose formula a switch carries across
 * zero fires there. A solution that both sides push into a switch, as dry friction does at rest,
 * goes on if the formula's value on the switch holds it there, and else ends with
 * `EVENTS_ACCUMULATE`.
 *
 * **Sensitivities** share the steps and the error test. They include the shifts in the times of
 * switches and of assignments, and in `out_state` that of the stop which ended the run.
 *
 * @param problem Not NULL.
 * @param initial As long as the width, and finite. If NULL, what math_engine_model_initial_f64()
 *     gives.
 * @param options NULL stands for those of the Taylor method.
 * @param context Gives the default tolerances, the budget and cancel; not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_model_workspace_count_f64() gives.
 * @param[in,out] progress May be NULL, if you will neither resume nor ask where a failure was.
 * @param outputs May be NULL.
 * @param[out] out_state The final state; not NULL. It may be `initial` itself.
 * @param[out] out_result From math_engine_ode_result_f64_init(); may be NULL.
 * @return As math_engine_ode_solve_f64(). A symplectic method gives `UNSUPPORTED` for a model that
 *     math_engine_model_check_second_order_f64() refuses.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace, progress and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_model_solve_f64(
    const math_engine_model_problem_f64_t* problem, const double* initial,
    const math_engine_ode_options_f64_t* options, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, math_engine_ode_progress_f64_t* progress,
    const math_engine_ode_outputs_f64_t* outputs, double* out_state,
    math_engine_ode_result_f64_t* out_result);

#ifdef __cplusplus
}
#endif

#endif
