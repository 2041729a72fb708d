// Proves where an event fires in a step, and that it fires nowhere else.
//
// The step is cut into pieces, on each of which the event's function is certainly not 0, or
// certainly monotone. Where neither can be shown, as at a graze, the event is undecided.
#pragma once

#include "certified/step.hpp"

namespace math_engine::certified {

struct Crossing {
    enum Kind { none, found, undecided };

    Kind kind;
    /// Where the search for the next one begins, or where this one came to a doubt.
    double resume = 0;
    // If it is found:
    Fine x{};        ///< Where, for every solution.
    double near = 0; ///< A point near that,
    Coarse around{}; ///< and all from that point to there.
};

class Crossings {
  public:
    Crossings(const Problem& problem, const Step& step, const StateSet& set, Allotment& memory);

    /// The first from `from` to `end`. `starts_on_surface` if the function is exactly 0 at `from`.
    [[nodiscard]] Crossing next(std::size_t event, double from, const Fine& end,
                                bool starts_on_surface) const;

    /// The states of every solution at its own time of crossing.
    void states_at(std::size_t event, const Crossing& crossing, Fine* out) const;

  private:
    /// A stretch on which the function certainly rises (1) or falls (-1) as the run goes on.
    struct Slope {
        double left;
        double right;
        int heading;
        double least; ///< Of its size.
    };

    [[nodiscard]] bool watches(std::size_t event, int heading) const;
    [[nodiscard]] int sign_at(std::size_t tracked, const Fine& x) const;
    [[nodiscard]] Crossing locate(std::size_t tracked, const Slope& slope) const;

    const Problem& problem_;
    const Step& step_;
    const StateSet& set_;
    Gradient event_gradient_;
    Gradient state_gradient_;
};

} // namespace math_engine::certified
