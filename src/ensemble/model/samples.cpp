// The states of a gang along its steps, and the samples that are taken of them.
#include "ensemble/model/taylor_gang.hpp"
#include "ode/array/series_sums.hpp"

namespace math_engine::ensemble {

namespace {

template <class G>
void interpolate_state(const GangArrays& arrays, std::size_t i, const Row& fraction, double* out) {
    const auto row = [&](std::size_t k) { return G::load(arrays.rows + k * arrays.stride + i); };
    ode::sum_powers(G::load(arrays.origin + i), row, arrays.row_count, G::load(fraction))
        .store(out + i);
}

} // namespace

/// Comes before interpolating, and returns the lanes in which that cannot overflow.
LaneSet TaylorGang::make_dense() {
    if (!bounded_) {
        bounded_ = on_gang([&]<class G>() {
            array::scale_rows<G>(arrays_, G::load(lengths_));
            G sum = 0.0;
            for (std::size_t i = 0; i < arrays_.padded; i += gang_width) {
                G size = abs(G::load(arrays_.origin + i));
                for (std::size_t k = 0; k < arrays_.row_count; ++k) {
                    size = size + abs(G::load(arrays_.rows + k * arrays_.stride + i));
                }
                sum = sum + size;
            }
            return (sum < DBL_MAX / 2).lanes();
        });
    }
    return *bounded_;
}

void TaylorGang::interpolate(const Row& fraction, double* out) const {
    on_gang([&]<class G>() {
        for (std::size_t i = 0; i < arrays_.padded; i += gang_width) {
            interpolate_state<G>(arrays_, i, fraction, out);
        }
    });
}

/// Only the states that the events read, into `stage`.
void TaylorGang::interpolate_watched(const Row& fraction) const {
    on_gang([&]<class G>() {
        for (const std::size_t state : tape_.watched_states()) {
            interpolate_state<G>(arrays_, state * gang_width, fraction, arrays_.stage);
        }
    });
}

/// Those that are due from the start of each step until before the fractions `end`.
LaneSet TaylorGang::write_samples_along(LaneSet lanes, const Row& end) {
    if (plan_.sample_times.empty()) {
        return lanes;
    }
    for_each_lane(lanes, [this](std::size_t lane) { write_samples_at_state(lane, false); });
    Row fraction{};
    for (LaneSet due = lanes;;) {
        due = lanes_where(due, [&](std::size_t lane) {
            const ode::Samples samples = samples_of(lane);
            const bool is_due = samples.is_due_before(end[lane]);
            fraction[lane] = is_due ? samples.next_fraction() : 0;
            return is_due;
        });
        if (due == 0) {
            return lanes;
        }
        lanes &= ~due | make_dense();
        due &= lanes;
        interpolate(fraction, arrays_.stage);
        for_each_lane(due, [&](std::size_t lane) {
            std::uint64_t& written = lanes_[lane].member.checkpoint.tally.samples_written;
            write_sample(lane, static_cast<std::size_t>(written++), arrays_.stage);
        });
    }
}

void TaylorGang::write_samples_at_state(std::size_t lane, bool by_time) {
    const double elapsed = lanes_[lane].member.checkpoint.run.stepping.elapsed;
    const auto write = [&](std::size_t index) { write_sample(lane, index, arrays_.origin); };
    if (by_time) {
        samples_of(lane).write_by_time(elapsed, write);
    } else {
        samples_of(lane).write_at(elapsed, write);
    }
}

ode::Samples TaylorGang::samples_of(std::size_t lane) {
    return {plan_.sample_times, lanes_[lane].member.checkpoint.tally.samples_written,
            lanes_[lane].step};
}

void TaylorGang::write_sample(std::size_t lane, std::size_t index, const double* states) const {
    const std::size_t position = lanes_[lane].member.index * plan_.sample_times.size() + index;
    copy_out(states, lane, members_.outputs.samples + position * plan_.shown_count);
}

} // namespace math_engine::ensemble
