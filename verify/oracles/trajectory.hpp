// A driver for the trajectory call, and the judge of a ready-made force.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "verify/abi/fresh.hpp"
#include "verify/oracles/integrator.hpp"

namespace verify::dynamics {

std::vector<double> components_of(const math_engine_motion_state_f64_t& state);

/// The ABI's structs are open, for a study to adjust before a run and to inspect after it.
class Trajectory {
  public:
    using Condition = std::function<double(double time, const RigidState<double>& state)>;

    /// From time 0 for the problem's duration, at one absolute and relative tolerance.
    Trajectory(const Engine& engine, const Integrator& integrator, const Problem& problem,
               double tolerance);

    /// The reference holds until the next is added.
    math_engine_stop_condition_f64_t& stop_when(Condition condition, std::uint32_t direction);
    /// With the engine's own function. The plane must outlive the run.
    math_engine_stop_condition_f64_t& stop_at(math_engine_plane_f64_t& plane,
                                              std::uint32_t direction);
    /// At the ends of `count` equal parts of the interval.
    void sample_evenly(std::size_t count);
    /// Takes one of the engine's own forces in place of the problem's.
    void use_force(math_engine_rigid_acceleration_f64_fn force, void* description);

    /// With `log_capacity`, by math_engine_trajectory_record_f64().
    math_engine_status_t run(std::optional<std::size_t> log_capacity = {});
    std::vector<double> state() const { return components_of(end); }

    Driver driver; ///< Holds the context and the initial state, and answers for the force.
    math_engine_trajectory_request_f64_t request = abi::versioned<decltype(request)>();
    math_engine_trajectory_progress_f64_t progress = abi::versioned<decltype(progress)>();
    math_engine_trajectory_result_f64_t result = abi::versioned<decltype(result)>();
    math_engine_motion_state_f64_t end{};
    std::vector<double> sample_times;
    std::vector<math_engine_motion_state_f64_t> samples; ///< All zero until written.
    std::vector<math_engine_event_record_f64_t> records;
    std::vector<math_engine_motion_state_f64_t> recorded_states;
    bool keeps_progress = false;
    bool conditions_saw_valid_states = true;

  private:
    struct Watch {
        Condition condition;
        Trajectory* owner;
    };

    const Engine& engine_;
    math_engine_rigid_acceleration_f64_fn force_ = Driver::accelerate_body;
    void* description_ = &driver;
    std::deque<Watch> watches_;
    std::vector<math_engine_stop_condition_f64_t> conditions_;
};

/// A tolerance allows each substep an error of 1 + |component| times itself. This is the true
/// error as a share of what all the substeps were allowed together.
double share_of_allowance(const Trajectory& trajectory, const std::vector<double>& state,
                          const std::vector<Wide>& exact);

/// Calls a ready-made force at the problem's start, and compares it with the problem's own in MPFR,
/// under the claims "status", "linear" and "angular".
void judge_accelerations(math_engine_rigid_acceleration_f64_fn force, void* description,
                         const Problem& problem, double linear_limit, double angular_limit,
                         Findings& findings);

/// Adds a study of each adaptive method, under the subject of trajectories.
void add_trajectory_studies(std::vector<Study>& studies, const std::string& topic,
                            const Study& study,
                            void (*judge)(const Integrator&, const Engine&, const Input&,
                                          Findings&));

} // namespace verify::dynamics
