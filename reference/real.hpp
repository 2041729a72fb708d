// Fixed-precision reals. This header takes seconds to compile: include it from few source files.
#pragma once

#include <boost/multiprecision/mpfr.hpp>

namespace reference {

/// A binary floating-point number of at least `Digits` decimal digits, held on the stack.
/// Expression templates are off, so that `auto` and generic code see plain values.
template <unsigned Digits>
using Real = boost::multiprecision::number<
    boost::multiprecision::mpfr_float_backend<Digits, boost::multiprecision::allocate_stack>,
    boost::multiprecision::et_off>;

using Real128 = Real<38>;
using Real257 = Real<77>;

} // namespace reference
