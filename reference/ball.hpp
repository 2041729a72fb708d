// Real numbers with a guarantee: Arb's balls, a midpoint and a radius that the true value lies
// within.
//
// A question about balls has a certain answer or none. A comparison that the radii leave open
// throws `Undecided`, and `with_rising_precision` then asks again with more bits. Two balls are
// found equal only when nothing was rounded on the way to either.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <exception>
#include <string>

#include "reference/precision.hpp"

namespace reference {

struct Undecided : std::exception {
    [[nodiscard]] const char* what() const noexcept override {
        return "the reference could not decide at its highest precision";
    }
};

class Ball {
  public:
    /// Exactly `value`, which must be finite.
    Ball(double value = 0);
    Ball(const Ball& other);
    Ball(Ball&& other) noexcept;
    Ball& operator=(const Ball& other);
    Ball& operator=(Ball&& other) noexcept;
    ~Ball();

    friend Ball operator+(const Ball& a, const Ball& b);
    friend Ball operator-(const Ball& a, const Ball& b);
    friend Ball operator*(const Ball& a, const Ball& b);
    /// Undecided when `b` may be zero.
    friend Ball operator/(const Ball& a, const Ball& b);
    friend Ball operator-(const Ball& a);
    /// The true value of `a` must not be negative.
    friend Ball sqrt(const Ball& a);
    friend Ball exp(const Ball& a);

    // These three are continuous, and so need no decision even at their corners.
    friend Ball abs(const Ball& a);
    friend Ball max(const Ball& a, const Ball& b);
    friend Ball min(const Ball& a, const Ball& b);

    friend std::strong_ordering operator<=>(const Ball& a, const Ball& b);
    friend bool operator==(const Ball& a, const Ball& b) { return std::is_eq(a <=> b); }

    /// Undecided unless the value is known to `bits` bits, or to within 2^`floor_exponent`.
    void resolve(int bits, int floor_exponent) const;
    /// The midpoint, rounded to nearest.
    [[nodiscard]] double to_double() const;
    /// The midpoint, rounded to so many significant digits.
    [[nodiscard]] std::string decimal(int digits) const;
    [[nodiscard]] std::string hexadecimal(int digits) const;

  private:
    struct Arb;
    /// An `arb_struct`. Arb's header stays out of this one, as it defines macros such as `ulong`.
    alignas(long) std::array<std::byte, 6 * sizeof(long)> storage_;
};

/// The last step holds any polynomial of degree 7 in doubles exactly, so a tie between two such is
/// decided as well.
inline constexpr std::array precision_ladder{WorkingPrecision::default_bits, 1024, 4096, 16384};

/// The result of `question()` at the first precision that decides it.
template <class Question>
auto with_rising_precision(const Question& question) {
    for (const int bits : precision_ladder) {
        try {
            const WorkingPrecision precision(bits);
            return question();
        } catch (const Undecided&) {
            continue;
        }
    }
    throw Undecided();
}

} // namespace reference
