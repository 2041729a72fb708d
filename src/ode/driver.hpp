// Takes any state space across a segment, in steps that pass a method's error test.
//
// A stepper is a state space with a method. It has
//   step, budget()               the trial, and the terms on which it calls back;
//   needs_start(), start()       the first slope, and the first length to try;
//   fixed_step(), longest_step() its limits on a step's length;
//   attempt(), make_dense()      a trial, and the dense output of one that passed;
//   is_refusal(), accept()       whether a failure only rules the trial out; the move to its end.
#pragma once

#include "ode/controller.hpp"
#include "ode/step.hpp"

#include <utility>

namespace math_engine::ode {

/// All that the driver remembers. A new driver goes on from it exactly as the old one would.
struct Stepping {
    double elapsed;
    Controller controller;
    std::uint64_t accepted;
    std::uint64_t rejected;
    double largest_error;
    double longest_step;

    /// Moves to the end of a step that has passed. `order` is that of its estimate of the error.
    void take(const Step& step, int order) {
        elapsed = step.end;
        controller.accept(step.length, step.error, order);
        ++accepted;
        largest_error = max(largest_error, step.error);
        longest_step = max(longest_step, step.length);
    }
};

/// Later than any step ends.
inline constexpr double no_dense_output = std::numeric_limits<double>::infinity();

/// The global error is estimated by a rerun with tolerances and steps smaller by these factors.
/// Tighter tolerances alone would not do: where a cap or the end of the interval sets the steps,
/// the two runs would agree exactly.
inline constexpr double rerun_tolerance = 0.01;
inline constexpr double rerun_step = 0.5;

template <class Stepper>
class Driver {
  public:
    Driver(Stepper& stepper, Stepping& stepping)
        : stepper_(stepper), step_(stepper.step), stepping_(stepping) {}

    /// Comes before each step.
    Status prepare() {
        if (stepper_.needs_start()) [[unlikely]] {
            MATH_ENGINE_TRY(stepper_.budget().check_cancel());
            cancel_was_asked_ = true;
            return stepper_.start();
        }
        return ok;
    }

    /// Tries until a step passes, and makes its dense output if it ends after `dense_after`.
    Status find_step(double dense_after) {
        double last_length = std::numeric_limits<double>::infinity();
        for (Status status = ok;;) {
            plan_step();
            // A state can creep along the edge of the rate's domain for ever, in steps too short
            // to change it, so after an invalid stage we give up before time itself stops moving.
            const double shortest = status != ok ? 0x1p-36 * stepping_.elapsed : 0;
            if (!(step_.length > shortest && step_.length < last_length)) {
                return cannot_shrink(status);
            }
            if (stepper_.is_refusal(status)) {
                remember_failure(earlier_message_); // It was no failure after all.
            }
            last_length = step_.length;
            if (!std::exchange(cancel_was_asked_, false)) {
                MATH_ENGINE_TRY(stepper_.budget().check_cancel());
            }

            step_.wants_dense = step_.end > dense_after;
            status = stepper_.attempt();
            const bool passed = status == ok && step_.error <= 1;
            if (passed && step_.wants_dense) {
                status = stepper_.make_dense();
            }
            if (status == invalid_stage || stepper_.is_refusal(status)) {
                step_.error = DBL_MAX;
            } else if (passed || status != ok) {
                return status;
            }
            ++stepping_.rejected;
            stepping_.controller.reject(step_.length, step_.error, stepper_.order());
        }
    }

    /// Moves to the end of the step that was found.
    void take_step() {
        stepper_.accept();
        stepping_.take(step_, stepper_.order());
    }

    /// Rejects that step after all, for one of at most `length`.
    void retry_with(double length) {
        ++stepping_.rejected;
        stepping_.controller.proposal = length;
    }

    /// Takes steps to the end of the segment.
    [[gnu::flatten]] Status finish() {
        MATH_ENGINE_TRY(prepare());
        while (stepping_.elapsed < step_.segment.length) {
            MATH_ENGINE_TRY(find_step(no_dense_output));
            take_step();
        }
        return ok;
    }

  private:
    void plan_step() {
        const double fixed = stepper_.fixed_step();
        const double start = stepping_.elapsed;
        const Segment& segment = step_.segment;
        step_.cover(start, fixed > 0 ? segment.next_multiple(start, fixed)
                                     : segment.step_end(start, stepper_.longest_step(
                                                                   stepping_.controller.proposal)));
    }

    /// `last` is how the last trial ended.
    static Status cannot_shrink(Status last) {
        if (last < 0) {
            return last; // The callback has said why.
        }
        if (last == invalid_stage) {
            return fail(MATH_ENGINE_STATUS_NON_FINITE,
                        "no step is short enough for the state and the outputs of the rate or "
                        "acceleration callback to stay finite");
        }
        return fail(MATH_ENGINE_STATUS_STEP_UNDERFLOW,
                    "the step that the tolerances or context.maximum_step_seconds allow is too "
                    "small to move time; the solution may have a pole");
    }

    Stepper& stepper_;
    Step& step_;
    Stepping& stepping_;
    bool cancel_was_asked_ = false;
    const char* earlier_message_ = math_engine_last_error_message();
};

} // namespace math_engine::ode
