/**
 * @file math_engine_ode.h
 * Solves y' = f(t, y) for any number of states, forward or backward in time, with samples, dense
 * output, events and an estimate of the global error. Times and states are in the caller's units.
 * "Before", "after" and "first" follow the direction of the run.
 *
 * **Callbacks** run on the calling thread and may call the library. They must not throw, nor keep
 * a pointer after they return. They see only finite states, and only times from the start to the
 * end. A negative return value ends the call and is returned unchanged (-1000 and below are yours
 * to use); a positive one becomes `CALLBACK_FAILED`. All but `on_step` may be called more than once
 * for one instant, so they must have no memory: keep a mode in a state whose rate is 0.
 *
 * **Budget and cancel.** The rate is evaluated at most `context.max_evaluations` times in a call.
 * `context.cancel` is asked before the first evaluation, before each further step, and between the
 * calls of event functions when they are many.
 */
#ifndef MATH_ENGINE_ODE_H
#define MATH_ENGINE_ODE_H

#include "math_engine_core.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most states that a problem may have, and the most events. */
#define MATH_ENGINE_ODE_MAX_COUNT (SIZE_MAX / 1024 < UINT32_MAX ? SIZE_MAX / 1024 : UINT32_MAX)
/** Doubles of workspace that are enough for methods 1 to 3 and 7 to 9, for an array on the stack.
 */
#define MATH_ENGINE_ODE_WORKSPACE_COUNT_F64(state_count, event_count)                              \
    (40 * (size_t)(state_count) + 24 * (size_t)(event_count) + 600)

/** The first layout of ::math_engine_ode_event_f64_t. */
#define MATH_ENGINE_ODE_EVENT_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ode_problem_f64_t. */
#define MATH_ENGINE_ODE_PROBLEM_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ode_jacobian_f64_t. */
#define MATH_ENGINE_ODE_JACOBIAN_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ode_options_f64_t. */
#define MATH_ENGINE_ODE_OPTIONS_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ode_outputs_f64_t. */
#define MATH_ENGINE_ODE_OUTPUTS_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ode_progress_f64_t. */
#define MATH_ENGINE_ODE_PROGRESS_F64_VERSION_1 UINT32_C(1)
/** The first layout of ::math_engine_ode_result_f64_t. */
#define MATH_ENGINE_ODE_RESULT_F64_VERSION_1 UINT32_C(1)

/**
 * The methods. Each evaluates the rate once more at the start and after a breakpoint, and at most
 * once more for each action that runs.
 */
typedef enum math_engine_ode_method_f64 {
    /** Classical Runge-Kutta in fixed steps: order 4, 4 evaluations a step, cubic dense output. */
    MATH_ENGINE_ODE_RK4_F64 = 1,
    /** Adaptive, order 5, 6 evaluations a step, dense output of order 4. */
    MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64 = 2,
    /** Adaptive, order 8, 12 evaluations a step, and 3 more for its dense output of order 7. */
    MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64 = 3,
    /**
     * Taylor series of adaptive order and step, for math_engine_model_solve_f64() alone; the
     * functions here that take a problem call it `UNSUPPORTED`. A step counts as 2 evaluations.
     * Events are roots of the step's polynomials, which may shorten it. Where a formula has no
     * series, as a square root at 0, it takes a step of Dormand-Prince 8(5,3).
     */
    MATH_ENGINE_ODE_TAYLOR_F64 = 4,
    /**
     * Radau IIA, for stiff problems: implicit, L-stable and adaptive. Its order is 5, 9 or 13, the
     * higher the tighter the tolerances are, with dense output of order 3, 5 or 7. No state's
     * tolerance is less than 2^-48 of its size. It needs the Jacobian: see
     * math_engine_ode_solve_stiff_f64(). Where a function is not told of one, it takes that of a
     * model from its formulas, and else a dense one from differences.
     */
    MATH_ENGINE_ODE_RADAU_F64 = 5,
    /**
     * Radau IIA where the problem is stiff. Elsewhere it takes the steps of Dormand-Prince 8(5,3),
     * or for a model those of the Taylor method. It needs the workspace of Radau IIA.
     */
    MATH_ENGINE_ODE_AUTO_F64 = 6,
    /**
     * Symplectic and symmetric, for x'' = a(t, x) in fixed steps, with compensated sums: order 4,
     * 6 evaluations a step, and 3 more for its dense output of order 4. This method and the next
     * two are for math_engine_ode_solve_second_order_f64() and math_engine_model_solve_f64();
     * math_engine_ode_solve_f64() calls them `UNSUPPORTED`.
     */
    MATH_ENGINE_ODE_SYMPLECTIC_4_F64 = 7,
    /** Likewise: order 6, 15 evaluations a step, and 11 more for its dense output of order 6. */
    MATH_ENGINE_ODE_SYMPLECTIC_6_F64 = 8,
    /** Likewise: order 8, 20 evaluations a step, and 11 more for its dense output of order 8. */
    MATH_ENGINE_ODE_SYMPLECTIC_8_F64 = 9
} math_engine_ode_method_f64_t;

