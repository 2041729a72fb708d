#include "trajectory/solver.hpp"

#include "ode/run.hpp"
#include "ode/tableaux/dormand_prince_853.hpp"
#include "trajectory/distance.hpp"
#include "trajectory/overreach.hpp"
#include "trajectory/plane.hpp"
#include "trajectory/prober.hpp"

#include <algorithm>

namespace math_engine::trajectory {
namespace {

using namespace adaptive;

constexpr std::size_t dense_doubles = alignment_slack + sizeof(DenseOutput) / sizeof(double);
static_assert(dense_doubles + alignment_slack +
                  tableaux::DormandPrince853::stages * sizeof(Components) / sizeof(double) <=
              MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64);

/// The rigid body's part in ode/run.hpp.
class Solver {
  public:
    Solver(const Call& call, Checkpoint& checkpoint)
        : stepper(*call.plan.method, call.force, call.initial, call.plan.interval, call.plan.limits,
                  call.workspace + dense_doubles, checkpoint.run),
          path{stepper.step,
               *(stepper.dense = place_in<DenseOutput, part_alignment>(call.workspace)),
               call.initial.frame_id},
          prober(path, call.plan.stop_conditions, call.force.budget),
          tracks(all_tracks_, call.plan.stop_conditions.size()), call_(call),
          checkpoint_(checkpoint), log_{call.log.records, call.log.capacity, checkpoint.events} {
        stepper.deferred = call.deferred;
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            const auto steepness = std::uint64_t{checkpoint.steepness[i]}
                                   << ode::dropped_steepness_bits;
            const auto bit = [i](std::uint64_t bits) {
                return static_cast<std::int32_t>(bits >> i & 1);
            };
            tracks[i].watch = {std::bit_cast<double>(steepness), 0,
                               bit(checkpoint.guarded_above) - bit(checkpoint.guarded_below),
                               static_cast<std::uint32_t>(bit(checkpoint.armed))};
        }
    }

    void save_watches() {
        checkpoint_.armed = checkpoint_.guarded_above = checkpoint_.guarded_below = 0;
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            const ode::Watch& watch = tracks[i].watch;
            checkpoint_.armed |= std::uint64_t{watch.armed} << i;
            checkpoint_.guarded_above |= std::uint64_t{watch.guard > 0} << i;
            checkpoint_.guarded_below |= std::uint64_t{watch.guard < 0} << i;
            checkpoint_.steepness[i] =
                static_cast<std::uint16_t>(bits_of(watch.steepness) >> ode::dropped_steepness_bits);
        }
    }

    Stepper stepper;
    Path path;
    Prober prober;
    std::span<ode::Track> tracks;

    [[nodiscard]] bool arrived() const { return checkpoint_.arrived(call_.plan.interval); }
    static constexpr Status prepare() { return ok; }
    static constexpr bool keeps_dense() { return false; }
    static constexpr Status finish_step() { return ok; }

    [[nodiscard]] bool stays_clear() const {
        const auto conditions = call_.plan.stop_conditions;
        return std::all_of(conditions.begin(), conditions.end(),
                           [this](const auto& each) { return stays_clear_of_plane(path, each); });
    }

    [[nodiscard]] double shorter_step(double earliest) const {
        return length_for_interpolation(path, call_.plan.limits.tolerances, earliest);
    }

    /// Only a first substep is tried again, and every condition began that one unarmed.
    [[nodiscard]] double shorter_step(const ode::Firing& firing) const {
        const double length = checkpoint_.events == 0
                                  ? length_for_stop(path, call_.plan.limits.tolerances, firing)
                                  : 0;
        if (length > 0) {
            for (ode::Track& track : tracks) {
                track.watch = {track.watch.steepness, 0, 0, 0};
            }
        }
        return length;
    }

    [[nodiscard]] Status write_sample(std::size_t index, double fraction) const {
        AcceptedState point;
        MATH_ENGINE_TRY(path.state_at(fraction, point));
        point.write(call_.out_samples[index], path.frame_id);
        return ok;
    }

