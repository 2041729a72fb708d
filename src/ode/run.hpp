// The loop of a whole run in any state space: steps, then events, then samples.
//
// A solver has a stepper, a prober, their checkpoint and the caller's outputs. It gives
//   arrived(), prepare()         whether the run is over; all that a step needs first;
//   keeps_dense()                whether every step needs its dense output;
//   shorter_step()               a length to try instead of the step that was found, or 0;
//   stays_clear()                whether no event can be on its surface anywhere in that step;
//   write_sample()               at a fraction of the step, or at the accepted state;
//   examine(), record()          an instant's events: first what can fail, then what cannot;
//   move_to(), finish_step()     the state at the event that cut a step; all that follows a step.
#pragma once

#include "ode/driver.hpp"
#include "ode/events/scan.hpp"
#include "ode/samples.hpp"

namespace math_engine::ode {

template <class Solver>
class Run {
  public:
    Run(Solver& solver, Stepping& stepping, ScanPosition& position, std::span<const double> times,
        std::uint64_t& samples_written)
        : solver_(solver), stepping_(stepping), driver_(solver.stepper, stepping),
          scan_(solver.prober, solver.tracks, position),
          samples_(times, samples_written, solver.stepper.step) {}

    /// After a failure the solver is at its last accepted step, from where it can go on.
    Status to_the_end() {
        while (!solver_.arrived()) {
            MATH_ENGINE_TRY(driver_.prepare());
            MATH_ENGINE_TRY(solver_.prepare());
            samples_.write_at(stepping_.elapsed, accepted_state());
            MATH_ENGINE_TRY(advance());
        }
        samples_.write_by_time(stepping_.elapsed, accepted_state());
        return ok;
    }

  private:
    [[nodiscard]] auto accepted_state() const {
        return [this](std::size_t index) { solver_.write_sample(index); };
    }

    Status advance() {
        const bool has_events = !solver_.tracks.empty();
        const double dense_after = has_events || solver_.keeps_dense() ? 0 : samples_.next();
        MATH_ENGINE_TRY(driver_.find_step(dense_after));

        Firing cut;
        double shorter = solver_.shorter_step(dense_after);
        if (shorter == 0 && has_events) {
            MATH_ENGINE_TRY(find_cut(cut, shorter));
        }
        if (shorter > 0) {
            scan_.end();
            driver_.retry_with(shorter);
            return ok;
        }
        MATH_ENGINE_TRY(samples_.write_along(cut.fraction, [this](std::size_t index, double s) {
            return solver_.write_sample(index, s);
        }));

        // All that could fail has passed, and the run moves.
        driver_.take_step();
        if (cut.cuts_step) {
            solver_.record(cut);
            scan_.pass();
            stepping_.elapsed = solver_.stepper.step.elapsed_at(cut.fraction);
            solver_.move_to(cut, samples_);
            samples_.write_by_time(stepping_.elapsed, accepted_state());
        } else {
            samples_.write_at(stepping_.elapsed, accepted_state());
        }
        scan_.end();
        return solver_.finish_step();
    }

    /// Records the step's events up to the first instant that cuts it short.
    Status find_cut(Firing& firing, double& shorter) {
        if (solver_.stays_clear()) {
            scan_.skip();
            return ok;
        }
        MATH_ENGINE_TRY(scan_.begin());
        for (;;) {
            MATH_ENGINE_TRY(scan_.find(firing));
            if (firing.count == 0) {
                return ok;
            }
            shorter = solver_.shorter_step(firing);
            if (shorter > 0) {
                return ok;
            }
            MATH_ENGINE_TRY(solver_.examine(firing));
            if (firing.cuts_step) {
                return ok;
            }
            solver_.record(firing);
            scan_.pass();
        }
    }

    Solver& solver_;
    Stepping& stepping_;
    Driver<decltype(Solver::stepper)> driver_;
    Scan<decltype(Solver::prober)> scan_;
    Samples samples_;
};

} // namespace math_engine::ode
