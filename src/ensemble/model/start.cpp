// A gang's way to do what Stepper::start and Actions::set_watches do for a new run.
#include "ensemble/model/taylor_gang.hpp"
#include "ode/array/prober.hpp"
#include "ode/array/series_sums.hpp"

#include <algorithm>

namespace math_engine::ensemble {

LaneSet TaylorGang::start(LaneSet lanes) {
    const Settings& settings = members_.settings;
    lanes = lanes_where(lanes, [&](std::size_t lane) {
        const double* const values = members_.values_of(lanes_[lane].member.index);
        for (std::size_t j = 0; j < settings.item_count; ++j) {
            tape_.set(settings.items[j], lane, values[j]);
        }
        return is_finite(values, settings.item_count);
    });
    tape_.evaluate_constants();
    const std::uint64_t evaluations = plan_.limits.first_step > 0 ? 1 : 2;
    if (model_.switch_count > 0 || evaluations > members_.roster.context.max_evaluations) {
        return 0;
    }

    lanes &= on_gang([&]<class G>() {
        auto is_new = G::Condition::of(lanes);
        G zero = 0.0;
        for (std::size_t i = 0; i < model_.state_count; ++i) {
            G initial = G::load(tape_.value(model_.states()[i].initial));
            initial.store(arrays_.origin + i * gang_width, is_new);
            zero = zero * initial;
        }
        return (zero == 0.0).lanes();
    });
    Row time;
    std::fill_n(time, gang_width, time_of_rate(plan_.interval.time_at(0)));
    lanes &= tape_.write_rates(time, arrays_.origin, arrays_.result_slope);
    copy(arrays_.result_slope, arrays_.slope, lanes, model_.state_count);

    Row first_step;
    std::fill_n(first_step, gang_width, plan_.limits.first_step);
    lanes = arm_events(plan_.limits.first_step > 0 ? lanes : choose_first_steps(lanes, first_step));
    for_each_lane(lanes, [&](std::size_t lane) {
        array::Checkpoint& checkpoint = lanes_[lane].member.checkpoint;
        array::SolverState& run = checkpoint.run;
        checkpoint.evaluations = evaluations;
        run.time = run.segment_start = plan_.interval.start;
        run.first_step = first_step[lane];
        run.stepping.controller = ode::Controller::starting_with(run.first_step);
        run.lacks = array::Lacks::nothing;
        lanes_[lane].has_moved = true;
    });
    return lanes;
}

LaneSet TaylorGang::choose_first_steps(LaneSet lanes, Row& out_length) {
    const auto norm = [this](const auto& numbers_at, Row& out) {
        using G = decltype(numbers_at(0));
        array::in_tolerances<G>(arrays_, numbers_at).size.store(out);
    };
    Row size;
    Row speed;
    on_gang([&]<class G>() {
        norm([&](std::size_t i) { return G::load(arrays_.origin + i); }, size);
        norm([&](std::size_t i) { return G::load(arrays_.slope + i); }, speed);
    });

    const ode::Segment& interval = plan_.interval;
    array::FirstStep firsts[gang_width];
    Row h{};
    Row time{};
    for_each_lane(lanes, [&](std::size_t lane) {
        firsts[lane] = array::FirstStep::of(interval, interval, size[lane], speed[lane]);
        h[lane] = interval.direction * firsts[lane].probe;
        time[lane] = time_of_rate(interval.time_at(firsts[lane].probe));
    });
    lanes &= on_gang([&]<class G>() {
        G zero = 0.0;
        for (std::size_t i = 0; i < arrays_.padded; i += gang_width) {
            G nearby = G::load(arrays_.origin + i) + G::load(h) * G::load(arrays_.slope + i);
            nearby.store(arrays_.stage + i);
            zero = zero * nearby;
        }
        return (zero == 0.0).lanes();
    });
    lanes &= tape_.write_rates(time, arrays_.stage, arrays_.result_slope);

    Row change;
    on_gang([&]<class G>() {
        norm(
            [&](std::size_t i) {
                return G::load(arrays_.result_slope + i) - G::load(arrays_.slope + i);
            },
            change);
    });
    for_each_lane(lanes, [&](std::size_t lane) {
        out_length[lane] = firsts[lane].length(change[lane], plan_.method->order);
    });
    return lanes;
}

/// It makes the moves of Prober::rounding_at, which adds up two of their effects. An event is off
/// its surface if it is four times as far from zero as any one of them.
LaneSet TaylorGang::arm_events(LaneSet lanes) {
    if (model_.event_count == 0) {
        return lanes;
    }
    const ode::Segment& interval = plan_.interval;
    Row time;
    std::fill_n(time, gang_width, interval.time_at(0));
    lanes &= tape_.evaluate_events(time, arrays_.origin);
    for (std::size_t i = 0; i < model_.event_count; ++i) {
        std::copy_n(tape_.value(model_.events()[i].value), gang_width,
                    arrays_.event_values + i * gang_width);
    }
    const auto is_far_beside = [&](const double* moved) {
        const LaneSet finite = tape_.evaluate_events(time, moved);
        return on_gang([&]<class G>() {
            LaneSet far = finite;
            for (std::size_t i = 0; i < model_.event_count; ++i) {
                G value = G::array(arrays_.event_values)[i];
                G effect =
                    ode::rounding_effect(value, G::load(tape_.value(model_.events()[i].value)));
                far &= (abs(value) > 4.0 * effect).lanes();
            }
            return far;
        });
    };

    double* const moves = arrays_.before;
    for (std::size_t i = 0; i < arrays_.padded; ++i) {
        const double state = arrays_.origin[i];
        moves[i] = array::rounding_move_of(state, state, arrays_.slope[i], 0);
    }
    for (std::size_t bit = std::bit_ceil(plan_.state_count); bit != 0; bit >>= 1) {
        lanes &= on_gang([&]<class G>() {
            G zero = 0.0;
            for (std::size_t i = 0; i < model_.state_count; ++i) {
                G moved =
                    G::array(arrays_.origin)[i] + array::rounding_sign(i, bit) * G::array(moves)[i];
                moved.store(arrays_.stage + i * gang_width);
                zero = zero * moved;
            }
            return (zero == 0.0).lanes();
        });
        lanes &= is_far_beside(arrays_.stage);
    }
    std::fill_n(time, gang_width, interval.later(time[0], ode::rounding_move * abs(time[0])));
    return lanes & is_far_beside(arrays_.origin);
}

} // namespace math_engine::ensemble
