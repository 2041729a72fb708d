// Reads a model as x'' = a(t, x), or finds the state that keeps it from being that.
#pragma once

#include "model/evaluator.hpp"
#include "model/text/source.hpp"
#include "ode/symplectic/coordinates.hpp"

namespace math_engine::model {

class SecondOrder {
  public:
    SecondOrder(const Problem& problem, Allotment& memory);

    /// `UNSUPPORTED` for a model of another form. `diagnostic` may be NULL.
    Status find(Diagnostic* diagnostic);

    /// Once they are found. Sensitivities have that form too, and are among them.
    ode::symplectic::Coordinates coordinates;

  private:
    enum class Role : std::uint32_t { unknown, on_path, position, velocity };

    static constexpr std::uint32_t none = UINT32_MAX;

    /// The other state that is all of this one's rate, or `none`.
    [[nodiscard]] std::uint32_t rate_of(std::uint32_t state) const;
    [[nodiscard]] Name name_of(std::uint32_t state) const;
    [[nodiscard]] Status refuse(std::uint32_t state, Sentence cause, Diagnostic* diagnostic) const;

    void assign_roles();
    void follow_rates(std::uint32_t start);
    void pair_states();
    void trace_velocities();

    const Problem& problem_;
    const Tape& tape_;
    std::size_t* places_;
    Role* roles_;
    std::uint32_t* partners_;
    std::uint32_t* velocities_read_; ///< For each slot, a velocity that it depends on, or `none`.
};

} // namespace math_engine::model
