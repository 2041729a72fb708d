// A double for long sums of products, of which a `Word` would leave Z3 too many cases. It keeps the
// unrounded value and a bound on the error, both linear in variables that stand for exact products.
#pragma once

#include "numeric/double_word.hpp"
#include "numeric/quad.hpp"
#include "verify/proofs/certified/path.hpp"

#include <array>

namespace verify::proofs::certified {

struct Summand {
    Summand(double x = 0) : value(number(x)), size(number(std::abs(x))), is_constant(true) {}
    Summand(Term unrounded, Term its_size)
        : value(std::move(unrounded)), size(std::move(its_size)) {}

    static Summand any();
    static Summand any_size();

    [[nodiscard]] bool is_zero() const { return size == number(0); }

    /// At most the rounded value.
    [[nodiscard]] Term least() const { return format("(- {} {})", value, error); }

    Term value;
    Term size; ///< At least that of `value`, and for a product exactly that.
    Term error = "0.0";
    bool is_constant = false;
    bool is_sum = false;
};

/// Of two without error. It is the same variables each time that it is asked for.
Summand exact_product(const Summand& x, const Summand& y);

Summand operator+(const Summand& x, const Summand& y);
Summand operator*(const Summand& x, const Summand& y);
Summand abs(const Summand& x);
math_engine::DoubleWord<Summand> two_sum(const Summand& x, const Summand& y);
math_engine::DoubleWord<Summand> two_product(const Summand& x, const Summand& y);

inline void operator+=(Summand& x, const Summand& y) {
    x = x + y;
}

} // namespace verify::proofs::certified

template <>
class math_engine::Quad<verify::proofs::certified::Summand> {
    using Summand = verify::proofs::certified::Summand;

  public:
    Quad(const Summand& x) : parts_{x, x, x, x} {}
    Quad(double x) : Quad(Summand(x)) {}
    Quad(const Summand& a, const Summand& b, const Summand& c, const Summand& d)
        : parts_{a, b, c, d} {}

    static Quad load(const Summand* from) { return {from[0], from[1], from[2], from[3]}; }
    void store(Summand* to) const { std::copy(parts_.begin(), parts_.end(), to); }

    const Summand& operator[](std::size_t i) const { return parts_.at(i); }

    template <std::size_t... Order>
    [[nodiscard]] Quad reordered() const {
        return {parts_[Order]...};
    }

    [[nodiscard]] Summand sum() const { return (parts_[0] + parts_[1]) + (parts_[2] + parts_[3]); }

    friend Quad operator+(const Quad& a, const Quad& b) {
        return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
    }
    friend Quad operator*(const Quad& a, const Quad& b) {
        return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
    }
    friend Quad abs(const Quad& a) { return {abs(a[0]), abs(a[1]), abs(a[2]), abs(a[3])}; }

  private:
    std::array<Summand, 4> parts_;
};