    void write_sample(std::size_t index) const {
        checkpoint_.run.at.write(call_.out_samples[index], path.frame_id);
    }

    [[nodiscard]] Status examine(const ode::Firing& /*firing*/) const {
        return log_.check_room(tracks);
    }

    void record(const ode::Firing& firing) const {
        log_.add(firing, stepper.step, tracks, [this](std::size_t position) {
            if (call_.log.states != nullptr) {
                prober.event_state().write(call_.log.states[position], path.frame_id);
            }
        });
    }

    void move_to(const ode::Firing& stop, ode::Samples& /*samples*/) {
        checkpoint_.run.at = prober.event_state();
        std::size_t index = stop.first;
        for (std::size_t lowest = 0; !ends_trajectory(index); ++lowest) {
            index = lowest;
        }
        checkpoint_.stopped = index + 1;
    }

  private:
    [[nodiscard]] bool ends_trajectory(std::size_t index) const {
        return tracks[index].heading != 0 && prober.trigger(index).cuts_step;
    }

    const Call& call_;
    Checkpoint& checkpoint_;
    ode::EventLog log_;
    ode::Track all_tracks_[MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS];
};

/// Covers the same time again, more finely.
Status rerun(const Call& call, Checkpoint& checkpoint) {
    const ode::Stepping& first = checkpoint.run.stepping;
    Limits limits = call.plan.limits;
    Tolerances& tolerances = limits.tolerances;
    (ode::rerun_tolerance * Point<Narrow>::load(tolerances.absolute)).store(tolerances.absolute);
    tolerances.relative *= ode::rerun_tolerance;
    limits.longest_substep = ode::rerun_step * min(first.longest_step, first.elapsed);
    ode::Segment interval = call.plan.interval;
    interval.end = interval.time_at(first.elapsed);
    interval.length = first.elapsed;
    Stepper stepper(*call.plan.method, call.force, call.initial, interval, limits, call.workspace,
                    checkpoint.rerun);
    stepper.deferred = call.deferred;
    return ode::Driver(stepper, checkpoint.rerun.stepping).finish();
}

} // namespace

Status solve(const Call& call, Checkpoint& checkpoint) {
    Solver solver(call, checkpoint);
    const Status status = ode::Run(solver, checkpoint.run.stepping, checkpoint.scan,
                                   call.plan.sample_times, checkpoint.samples_written)
                              .to_the_end();
    solver.save_watches();
    MATH_ENGINE_TRY(status);
    if (call.plan.interval.length == 0) {
        checkpoint.rerun = checkpoint.run;
        return ok;
    }
    return call.plan.estimates_error ? rerun(call, checkpoint) : ok;
}

Result result_of(const Plan& plan, const Checkpoint& checkpoint) {
    const ode::Stepping& stepping = checkpoint.run.stepping;
    auto result = versioned<Result>();
    result.method = plan.method_id;
    result.method_order = static_cast<std::uint32_t>(plan.method->order);
    result.accepted_step_count = stepping.accepted;
    result.rejected_step_count = stepping.rejected;
    result.evaluation_count = checkpoint.evaluations;
    result.sample_count = static_cast<std::size_t>(checkpoint.samples_written);
    result.local_end_seconds = plan.interval.time_at(stepping.elapsed);
    result.elapsed_seconds = stepping.elapsed;
    result.maximum_local_error_norm = stepping.largest_error;
    if (checkpoint.stopped != 0) {
        result.flags |= MATH_ENGINE_TRAJECTORY_STOPPED;
        result.stop_index = static_cast<std::uint32_t>(checkpoint.stopped - 1);
    }
    if (plan.estimates_error) {
        result.flags |= MATH_ENGINE_TRAJECTORY_GLOBAL_ERROR_ESTIMATED;
        result.global_error =
            distance(body_of(checkpoint.run.at.y), body_of(checkpoint.rerun.at.y));
    }
    return result;
}

} // namespace math_engine::trajectory
