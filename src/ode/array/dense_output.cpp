#include "ode/array/dense_output.hpp"

#include <math_engine/math_engine_model.h>

#include "core/disjoint.hpp"
#include "ode/dense.hpp"

#include <algorithm>
#include <cstring>

namespace math_engine::ode::array {
namespace {

/// "DENSE", and the version of the layout.
constexpr double format = std::bit_cast<double>(std::uint64_t{0x44454e5345000001});

/// A record with more rows than `most_nested_rows` has power rows, and at most so many.
constexpr std::size_t most_power_rows = MATH_ENGINE_MODEL_MAX_ORDER;

template <class T>
T read(const double* from) {
    T object;
    std::memcpy(&object, from, sizeof object);
    return object;
}

/// A caller's array, which is trusted for nothing but its length.
class Solution {
  public:
    Solution(const double* dense, DenseLayout layout, std::size_t steps, double direction)
        : dense_(dense), layout_(layout), steps_(steps), direction_(direction) {}

    [[nodiscard]] bool covers(double time) const {
        return in_order(head(0).time, time) && in_order(time, head(steps_).time);
    }

    /// It follows the rules of ode/samples.hpp.
    Status evaluate(double time, double* out) const {
        const std::size_t index = record_at(time);
        const DenseHead step = head(index);
        const double elapsed = elapsed_at(step, time);
        const bool at_start = index == steps_ || elapsed == step.start ||
                              (step.after_event != 0 && step.time == time);
        const bool at_end = !at_start && elapsed >= step.end;
        const double* const origin =
            dense_ + layout_.offset(at_end ? index + 1 : index) + DenseLayout::head;
        const std::size_t count = layout_.state_count;
        const double fraction = (elapsed - step.start) / step.length;
        const auto state = [&](std::size_t i) {
            const auto row = [&](std::size_t r) { return origin[(1 + r) * count + i]; };
            return at_start || at_end ? origin[i]
                   : layout_.row_count > most_nested_rows
                       ? sum_powers(origin[i], row, layout_.row_count, fraction)
                       : interpolate(origin[i], row, layout_.row_count, direction_ * step.length,
                                     fraction)
                             .value;
        };
        for (std::size_t i = 0; i < count; ++i) {
            MATH_ENGINE_REQUIRE(all_finite(state(i)), OVERFLOW, "the state at this time overflows");
        }
        for (std::size_t i = 0; i < count; ++i) {
            out[i] = state(i);
        }
        return ok;
    }

  private:
    [[nodiscard]] DenseHead head(std::size_t index) const {
        return read<DenseHead>(dense_ + layout_.offset(index));
    }

    [[nodiscard]] bool in_order(double first, double second) const {
        return direction_ * first <= direction_ * second;
    }

    [[nodiscard]] double elapsed_at(const DenseHead& step, double time) const {
        return direction_ * (time - step.segment_start);
    }

    /// The last record that has begun. Either the time or the elapsed time may be the coarser, so
    /// that several seem to begin at once; an event among those decides.
    [[nodiscard]] std::size_t record_at(double time) const {
        const auto is_reached = [&](const DenseHead& step) {
            return in_order(step.segment_start, time) && step.start <= elapsed_at(step, time);
        };
        std::size_t last = 0;
        for (std::size_t leap = std::bit_floor(steps_); leap != 0; leap /= 2) {
            if (last + leap <= steps_) {
                const DenseHead step = head(last + leap);
                last += is_reached(step) || in_order(step.time, time) ? leap : 0;
            }
        }
        for (std::size_t index = last; index > 0 && in_order(time, head(index).time); --index) {
            if (head(index).after_event != 0 && head(index).time == time) {
                return index;
            }
        }
        while (last > 0 && !is_reached(head(last))) {
            --last;
        }
        return last;
    }