/** The crossings of zero at which an event fires, as time increases, also in a backward run. */
typedef enum math_engine_event_direction {
    MATH_ENGINE_EVENT_RISING = 1,  /**< From negative to positive. */
    MATH_ENGINE_EVENT_FALLING = 2, /**< From positive to negative. */
    MATH_ENGINE_EVENT_EITHER = 3   /**< Both. */
} math_engine_event_direction_t;

/** How far the run in a progress record has come. */
typedef enum math_engine_ode_phase {
    MATH_ENGINE_ODE_PHASE_NOT_STARTED = 0, /**< The next call starts from the beginning. */
    MATH_ENGINE_ODE_PHASE_RUNNING = 1,     /**< The next call resumes the run. */
    MATH_ENGINE_ODE_PHASE_RERUNNING = 2,   /**< The next call resumes the tighter rerun. */
    MATH_ENGINE_ODE_PHASE_FINISHED = 3     /**< The next call starts from the beginning. */
} math_engine_ode_phase_t;

/** Bits of math_engine_ode_event_f64::flags. */
enum {
    /** The run ends when the event fires, after the actions of that instant. */
    MATH_ENGINE_ODE_EVENT_TERMINAL = UINT32_C(1) << 0
};

/** Bits of math_engine_ode_result_f64::flags. */
enum {
    /** A terminal event ended the run; `stop_index` says which. */
    MATH_ENGINE_ODE_STOPPED = UINT32_C(1) << 0,
    /** math_engine_ode_outputs_f64::global_error and `end_time_error` hold estimates. */
    MATH_ENGINE_ODE_GLOBAL_ERROR_ESTIMATED = UINT32_C(1) << 1,
    /** `MATH_ENGINE_ODE_AUTO_F64` changed to Radau IIA, for a part of the run at least. */
    MATH_ENGINE_ODE_FOUND_STIFF = UINT32_C(1) << 2
};

/** Bits of math_engine_ode_jacobian_f64::flags. */
enum {
    /** The bandwidths hold, and the matrix is stored as a band. */
    MATH_ENGINE_ODE_JACOBIAN_BANDED = UINT32_C(1) << 0
};

/**
 * The right-hand side f. A rate that is not finite makes an adaptive method try a shorter step, so
 * NaN may stand for a state outside the model's domain.
 *
 * @param time The time.
 * @param state Borrowed; not NULL.
 * @param state_count The length of `state` and of `out_rate`.
 * @param user_data The problem's; may be NULL.
 * @param[out] out_rate Every element must be written. Borrowed; not NULL.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the run to return.
 */
typedef math_engine_status_t (*math_engine_ode_rate_f64_fn)(double time, const double* state,
                                                            size_t state_count, void* user_data,
                                                            double* out_rate);

/**
 * The derivatives of the rates by the states. They only steer an iteration, so they may be
 * approximate; the worse they are, the shorter the steps. One that is not finite counts as 0. Its
 * calls do not count towards the budget, and there is at most one before each trial step.
 *
 * @param time The time.
 * @param state Borrowed; not NULL.
 * @param state_count The length of `state`.
 * @param user_data The problem's; may be NULL.
 * @param[in,out] out_jacobian It is filled with zeros. Rate i by state j goes to element
 *     `i * state_count + j`. For a band it goes to `i * (lower + 1 + upper) + lower + j - i`, where
 *     the elements of columns outside the matrix are ignored. Borrowed; not NULL.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the run to return.
 */
