#include "numeric/binary64.hpp"
#include "numeric/elementary.hpp"

namespace math_engine::elementary {

// std::floor would be a library call on baseline x86-64.
double floor(double x) {
    if (!(abs(x) < 0x1p52)) {
        return x;
    }
    const auto truncated = static_cast<double>(static_cast<std::int64_t>(x));
    return copysign(truncated > x ? truncated - 1 : truncated, x);
}

} // namespace math_engine::elementary
