#include "ensemble/rigid/gang_stages.hpp"

#include "ode/methods/dormand_prince_54.hpp"
#include "ode/methods/dormand_prince_853.hpp"
#include "ode/sums.hpp"

namespace math_engine::ensemble {
namespace {

using adaptive::Components;
using Phase = adaptive::DeferredTrial::Phase;

constexpr std::size_t angle_place = offsetof(Places<double>, half_angle) / sizeof(double);
constexpr std::size_t used_places[] = {0, 1, 2, 3, 4, 5, 6, angle_place, 8, 9, 10, 12, 13, 14};

template <class G>
G& at(ForEachLane<Places>& places, std::size_t place) {
    return reinterpret_cast<G*>(&places.as<G>())[place];
}

/// Well within what the single call takes for an ordinary stage; false for NaN.
template <class G>
LaneSet are_modest(const G& sizes) {
    return (sizes <= ode::ordinary_size / 2).lanes();
}

} // namespace

void GangStages::attempt(const adaptive::Method& method, const Trials& trials, LaneSet lanes) {
    ordinary_ = lanes;
    begin(trials);
    if (&method == &adaptive::dormand_prince_54) {
        attempt<ode::DormandPrince54>(trials);
    } else {
        attempt<ode::DormandPrince853>(trials);
    }
    for_each_lane(lanes, [&](std::size_t lane) {
        trials[lane]->phase = (ordinary_ & only(lane)) != 0 ? Phase::taken : Phase::declined;
    });
}

void GangStages::begin(const Trials& trials) {
    spinning_ = lanes_where(ordinary_, [&](std::size_t lane) {
        const adaptive::DeferredTrial& trial = *trials[lane];
        setup_.set(lane, {trial.h, trial.axis, trial.tolerances.relative});
        absolute_tolerances_.set(lane, std::bit_cast<Places<double>>(trial.tolerances.absolute));
        origin_.set(lane, std::bit_cast<Places<double>>(trial.from->y));
        accelerations_.set(lane, trial.from->accelerations);
        return trial.spinning;
    });
    on_gangs(baseline_only_, [&]<class G>() {
        set_slope(slopes_[0].as<G>(), origin_.as<G>(),
                  {adaptive::no_turn.sin, adaptive::no_turn.cos}, accelerations_.as<G>());
    });
}

/// Every lane goes through the result's stage, though a trial that fails may not need it.
template <class Scheme>
void GangStages::attempt(const Trials& trials) {
    using Tableau = typename Scheme::Tableau;
    constexpr std::size_t dense_stages = Tableau::stages - 1 - Tableau::result_stage;
    run<Tableau, 1, Tableau::result_stage>();
    double errors[gang_width];
    estimate<Scheme>(errors);
    const LaneSet dense = lanes_where(ordinary_, [&](std::size_t lane) {
        adaptive::DeferredTrial& trial = *trials[lane];
        const bool passes = errors[lane] <= 1;
        const bool is_dense = passes && trial.dense != nullptr;
        trial.error = errors[lane];
        trial.evaluations = (passes ? Tableau::result_stage : Scheme::evaluations_to_reject) +
                            (is_dense ? dense_stages : 0);
        trial.to = {std::bit_cast<Components>(result_.get(lane)), accelerations_.get(lane)};
        return is_dense;
    });
    if (dense != 0) {
        if constexpr (dense_stages > 0) {
            run<Tableau, Tableau::result_stage + 1, Tableau::stages - 1>();
        }
        make_dense<Tableau>(trials, dense);
    }
}

template <auto Row, class G>
G GangStages::weighted(std::size_t place) {
    return ode::weighted<Row>(setup_.as<G>().h,
                              [&](std::size_t j) -> const G& { return at<G>(slopes_[j], place); });
}

template <class Tableau, std::size_t First, std::size_t Last>
void GangStages::run() {
    ordinary_ &= on_gangs(baseline_only_, [&]<class G>() {
        G sizes = 0.0;
#pragma GCC unroll 1
        for (const std::size_t place : used_places) {
            G y = at<G>(origin_, place) + weighted<ode::row_of<Tableau::a, First>, G>(place);
            at<G>(stage_, place) = y;
            sizes = sizes + abs(y);
        }
        return are_modest(sizes);
    });
    evaluate(First, First == Tableau::result_stage);
    if constexpr (First < Last) {
        run<Tableau, First + 1, Last>();
    }
}

/// The slope at `stage_`.
[[gnu::noinline]] void GangStages::evaluate(std::size_t stage, bool is_result) {
    on_gangs(baseline_only_, [&]<class G>() {
        using adaptive::SpinningChart;
        const Places<G>& y = stage_.as<G>();
        Quaternion<G> q = y.orientation;
        SinCos<G> half_turn{adaptive::no_turn.sin, adaptive::no_turn.cos};
        if (spinning_ != 0) {
            half_turn = SpinningChart::half_turn(y.half_angle);
            q = select(G::Condition::of(spinning_),
                       SpinningChart::turned(q, setup_.as<G>().axis, half_turn), q);
        }
        G squared = squared_norm(q);
        G excess = squared - 1.0;
        Quaternion<G> unit = choose(
            abs(excess) <= adaptive::nearly_unit || !G::Condition::of(ordinary_),
            [&] { return adaptive::normalized_by_series(q, excess); },
            [&] { return q / sqrt(squared); });

        ordinary_ &= kept_its_range(squared).lanes();
        Accelerations<G> a = force.evaluate(y.velocity, unit, y.spin, ordinary_);
        ordinary_ &= (dot(0.0 * a.linear, a.angular) == 0.0).lanes();
        set_slope(slopes_[stage].as<G>(), y, half_turn, a);
        if (is_result) {
            result_.as<G>() = {unit, y.position, 0.0, y.velocity, 0.0, y.spin, 0.0};
            accelerations_.as<G>() = a;
        }
    });
}

template <class G>
void GangStages::set_slope(Places<G>& slope, const Places<G>& y, const SinCos<G>& half_turn,
                           const Accelerations<G>& accelerations) {
    Vec3<G> omega = y.spin;
    slope.half_angle = 0.0;
    if (spinning_ != 0) {
        const Vec3<G>& axis = setup_.as<G>().axis;
        auto is_spinning = G::Condition::of(spinning_);
        G along = dot(omega, axis);
        omega = select(is_spinning, adaptive::SpinningChart::across(omega, axis, along, half_turn),
                       omega);
        slope.half_angle = select(is_spinning, 0.5 * along, G(0));
    }
    slope.orientation = product(omega, y.orientation, 0.5);
    slope.position = y.velocity;
    slope.velocity = accelerations.linear;
    slope.spin = accelerations.angular;
    // The single call declines a last slope that is not finite. Any other shows in the next stage.
    ordinary_ &= are_modest(0.0 * squared_norm(slope.orientation) * slope.half_angle);
}

template <class Scheme>
void GangStages::estimate(double (&out_errors)[gang_width]) {
    using Tableau = typename Scheme::Tableau;
    constexpr bool has_two = requires {
        Tableau::third_order;
    };
    double third[gang_width];
    double turn[gang_width];
    ordinary_ &= on_gangs(baseline_only_, [&]<class G>() {
        G fifth_norm = 0.0;
        G third_norm = 0.0;
        G zero = 0.0;
#pragma GCC unroll 1
        for (const std::size_t place : used_places) {
            const G& origin = at<G>(origin_, place);
            G end = at<G>(result_, place);
            G change = 0.0;
            if constexpr (has_two) {
                change = weighted<ode::row_of<Tableau::a, Tableau::result_stage>, G>(place);
                end = place == angle_place ? G(0) : origin + change;
            }
            G allowed = at<G>(absolute_tolerances_, place) +
                        setup_.as<G>().relative_tolerance * max(abs(origin), abs(end));
            const auto add = [&](G& norm, const G& error) {
                G share = error / allowed;
                norm = max(norm, abs(share));
                zero = zero * share;
            };
            add(fifth_norm, weighted<ode::row<Tableau::error>, G>(place));
            if constexpr (has_two) {
                add(third_norm, change - weighted<ode::row<Tableau::third_order>, G>(place));
                if (place == angle_place) {
                    (2.0 * abs(change)).store(turn);
                }
            }
        }
        fifth_norm.store(out_errors);
        third_norm.store(third);
        return (zero == 0.0).lanes();
    });
    if constexpr (has_two) {
        for_each_lane(ordinary_, [&](std::size_t lane) {
            out_errors[lane] = Scheme::combined_error(out_errors[lane], third[lane], turn[lane]);
        });
    }
}

template <class Tableau>
void GangStages::make_dense(const Trials& trials, LaneSet lanes) {
    on_gangs(baseline_only_, [&]<class G>() {
#pragma GCC unroll 1
        for (const std::size_t place : used_places) {
            ode::make_dense_rows<Tableau>(
                [&](std::size_t j) { return at<G>(slopes_[j], place); },
                [&](std::size_t index, const G& row) { at<G>(rows_[index], place) = row; });
        }
    });
    for_each_lane(lanes, [&](std::size_t lane) {
        adaptive::DenseOutput& dense = *trials[lane]->dense;
        dense.row_count = ode::dense_rows<Tableau>();
        for (std::size_t index = 0; index < dense.row_count; ++index) {
            dense.rows[index] = std::bit_cast<Components>(rows_[index].get(lane));
        }
    });
}

} // namespace math_engine::ensemble
