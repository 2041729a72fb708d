#include "reference/ode/number.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace reference::ode {

Number::Number() {
    mpfr_init2(value_, WorkingPrecision::bits());
    mpfr_set_zero(value_, 1);
}

Number::Number(double value) : Number() {
    if (value != 0) {
        mpfr_set_d(value_, value, MPFR_RNDN);
    }
}

Number Number::decimal(const std::string& digits) {
    Number result;
    if (mpfr_set_str(result.value_, digits.c_str(), 10, MPFR_RNDN) != 0) {
        throw std::invalid_argument("'" + digits + "' is not a number");
    }
    return result;
}

Number::Number(const Number& other) : Number() {
    mpfr_set(value_, other.value_, MPFR_RNDN);
}

// A number that was moved from has no limbs, and can only be assigned to or destroyed.
Number::Number(Number&& other) noexcept : value_{*other.value_} {
    other.value_->_mpfr_d = nullptr;
}

Number& Number::operator=(const Number& other) {
    if (value_->_mpfr_d == nullptr || mpfr_get_prec(value_) != WorkingPrecision::bits()) {
        return *this = Number(other);
    }
    mpfr_set(value_, other.value_, MPFR_RNDN);
    return *this;
}

Number& Number::operator=(Number&& other) noexcept {
    mpfr_swap(value_, other.value_);
    return *this;
}

Number::~Number() {
    if (value_->_mpfr_d != nullptr) {
        mpfr_clear(value_);
    }
}

Number& Number::operator+=(const Number& b) {
    mpfr_add(value_, value_, b.value_, MPFR_RNDN);
    return *this;
}

Number& Number::operator*=(const Number& b) {
    mpfr_mul(value_, value_, b.value_, MPFR_RNDN);
    return *this;
}

std::partial_ordering operator<=>(const Number& a, const Number& b) {
    if (mpfr_unordered_p(a.value_, b.value_) != 0) {
        return std::partial_ordering::unordered;
    }
    return mpfr_cmp(a.value_, b.value_) <=> 0;
}

Size Number::size() const {
    long exponent = 0;
    const double fraction = mpfr_get_d_2exp(&exponent, value_, MPFR_RNDN);
    return std::scalbln(Size{std::abs(fraction)}, exponent);
}

std::string Number::text(unsigned digits) const {
    std::string text(digits + 32, '\0');
    const int length =
        mpfr_snprintf(text.data(), text.size(), "%.*Re", static_cast<int>(digits) - 1, value_);
    text.resize(static_cast<std::size_t>(length));
    return text;
}

Numbers operator+(Numbers a, const Numbers& b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        a[i] += b[i];
    }
    return a;
}

Numbers operator*(const Number& k, Numbers a) {
    for (Number& x : a) {
        x *= k;
    }
    return a;
}

bool is_finite(const Numbers& xs) {
    return std::ranges::all_of(xs, &Number::is_finite);
}

Number number_of_size(Size x) {
    Number number;
    mpfr_set_ld(number.raw(), x, MPFR_RNDN);
    return number;
}

Number number_of(const Wide& x) {
    return Number(x.nearest) + x.remainder;
}

Wide widen(const Number& x) {
    const double nearest = x.nearest();
    return {nearest, std::isfinite(nearest) ? (x - nearest).nearest() : 0};
}

std::vector<Wide> widen(const Numbers& xs) {
    std::vector<Wide> wide;
    wide.reserve(xs.size());
    for (const Number& x : xs) {
        wide.push_back(widen(x));
    }
    return wide;
}

} // namespace reference::ode
