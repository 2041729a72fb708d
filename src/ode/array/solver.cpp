#include "ode/array/solver.hpp"

#include "model/system.hpp"
#include "ode/array/actions.hpp"
#include "ode/array/dense_output.hpp"
#include "ode/events/log.hpp"
#include "ode/run.hpp"

#include <algorithm>

namespace math_engine::ode::array {
namespace {

/// The part of any number of states in ode/run.hpp.
class Solver {
  public:
    Solver(const Call& call, const Outputs& outputs, const Fineness& fineness, SolverState& state,
           Tally& tally)
        : workspace(call.workspace), stepper(call, workspace, fineness, state, tally),
          prober(stepper, call.plan, workspace), tracks(workspace.tracks), plan_(call.plan),
          outputs_(outputs), state_(state), tally_(tally), step_(stepper.step),
          actions_(prober, call.plan, workspace), log_{outputs.event_records,
                                                       outputs.event_capacity, state.events},
          dense_steps_(keeps_dense() ? DenseLayout::of(plan_).steps_within(outputs.dense_capacity)
                                     : SIZE_MAX) {}

    Workspace workspace;
    Stepper stepper;
    Prober prober;
    std::span<Track> tracks;
    bool pauses = false;

    [[nodiscard]] bool arrived() const { return state_.arrived != 0; }
    [[nodiscard]] bool keeps_dense() const { return outputs_.dense != nullptr; }

    /// Only a series can show that, and a scan that was broken off is finished.
    [[nodiscard]] bool stays_clear() const {
        return step_.unit != 0 && state_.scan.length == 0 && all_armed() &&
               plan_.system->stays_clear(step_.origin, step_.row_count, step_.h / step_.unit,
                                         step_.time_at(1), step_.result);
    }

    double shorter_step(double dense_after) {
        return stepper.length_before_pulse(step_.end > dense_after);
    }

    /// The events that this step has recorded are then found again.
    double shorter_step(const Firing& firing) {
        const double length = firing.cuts_step ? stepper.length_to_cut(firing.fraction) : 0;
        if (length > 0) {
            state_.events = step_.radau->memory.events;
            for (std::size_t i = 0; i < tracks.size(); ++i) {
                tracks[i].watch = workspace.first_watches[i];
            }
        }
        return length;
    }

    Status prepare() {
        if (state_.lacks == Lacks::watches) [[unlikely]] {
            step_.start = step_.end = state_.stepping.elapsed;
            step_.length = 0;
            const double reach = min(state_.stepping.controller.proposal, plan_.interval.length);
            MATH_ENGINE_TRY(
                actions_.set_watches(stepper.earlier_segments + step_.start, 0x1p-12 * reach));
            state_.lacks = Lacks::nothing;
        }
        MATH_ENGINE_REQUIRE(state_.stepping.accepted < dense_steps_, OUTPUT_FULL,
                            "outputs.dense_capacity is spent; give more, and resume");
        if (!workspace.first_watches.empty() && state_.scan.length == 0) {
            step_.radau->memory.events = state_.events;
            std::transform(tracks.begin(), tracks.end(), workspace.first_watches.begin(),
                           [](const Track& track) { return track.watch; });
        }
        return stepper.prepare();
    }

    [[nodiscard]] Status write_sample(std::size_t index, double fraction) const {
        MATH_ENGINE_TRY(step_.state_at(fraction, step_.stage));
        show(step_.stage, outputs_.samples, index);
        return ok;
    }

    void write_sample(std::size_t index) const { show(step_.origin, outputs_.samples, index); }

    Status examine(const Firing& firing) {
        MATH_ENGINE_TRY(log_.check_room(shown_tracks()));
        MATH_ENGINE_TRY(firing.cuts_step ? actions_.run(firing, elapsed_at(firing)) : ok);
        return log_.check_room(shown_tracks()); // A model's switch can fire more of them.
    }

    void record(const Firing& firing) const {
        log_.add(firing, step_, shown_tracks(), [this](std::size_t position) {
            if (outputs_.event_states != nullptr) {
                show(prober.event_state(), outputs_.event_states, position);
            }
        });
    }

    void move_to(const Firing& cut, Samples& samples) {
        copy(prober.state_after_actions(), step_.origin);
        std::fill_n(step_.carry, workspace.carry.size(), 0);
        samples.take_back(step_.time_at(cut.fraction));
        actions_.commit(elapsed_at(cut));
        state_.lacks = Lacks::slope_and_watches;
        // The part of the step that was discarded is no reason to try a longer one.
        double& proposal = state_.stepping.controller.proposal;
        proposal = min(proposal, step_.length);
        for (std::size_t i = tracks.size(); i-- > 0;) {
            if (tracks[i].heading != 0 && is_terminal(plan_.events[i])) {
                state_.stopped = i + 1;
            }
        }
    }