typedef math_engine_status_t (*math_engine_ode_jacobian_f64_fn)(double time, const double* state,
                                                                size_t state_count, void* user_data,
                                                                double* out_jacobian);

/**
 * A function of time and state that is zero where an event happens.
 *
 * It is called many times a step, out of order, and past the event. Its calls do not count towards
 * the budget. Every crossing of a smooth function or of a signed distance is found, also two within
 * one step. What can be missed is a dip that lies between two calls and is much steeper than the
 * function around it. A function that is too noisy near zero to be searched gives `STEP_UNDERFLOW`.
 *
 * @param time The time.
 * @param state Interpolated, or near such a state. Borrowed; not NULL.
 * @param state_count The length of `state`.
 * @param user_data The event's; may be NULL.
 * @param[out] out_value A finite value, in any unit. Borrowed; not NULL.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the run to return.
 */
typedef math_engine_status_t (*math_engine_ode_event_f64_fn)(double time, const double* state,
                                                             size_t state_count, void* user_data,
                                                             double* out_value);

/**
 * Changes the state at an event, as a bounce reverses a velocity.
 *
 * @param time The event's time.
 * @param[in,out] state It must stay finite. Borrowed; not NULL.
 * @param state_count The length of `state`.
 * @param user_data The event's; may be NULL.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the run to return.
 */
typedef math_engine_status_t (*math_engine_ode_action_f64_fn)(double time, double* state,
                                                              size_t state_count, void* user_data);

/**
 * Is shown the end of each accepted step, once and in order. A step that an action or a terminal
 * event cuts short ends there, and the state is the one after the actions.
 *
 * @param time The time at the end of the step.
 * @param state Borrowed; not NULL.
 * @param state_count The length of `state`.
 * @param user_data math_engine_ode_outputs_f64::user_data; may be NULL.
 * @return `MATH_ENGINE_STATUS_OK`, or a negative status for the run to return. The step stands, and
 *     a resumed run goes on after it.
 */
typedef math_engine_status_t (*math_engine_ode_step_f64_fn)(double time, const double* state,
                                                            size_t state_count, void* user_data);

/**
 * An event. Start from math_engine_ode_event_f64_init().
 *
 * It fires when its function reaches zero or passes it in the given direction. It is located on the
 * dense output to rounding, and its state is on the surface or just past it. Events that fire
 * within rounding of one another in a step share an instant: all are recorded, in the order of
 * their indices, and then their actions run in that order. They share the state of the earliest,
 * which may be a rounding short of the others' surfaces. An event with no action that is not
 * terminal does not change the steps. A function that an action moves across zero does not fire.
 *
 * **On the surface.** A function that starts on its surface, or that an action puts there, does not
 * fire on leaving it. The exception is an event that is terminal or has an action, and has one
 * direction: if it leaves in that direction, it fires at once.
 *
 * **Accumulation.** The run ends with `EVENTS_ACCUMULATE` when an event fires twice within rounding
 * of the time, or when its action has stopped the function or turned it back and it passes through
 * the surface all the same. A ball that bounces ever lower ends so, on the floor, and so does one
 * that two walls send into each other at one instant. A function that its action has held exactly
 * still until a later action is on its surface as at the start.
 */
typedef struct math_engine_ode_event_f64 {
    uint32_t struct_size;                  /**< `sizeof` this struct. */
    uint32_t struct_version;               /**< #MATH_ENGINE_ODE_EVENT_F64_VERSION_1. */
    uint32_t direction;                    /**< A ::math_engine_event_direction_t. */
    uint32_t flags;                        /**< `MATH_ENGINE_ODE_EVENT_` bits. */
    math_engine_ode_event_f64_fn function; /**< Not NULL. */
    math_engine_ode_action_f64_fn action;  /**< May be NULL. */
    void* user_data;                       /**< Passed to `function` and `action`; may be NULL. */
    /**
     * The function is on its surface within this of zero, plus the change that a few ulps of the
     * time and the state make in it. Once it has fired, it cannot fire again until it has left the
     * surface. In the function's own unit; not negative; 0 by default. Set it above any noise in
     * the function.
     */
    double surface_tolerance;
    uint64_t reserved[3]; /**< Must be 0. */
} math_engine_ode_event_f64_t;

