// Radii are powers of two. That costs about two bits an operation, which the working precision can
// spare, and leaves each rule as a few integer additions that can be checked by eye.
#include "reference/ball.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>
#include <vector>

#include <boost/multiprecision/mpfr.hpp>

namespace reference {

struct Ball::Midpoint {
    boost::multiprecision::mpfr_float value;
};

namespace {

using Exponent = std::int64_t;

/// Stands for the exponent of zero. Sums with it stay far below MPFR's range, which ends at -2^30.
constexpr Exponent of_zero = -(Exponent{1} << 60);

constexpr bool is_zero(Exponent exponent) {
    return exponent < of_zero / 2;
}

/// e such that 2^(e-1) <= |x| < 2^e.
Exponent magnitude(mpfr_srcptr x) {
    return mpfr_zero_p(x) ? of_zero : mpfr_get_exp(x);
}

/// e such that 2^e >= 2^a + 2^b.
Exponent sum(Exponent a, Exponent b) {
    return std::max(a, b) + (is_zero(a) || is_zero(b) ? 0 : 1);
}

thread_local int working_bits = precision_ladder.front();

} // namespace

struct BallRules {
    /// Midpoints are reused, as a long run makes billions and allocation would double their cost.
    static std::vector<std::unique_ptr<Ball::Midpoint>>& spares() {
        thread_local std::vector<std::unique_ptr<Ball::Midpoint>> midpoints;
        return midpoints;
    }

    static mpfr_ptr mid(const Ball& a) { return a.midpoint_->value.backend().data(); }
    static Exponent size(const Ball& a) { return magnitude(mid(a)); }

    /// The ball about `operation(midpoint)`, of radius 2^`inherited` plus that operation's
    /// rounding. It calls MPFR itself, as Boost's operators drop the flag that says a result was
    /// exact.
    template <class Operation>
    static Ball make(Exponent inherited, const Operation& operation) {
        Ball result{Ball::Unset{}};
        Exponent rounding = of_zero;
        if (operation(mid(result)) != 0) {
            const Exponent size_of_result = size(result);
            const bool at_underflow = size_of_result <= MPFR_EMIN_DEFAULT;
            rounding = at_underflow ? MPFR_EMIN_DEFAULT : size_of_result - working_bits;
        }
        const Exponent radius = sum(inherited, rounding);
        result.radius_exponent_ = is_zero(radius) ? of_zero : radius;
        return result;
    }

    /// Whether |midpoint| is at least twice the radius, and so has the true value's sign.
    static bool is_clear_of_zero(const Ball& a) {
        return !is_zero(size(a)) && size(a) - 2 >= a.radius_exponent_;
    }

