// A decimal is digits 5^e 2^e. Integer arithmetic gives its leading 114 bits, and whether any
// follow.
#include "numeric/decimal.hpp"

#include "numeric/binary64.hpp"

#include <algorithm>

namespace math_engine {
namespace {

/// No midpoint of two doubles has more significant digits, so later ones can only break a tie.
constexpr int most_digits = 768;
/// A decimal below 10^-324 rounds to 0, and one from 10^309 on to infinity.
constexpr int least_magnitude = -324;
constexpr int greatest_magnitude = 309;

/// The limbs to append so that dividing by 5^n leaves at least 128 bits; log2(5) < 7/3.
constexpr int guard_limbs(int n) {
    return 7 * n / 3 / 32 + 5;
}

/// A natural number, which remembers whether a division left a remainder.
class Natural {
  public:
    bool inexact = false;

    void multiply_add(std::uint32_t factor, std::uint32_t term) {
        std::uint64_t carry = term;
        for (int i = 0; i < size_; ++i) {
            carry += std::uint64_t{limbs_[i]} * factor;
            limbs_[i] = static_cast<std::uint32_t>(carry);
            carry >>= 32;
        }
        if (carry != 0) {
            limbs_[size_++] = static_cast<std::uint32_t>(carry);
        }
    }

    /// Multiplies by base^exponent and rounds down, for a base of 2 or 5.
    void scale(std::uint32_t base, int exponent) {
        for (int left = exponent < 0 ? -exponent : exponent; left > 0;) {
            std::uint32_t power = 1;
            for (; left > 0 && power <= UINT32_MAX / 5; --left) {
                power *= base;
            }
            exponent < 0 ? divide(power) : multiply_add(power, 0);
        }
    }

    void append_limbs(int count) {
        std::copy_backward(limbs_, limbs_ + size_, limbs_ + size_ + count);
        std::fill_n(limbs_, count, 0);
        size_ += count;
    }

    /// For a number that is not 0.
    [[nodiscard]] int bit_count() const { return 32 * size_ - std::countl_zero(limbs_[size_ - 1]); }

    [[nodiscard]] std::uint64_t low_bits() const {
        return std::uint64_t{limbs_[1]} << 32 | limbs_[0];
    }

  private:
    void divide(std::uint32_t divisor) {
        std::uint64_t rest = 0;
        for (int i = size_; i-- > 0;) {
            rest = rest << 32 | limbs_[i];
            limbs_[i] = static_cast<std::uint32_t>(rest / divisor);
            rest %= divisor;
        }
        inexact |= rest != 0;
        size_ -= static_cast<int>(size_ > 1 && limbs_[size_ - 1] == 0);
    }

    /// The least significant first; log2(10) < 10/3.
    std::uint32_t
        limbs_[most_digits * 10 / 3 / 32 + 1 + guard_limbs(most_digits - least_magnitude)];
    int size_ = 0;
};

/// What follows the `e`. It saturates far beyond what the digits of any text could make up for.
std::int64_t read_exponent(const char* text, const char* end) {
    const char* const digits = std::find_if(text, end, [](char c) { return c >= '0' && c <= '9'; });
    const bool negative = digits != text && *text != '+';
    std::int64_t size = 0;
    for (text = digits; text != end; ++text) {
        size = std::min(10 * size + (*text - '0'), std::int64_t{1} << 59);
    }
    return negative ? -size : size;
}

/// Of number 10^exponent.
Decimal round_to_words(Natural& number, int exponent) {
    constexpr int fraction_bits = 61;
    const int guard = guard_limbs(std::max(-exponent, 0));
    number.append_limbs(guard);
    number.scale(5, exponent);
    const int last_place = exponent - 32 * guard;
    const int ulp = std::max(last_place + number.bit_count() - 53, -1074);
    number.scale(2, last_place - (ulp - fraction_bits));

    // The part below the ulp, in units of 2^-62 of it. Its last bit stands for all that follow.
    constexpr std::int64_t one = std::int64_t{2} << fraction_bits;
    std::int64_t fraction =
        static_cast<std::int64_t>((number.low_bits() << 1 | std::uint64_t{number.inexact}) % one);
    number.scale(2, -fraction_bits);
    const std::uint64_t whole = number.low_bits();
    const bool rounds_up = fraction + static_cast<std::int64_t>(whole % 2) > one / 2;
    fraction -= rounds_up ? one : 0;

    // The significand's leading bit, and a carry out of it, each add one to the exponent's field.
    const std::uint64_t bits =
        (static_cast<std::uint64_t>(ulp + 1074) << 52) + whole + (rounds_up ? 1 : 0);
    const double low = static_cast<double>(fraction) / static_cast<double>(one) *
                       power_of_two(ulp / 2) * power_of_two(ulp - ulp / 2);
    return {std::bit_cast<double>(std::min(bits, bits_of(std::numeric_limits<double>::infinity()))),
            low == 0 && fraction != 0 ? least_subnormal : low};
}

} // namespace

Decimal nearest_words(const char* text, std::size_t length) {
    const char* const end = text + length;
    Natural number;
    int digits = 0;
    std::int64_t magnitude = 0; // The decimal is 0.digits times 10^magnitude.
    bool in_fraction = false;
    for (; text != end && *text != 'e' && *text != 'E'; ++text) {
        if (*text == '.') {
            in_fraction = true;
        } else if (digits == 0 && *text == '0') {
            magnitude -= static_cast<int>(in_fraction);
        } else {
            magnitude += static_cast<int>(!in_fraction);
            if (digits < most_digits) {
                number.multiply_add(10, static_cast<std::uint32_t>(*text - '0'));
                ++digits;
            } else {
                number.inexact |= *text != '0';
            }
        }
    }
    if (text != end) {
        magnitude += read_exponent(text + 1, end);
    }
    if (digits == 0 || magnitude <= least_magnitude) {
        return {0, digits == 0 ? 0 : least_subnormal};
    }
    if (magnitude > greatest_magnitude) {
        return {std::numeric_limits<double>::infinity()};
    }
    return round_to_words(number, static_cast<int>(magnitude) - digits);
}

} // namespace math_engine
