// Decides when each sample is due. `write(index, ...)` is the state space's way to write one.
#pragma once

#include "core/checks.hpp"
#include "ode/step.hpp"

#include <span>

namespace math_engine::ode {

template <Text Name>
inline Status check_sample_times(const double* times, std::size_t count, const Segment& interval,
                                 std::span<const double>& out_times) {
    MATH_ENGINE_TRY(count == 0 ? ok : check_pointer<Name>(times));
    out_times = {times, count};
    double earliest = interval.start;
    for (const double time : out_times) {
        MATH_ENGINE_TRY(check_range<Name, "lie from the start to the end, in that order">(
            time, interval.in_order(earliest, time) && interval.in_order(time, interval.end)));
        earliest = time;
    }
    return ok;
}

class Samples {
  public:
    Samples(std::span<const double> times, std::uint64_t& written, const Step& step)
        : times_(times), written_(written), step_(step), segment_(step.segment) {}

    /// The elapsed time at which the next one is due.
    [[nodiscard]] double next() const {
        return written_ < times_.size() ? segment_.elapsed_at(times_[index()])
                                        : std::numeric_limits<double>::infinity();
    }

    /// Whether that is before the fraction `end` of the step; and at which fraction it is.
    [[nodiscard]] bool is_due_before(double end) const { return next() < step_.elapsed_at(end); }
    [[nodiscard]] double next_fraction() const { return (next() - step_.start) / step_.length; }

    /// Those that are due before the fraction `end`, by `write(index, fraction)`.
    template <class Write>
    Status write_along(double end, Write write) {
        for (; is_due_before(end); ++written_) {
            MATH_ENGINE_TRY(write(index(), next_fraction()));
        }
        return ok;
    }

    /// Those that are due at the accepted state.
    template <class Write>
    void write_at(double elapsed, Write write) {
        while (next() <= elapsed && is_due_by(segment_.end)) {
            write(index());
            ++written_;
        }
    }

    /// An event's time is rounded, and a sample at that time is due though it may be a little
    /// later.
    template <class Write>
    void write_by_time(double elapsed, Write write) {
        while (is_due_by(segment_.time_at(elapsed))) {
            write(index());
            ++written_;
        }
    }

    /// Makes those at this very time due again, for the state after an action.
    void take_back(double time) {
        while (written_ > 0 && times_[index() - 1] == time) {
            --written_;
        }
    }

  private:
    [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(written_); }

    [[nodiscard]] bool is_due_by(double time) const {
        return written_ < times_.size() && segment_.in_order(times_[index()], time);
    }

    std::span<const double> times_;
    std::uint64_t& written_;
    const Step& step_;
    const Segment& segment_;
};

} // namespace math_engine::ode