    /// max(a, b) for `side` 1, and min(a, b) for -1.
    static Ball extreme(const Ball& a, const Ball& b, int side) {
        Ball result = mpfr_cmp(mid(a), mid(b)) * side >= 0 ? a : b;
        const Exponent wider = std::max(a.radius_exponent_, b.radius_exponent_);
        if (wider > result.radius_exponent_ && !is_clear_of_zero(a - b)) {
            result.radius_exponent_ = wider;
        }
        return result;
    }
};

namespace {

mpfr_ptr mid(const Ball& a) {
    return BallRules::mid(a);
}

Exponent size(const Ball& a) {
    return BallRules::size(a);
}

} // namespace

void Ball::Recycle::operator()(Midpoint* midpoint) const noexcept {
    BallRules::spares().emplace_back(midpoint);
}

Ball::Ball(Unset) : radius_exponent_(of_zero) {
    auto& spares = BallRules::spares();
    if (spares.empty()) {
        spares.push_back(std::make_unique<Midpoint>());
    }
    midpoint_.reset(spares.back().release());
    spares.pop_back();
    if (mpfr_get_prec(mid(*this)) != working_bits) {
        mpfr_set_prec(mid(*this), working_bits);
    }
}

// Read from the bits, which is quicker than mpfr_set_d and blind to flush-to-zero.
Ball::Ball(double value) : Ball(Unset{}) {
    const auto bits = std::bit_cast<std::int64_t>(value);
    const std::int64_t field = (bits >> 52) & 0x7ff;
    assert(field != 0x7ff);
    const std::int64_t leading_one = std::int64_t{1} << 52;
    const std::int64_t significand = (bits & (leading_one - 1)) | (field == 0 ? 0 : leading_one);
    mpfr_set_si_2exp(mid(*this), bits < 0 ? -significand : significand,
                     std::max<std::int64_t>(field, 1) - 1075, MPFR_RNDN);
}

Ball::Ball(const Ball& other)
    : Ball(BallRules::make(other.radius_exponent_,
                           [&](mpfr_ptr out) { return mpfr_set(out, mid(other), MPFR_RNDN); })) {}

Ball operator+(const Ball& a, const Ball& b) {
    return BallRules::make(sum(a.radius_exponent_, b.radius_exponent_),
                           [&](mpfr_ptr out) { return mpfr_add(out, mid(a), mid(b), MPFR_RNDN); });
}

Ball operator-(const Ball& a, const Ball& b) {
    return BallRules::make(sum(a.radius_exponent_, b.radius_exponent_),
                           [&](mpfr_ptr out) { return mpfr_sub(out, mid(a), mid(b), MPFR_RNDN); });
}

// |(a + r)(b + s) - ab| <= (|a| + |r|)|s| + |b||r|
Ball operator*(const Ball& a, const Ball& b) {
    const Exponent r = a.radius_exponent_;
    const Exponent s = b.radius_exponent_;
    return BallRules::make(sum(sum(size(a), r) + s, size(b) + r),
                           [&](mpfr_ptr out) { return mpfr_mul(out, mid(a), mid(b), MPFR_RNDN); });
}

// |(a + r)/(b + s) - a/b| <= (|r| + |a/b||s|) / |b + s|, and |b + s| >= |b|/2 >= 2^(size(b) - 2).
Ball operator/(const Ball& a, const Ball& b) {
    if (!BallRules::is_clear_of_zero(b)) {
        throw Undecided();
    }
    const Exponent quotient = size(a) - (size(b) - 1);
    return BallRules::make(sum(a.radius_exponent_, quotient + b.radius_exponent_) - (size(b) - 2),
                           [&](mpfr_ptr out) { return mpfr_div(out, mid(a), mid(b), MPFR_RNDN); });
}

Ball operator-(const Ball& a) {
    return BallRules::make(a.radius_exponent_,
                           [&](mpfr_ptr out) { return mpfr_neg(out, mid(a), MPFR_RNDN); });
}

// |sqrt(a + r) - sqrt(a)| is at most |r|/sqrt(a), and at most sqrt|r|. A negative midpoint is
// further from the true value than its opposite is. The shifts halve, rounding down.
Ball sqrt(const Ball& a) {
    const Exponent r = a.radius_exponent_;
    const Exponent inherited = is_zero(r)                       ? of_zero
                               : BallRules::is_clear_of_zero(a) ? r - ((size(a) - 1) >> 1)
                                                                : (r + 1) >> 1;
    return BallRules::make(inherited,
                           [&](mpfr_ptr out) { return mpfr_sqrt(out, mid(abs(a)), MPFR_RNDN); });
}

// For |r| <= 1, |exp(a + r) - exp(a)| <= 2|r| exp(a).
Ball exp(const Ball& a) {
    if (a.radius_exponent_ > 0) {
        throw Undecided();
    }
    Ball result =
        BallRules::make(of_zero, [&](mpfr_ptr out) { return mpfr_exp(out, mid(a), MPFR_RNDN); });
    const Exponent rounding = result.radius_exponent_;
    result.radius_exponent_ = sum(rounding, 1 + a.radius_exponent_ + sum(size(result), rounding));
    result.radius_exponent_ = std::max(result.radius_exponent_, of_zero);
    return result;
}

Ball abs(const Ball& a) {
    return BallRules::make(a.radius_exponent_,
                           [&](mpfr_ptr out) { return mpfr_abs(out, mid(a), MPFR_RNDN); });
}

Ball max(const Ball& a, const Ball& b) {
    return BallRules::extreme(a, b, 1);
}

Ball min(const Ball& a, const Ball& b) {
    return BallRules::extreme(a, b, -1);
}

std::strong_ordering operator<=>(const Ball& a, const Ball& b) {
    const Ball difference = a - b;
    if (!is_zero(difference.radius_exponent_) && !BallRules::is_clear_of_zero(difference)) {
        throw Undecided();
    }
    return mpfr_sgn(mid(difference)) <=> 0;
}

void Ball::resolve(int bits, int floor_exponent) const {
    if (radius_exponent_ > std::max<Exponent>(size(*this) - 1 - bits, floor_exponent)) {
        throw Undecided();
    }
}

double Ball::to_double() const {
    return mpfr_get_d(mid(*this), MPFR_RNDN);
}

std::string Ball::decimal(int digits) const {
    return midpoint_->value.str(digits);
}

std::string Ball::hexadecimal(int digits) const {
    // MPFR keeps its exponent a multiple of 4. Scaled into [1, 2), the digits line up with a
    // double's.
    const Exponent exponent = is_zero(size(*this)) ? 0 : size(*this) - 1;
    Ball scaled = *this;
    mpfr_div_2si(mid(scaled), mid(scaled), exponent, MPFR_RNDN);
    std::string text(static_cast<std::size_t>(digits) + 32, '\0');
    mpfr_snprintf(text.data(), text.size(), "%.*Ra", digits - 1, mid(scaled));
    return text.substr(0, text.find('p')) + (exponent < 0 ? "p" : "p+") + std::to_string(exponent);
}

WorkingPrecision::WorkingPrecision(int bits) : previous_bits_(std::exchange(working_bits, bits)) {}

WorkingPrecision::~WorkingPrecision() {
    working_bits = previous_bits_;
}

} // namespace reference
