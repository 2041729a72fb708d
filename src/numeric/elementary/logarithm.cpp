// log, log10 and pow.
#include "numeric/elementary.hpp"
#include "numeric/elementary/exponential.hpp"

namespace math_engine::elementary {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// ln x = head + tail + ln(1 + r), where |r| < 2^-7.
struct Reduced {
    double head;
    double tail;
    double r;
};

/// For a positive, finite x = 2^k m. The table's cells are of one width in the bits of m, and 1 is
/// inside one, so nothing cancels near it. The head and r = m reciprocal - 1 are exact.
inline Reduced reduce(double x) {
    constexpr int cell_bits = 45;
    constexpr std::uint64_t cell = std::uint64_t{1} << cell_bits;
    constexpr std::uint64_t least_m = bits_of(1.0) - 75 * cell - cell / 2;
    const std::uint64_t bits =
        x < DBL_MIN ? bits_of(x * 0x1p52) - (std::uint64_t{52} << 52) : bits_of(x);
    const std::int64_t exponent = static_cast<std::int64_t>(bits - least_m) >> 52;
    const tables::Reciprocal& reciprocal = tables::reciprocals[(bits - least_m) / cell % 128];

    const std::uint64_t m = bits - (static_cast<std::uint64_t>(exponent) << 52);
    const auto m_head = std::bit_cast<double>(m & ~std::uint64_t{0xff});
    const double m_tail = std::bit_cast<double>(m) - m_head;
    const auto k = static_cast<double>(exponent);
    return {k * coefficients::ln2[0] + reciprocal.minus_log.hi,
            k * coefficients::ln2[1] + reciprocal.minus_log.lo,
            (m_head * reciprocal.value - 1) + m_tail * reciprocal.value};
}

/// ln x to some 59 bits, as two words that overlap.
inline DoubleWord<double> logarithm(double x) {
    const auto [head, tail, r] = reduce(x);
    const DoubleWord<double> sum = two_sum(head, r);
    return {sum.hi, (sum.lo + tail) + (r * r) * (r * polynomial(tables::log, r) - 0.5)};
}

/// ln x to some 66 bits, since a power magnifies the error up to 745 times.
DoubleWord<double> long_logarithm(double x) {
    const auto [head, tail, r] = reduce(x);
    const DoubleWord<double> square = two_product(r, r);
    const DoubleWord<double> linear = two_sum(head, r);
    const DoubleWord<double> quadratic = fast_two_sum(linear.hi, -0.5 * square.hi);
    const double small = (linear.lo + quadratic.lo) + (tail - 0.5 * square.lo);
    return fast_two_sum(quadratic.hi, small + square.hi * r * polynomial(tables::log, r));
}

bool is_positive_and_finite(double x) {
    return x > 0 && x < infinity;
}

/// The logarithm of any other x, to any base.
double singular_logarithm(double x) {
    if (x == 0) {
        return -infinity;
    }
    return x < 0 ? not_a_number : x;
}

/// x^y for an x that is not negative, and a y that is not 0.
double unsigned_power(double x, double y) {
    if (!is_positive_and_finite(x)) {
        return saturated_exponential(y * singular_logarithm(x));
    }
    if (x == 1) {
        return std::isnan(y) ? y : 1;
    }
    const DoubleWord<double> ln = long_logarithm(x);
    if (!(abs(y * ln.hi) <= exponential_limit)) {
        return saturated_exponential(y * ln.hi);
    }
    const DoubleWord<double> product = two_product(y, ln.hi);
    return exponential(product.hi, product.lo + y * ln.lo).rounded();
}

} // namespace

double log(double x) {
    if (!is_positive_and_finite(x)) {
        return singular_logarithm(x);
    }
    const DoubleWord<double> ln = logarithm(x);
    return ln.hi + ln.lo;
}

double log10(double x) {
    if (!is_positive_and_finite(x)) {
        return singular_logarithm(x);
    }
    return (logarithm(x) * tables::inverse_ln10).hi;
}

double pow(double x, double y) {
    if (y == 0) {
        return 1;
    }
    const double size = unsigned_power(abs(x), y);
    if (!std::signbit(x)) {
        return size;
    }
    if (floor(y) != y) {
        return is_positive_and_finite(-x) ? not_a_number : size;
    }
    return floor(y / 2) == y / 2 ? size : -size;
}

} // namespace math_engine::elementary