/** One firing of an event. */
typedef struct math_engine_event_record_f64 {
    double time;        /**< When it fired. */
    uint32_t index;     /**< Which event fired. */
    uint32_t direction; /**< `MATH_ENGINE_EVENT_RISING` or `MATH_ENGINE_EVENT_FALLING`. */
} math_engine_event_record_f64_t;

/** What to solve. Start from math_engine_ode_problem_f64_init(). */
typedef struct math_engine_ode_problem_f64 {
    uint32_t struct_size;             /**< `sizeof` this struct. */
    uint32_t struct_version;          /**< #MATH_ENGINE_ODE_PROBLEM_F64_VERSION_1. */
    math_engine_ode_rate_f64_fn rate; /**< Not NULL. */
    void* user_data;                  /**< Passed to `rate`; may be NULL. */
    size_t state_count;               /**< From 1 to #MATH_ENGINE_ODE_MAX_COUNT. */
    double start_time;                /**< The time of the initial state. */
    double end_time;                  /**< Where to end unless stopped; on either side of it. */
    const math_engine_ode_event_f64_t* events; /**< Borrowed; may be NULL if none. */
    size_t event_count;                        /**< From 0 to #MATH_ENGINE_ODE_MAX_COUNT. */
    /**
     * Times at which the rate may jump. No step straddles one, and the rate is asked about the
     * neighbouring double on the step's own side, so `<` and `<=` both work in it. They are finite
     * and never decrease, whichever way the run goes; those outside the run are ignored. Borrowed;
     * may be NULL if none.
     */
    const double* breakpoints;
    size_t breakpoint_count; /**< May be 0. */
    uint64_t reserved[12];   /**< Must be 0. */
} math_engine_ode_problem_f64_t;

/**
 * What is known of a problem's Jacobian. Start from math_engine_ode_jacobian_f64_init().
 *
 * Differences cost one evaluation of the rate for each element in a row of the matrix or its band,
 * and one more. The rate then sees states that are moved a little away from 0, modes too.
 */
typedef struct math_engine_ode_jacobian_f64 {
    uint32_t struct_size;                     /**< `sizeof` this struct. */
    uint32_t struct_version;                  /**< #MATH_ENGINE_ODE_JACOBIAN_F64_VERSION_1. */
    uint32_t flags;                           /**< `MATH_ENGINE_ODE_JACOBIAN_` bits. */
    uint32_t reserved0;                       /**< Must be 0. */
    math_engine_ode_jacobian_f64_fn function; /**< If NULL, differences are taken. */
    /** In a band, rate i reads no state before i minus this. At most #MATH_ENGINE_ODE_MAX_COUNT. */
    size_t lower_bandwidth;
    /** Nor one after i plus this. At most #MATH_ENGINE_ODE_MAX_COUNT. */
    size_t upper_bandwidth;
    uint64_t reserved[6]; /**< Must be 0. */
} math_engine_ode_jacobian_f64_t;

/** The work of Radau IIA in a run, over all its calls and without the rerun. */
typedef struct math_engine_ode_stiff_counts {
    uint64_t implicit_step_count; /**< The accepted steps that it took. */
    uint64_t method_change_count; /**< Changes to it and back; odd while it is in use. */
    uint64_t jacobian_count;      /**< Jacobians that were evaluated. */
    uint64_t factorisation_count; /**< Each call that resumes a run may repeat one. */
} math_engine_ode_stiff_counts_t;

/**
 * How to solve it. Start from math_engine_ode_options_f64_init().
 *
 * An adaptive method accepts a step if the estimated error of every component is within its
 * absolute tolerance plus its relative tolerance times its larger size at the step's two ends.
 * A field that the method has no use for is checked and then ignored.
 */
