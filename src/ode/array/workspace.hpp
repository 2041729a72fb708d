// How the caller's workspace is shared out.
//
// What lasts from call to call comes first, unaligned, so that a copy at another address resumes.
// The working arrays after it are aligned, and filled anew by each call.
#pragma once

#include "core/workspace.hpp"
#include "ode/array/request.hpp"
#include "ode/events/probe.hpp"
#include "ode/implicit/memory.hpp"

#include <algorithm>
#include <utility>

namespace math_engine::ode::array {

/// What is kept of an event from the last instant at which actions ran.
struct History {
    double value;   ///< Of its function, before the actions.
    double heading; ///< 1 or -1 if it fired then, else 0.
    /// The elapsed time of the whole run when it last fired at such an instant; negative if never.
    double last_fired;
    /// Not 0 if its own action has turned it back, so that to fire by its guard is to accumulate.
    double turned_back;
    /// Where its action alone would have sent it: 1, -1 or 0; or NaN until that is known.
    double own_heading;
};

class Workspace {
  public:
    Workspace(const Shape& shape, double* memory)
        : answer(memory), state(answer + shape.state_count), slope(state + shape.state_count),
          carry(slope + shape.state_count, carry_count(shape)),
          before_actions(carry.data() + carry.size(), tie_count(shape)),
          tracks(place_in<Track>(before_actions.data() + before_actions.size()), shape.event_count),
          histories(reinterpret_cast<History*>(tracks.data() + tracks.size()), shape.event_count),
          first_watches(reinterpret_cast<Watch*>(histories.data() + histories.size()),
                        watch_count(shape)),
          stride(stride_for(shape.state_count)),
          next_(place_in<double, cache_line * sizeof(double)>(memory + lasting_count(shape))) {}

    static std::size_t count_for(const Shape& shape) {
        const std::size_t arrays = stepper_arrays + shape.method->stages +
                                   shape.method->dense_rows + (shape.method->splits ? 2 : 0) +
                                   (shape.event_count > 0 ? prober_arrays : 0) +
                                   (shape.has_jacobian() ? newton_arrays : 0);
        return lasting_count(shape) + cache_line - 1 + arrays * stride_for(shape.state_count) +
               padded(implicit::factor_count(shape.pattern.band));
    }

    static std::size_t padded(std::size_t count) { return (count + block - 1) / block * block; }

    /// So many working arrays, `stride` apart.
    double* take(std::size_t arrays = 1) { return std::exchange(next_, next_ + arrays * stride); }

    double* take_doubles(std::size_t count) { return std::exchange(next_, next_ + padded(count)); }

    /// As at the start of a run: no event is armed, and none has fired.
    void forget_events() const {
        std::fill(tracks.begin(), tracks.end(), Track{});
        std::fill(histories.begin(), histories.end(), History{not_a_number, 0, -DBL_MAX, 0, 0});
        std::fill(before_actions.begin(), before_actions.end(), 0);
    }

    /// For a method that has a Jacobian.
    [[nodiscard]] implicit::Lasting implicit_part(const Shape& shape) const {
        return {shape.pattern, shape.shown_count,
                answer + lasting_count(shape) - implicit_count(shape)};
    }

    double* answer;                   ///< The run's last accepted state.
    double* state;                    ///< That of the run or the rerun, whichever was broken off,
    double* slope;                    ///< and its slope.
    std::span<double> carry;          ///< Of that state, for a method that splits.
    std::span<double> before_actions; ///< The state of the last cut, if events can tie.
    std::span<Track> tracks;
    std::span<History> histories;
    std::span<Watch> first_watches; ///< As a step began, for an implicit method to try it again.
    std::size_t stride;

  private:
    static constexpr std::size_t cache_line = 8;
    static constexpr std::size_t stepper_arrays = 5;
    static constexpr std::size_t prober_arrays = 3;
    static constexpr std::size_t newton_arrays = 24;

    static std::size_t watch_count(const Shape& shape) {
        return shape.has_jacobian() ? shape.event_count : 0;
    }

    static std::size_t implicit_count(const Shape& shape) {
        return shape.has_jacobian() ? implicit::Lasting::count_for(shape.pattern, shape.shown_count)
                                    : 0;
    }

    static std::size_t carry_count(const Shape& shape) {
        return shape.method->splits ? shape.shown_count : 0;
    }

    static std::size_t tie_count(const Shape& shape) {
        return shape.event_count > 1 ? shape.state_count : 0;
    }

    static std::size_t lasting_count(const Shape& shape) {
        return 3 * shape.state_count + carry_count(shape) + tie_count(shape) +
               (sizeof(Track) + sizeof(History)) / sizeof(double) * shape.event_count +
               sizeof(Watch) / sizeof(double) * watch_count(shape) + implicit_count(shape);
    }

    /// Long arrays lie an odd number of cache lines apart, lest all fall into one set of the cache.
    static std::size_t stride_for(std::size_t count) {
        return count < 64 ? padded(count)
                          : ((count + cache_line - 1) / cache_line | 1) * cache_line;
    }

    double* next_;
};

} // namespace math_engine::ode::array
