#include "ensemble/model/taylor_gang.hpp"

#include <algorithm>

namespace math_engine::ensemble {
namespace {

/// With it, no gang straddles a cache line.
constexpr std::size_t gang_bytes = gang_width * sizeof(double);

/// With fewer, the lanes of similar members fall out of step.
constexpr std::size_t most_lost_steps = 3 * gang_width;

std::size_t state_count_of(const model::Tape& tape) {
    return tape.state_count + model::System::hidden_count(tape);
}

} // namespace

GangArrays::GangArrays(const model::Tape& tape, Allotment& memory)
    : padded(tape.state_count * gang_width), stride(padded) {
    for (double** states : {&origin, &result, &stage, &before, &past}) {
        *states = memory.take(state_count_of(tape) * gang_width);
    }
    for (double** array :
         {&slope, &result_slope, &absolute_tolerances, &relative_tolerances, &moves}) {
        *array = memory.take(padded);
    }
    event_values = memory.take(tape.event_count * gang_width);
    rows = memory.take(model::most_order * stride);
}

std::size_t TaylorGang::workspace_count(const model::Problem& problem, const array::Shape& shape) {
    Allotment counted(nullptr);
    const GangTape tape(problem.tape, false, counted);
    const GangArrays arrays(problem.tape, counted);
    return gang_width - 1 + counted.count + gang_width * model::solver_count(problem, shape);
}

TaylorGang::TaylorGang(Members& members, double* workspace)
    : TaylorGang(members, Allotment(place_in<double, gang_bytes>(workspace))) {}

TaylorGang::TaylorGang(Members& members, Allotment memory)
    : members_(members), plan_(members.plan), model_(plan_.system->tape),
      caps_(array::StepCaps::of(plan_, plan_.method->widest_gap)), arrays_(model_, memory),
      tape_(model_, members.roster.baseline_only, memory) {
    tape_.prepare(plan_.system->settings);
    std::fill(arrays_.origin, arrays_.rows, 0); // An empty lane computes too.
    for (std::size_t i = 0; i < arrays_.padded; ++i) {
        arrays_.absolute_tolerances[i] = plan_.absolute[i / gang_width];
        arrays_.relative_tolerances[i] = plan_.relative[i / gang_width];
    }
    const std::size_t solver_count = model::solver_count(*plan_.system, plan_);
    for (Lane& lane : lanes_) {
        lane.member.workspace = memory.take(solver_count);
        if (plan_.has_jacobian()) {
            lane.stiffness =
                &array::Workspace(plan_, lane.member.workspace).implicit_part(plan_).memory;
        }
        lane.step.segment = plan_.interval;
    }
}

// To locate events and start members costs about as much as a round of steps, however few lanes
// take part. So those lanes wait for others, until a few rounds' worth of steps have been lost by
// waiting. A lane that waits at an event tries the same step again in each round.
void TaylorGang::solve() {
    Roster& roster = members_.roster;
    std::size_t lost_steps = 0;
    while (running_ != 0 || roster.has_next()) {
        if (const Status status = roster.check_cancel(); status != ok) {
            for_each_lane(running_, [&](std::size_t lane) {
                roster.finish(lanes_[lane].member.index, status);
            });
            return roster.finish_the_rest(status);
        }
        LaneSet crossing = 0;
        if (!roster.is_worth_a_gang(running_)) {
            hand_over(running_);
        } else if (running_ != 0) {
            const LaneSet tried = running_;
            const Trials trials = try_steps();
            crossing = trials.crossing;
            hand_over(tried & ~crossing & ~take_steps(trials.clear));
        }
        const LaneSet moving = running_ & ~crossing;
        lost_steps += gang_width - count_of(moving);
        if (lost_steps >= most_lost_steps || moving == 0) {
            lost_steps = 0;
            hand_over(crossing & ~cross(crossing));
            fill_lanes();
        }
    }
}

void TaylorGang::fill_lanes() {
    Roster& roster = members_.roster;
    const LaneSet fresh = lanes_where(every_lane & ~running_, [&](std::size_t index) {
        if (!roster.has_next() || roster.is_cancelled()) {
            return false;
        }
        Lane& lane = lanes_[index];
        lane.member.index = roster.take_next();
        lane.member.checkpoint = {};
        lane.has_workspace = lane.has_moved = false;
        return true;
    });
    running_ |= fresh;
    hand_over(fresh != 0 ? fresh & ~start(fresh) : 0);
}

void TaylorGang::hand_over(LaneSet lanes) {
    for_each_lane(lanes, [this](std::size_t index) {
        Lane& lane = lanes_[index];
        if (lane.has_moved) {
            const array::Workspace workspace(plan_, lane.member.workspace);
            if (!lane.has_workspace) {
                workspace.forget_events();
            }
            for (ode::Track& track : workspace.tracks) {
                track.watch = ode::clear_watch;
            }
            for (std::size_t i = 0; i < plan_.state_count; ++i) {
                workspace.state[i] = arrays_.origin[i * gang_width + index];
            }
            copy_out(arrays_.slope, index, workspace.slope);
        }
        if (members_.solve(lane.member, members_.roster.is_worth_a_gang(running_))) {
            reclaim(index);
        } else {
            running_ &= ~only(index);
        }
    });
}

void TaylorGang::reclaim(std::size_t index) {
    Lane& lane = lanes_[index];
    const array::Workspace workspace(plan_, lane.member.workspace);
    for (std::size_t i = 0; i < plan_.state_count; ++i) {
        arrays_.origin[i * gang_width + index] = workspace.state[i];
    }
    for (std::size_t i = 0; i < plan_.shown_count; ++i) {
        arrays_.slope[i * gang_width + index] = workspace.slope[i];
    }
    lane.has_workspace = true;
    lane.has_moved = false;
}

void TaylorGang::arrive(std::size_t index) {
    Member& member = lanes_[index].member;
    write_samples_at_state(index, true);
    member.checkpoint.run.arrived = 1;
    if (members_.outputs.global_error != nullptr) {
        return hand_over(only(index)); // For its rerun.
    }
    copy_out(arrays_.origin, index, part_of(members_.out_states, member.index, plan_.shown_count));
    if (members_.out_results != nullptr) {
        members_.out_results[member.index] = array::result_of(plan_, member.checkpoint);
    }
    members_.roster.finish(member.index, ok);
    running_ &= ~only(index);
}

void TaylorGang::copy_out(const double* states, std::size_t lane, double* out) const {
    for (std::size_t i = 0; i < plan_.shown_count; ++i) {
        out[i] = states[i * gang_width + lane];
    }
}

void TaylorGang::copy(const double* from, double* to, LaneSet lanes, std::size_t count) const {
    on_gang([&]<class G>() {
        auto where = G::Condition::of(lanes);
        for (std::size_t i = 0; i < count; ++i) {
            G::array(from)[i].store(to + i * gang_width, where);
        }
    });
}

} // namespace math_engine::ensemble
