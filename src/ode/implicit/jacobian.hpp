// The derivatives of the rates by the states: from the caller, a model's tape, or differences.
#pragma once

#include "ode/array/request.hpp"
#include "ode/implicit/memory.hpp"

namespace math_engine::ode::implicit {

/// It uses the trial's `stage` and two spare slopes.
class Jacobian {
  public:
    Jacobian(const array::Plan& plan, const array::Trial& trial, const Lasting& lasting,
             Counts& counts)
        : plan_(plan), pattern_(plan.pattern), trial_(trial), memory_(lasting.memory),
          elements_(lasting.jacobian.data()), counts_(counts) {}

    /// At the accepted state, for steps of about this length.
    Status evaluate(double length);

    /// Its element j is in column j. Only those in the band may be read.
    [[nodiscard]] double* row(std::size_t i) const { return elements_ + pattern_.storage.row(i); }

    [[nodiscard]] Band nonzeros() const {
        return {static_cast<std::size_t>(memory_.size), static_cast<std::size_t>(memory_.lower),
                static_cast<std::size_t>(memory_.upper)};
    }

    /// An estimate of the largest size of an eigenvalue.
    [[nodiscard]] double spectral_radius() const;

  private:
    void differentiate(double time);
    Status take_differences(double time, double length);
    template <class Element>
    void write_columns(std::size_t first, const Element& element);
    void tidy();

    const array::Plan& plan_;
    const Pattern& pattern_;
    const array::Trial& trial_;
    Memory& memory_;
    double* elements_;
    Counts& counts_;
};

} // namespace math_engine::ode::implicit
