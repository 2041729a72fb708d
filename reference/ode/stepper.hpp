// Steps through a problem at one precision. All series are in the elapsed time, |t - start|. Every
// function but bits() is called at the working precision that bits() gives.
#pragma once

#include <optional>
#include <vector>

#include "reference/ode/flow.hpp"
#include "reference/ode/series.hpp"
#include "reference/ode/strides.hpp"
#include "reference/ode/watch.hpp"

namespace reference::ode {

/// Thrown where a solution cannot go on.
struct Impasse {
    Ending ending;
};

/// The solution from one elapsed time to another, as polynomials in the time since the first.
struct Piece {
    struct Fired {
        std::size_t event;
        bool rising;
        bool operator==(const Fired&) const = default;
    };

    Number start{};
    Number end{};
    Expansion y{};
    std::vector<Size> noise{};  ///< Of the time and each component.
    std::vector<Fired> fired{}; ///< At the end.
    Numbers after{};            ///< The state at the end, after any assignments.

    /// A time outside the piece counts as its nearer end.
    Numbers at(const Number& elapsed) const;
};

class Stepper {
  public:
    /// Six digits more than the series hold, so that rounding adds nothing to truncation.
    static int bits(unsigned digits);

    /// Keeps a reference to the problem, and does not read its end time.
    Stepper(const Problem& problem, int direction, unsigned digits);

    /// The start, as a piece of no length.
    Piece beginning() const;
    /// A piece ends at each switch and each zero of an event, so it may have no length.
    Piece step();

    /// The size below which a component's error is absolute.
    Size unit() const;
    /// In multiplications of two limbs, since this was last asked.
    double take_work();
    /// Whether most steps so far were short for stability and not for accuracy.
    bool looks_stiff() const { return 2 * stiff_steps_ > steps_; }

  private:
    struct Guard {
        Switch* of;
        Polynomial series;
        Passage way{};
    };

    /// The series from the present state, and how far they converge.
    struct Plan {
        Expansion y{};
        std::vector<Guard> guards{};
        std::vector<Polynomial> events{};
        Number trial{};
        bool hops = false;     ///< There is no full series, so the step is too short to need one.
        bool is_stiff = false; ///< Stability, and not accuracy, sets the trial step.
        std::vector<Size> stride_errors{}; ///< Empty, unless the polynomials are those of a stride.
    };

    Number time_at(const Number& elapsed) const { return origin_ + direction_ * elapsed; }
    Size error_of(const Polynomial& p, const Number& step) const;
    /// Near 1, and different in each pass, so that two never make one mistake at one time.
    double stagger() const { return 1 + 1 / static_cast<double>(order_); }
    Size longest_step() const;
    void collect_guards(Plan& plan);
    Size convergent_step_of_state(Plan& plan);
    Size convergent_step_of_guards(const Plan& plan) const;
    Plan expand();
    Plan settle();
    Plan stride_or(Plan taylor, double its_work);
    Number first_zero(Plan& plan);
    bool satisfies_equations(const Plan& plan, const Number& step);
    Piece advance(Plan plan, const Number& step, bool at_zero);
    void fire(Piece& piece, const Number& step);

    const Problem& problem_;
    int direction_;
    std::size_t order_;
    Size tolerance_;
    Series f_; ///< The rates, and then the events' formulas.
    Strides strides_;
    std::vector<Series> assignments_;
    std::vector<Watch> watches_;
    std::vector<std::optional<Number>> last_firings_;

    Number origin_;
    Number elapsed_;
    Numbers y_;
    Numbers just_past_;       ///< The state an instant after the zero that ended the last step.
    std::vector<Size> noise_; ///< Its first, that of the time, is called an instant.
    Size peak_ = 0;
    bool fresh_ = true;
    std::size_t idle_steps_ = 0;
    std::size_t steps_ = 0;
    std::size_t stiff_steps_ = 0;
    double work_ = 0;
    double work_taken_ = 0;
};

} // namespace reference::ode
