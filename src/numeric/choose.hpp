// The one way in which a kernel branches, so that lanes can overload it and blend the two sides.
#pragma once

namespace math_engine {

/// Both functions return the same type. Lanes may run both, so neither may have a side effect.
template <class IfTrue, class IfFalse>
inline auto choose(bool condition, IfTrue if_true, IfFalse if_false) {
    return condition ? if_true() : if_false();
}

/// For two values that cost nothing to compute.
inline double select(bool condition, double if_true, double if_false) {
    return condition ? if_true : if_false;
}

inline bool all(bool condition) {
    return condition;
}

/// For a function that lanes do not have.
template <class Function>
inline double lane_by_lane(const Function& function, double a, double b) {
    return function(a, b);
}

/// False for NaN.
template <class T>
inline auto is_number(const T& x) {
    return x == x; // NOLINT(misc-redundant-expression)
}

} // namespace math_engine
