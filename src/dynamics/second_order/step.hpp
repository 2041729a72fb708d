// A second-order step under way. A method leaves its result in the workspace, and the entry point
// copies it out, so that a failure writes nothing.
#pragma once

#include "dynamics/budget.hpp"
#include "dynamics/interval.hpp"
#include "dynamics/second_order/sweep.hpp"

namespace math_engine::second_order {

struct Step {
    math_engine_second_order_acceleration_f64_fn acceleration;
    void* user_data;
    Budget budget;
    bool catches_unwritten;

    StepPlan plan;
    std::size_t count;
    const double* position;
    const double* velocity;
    const double* previous_position;

    // The quarters of the workspace.
    double* first_acceleration;
    double* last_acceleration;
    double* new_position;
    double* new_velocity;

    /// Of the new position and velocity, added up in the passes that compute them. While it is
    /// finite so are they, and so was the acceleration that went into them.
    double sum_of_squares;

    Status evaluate_at_start();
    /// At the new position and velocity, which are checked first.
    Status evaluate_at_end();
    /// Checks the new position and velocity, which `source` went into.
    [[nodiscard]] Status check_new_state(const double* source) const;
};

inline Status overflowing_step() {
    return fail(MATH_ENGINE_STATUS_OVERFLOW, "the step overflows position or velocity");
}

Status explicit_euler(Step& step);
Status semi_implicit_euler(Step& step);
Status position_verlet(Step& step);
Status velocity_verlet(Step& step);
Status leapfrog(Step& step, std::uint64_t substep_count);

} // namespace math_engine::second_order
