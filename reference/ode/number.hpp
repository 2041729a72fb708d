// A real number in MPFR, rounded to the working precision at which it was made.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include <mpfr.h>

#include "reference/ode/term.hpp"
#include "reference/precision.hpp"

namespace reference::ode {

/// A magnitude or an error, of which a few digits are enough. Those of 300 digits need its range.
using Size = long double;

class Number {
  public:
    Number();
    Number(double value);
    /// Throws std::invalid_argument unless the text is a decimal number.
    static Number decimal(const std::string& digits);

    Number(const Number& other);
    Number(Number&& other) noexcept;
    Number& operator=(const Number& other);
    Number& operator=(Number&& other) noexcept;
    ~Number();

    Number& operator+=(const Number& b);
    Number& operator*=(const Number& b);

    friend Number operator+(const Number& a, const Number& b) { return of(mpfr_add, a, b); }
    friend Number operator-(const Number& a, const Number& b) { return of(mpfr_sub, a, b); }
    friend Number operator*(const Number& a, const Number& b) { return of(mpfr_mul, a, b); }
    friend Number operator/(const Number& a, const Number& b) { return of(mpfr_div, a, b); }
    friend Number operator-(const Number& a) { return of(mpfr_neg, a); }
    friend Number abs(const Number& a) { return of(mpfr_abs, a); }
    friend Number sqrt(const Number& a) { return of(mpfr_sqrt, a); }
    friend Number exp(const Number& a) { return of(mpfr_exp, a); }
    friend Number log(const Number& a) { return of(mpfr_log, a); }
    friend Number sin(const Number& a) { return of(mpfr_sin, a); }
    friend Number cos(const Number& a) { return of(mpfr_cos, a); }

    friend std::partial_ordering operator<=>(const Number& a, const Number& b);
    friend bool operator==(const Number& a, const Number& b) { return std::is_eq(a <=> b); }

    int sign() const { return mpfr_sgn(value_); }
    bool is_finite() const { return mpfr_number_p(value_) != 0; }
    double nearest() const { return mpfr_get_d(value_, MPFR_RNDN); }
    Size size() const;
    std::string text(unsigned digits) const;

    /// For the loops that cannot afford temporaries.
    mpfr_ptr raw() { return value_; }
    mpfr_srcptr raw() const { return value_; }

  private:
    template <class Operation, class... Operands>
    static Number of(Operation operation, const Operands&... operands) {
        Number result;
        operation(result.value_, operands.value_..., MPFR_RNDN);
        return result;
    }

    mpfr_t value_;
};

using Numbers = std::vector<Number>;

Numbers operator+(Numbers a, const Numbers& b);
Numbers operator*(const Number& k, Numbers a);

bool is_finite(const Numbers& xs);

Number number_of_size(Size x);
Number number_of(const Wide& x);
Wide widen(const Number& x);
std::vector<Wide> widen(const Numbers& xs);

} // namespace reference::ode