    const double* dense_;
    DenseLayout layout_;
    std::size_t steps_;
    double direction_;
};

bool is_whole(double x, double least, double most) {
    return x >= least && x <= most && x == static_cast<double>(static_cast<std::uint64_t>(x));
}

} // namespace

Status count_dense(const Shape& shape, std::size_t step_count, std::size_t* out_dense_count) {
    MATH_ENGINE_TRY(check_pointer<"out_dense_count">(out_dense_count));
    const DenseLayout layout = DenseLayout::of(shape);
    MATH_ENGINE_REQUIRE(step_count <= layout.steps_within(SIZE_MAX / sizeof(double)), INVALID_SIZE,
                        "step_count is more than any array of dense output can hold");
    *out_dense_count = layout.count(step_count);
    return ok;
}

void write_dense_step(const Plan& plan, std::uint64_t index, const Trial& step, double end) {
    const std::size_t count = plan.shown_count;
    double* const record = plan.outputs.dense + DenseLayout::of(plan).offset(index);
    auto head = read<DenseHead>(record);
    head.end = end;
    head.length = step.length;
    std::memcpy(record, &head, sizeof head);
    for (std::size_t row = 0; row < step.row_count; ++row) {
        std::copy_n(step.rows + row * step.stride, count,
                    record + DenseLayout::head + (1 + row) * count);
    }
    std::fill_n(record + DenseLayout::head + (1 + step.row_count) * count,
                (plan.method->dense_rows - step.row_count) * count, 0);
}

void write_dense_start(const Plan& plan, std::uint64_t steps, const DenseHead& head,
                       const double* state) {
    const DenseLayout layout = DenseLayout::of(plan);
    const DenseHeader header{format, static_cast<double>(layout.state_count),
                             static_cast<double>(layout.row_count), static_cast<double>(steps),
                             plan.interval.direction};
    double* const record = plan.outputs.dense + layout.offset(steps);
    std::memcpy(plan.outputs.dense, &header, sizeof header);
    std::memcpy(record, &head, sizeof head);
    std::copy_n(state, layout.state_count, record + DenseLayout::head);
}

} // namespace math_engine::ode::array

using namespace math_engine;
using namespace math_engine::ode::array;

Status math_engine_ode_dense_evaluate_f64(const double* dense, size_t dense_count, double time,
                                          size_t state_count, double* out_state) {
    const SuspendedTraps traps;
    constexpr const char* too_short = "dense_count must be at least the run's dense_count";
    MATH_ENGINE_TRY(check_pointer<"dense">(dense));
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(check_finite<"time">(time));
    MATH_ENGINE_TRY(check_state_count<"state_count">(state_count));
    MATH_ENGINE_REQUIRE(dense_count >= DenseLayout::header &&
                            dense_count <= SIZE_MAX / sizeof(double),
                        INVALID_SIZE, too_short);
    const auto header = read<DenseHeader>(dense);
    MATH_ENGINE_REQUIRE(header.format == format && math_engine::abs(header.direction) == 1 &&
                            is_whole(header.row_count, ode::hermite_rows, most_power_rows) &&
                            is_whole(header.step_count, 0, 0x1p52),
                        INVALID_ARGUMENT, "dense must be as math_engine_ode_solve_f64 wrote it");
    MATH_ENGINE_REQUIRE(header.state_count == static_cast<double>(state_count), INVALID_SIZE,
                        "state_count must be the problem's");
    const DenseLayout layout{state_count, static_cast<std::size_t>(header.row_count)};
    MATH_ENGINE_REQUIRE(dense_count >= layout.count(0) &&
                            header.step_count <=
                                static_cast<double>(layout.steps_within(dense_count)),
                        INVALID_SIZE, too_short);
    MATH_ENGINE_TRY(check_disjoint(buffer<"dense">(dense, dense_count),
                                   buffer<"out_state">(out_state, state_count)));

    const Solution solution(dense, layout, static_cast<std::size_t>(header.step_count),
                            header.direction);
    MATH_ENGINE_REQUIRE(solution.covers(time), INVALID_ARGUMENT,
                        "time must lie from the run's start to the time that it reached");
    return solution.evaluate(time, out_state);
}