typedef struct math_engine_ode_options_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_ODE_OPTIONS_F64_VERSION_1. */
    uint32_t method;         /**< A ::math_engine_ode_method_f64_t. */
    uint32_t flags;          /**< None is defined; must be 0. */
    /** One for each state, each positive. Borrowed; if NULL, the context's serves for all. */
    const double* absolute_tolerances;
    /** One for each state, each in [0, 1). Borrowed; if NULL, the context's serves for all. */
    const double* relative_tolerances;
    /** The length of an adaptive method's first trial; 0 chooses one, for one more evaluation. */
    double first_step;
    /**
     * The longest adaptive step. If it is 0, `context.maximum_step_seconds` serves. If that is 0
     * too, steps are limited so that the rate is evaluated at least every 1/50 of the interval, and
     * at least every first step plus 1/8 of the elapsed time.
     */
    double longest_step;
    /**
     * The length of a fixed method's steps, for which it must be positive. They end at its
     * multiples from the start or from the last breakpoint, and at each breakpoint and the end.
     */
    double fixed_step;
    uint64_t reserved[8]; /**< Must be 0. */
} math_engine_ode_options_f64_t;

/**
 * What to keep besides the final state. Start from math_engine_ode_outputs_f64_init(). The library
 * only reads this struct, and writes the arrays that it points to. None of it changes the steps.
 *
 * Samples, events and the dense output are written as they are reached, also in a call that then
 * fails. When an event or a step does not fit, the call ends with `OUTPUT_FULL`; copy the array
 * into a longer one, and resume. At the time of an action, a sample and the dense output give the
 * state after it.
 */
typedef struct math_engine_ode_outputs_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_ODE_OUTPUTS_F64_VERSION_1. */
    /** From the start to the end, in the order of the run. Borrowed; may be NULL if none. */
    const double* sample_times;
    size_t sample_count; /**< May be 0. */
    /** One state for each sample time; those after a stop are left alone. May be NULL if none. */
    double* samples;
    /** Room for `event_capacity` records. If NULL, events are only counted. */
    math_engine_event_record_f64_t* event_records;
    /** For each record, the state before the actions. May be NULL; must be if the records are. */
    double* event_states;
    size_t event_capacity; /**< Must be 0 if `event_records` is NULL. */
    /**
     * The whole solution, for math_engine_ode_dense_evaluate_f64(). It holds no pointer, so its
     * first `dense_count` doubles may be copied and kept. May be NULL.
     */
    double* dense;
    /** In doubles: 0 if `dense` is NULL, else math_engine_ode_dense_count_f64() for 0 or more
     * steps. */
    size_t dense_capacity;
    /**
     * If not NULL, the problem is solved again, events and actions included, with tolerances 100
     * times tighter and steps at most half as long. On success this gets, for each state, the
     * distance between the two final states, capped at `DBL_MAX`. It is an estimate, not a bound,
     * and takes about three times the evaluations in all.
     */
    double* global_error;
    math_engine_ode_step_f64_fn on_step; /**< May be NULL. The rerun does not call it. */
    void* user_data;                     /**< Passed to `on_step`; may be NULL. */
    uint64_t reserved[8];                /**< Must be 0. */
} math_engine_ode_outputs_f64_t;

/**
 * How far a run got. With the workspace it is all that is needed to go on. Start from
 * math_engine_ode_progress_f64_init(). Neither holds a pointer, so both may be copied. Only read
 * it.
 */
typedef struct math_engine_ode_progress_f64 {
    uint32_t struct_size;    /**< `sizeof` this struct. */
    uint32_t struct_version; /**< #MATH_ENGINE_ODE_PROGRESS_F64_VERSION_1. */
    uint32_t phase;          /**< A ::math_engine_ode_phase_t. */
    uint32_t reserved0;      /**< Written as 0. */
    /**
     * The time of the last accepted state, which is the first `state_count` doubles of the
     * workspace. The rerun moves neither.
     */
    double time;
    size_t sample_count;   /**< How many samples have been written. */
    uint64_t event_count;  /**< How many events have fired. */
    size_t dense_count;    /**< How many doubles of dense output have been written. */
    uint64_t internal[64]; /**< The library's own. */
} math_engine_ode_progress_f64_t;

