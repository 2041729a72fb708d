// Evaluates terms in MPFR, and expands them in Taylor series by the recurrences of automatic
// differentiation. A series is used at the working precision at which it was made.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "reference/ode/tape.hpp"

namespace reference::ode {

/// The value of a term that holds no variable.
Number number_of(const Term& constant);
Numbers numbers_of(std::span<const Term> constants);

/// Within this of zero, a formula is on its surface. The slack is the error of its series in
/// earlier steps. Beside a pole that is huge, and must not outlast the noise there.
inline Size band_of(Size noise, Size slack) {
    return 16 * noise + std::min(slack, 1e6L * noise);
}

/// A sign or a floor of something that varies. Its *guard* is that operand, less the nearest whole
/// number for a floor.
struct Switch {
    std::size_t operation = 0;
    int wanted = 0; ///< The caller's: the side to take if the guard is within its band of zero.
    Size slack = 0; ///< The caller's, for band_of().
    int side = 0;
    Size band = 0;
    bool on_surface = false;
    Number level{};
};

class Series {
  public:
    explicit Series(std::span<const Term> outputs);

    /// Sets the sides of the switches too.
    Numbers values(const Number& time, const Numbers& state);
    /// With each switch left on its side.
    Numbers held_values(const Number& time, const Numbers& state);

    /// Expands the solution through a state, if the first outputs are its rates, in powers of the
    /// time that has elapsed in `direction`. From a coefficient that does not exist, none is
    /// finite.
    Expansion solution(const Number& time, const Numbers& state, int direction, std::size_t order);

    /// Expands the outputs along other polynomials, of the same order as the last solution().
    void follow(const Number& time, const Expansion& y, int direction);

    /// How far the time and each component may be from their true values; by default, a rounding.
    void set_noise(std::vector<Size> of_time_and_state) { noise_ = std::move(of_time_and_state); }
    /// Of the last values, once set_noise() was called.
    Size noise(std::size_t output) const { return tape_.operations[tape_.outputs[output]].noise; }

    // These describe the last solution() or follow(), until values are next asked for.
    Polynomial output(std::size_t index) const { return series_of(tape_.outputs[index]); }
    Polynomial guard(const Switch& of) const;
    /// All but those in a branch that is not taken.
    std::vector<Switch*> live_switches();
    /// The series hold only until a live guard or one of these changes sign.
    std::vector<Polynomial> limits() const;
    /// How far the series of every live sine and cosine converge.
    Size step_of_waves(Size tolerance) const;

    std::size_t operation_count() const { return tape_.operations.size(); }
    /// Multiplications so far, or what other operations are worth in them.
    double work() const { return work_; }

  private:
    Numbers evaluate_tape(const Number& time, const Numbers& state, bool held);
    void choose_side(Switch& of);
    void expand_all(std::size_t k, const Expansion& y, int direction);
    void expand(Operation& operation, std::size_t k);
    void add_products(Number& sum, const Operation& a, const Operation& b, std::size_t k,
                      std::size_t first, std::size_t last, bool weighted = false);
    const Number& coefficient(const Operation& operation, std::size_t k) const;
    Polynomial series_of(std::size_t operation) const;
    std::vector<bool> live_operations() const;

    Tape tape_;
    std::vector<Switch> switches_;
    std::vector<Size> noise_;
    bool has_switch_ = false; ///< If not, noise is followed only once set_noise() was called.
    std::size_t order_ = 0;
    Number zero_;
    Number product_;
    double work_ = 0;
};

} // namespace reference::ode
