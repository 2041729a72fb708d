// Takes the members of a model through the Taylor method, a gang at a time.
//
// The lanes do only the ordinary: a start off every surface, and a step that passes and in which at
// most one event crosses its surface, once, and assigns nothing. They change nothing of a member
// until its step has proved to be such a one. Any other goes to the single solver, which gives the
// member back once its events are armed again.
#pragma once

#include "ensemble/model/gang_tape.hpp"
#include "ensemble/model/members.hpp"
#include "ode/array/step_lengths.hpp"
#include "ode/events/bisection.hpp"
#include "ode/implicit/evidence.hpp"
#include "ode/samples.hpp"

#include <optional>

namespace math_engine::ensemble {

/// Those of a Trial, as a GangTape lays them out.
struct GangArrays {
    GangArrays(const model::Tape& tape, Allotment& memory);

    std::size_t padded; ///< The doubles of the model's own states.
    std::size_t stride;
    std::size_t row_count = 0; ///< The highest order in the gang. A lane's further rows are 0.

    // States. Each has the hidden ones too.
    double* origin;
    double* result;
    double* stage;
    double* before; ///< Just short of a stop's surface.
    double* past;   ///< On it, or just past it.

    double* slope;
    double* result_slope;
    double* absolute_tolerances;
    double* relative_tolerances;
    double* moves; ///< That show the effect of rounding.
    double* rows;
    double* event_values;
};

class TaylorGang {
  public:
    static bool fits(const model::Problem& problem, const array::Shape& shape) {
        // Each lane of the automatic method has room for the matrices of Radau IIA.
        constexpr std::size_t most_matrix_elements = 4096;
        return shape.method->takes_series && problem.sensitivities.empty() &&
               shape.pattern.count() <= most_matrix_elements;
    }

    /// For a plan whose shape fits.
    static bool can_solve(const array::Plan& plan) {
        return plan.outputs.dense == nullptr && plan.interval.length > 0;
    }

    static std::size_t workspace_count(const model::Problem& problem, const array::Shape& shape);

    TaylorGang(Members& members, double* workspace);

    /// Every member of the roster.
    void solve();

  private:
    struct Lane {
        Member member;
        ode::Step step;
        std::size_t order;
        std::size_t event;                ///< That crosses in its step.
        bool has_workspace;               ///< The single solver has had it.
        bool has_moved;                   ///< Since then.
        ode::implicit::Memory* stiffness; ///< Of the automatic method; else NULL.
    };

    /// A step with more is left to the single solver, for which the other lanes need not wait.
    static constexpr int most_windows = 8;

    using Spans = ode::Span[gang_width];

    /// What a round has found of the lanes' steps. The others are not ordinary.
    struct Trials {
        LaneSet clear;
        LaneSet crossing;
    };

    /// Where events fire, as fractions of the steps.
    struct Instants {
        Row fraction;
        Row end_of_tie;
    };

    /// The lanes whose events are finite at a state and near it; those of them that are off every
    /// surface; and those in which one event is on the other side of its own.
    struct Standing {
        LaneSet finite;
        LaneSet off_surfaces;
        LaneSet beyond;
    };

    TaylorGang(Members& members, Allotment memory);

    template <class Work>
    auto on_gang(const Work& work) const {
        return on_gangs(members_.roster.baseline_only, work);
    }

    // taylor_gang.cpp: the rounds, and the members' ways into the lanes and out of them.
    void fill_lanes();
    void hand_over(LaneSet lanes);
    void reclaim(std::size_t lane);
    void arrive(std::size_t lane);
    void copy_out(const double* states, std::size_t lane, double* out) const;
    void copy(const double* from, double* to, LaneSet lanes, std::size_t count) const;

    // In the other files, a function that takes lanes returns those that are still ordinary.

    // start.cpp
    LaneSet start(LaneSet lanes);
    LaneSet choose_first_steps(LaneSet lanes, Row& out_length);