/** What a run did, over all its calls. Start from math_engine_ode_result_f64_init(). */
typedef struct math_engine_ode_result_f64 {
    uint32_t struct_size;         /**< `sizeof` this struct. */
    uint32_t struct_version;      /**< #MATH_ENGINE_ODE_RESULT_F64_VERSION_1. */
    uint32_t method;              /**< The method that took the last step; never `AUTO`. */
    uint32_t method_order;        /**< Its order. */
    uint32_t flags;               /**< `STOPPED`, `GLOBAL_ERROR_ESTIMATED` and `FOUND_STIFF`. */
    uint32_t stop_index;          /**< The terminal event, the lowest of a tie; 0 if none fired. */
    uint64_t accepted_step_count; /**< Steps that make up the solution, without the rerun. */
    uint64_t rejected_step_count; /**< Steps that were discarded, without the rerun. */
    uint64_t evaluation_count;    /**< Calls of the rate, the rerun's too. */
    uint64_t event_count;         /**< Events that fired, without the rerun. */
    size_t sample_count;          /**< Samples written: all up to `end_time`. */
    size_t dense_count;           /**< Doubles of dense output written; 0 unless asked for. */
    double end_time;              /**< The time of the final state. */
    /** Its distance from the rerun's, which a terminal event can move; 0 unless asked for. */
    double end_time_error;
    /** The largest estimated error of an accepted step, as a fraction of its tolerance; 0 if fixed.
     */
    double maximum_local_error_norm;
    uint64_t reserved[8]; /**< Written as 0. */
} math_engine_ode_result_f64_t;

