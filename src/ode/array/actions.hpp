// What happens at an instant that cuts a step short: the actions, and how each event is watched
// after them.
#pragma once

#include "ode/array/prober.hpp"

namespace math_engine::ode::array {

class Actions {
  public:
    Actions(Prober& prober, const Plan& plan, const Workspace& workspace)
        : prober_(prober), system_(plan.system), events_(plan.events), tracks_(workspace.tracks),
          histories_(workspace.histories), before_actions_(workspace.before_actions) {}

    /// Runs those of the instant at `elapsed` of the whole run, on the prober's copy of the state.
    Status run(const Firing& firing, double elapsed);

    /// The run has moved to that instant.
    void commit(double elapsed);

    /// At the start or after actions, once the prober is at the accepted state and its slope is
    /// known. `reach` is a time over which that slope holds.
    Status set_watches(double elapsed, double reach);

  private:
    Status act(const Event& event, double time, double* state) const;
    Status find_watch(std::size_t index, double elapsed, double reach);
    Status find_switch_watch(std::size_t index);
    Status find_own_heading(std::size_t index, double rounding, double reach);

    Prober& prober_;
    model::System* system_;
    std::span<const Event> events_;
    std::span<Track> tracks_;
    std::span<History> histories_;
    std::span<double> before_actions_;
};

} // namespace math_engine::ode::array