    Status finish_step() {
        Stepping& stepping = state_.stepping;
        const bool was_cut = state_.lacks != Lacks::nothing;
        state_.time = step_.segment.time_at(stepping.elapsed);
        tally_.series_order = step_.unit != 0 ? step_.row_count : 0;
        if (step_.unit != 0 && !was_cut) {
            // A series needs no steepness. To forget it makes a scan leave what a skip would.
            for (Track& track : tracks) {
                track.watch.steepness = 0;
            }
        }
        if (keeps_dense()) {
            write_dense_step(plan_, stepping.accepted - 1, step_, stepping.elapsed);
        }
        if (state_.stopped != 0 || stepping.elapsed >= step_.segment.length) [[unlikely]] {
            leave_segment();
        }
        if (keeps_dense()) {
            write_dense_start(plan_, stepping.accepted,
                              {state_.time, was_cut ? 1.0 : 0.0, state_.segment_start,
                               stepping.elapsed, stepping.elapsed, 0},
                              step_.origin);
        }
        if (outputs_.on_step == nullptr) {
            const bool is_plain =
                pauses && step_.unit != 0 && state_.lacks == Lacks::nothing && all_armed();
            return is_plain && !arrived() ? paused : ok;
        }
        return check_callback_status<"outputs.on_step">(stepper.budget().traps.call(
            outputs_.on_step, state_.time, step_.origin, plan_.shown_count, outputs_.user_data));
    }

    void save() const {
        copy(step_.origin, workspace.state);
        copy(step_.slopes[0], workspace.slope);
        std::copy_n(step_.carry, workspace.carry.size(), workspace.carry.data());
    }

  private:
    [[nodiscard]] bool all_armed() const {
        return std::all_of(tracks.begin(), tracks.end(),
                           [](const Track& track) { return track.watch.armed != 0; });
    }

    void leave_segment() {
        if (state_.stopped != 0 || step_.segment.end == plan_.interval.end) {
            state_.arrived = 1;
            return;
        }
        state_.segment_start = step_.segment.end;
        state_.stepping.elapsed = 0;
        if (state_.lacks == Lacks::nothing) {
            state_.lacks = Lacks::slope;
        }
        stepper.enter_segment();
    }

    /// In the whole run.
    [[nodiscard]] double elapsed_at(const Firing& firing) const {
        return stepper.earlier_segments + step_.elapsed_at(firing.fraction);
    }

    [[nodiscard]] std::span<const Track> shown_tracks() const {
        return tracks.first(plan_.shown_event_count);
    }

    void copy(const double* state, double* out) const {
        std::copy_n(state, plan_.state_count, out);
    }

    void show(const double* state, double* states, std::size_t index) const {
        std::copy_n(state, plan_.shown_count, states + index * plan_.shown_count);
    }

    const Plan& plan_;
    const Outputs& outputs_;
    SolverState& state_;
    Tally& tally_;
    Trial& step_;
    Actions actions_;
    EventLog log_;
    std::size_t dense_steps_;
};

/// Puts a run at its initial state, with no event armed.
void begin(const Call& call, const Outputs& outputs, SolverState& state) {
    const Plan& plan = call.plan;
    const Workspace& workspace = call.workspace;
    state.time = state.segment_start = plan.interval.start;
    state.arrived = plan.interval.length == 0 ? 1 : 0;
    std::copy_n(call.initial, plan.state_count, workspace.state);
    std::fill_n(workspace.slope, plan.state_count, 0);
    std::fill(workspace.carry.begin(), workspace.carry.end(), 0);
    workspace.forget_events();
    if (plan.has_jacobian()) {
        workspace.implicit_part(plan).memory = {};
        std::fill(workspace.first_watches.begin(), workspace.first_watches.end(), Watch{});
    }
    if (outputs.dense != nullptr) {
        write_dense_start(plan, 0, {state.time, 0, state.time, 0, 0, 0}, call.initial);
    }
}

Status run(const Call& call, const Outputs& outputs, const Fineness& fineness, SolverState& state,
           Tally& tally, bool pauses) {
    if (state.lacks == Lacks::everything) {
        begin(call, outputs, state);
    }
    Solver solver(call, outputs, fineness, state, tally);
    solver.pauses = pauses;
    const Status status = Run(solver, state.stepping, state.scan,
                              {outputs.sample_times, outputs.sample_count}, tally.samples_written)
                              .to_the_end();
    solver.save();
    return status;
}

} // namespace

Status solve(const Call& call, Checkpoint& checkpoint, bool pauses) {
    const Plan& plan = call.plan;
    if (checkpoint.rerunning == 0) {
        const Status status = run(call, plan.outputs, {}, checkpoint.run, checkpoint.tally, pauses);
        std::copy_n(call.workspace.state, plan.state_count, call.workspace.answer);
        if (status != ok || plan.outputs.global_error == nullptr) {
            return status;
        }
        checkpoint.rerunning = 1;
    }
    const double longest = max(rerun_step * checkpoint.run.stepping.longest_step, least_subnormal);
    Tally unreported{};
    return run(call, {}, {rerun_tolerance, rerun_step, longest}, checkpoint.rerun, unreported,
               false);
}

} // namespace math_engine::ode::array
