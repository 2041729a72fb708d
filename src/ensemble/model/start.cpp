// A gang's way to do what Stepper::start and Actions::set_watches do for a new run.
#include "ensemble/model/taylor_gang.hpp"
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
    lanes = plan_.limits.first_step > 0 ? lanes : choose_first_steps(lanes, first_step);
    if (model_.event_count > 0) {
        std::fill_n(time, gang_width, plan_.interval.time_at(0));
        lanes &= tape_.evaluate_events(time, arrays_.origin);
        lanes = stand(lanes, arrays_.origin, time, {}).off_surfaces;
    }
    for_each_lane(lanes, [&](std::size_t lane) {
        array::Checkpoint& checkpoint = lanes_[lane].member.checkpoint;
        array::SolverState& run = checkpoint.run;
        checkpoint.evaluations = evaluations;
        run.time = run.segment_start = plan_.interval.start;
        run.first_step = first_step[lane];
        run.stepping.controller = ode::Controller::starting_with(run.first_step);
        run.lacks = array::Lacks::nothing;
        lanes_[lane].has_moved = true;
        if (ode::implicit::Memory* const memory = lanes_[lane].stiffness) {
            (*memory = {}).restart();
        }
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

} // namespace math_engine::ensemble
