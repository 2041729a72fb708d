// A gang's way to take a Taylor step that passes, and that stays clear of every event.
#include "ensemble/model/taylor_gang.hpp"
#include "ode/array/series_sums.hpp"
#include "ode/array/taylor.hpp"
#include "ode/implicit/radau.hpp"

#include <algorithm>

namespace math_engine::ensemble {
namespace {

/// The series, and the rate at its end.
constexpr std::uint64_t evaluations_of_step = 2;

} // namespace

TaylorGang::Trials TaylorGang::try_steps() {
    const std::uint64_t budget = members_.roster.context.max_evaluations;
    const LaneSet ready = lanes_where(running_, [&](std::size_t lane) {
        ode::implicit::Memory* const stiffness = lanes_[lane].stiffness;
        return budget - lanes_[lane].member.checkpoint.evaluations >= evaluations_of_step &&
               (stiffness == nullptr ||
                !ode::implicit::Evidence(*stiffness, plan_.pattern.band).calls_for_a_look());
    });
    return ready != 0 ? watch_events(attempt(plan_steps(ready))) : Trials{};
}

LaneSet TaylorGang::plan_steps(LaneSet lanes) {
    const ode::Segment& interval = plan_.interval;
    array::SeriesScale scales[gang_width];
    Row time{};
    for_each_lane(lanes, [&](std::size_t lane) {
        const array::SolverState& run = lanes_[lane].member.checkpoint.run;
        const double elapsed = run.stepping.elapsed;
        scales[lane] = array::SeriesScale::of(run, plan_.limits, caps_, interval, elapsed);
        time[lane] = interval.time_at(elapsed);
        units_[lane] = interval.direction * scales[lane].unit;
    });
    lanes = choose_orders(lanes);
    expand(time);

    Row last_but_one;
    Row last;
    lanes &= on_gang([&]<class G>() {
        const auto size_of_term = [&](std::size_t back, Row& out) {
            array::Largest<G> largest = array::in_tolerances<G>(arrays_, [&](std::size_t i) {
                return by_order<G>([&](std::size_t order) {
                    return G::load(arrays_.rows + (order - back) * arrays_.stride + i);
                });
            });
            largest.size.store(out);
            return (largest.zero == 0.0).lanes();
        };
        return size_of_term(2, last_but_one) & size_of_term(1, last);
    });
    Row wanted{};
    Row least;
    lanes = lanes_where(lanes, [&](std::size_t lane) {
        const auto reach = array::StatesReach::of(scales[lane], lanes_[lane].order,
                                                  last_but_one[lane], last[lane]);
        wanted[lane] = reach.wanted;
        least[lane] = reach.least;
        return reach.converges;
    });

    const LaneSet unhindered = hides_nothing(wanted);
    return lanes_where(lanes, [&](std::size_t lane) {
        const model::Reach reach =
            (unhindered & only(lane)) != 0
                ? model::Reach{wanted[lane], true}
                : model::reach(model_, tape_.formulas_in(lane, lanes_[lane].order), wanted[lane],
                               least[lane]);
        const array::SeriesScale& scale = scales[lane];
        ode::Step& step = lanes_[lane].step;
        step.cover(scale.start, interval.step_end(scale.start, scale.unit * reach.length));
        lengths_[lane] = step.h / units_[lane];
        return reach.series_hold && step.length > 0;
    });
}

LaneSet TaylorGang::choose_orders(LaneSet lanes) {
    Row sharpness;
    const LaneSet finite = on_gang([&]<class G>() {
        array::Largest<G> largest = array::sharpness(arrays_, arrays_.slope, abs(G::load(units_)));
        largest.size.store(sharpness);
        return (largest.zero == 0.0).lanes();
    });
    least_order_ = model::most_order;
    arrays_.row_count = 0;
    for_each_lane(lanes, [&](std::size_t lane) {
        const std::size_t order = lanes_[lane].order = array::order_for(sharpness[lane]);
        orders_[lane] = static_cast<double>(order);
        least_order_ = std::min(least_order_, order);
        arrays_.row_count = std::max(arrays_.row_count, order);
    });
    return lanes & finite;
}

/// All lanes go to the highest order. Terms of 0 past its own then change no bit of a lane's sums.
void TaylorGang::expand(const Row& time) {
    tape_.expand(time, arrays_.origin, units_, arrays_.row_count, arrays_.rows);
    bounded_.reset();
    for (std::size_t k = least_order_; k < arrays_.row_count; ++k) {
        tape_.drop_terms(k, on_gang([&]<class G>() {
                             auto is_past = G::load(orders_) <= static_cast<double>(k);
                             for (std::size_t i = 0; i < arrays_.padded; i += gang_width) {
                                 G(0).store(arrays_.rows + k * arrays_.stride + i, is_past);
                             }
                             return is_past.lanes();
                         }));
    }
}

/// The lanes in which model::reach would leave a step of x units as it is, or most of them.
LaneSet TaylorGang::hides_nothing(const Row& lengths) {
    return on_gang([&]<class G>() {
        using model::Operation;
        const model::Formulas<G> series = formulas<G>();
        G x = G::load(lengths);
        G tolerance =
            by_order<G>([](std::size_t order) { return G(model::convergence_tolerance(order)); });
        const auto converges = [&](model::Slot slot) {
            return model::has_converged(series[slot], x, tail_of(slot, x), tolerance).lanes();
        };
        LaneSet lanes = every_lane;
        for (const model::Item& event : model_.events()) {
            lanes &= converges(event.value);
        }
        for (model::Slot slot = model_.constants_end; slot < model_.slopes_end; ++slot) {
            const model::Instruction& instruction = model_.instructions[slot];
            if (is_held(instruction.operation)) {
                lanes &= converges(instruction.a);
            } else if (instruction.operation == Operation::power) {
                ode::Polynomial<G> exponent = series[instruction.b];
                lanes &= (abs(exponent.constant) <= model::exponent_shown_by_series &&
                          exponent.variation(x) == 0.0)
                             .lanes();
            } else if (may_pulse(instruction)) {
                lanes &= (instruction.operation == Operation::divide
                              ? model::stays_off_zero(series[instruction.b], x)
                              : model::stays_on_flank(series[instruction.a], x))
                             .lanes();
            }
            if (is_root(instruction)) {
                lanes &= model::stays_off_zero(series[slot], x).lanes();
            }
        }
        return lanes;
    });
}

LaneSet TaylorGang::attempt(LaneSet lanes) {
    Row time{};
    Row h{};
    for_each_lane(lanes, [&](std::size_t lane) {
        time[lane] = time_of_rate(lanes_[lane].step.time_at(1));
        h[lane] = lanes_[lane].step.h;
    });
    lanes &= on_gang([&]<class G>() {
        for (std::size_t i = model_.state_count; i < plan_.state_count; ++i) {
            G::array(arrays_.result)[i] =
                G::array(arrays_.origin)[i] + 0.0; // A hidden state holds.
        }
        return (array::sum_series(arrays_, G::load(lengths_)) == 0.0).lanes();
    });
    lanes &= tape_.write_rates(time, arrays_.result, arrays_.result_slope);
    Row defect;
    lanes &= on_gang([&]<class G>() {
        array::Largest<G> largest = array::defect(arrays_, arrays_.result_slope, G::load(h));
        largest.size.store(defect);
        return (largest.zero == 0.0).lanes();
    });
    return lanes_where(lanes, [&](std::size_t index) {
        Lane& lane = lanes_[index];
        lane.step.error = array::error_from_defect(defect[index], lane.order);
        return lane.step.error <= 1;
    });
}

TaylorGang::Trials TaylorGang::watch_events(LaneSet lanes) {
    Trials trials{lanes, 0};
    firing_ = 0;
    if (plan_.event_count == 0) {
        return trials;
    }
    Row time{};
    for_each_lane(lanes, [&](std::size_t lane) { time[lane] = lanes_[lane].step.time_at(1); });
    trials.clear &= tape_.evaluate_events(time, arrays_.result);
    on_gang([&]<class G>() {
        const model::Formulas<G> series = formulas<G>();
        G x = G::load(lengths_);
        for (std::size_t i = 0; i < plan_.event_count; ++i) {
            auto surface =
                model::Surface<G>::of(model_, i, G::array(arrays_.origin) + model_.state_count);
            G end = surface.sign * (G::load(tape_.value(surface.slot)) - surface.level);
            const LaneSet clear =
                surface.stays_clear(series, x, tail_of(surface.slot, x), end).lanes();
            trials.crossing &= clear;
            // An instant may change a model's switches too.
            if (model_.switch_count == 0) {
                const model::Item& event = model_.events()[i];
                G start = series[surface.slot].constant;
                const ode::Trigger trigger{event.direction, 0, true, true};
                const double direction = plan_.interval.direction;
                const LaneSet watched =
                    (trigger.watches(1, direction) ? (start < 0.0).lanes() : 0) |
                    (trigger.watches(-1, direction) ? (start > 0.0).lanes() : 0);
                const LaneSet crossing =
                    trials.clear & ode::crosses(start, end).lanes() &
                    ~(event.flags == MATH_ENGINE_MODEL_ITEM_ASSIGNS ? watched : 0);
                for_each_lane(crossing, [&](std::size_t lane) { lanes_[lane].event = i; });
                trials.crossing |= crossing;
                firing_ |= crossing & watched;
            }
            trials.clear &= clear;
        }
    });
    return trials;
}

LaneSet TaylorGang::take_steps(LaneSet lanes) {
    Row ends;
    std::fill_n(ends, gang_width, 1);
    lanes = write_samples_along(lanes, ends);
    for_each_lane(plan_.has_jacobian() ? lanes : 0,
                  [this](std::size_t lane) { weigh_stiffness(lane); });
    copy(arrays_.result, arrays_.origin, lanes, plan_.state_count);
    copy(arrays_.result_slope, arrays_.slope, lanes, model_.state_count);
    for_each_lane(lanes, [this](std::size_t lane) {
        count_step(lane, 1);
        write_samples_at_state(lane, false);
        if (lanes_[lane].step.end >= plan_.interval.length) {
            arrive(lane);
        }
    });
    return lanes;
}

void TaylorGang::weigh_stiffness(std::size_t index) {
    const Lane& lane = lanes_[index];
    ode::implicit::Changes changes;
    for (std::size_t i = index; i < arrays_.padded; i += gang_width) {
        const double size = abs(arrays_.result[i]);
        const double allowed =
            arrays_.absolute_tolerances[i] + arrays_.relative_tolerances[i] * size;
        changes.add(arrays_.origin[i], arrays_.result[i],
                    arrays_.result_slope[i] - arrays_.slope[i],
                    max(allowed, ode::implicit::least_tolerance * size));
    }
    ode::implicit::Evidence(*lane.stiffness, plan_.pattern.band)
        .weigh(changes, lane.step.length,
               caps_.cap(DBL_MAX, lane.member.checkpoint.run.first_step, lane.step.start));
}

/// The member leaves its step at this fraction.
void TaylorGang::count_step(std::size_t index, double fraction) {
    Lane& lane = lanes_[index];
    array::Checkpoint& checkpoint = lane.member.checkpoint;
    ode::Stepping& stepping = checkpoint.run.stepping;
    stepping.take(lane.step, plan_.method->order);
    stepping.elapsed = lane.step.elapsed_at(fraction);
    checkpoint.run.time = plan_.interval.time_at(stepping.elapsed);
    checkpoint.evaluations += evaluations_of_step;
    checkpoint.tally.series_order = lane.order;
    lane.has_moved = true;
}

} // namespace math_engine::ensemble