/**
 * Fills a problem with no events and no breakpoints. The times are checked when it is solved.
 *
 * @param rate Not NULL.
 * @param user_data Passed to `rate`; may be NULL.
 * @param state_count From 1 to #MATH_ENGINE_ODE_MAX_COUNT.
 * @param start_time The time of the initial state.
 * @param end_time Before or after the start.
 * @param[out] out_problem The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT` or `INVALID_SIZE`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_problem_f64_init(
    math_engine_ode_rate_f64_fn rate, void* user_data, size_t state_count, double start_time,
    double end_time, math_engine_ode_problem_f64_t* out_problem);

/**
 * Fills an event that is only recorded.
 *
 * @param function Not NULL.
 * @param user_data Passed to `function`; may be NULL.
 * @param direction A ::math_engine_event_direction_t.
 * @param[out] out_event The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_ode_event_f64_init(math_engine_ode_event_f64_fn function, void* user_data,
                               uint32_t direction, math_engine_ode_event_f64_t* out_event);

/**
 * Fills a dense Jacobian.
 *
 * @param function If NULL, differences are taken.
 * @param[out] out_jacobian The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_jacobian_f64_init(
    math_engine_ode_jacobian_f64_fn function, math_engine_ode_jacobian_f64_t* out_jacobian);

/**
 * Fills the options of a method, with the context's tolerances and the default steps.
 *
 * @param method A ::math_engine_ode_method_f64_t.
 * @param[out] out_options The caller's; not NULL.
 * @return `OK`, `INVALID_ARGUMENT`, or `UNSUPPORTED` for an unknown method.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_ode_options_f64_init(uint32_t method, math_engine_ode_options_f64_t* out_options);

/**
 * Fills outputs that ask for nothing.
 *
 * @param[out] out_outputs The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_ode_outputs_f64_init(math_engine_ode_outputs_f64_t* out_outputs);

/**
 * Prepares a progress record that has not started.
 *
 * @param[out] out_progress The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_ode_progress_f64_init(math_engine_ode_progress_f64_t* out_progress);

/**
 * Prepares an empty result, which any number of runs may then write.
 *
 * @param[out] out_result The caller's; not NULL.
 * @return `OK` or `INVALID_ARGUMENT`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t
math_engine_ode_result_f64_init(math_engine_ode_result_f64_t* out_result);

/**
 * Tells how many doubles of workspace a run needs. For methods 1 to 3 that is at most
 * #MATH_ENGINE_ODE_WORKSPACE_COUNT_F64; methods 5 and 6 add about 9 times the square of the states.
 * Besides the structs' sizes and versions, it reads only the method and the counts of states and
 * events.
 *
 * @param problem Borrowed; not NULL.
 * @param options Borrowed; NULL stands for those of Dormand-Prince 8(5,3).
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_workspace_count_f64(
    const math_engine_ode_problem_f64_t* problem, const math_engine_ode_options_f64_t* options,
    size_t* out_workspace_count);

/**
 * Tells how many doubles the dense output of so many accepted steps takes. It reads the structs as
 * math_engine_ode_workspace_count_f64() does.
 *
 * @param problem Borrowed; not NULL.
 * @param options Borrowed; NULL stands for those of Dormand-Prince 8(5,3).
 * @param step_count May be 0.
 * @param[out] out_dense_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, a status of validation, or `INVALID_SIZE` if no array can be that long.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_dense_count_f64(
    const math_engine_ode_problem_f64_t* problem, const math_engine_ode_options_f64_t* options,
    size_t step_count, size_t* out_dense_count);

/**
 * Solves a problem to its end, or to the first terminal event. An end at the start copies the
 * initial state and calls nothing.
 *
 * **Failure** leaves `out_state`, `out_result` and the global error as they were. Once the
 * arguments have passed their checks, `progress` tells how far the run got and what it has written.
 * To resume, call again with the same arguments and the workspace as it was left; the budget starts
 * afresh, and 16 evaluations always make some progress; for methods 5 and 6 it takes 100, plus
 * those of a Jacobian. The states, samples, events and dense output are then those of an unbroken
 * call, bit for bit. A record or workspace that was changed, or is from another initial state,
 * interval, method, tolerances, steps, breakpoints, sample times, events' settings or choice of
 * outputs, is `INVALID_ARGUMENT`.
 *
 * All storage is the caller's and is used only during the call. Nothing that the call writes may
 * overlap another of its arrays or structs, except that `out_state` may be `initial` itself.
 *
 * @param problem Not NULL.
 * @param initial The state at the start, finite; not NULL.
 * @param options NULL stands for those of Dormand-Prince 8(5,3).
 * @param context Gives the default tolerances, the budget and cancel; not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count Its length: at least what math_engine_ode_workspace_count_f64() gives.
 * @param[in,out] progress May be NULL, if you will neither resume nor ask where a failure was.
 * @param outputs May be NULL.
 * @param[out] out_state The final state; not NULL.
 * @param[out] out_result From math_engine_ode_result_f64_init(); may be NULL.
 * @return `OK`, a status of validation, `WORKSPACE_TOO_SMALL`, `STEP_UNDERFLOW`, `NON_FINITE`,
 *     `OVERFLOW`, `CANCELLED`, `BUDGET_EXHAUSTED`, `EVENTS_ACCUMULATE`, `OUTPUT_FULL`,
 *     `CALLBACK_FAILED` or a callback's own.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace, progress and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_solve_f64(
    const math_engine_ode_problem_f64_t* problem, const double* initial,
    const math_engine_ode_options_f64_t* options, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, math_engine_ode_progress_f64_t* progress,
    const math_engine_ode_outputs_f64_t* outputs, double* out_state,
    math_engine_ode_result_f64_t* out_result);

/**
 * Solves x'' = a(t, x), by a symplectic method or any other that takes a problem. All that
 * math_engine_ode_solve_f64() says holds here, but for two things.
 *
 * The state is the positions and then as many velocities, so `problem.state_count` is even.
 * `problem.rate` is the acceleration: it is given the positions alone, with their number as its
 * `state_count`, and writes that many values. Events, actions and outputs have the whole state.
 *
 * With a symplectic method, it takes 32 evaluations to be sure of some progress.
 *
 * @param problem Not NULL.
 * @param initial The state at the start, finite; not NULL.
 * @param options NULL stands for those of Dormand-Prince 8(5,3).
 * @param context Gives the default tolerances, the budget and cancel; not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count Its length: at least what math_engine_ode_workspace_count_f64() gives.
 * @param[in,out] progress May be NULL, if you will neither resume nor ask where a failure was.
 * @param outputs May be NULL.
 * @param[out] out_state The final state; not NULL.
 * @param[out] out_result From math_engine_ode_result_f64_init(); may be NULL.
 * @return As math_engine_ode_solve_f64(); `INVALID_SIZE` for an odd number of states.
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace, progress and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_solve_second_order_f64(
    const math_engine_ode_problem_f64_t* problem, const double* initial,
    const math_engine_ode_options_f64_t* options, const math_engine_context_t* context,
    double* workspace, size_t workspace_count, math_engine_ode_progress_f64_t* progress,
    const math_engine_ode_outputs_f64_t* outputs, double* out_state,
    math_engine_ode_result_f64_t* out_result);

/**
 * As math_engine_ode_workspace_count_f64(), for math_engine_ode_solve_stiff_f64(). With a band it
 * grows as the states times the bandwidths.
 *
 * @param problem Borrowed; not NULL.
 * @param jacobian Borrowed; NULL stands for a dense one from differences.
 * @param options Borrowed; NULL stands for those of Radau IIA.
 * @param[out] out_workspace_count Doubles, not bytes. The caller's; not NULL.
 * @return `OK`, a status of validation, or `INVALID_SIZE` if no array can be that long.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_stiff_workspace_count_f64(
    const math_engine_ode_problem_f64_t* problem, const math_engine_ode_jacobian_f64_t* jacobian,
    const math_engine_ode_options_f64_t* options, size_t* out_workspace_count);

/**
 * As math_engine_ode_solve_f64(), with what is known of the Jacobian. An explicit method checks
 * that and then ignores it. A singular matrix or an iteration that does not converge is no failure:
 * the step is rejected, for a shorter one with a fresh Jacobian. Resuming also needs the same
 * `jacobian`.
 *
 * @param problem Not NULL.
 * @param jacobian NULL stands for a dense one from differences.
 * @param initial The state at the start, finite; not NULL.
 * @param options NULL stands for those of Radau IIA.
 * @param context Gives the default tolerances, the budget and cancel; not NULL.
 * @param workspace It needs no initialising; not NULL.
 * @param workspace_count At least what math_engine_ode_stiff_workspace_count_f64() gives.
 * @param[in,out] progress May be NULL, if you will neither resume nor ask where a failure was.
 * @param outputs May be NULL.
 * @param[out] out_state The final state; not NULL.
 * @param[out] out_result From math_engine_ode_result_f64_init(); may be NULL.
 * @return As math_engine_ode_solve_f64().
 * @par Thread safety
 * Safe when the callbacks are, and each thread has its own workspace, progress and outputs.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_solve_stiff_f64(
    const math_engine_ode_problem_f64_t* problem, const math_engine_ode_jacobian_f64_t* jacobian,
    const double* initial, const math_engine_ode_options_f64_t* options,
    const math_engine_context_t* context, double* workspace, size_t workspace_count,
    math_engine_ode_progress_f64_t* progress, const math_engine_ode_outputs_f64_t* outputs,
    double* out_state, math_engine_ode_result_f64_t* out_result);

/**
 * Tells what Radau IIA did in a run of a problem or a model, finished or not. All counts are 0 for
 * an explicit method.
 *
 * @param progress As a run or math_engine_ode_progress_f64_init() left it. Borrowed; not NULL.
 * @param[out] out_counts The caller's; not NULL.
 * @return `OK`, or a status of validation.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_read_stiff_counts(
    const math_engine_ode_progress_f64_t* progress, math_engine_ode_stiff_counts_t* out_counts);

/**
 * Gives the state at any time that a run has covered: the one that a sample there would have had,
 * bit for bit. It takes time in proportion to the states, plus the logarithm of the steps.
 *
 * @param dense As math_engine_ode_solve_f64() wrote it, or a copy. Borrowed; not NULL.
 * @param dense_count Its length: at least the run's `dense_count`.
 * @param time From the run's start to the time that it reached.
 * @param state_count The problem's, and the length of `out_state`.
 * @param[out] out_state The caller's; not NULL. It must not overlap `dense`.
 * @return `OK`; `INVALID_ARGUMENT` for a time outside the run or an array that is no dense output;
 *     `INVALID_SIZE` for a wrong count; `NON_FINITE`; or `OVERFLOW`.
 * @par Thread safety
 * Safe.
 */
MATH_ENGINE_API math_engine_status_t math_engine_ode_dense_evaluate_f64(
    const double* dense, size_t dense_count, double time, size_t state_count, double* out_state);

#ifdef __cplusplus
}
#endif

#endif