    // surfaces.cpp
    Standing stand(LaneSet lanes, const double* states, const Row& time, const Row& elapsed);

    // step.cpp
    Trials try_steps();
    LaneSet plan_steps(LaneSet lanes);
    LaneSet choose_orders(LaneSet lanes);
    void expand(const Row& time);
    LaneSet hides_nothing(const Row& lengths);
    LaneSet attempt(LaneSet lanes);
    Trials watch_events(LaneSet lanes);
    LaneSet take_steps(LaneSet lanes);
    void weigh_stiffness(std::size_t lane);
    void count_step(std::size_t lane, double fraction);

    // crossing.cpp
    LaneSet cross(LaneSet lanes);
    LaneSet stop(LaneSet lanes, const Instants& instants);
    LaneSet pass(std::size_t event, LaneSet lanes, const Instants& instants);
    Standing stand_at(std::size_t event, LaneSet lanes, const Row& fraction);
    void record(std::size_t lane, double fraction);

    // locate.cpp
    LaneSet locate(std::size_t event, LaneSet lanes, Instants& out);
    LaneSet evaluate_events(LaneSet lanes, const Row& fraction);
    LaneSet has_crossed(std::size_t event);
    LaneSet others_stay(std::size_t event);
    LaneSet probe_alone(std::size_t event, LaneSet lanes, const Row& fraction);
    LaneSet is_one_window();
    [[nodiscard]] double end_of_window(std::size_t lane, double start) const;
    LaneSet find_windows(std::size_t event, LaneSet lanes, Spans& out);
    LaneSet bisect(model::Slot slot, LaneSet lanes, Spans& spans);
    LaneSet settle(model::Slot slot, LaneSet lanes, const Row& fraction, Row& value);

    // samples.cpp
    LaneSet make_dense();
    void interpolate(const Row& fraction, double* out) const;
    void interpolate_watched(const Row& fraction) const;
    LaneSet write_samples_along(LaneSet lanes, const Row& end);
    void write_samples_at_state(std::size_t lane, bool by_time);
    ode::Samples samples_of(std::size_t lane);
    void write_sample(std::size_t lane, std::size_t index, const double* states) const;

    /// For each lane, `of_order(order)` at its own order.
    template <class G, class OfOrder>
    [[nodiscard]] G by_order(const OfOrder& of_order) const {
        G chosen = of_order(arrays_.row_count);
        for (std::size_t order = least_order_; order < arrays_.row_count; ++order) {
            chosen =
                select(G::load(orders_) == static_cast<double>(order), of_order(order), chosen);
        }
        return chosen;
    }

    template <class G>
    [[nodiscard]] model::Formulas<G> formulas() const {
        return tape_.formulas<G>(arrays_.row_count);
    }

    template <class G>
    [[nodiscard]] G tail_of(model::Slot slot, const G& x) const {
        return by_order<G>(
            [&](std::size_t order) { return tape_.formulas<G>(order)[slot].tail(x); });
    }

    /// The time that the rates are asked about, as the single solver clamps it.
    [[nodiscard]] double time_of_rate(double time) const {
        const ode::Segment& interval = plan_.interval;
        return min(max(time, min(interval.start, interval.end)), max(interval.start, interval.end));
    }

    Members& members_;
    const array::Plan& plan_;
    const model::Tape& model_;
    array::StepCaps caps_;
    GangArrays arrays_;
    GangTape tape_;

    Lane lanes_[gang_width]{};
    LaneSet running_ = 0;

    // Of this round's steps.
    Row orders_{};
    std::size_t least_order_ = 0;
    Row units_{};        ///< Of time in the series, with the run's direction.
    Row lengths_{};      ///< In those units.
    LaneSet firing_ = 0; ///< Where an event crosses in a direction that it watches.
    /// The lanes whose dense output cannot overflow, once it is made.
    std::optional<LaneSet> bounded_;
};

} // namespace math_engine::ensemble
