#include "reference/ball.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <new>

#include <mpfr.h> // Before Arb, which then declares its conversions to MPFR.

#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#else
#include <arb.h>
#endif

namespace reference {

struct Ball::Arb {
    static_assert(sizeof(arb_struct) == sizeof(storage_));

    static arb_ptr of(Ball& a) { return std::launder(reinterpret_cast<arb_ptr>(&a.storage_)); }
    static arb_srcptr of(const Ball& a) {
        return std::launder(reinterpret_cast<arb_srcptr>(&a.storage_));
    }

    template <class Operation, class... Operands>
    static Ball rounded(Operation operation, const Operands&... operands) {
        Ball result;
        operation(of(result), of(operands)..., WorkingPrecision::bits());
        return result;
    }

    /// The midpoint times 2^`scale`, in a format of MPFR's that takes a precision.
    static std::string text(const Ball& a, long scale, const char* format, int digits) {
        mpfr_t x;
        mpfr_init2(x, std::max<long>(arb_bits(of(a)), 2));
        arf_get_mpfr(x, arb_midref(of(a)), MPFR_RNDN);
        mpfr_mul_2si(x, x, scale, MPFR_RNDN);
        std::string text(static_cast<std::size_t>(digits) + 32, '\0');
        text.resize(
            static_cast<std::size_t>(mpfr_snprintf(text.data(), text.size(), format, digits, x)));
        mpfr_clear(x);
        return text;
    }
};

// Read from the bits, which are blind to flush-to-zero.
Ball::Ball(double value) {
    arb_init(new (&storage_) arb_struct);
    const auto bits = std::bit_cast<std::int64_t>(value);
    if (bits != 0) {
        const std::int64_t field = (bits >> 52) & 0x7ff;
        assert(field != 0x7ff);
        const std::int64_t leading_one = std::int64_t{1} << 52;
        const std::int64_t magnitude = (bits & (leading_one - 1)) | (field == 0 ? 0 : leading_one);
        arf_set_si_2exp_si(arb_midref(Arb::of(*this)), bits < 0 ? -magnitude : magnitude,
                           std::max<std::int64_t>(field, 1) - 1075);
    }
}

Ball::Ball(const Ball& other) : Ball() {
    arb_set(Arb::of(*this), Arb::of(other));
}

Ball::Ball(Ball&& other) noexcept : Ball() {
    arb_swap(Arb::of(*this), Arb::of(other));
}

Ball& Ball::operator=(const Ball& other) {
    return *this = Ball(other);
}

Ball& Ball::operator=(Ball&& other) noexcept {
    arb_swap(Arb::of(*this), Arb::of(other));
    return *this;
}

Ball::~Ball() {
    arb_clear(Arb::of(*this));
}

Ball operator+(const Ball& a, const Ball& b) {
    return Ball::Arb::rounded(arb_add, a, b);
}

Ball operator-(const Ball& a, const Ball& b) {
    return Ball::Arb::rounded(arb_sub, a, b);
}

Ball operator*(const Ball& a, const Ball& b) {
    return Ball::Arb::rounded(arb_mul, a, b);
}

Ball operator/(const Ball& a, const Ball& b) {
    if (arb_contains_zero(Ball::Arb::of(b)) != 0) {
        throw Undecided();
    }
    return Ball::Arb::rounded(arb_div, a, b);
}

Ball operator-(const Ball& a) {
    return Ball::Arb::rounded(arb_neg_round, a);
}

Ball sqrt(const Ball& a) {
    return Ball::Arb::rounded(arb_sqrtpos, a);
}

Ball exp(const Ball& a) {
    return Ball::Arb::rounded(arb_exp, a);
}

Ball abs(const Ball& a) {
    Ball result;
    arb_abs(Ball::Arb::of(result), Ball::Arb::of(a));
    return result;
}

// arb_max rebuilds a ball from its two ends, which widens even one that is surely the larger.
Ball max(const Ball& a, const Ball& b) {
    const Ball difference = a - b;
    return arb_is_nonnegative(Ball::Arb::of(difference)) != 0   ? a
           : arb_is_nonpositive(Ball::Arb::of(difference)) != 0 ? b
                                                                : Ball::Arb::rounded(arb_max, a, b);
}

Ball min(const Ball& a, const Ball& b) {
    return -max(-a, -b);
}

std::strong_ordering operator<=>(const Ball& a, const Ball& b) {
    const Ball difference = a - b;
    const arb_srcptr d = Ball::Arb::of(difference);
    if (arb_is_exact(d) == 0 && arb_contains_zero(d) != 0) {
        throw Undecided();
    }
    return arf_sgn(arb_midref(d)) <=> 0;
}

void Ball::resolve(int bits, int floor_exponent) const {
    const arb_srcptr x = Arb::of(*this);
    if (arb_rel_accuracy_bits(x) < bits && mag_cmp_2exp_si(arb_radref(x), floor_exponent) > 0) {
        throw Undecided();
    }
}

double Ball::to_double() const {
    return arf_get_d(arb_midref(Arb::of(*this)), ARF_RND_NEAR);
}

std::string Ball::decimal(int digits) const {
    return Arb::text(*this, 0, "%.*Rg", digits);
}

// MPFR keeps its exponent a multiple of 4. Scaled into [1, 2), the digits line up with a double's.
std::string Ball::hexadecimal(int digits) const {
    const arf_srcptr midpoint = arb_midref(Arb::of(*this));
    const long exponent = arf_is_zero(midpoint) != 0 ? 0 : arf_abs_bound_lt_2exp_si(midpoint) - 1;
    const std::string text = Arb::text(*this, -exponent, "%.*Ra", digits - 1);
    return text.substr(0, text.find('p')) + (exponent < 0 ? "p" : "p+") + std::to_string(exponent);
}

} // namespace reference
