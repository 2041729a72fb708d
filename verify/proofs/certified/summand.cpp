#include "verify/proofs/certified/summand.hpp"

#include <stdexcept>

namespace verify::proofs::certified {
namespace {

/// Of an operation whose operands' errors change its result by at most `carried`.
Summand rounded(const Summand& exact, const Term& carried, const mpq_class& lost) {
    Summand result{named(exact.value), named(exact.size)};
    result.error = named(format("(+ {0} (* {1} (+ {2} {0})) {3})", carried, number(0x1p-53),
                                result.size, number(lost)));
    return result;
}

/// The high word is a variable of its own, and the low word is what it leaves of `exact`.
math_engine::DoubleWord<Summand> without_error(const Summand& exact, const Term& carried,
                                               const mpq_class& lost) {
    const Summand nearest = rounded(exact, carried, lost);
    const Summand high{variable(), named(format("(+ {} {})", nearest.size, nearest.error))};
    Summand low{named(format("(- {} {})", nearest.value, high.value)), nearest.error};
    low.error = named(format("(+ {} {})", carried, number(lost)));
    return {high, low};
}

} // namespace

Summand Summand::any() {
    return {variable(), any_size().size};
}

Summand Summand::any_size() {
    const Term size = variable();
    assume(format("(>= {} 0.0)", size));
    return {size, size};
}

Summand exact_product(const Summand& x, const Summand& y) {
    if (x.error != "0.0" || y.error != "0.0") {
        throw std::logic_error("a product of rounded values is not linear");
    }
    const auto times = [](const Term& a, const Term& b) {
        return variable_for(std::min(a, b) + "*" + std::max(a, b));
    };
    Summand product{times(x.value, y.value), times(x.size, y.size)};
    assume(format("(>= {} 0.0)", product.size));
    return product;
}

Summand operator+(const Summand& x, const Summand& y) {
    if (x.is_zero() || y.is_zero()) {
        return x.is_zero() ? y : x;
    }
    Summand sum =
        rounded({format("(+ {} {})", x.value, y.value), format("(+ {} {})", x.size, y.size)},
                format("(+ {} {})", x.error, y.error), 0);
    sum.is_sum = true;
    return sum;
}

Summand operator*(const Summand& x, const Summand& y) {
    const mpq_class lost = mpq_class(0x1p-1074) / 2;
    if (x.is_zero() || y.is_zero()) {
        return 0.0;
    }
    if (!x.is_constant && !y.is_constant) {
        return rounded(exact_product(x, y), "0.0", lost);
    }
    Summand scaled =
        rounded({format("(* {} {})", x.value, y.value), format("(* {} {})", x.size, y.size)},
                format("(+ (* {} {}) (* {} {}))", x.size, y.error, x.error, y.size), lost);
    scaled.is_sum = x.is_sum || y.is_sum;
    return scaled;
}

math_engine::DoubleWord<Summand> two_sum(const Summand& x, const Summand& y) {
    return without_error(
        {format("(+ {} {})", x.value, y.value), format("(+ {} {})", x.size, y.size)},
        format("(+ {} {})", x.error, y.error), 0);
}

/// By double_word.two_product.underflow, it loses at most two least subnormals.
math_engine::DoubleWord<Summand> two_product(const Summand& x, const Summand& y) {
    return without_error(exact_product(x, y), "0.0", 2 * mpq_class(0x1p-1074));
}

/// That of a sum is a variable of its own, since its terms may cancel.
Summand abs(const Summand& x) {
    if (x.is_sum) {
        const Term size = variable_for("|" + x.value + "|");
        return {size, size};
    }
    Summand size = x;
    size.value = x.size;
    return size;
}

} // namespace verify::proofs::certified
