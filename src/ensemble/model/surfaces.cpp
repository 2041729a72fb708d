// Whether a gang's states are off the surfaces of the events, beyond all doubt from rounding.
#include "ensemble/model/taylor_gang.hpp"
#include "ode/array/prober.hpp"

#include <algorithm>

namespace math_engine::ensemble {

/// For states that are `elapsed` into their steps, and at which the events have just been
/// evaluated. It makes the moves of Prober::rounding_at, which adds up two of their effects. So an
/// event is off its surface if it is four times as far from zero as any one of them.
TaylorGang::Standing TaylorGang::stand(LaneSet lanes, const double* states, const Row& time,
                                       const Row& elapsed) {
    for (std::size_t i = 0; i < model_.event_count; ++i) {
        std::copy_n(tape_.value(model_.events()[i].value), gang_width,
                    arrays_.event_values + i * gang_width);
    }
    LaneSet far = every_lane;
    const auto compare_with = [&](const Row& moved_time, const double* moved) {
        lanes &= tape_.evaluate_events(moved_time, moved);
        on_gang([&]<class G>() {
            for (std::size_t i = 0; i < model_.event_count; ++i) {
                G value = G::array(arrays_.event_values)[i];
                G moved_value = G::load(tape_.value(model_.events()[i].value));
                far &= (abs(value) > 4.0 * ode::rounding_effect(value, moved_value)).lanes();
            }
        });
    };

    for (std::size_t i = 0; i < arrays_.padded; ++i) {
        arrays_.moves[i] = array::rounding_move_of(states[i], arrays_.origin[i], arrays_.slope[i],
                                                   elapsed[i % gang_width]);
    }
    for (std::size_t bit = std::bit_ceil(plan_.state_count); bit != 0; bit >>= 1) {
        lanes &= on_gang([&]<class G>() {
            G zero = 0.0;
            for (std::size_t i = 0; i < model_.state_count; ++i) {
                G moved =
                    G::array(states)[i] + array::rounding_sign(i, bit) * G::array(arrays_.moves)[i];
                moved.store(arrays_.stage + i * gang_width);
                zero = zero * moved;
            }
            return (zero == 0.0).lanes();
        });
        compare_with(time, arrays_.stage);
    }
    Row later;
    for (std::size_t lane = 0; lane < gang_width; ++lane) {
        later[lane] = plan_.interval.later(time[lane], ode::rounding_move * abs(time[lane]));
    }
    compare_with(later, states);
    return {lanes, lanes & far, 0};
}

} // namespace math_engine::ensemble
