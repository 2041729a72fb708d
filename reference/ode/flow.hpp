// The true solution of a problem with switches and events, found as far as it is asked for. It is
// solved twice, at two precisions and so in different steps, and only what both agree on is given.
// Where they part, the precisions are raised. "Before" and "after" follow the direction of the run.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reference/ode/system.hpp"

namespace reference::ode {

class Number;

struct Effort {
    static constexpr unsigned most_digits = 200;

    /// Of each component or output, or of 1 if that is larger. While all components have stayed
    /// below 1, the largest so far takes the place of 1 for them, unless all started at 0.
    unsigned digits = 20;
    /// The arithmetic that may be spent, in units that take some seconds. It is counted and not
    /// timed, so a run ends at the same place on every machine.
    double work = 1;
};

enum class Ending {
    none,         ///< The solution may go on.
    completed,    ///< At the end time.
    stopped,      ///< By an event, the last of the firings that stops.
    sensitive,    ///< 100 more digits bring no agreement, or the work went on raising them.
    singular,     ///< A value is infinite or outside its formula's domain.
    accumulating, ///< Events come ever faster, as the bounces of a ball do.
    sliding,      ///< Both sides push into a switch, and the value on it does not hold them there.
    stiff,        ///< The work ran out in steps much shorter than the solution's own changes.
    laborious     ///< The work ran out.
};

/// How far the solution is established.
struct Reach {
    Wide time;
    Ending ending = Ending::none;

    bool gave_up() const { return ending > Ending::stopped; }
    /// Why it goes no farther, as a clause: "the solution runs into a singularity".
    std::string cause() const;
};

struct Firing {
    std::size_t event = 0;
    Wide time;
    bool rising = false;        ///< As time increases, also in a backward run.
    std::vector<Wide> before{}; ///< The components and outputs before the instant's assignments.
    std::vector<Wide> after{};
};

/// Events follow the rules of the engine's general solver, except that a formula which only touches
/// zero and turns back does not fire. A flow serves one thread at a time.
class Flow {
  public:
    /// Solves nothing yet. Throws std::invalid_argument unless there is a start for each equation,
    /// the start time is finite, and the digits are from 1 to 200.
    explicit Flow(Problem problem, Effort effort = {});
    Flow(Flow&&) noexcept;
    Flow& operator=(Flow&&) noexcept;
    ~Flow();

    /// The components, and then the outputs. At the time of an assignment they are those after it.
    /// Nothing for a time beyond reach(). Throws std::out_of_range for one before the start, or one
    /// that was forgotten.
    std::optional<std::vector<Wide>> at(Wide time);
    std::optional<std::vector<Wide>> at(double time) { return at(Wide{time}); }
    /// The same with every digit.
    std::optional<std::vector<Number>> numbers_at(const Number& time);

    /// Solves up to `time` and drops the steps and firings before it, but never those at reach(). A
    /// caller who does so as it goes needs constant memory; one who never does may ask for any time
    /// in any order.
    void forget_before(double time);

    /// Solves as far as it can. The final state is at(finish().time).
    const Reach& finish();
    const Reach& reach() const;
    /// Those up to reach() that were not forgotten, in the order of the run and then of the events.
    const std::deque<Firing>& firings() const;

  private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace reference::ode
