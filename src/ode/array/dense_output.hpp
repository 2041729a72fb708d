// The dense output that a caller keeps: a header, a record for each step, and the head and state of
// one more. A record is a head, the state at the step's start, and the rows of ode/dense.hpp.
#pragma once

#include "ode/array/request.hpp"

namespace math_engine::ode::array {

struct DenseHeader {
    double format;
    double state_count;
    double row_count;
    double step_count;
    double direction;
};

struct DenseHead {
    double time;
    double after_event; ///< Not 0 if the step before was cut short here.
    double segment_start;
    double start; ///< Elapsed in the segment, as is `end`.
    double end;   ///< Where the step was left, which is short of its length after a cut.
    double length;
};

struct DenseLayout {
    static constexpr std::size_t header = sizeof(DenseHeader) / sizeof(double);
    static constexpr std::size_t head = sizeof(DenseHead) / sizeof(double);

    std::size_t state_count;
    std::size_t row_count;

    static DenseLayout of(const Shape& shape) {
        return {shape.shown_count, shape.method->dense_rows};
    }

    [[nodiscard]] std::size_t record() const { return head + (1 + row_count) * state_count; }
    [[nodiscard]] std::size_t offset(std::uint64_t step) const {
        return header + static_cast<std::size_t>(step) * record();
    }
    [[nodiscard]] std::size_t count(std::uint64_t steps) const {
        return offset(steps) + head + state_count;
    }

    /// For a capacity of at least `count(0)`.
    [[nodiscard]] std::size_t steps_within(std::size_t capacity) const {
        return (capacity - count(0)) / record();
    }
};

/// How many doubles a run has written after so many steps.
inline std::size_t dense_count(const Plan& plan, std::uint64_t steps) {
    return plan.outputs.dense != nullptr ? DenseLayout::of(plan).count(steps) : 0;
}

/// For a caller who asks about so many steps.
Status count_dense(const Shape& shape, std::size_t step_count, std::size_t* out_dense_count);

/// Writes the record of step `index`, which was left at the elapsed time `end`, but for its start.
void write_dense_step(const Plan& plan, std::uint64_t index, const Trial& step, double end);

/// Writes where the run stands after so many steps, which is the start of the next.
void write_dense_start(const Plan& plan, std::uint64_t steps, const DenseHead& head,
                       const double* state);

} // namespace math_engine::ode::array
