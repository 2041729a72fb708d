// A model's parameters and initial values, and its values at one point.
//
// Each uncertain input is its centre plus its radius times a variable of its own in [-1, 1].
#pragma once

#include "certified/problem.hpp"
#include "core/workspace.hpp"

namespace math_engine::certified {

struct Input {
    const Setting* setting; ///< NULL where the text's value holds.
    double radius;          ///< 0 unless it is uncertain.
    std::size_t variable;   ///< Parameters have the first ones.
};

/// Which values of the uncertain inputs an evaluation covers.
enum class Over : bool { centre, range };

class Inputs {
  public:
    Inputs(const Problem& problem, Allotment& memory);

    void apply_settings();

    /// Fails by naming what the rates, the events or the initial values use and we cannot enclose.
    [[nodiscard]] Status check_functions() const;

    /// Slots from `begin` to `end`, given those that they read.
    void evaluate(Fine* values, Slot begin, Slot end, Over over) const;

    const Input& operator[](std::size_t item) const { return inputs_[item]; }

    /// Whether the slot depends on a state or on an uncertain input.
    [[nodiscard]] bool moves(Slot slot) const { return traits_[slot].moves; }

    std::size_t variable_count = 0;
    std::size_t parameter_variable_count = 0;

  private:
    struct Traits {
        const char* refusal; ///< Or NULL.
        bool moves;
    };

    [[nodiscard]] Traits traits_of(Slot slot) const;

    const Problem& problem_;
    Input* inputs_;
    Traits* traits_;
};

} // namespace math_engine::certified
