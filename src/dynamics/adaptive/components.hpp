// A body's 13 numbers and one angle, in seven registers. The adaptive methods spend their time
// adding these up, and compilers do not find the pairs by themselves.
#pragma once

#include "dynamics/rigid/body.hpp"
#include "numeric/pair.hpp"

namespace math_engine::adaptive {

/// First come four pairs of the pose, whose slope the state itself gives, and then the velocities,
/// whose slope the force gives. x is paired with y, which is how a compiled callback tends to load
/// a vector.
struct Components {
    Pair pairs[7];

    /// Half the angle that a substep has turned about its steady axis; see charts.hpp.
    [[nodiscard]] double half_angle() const { return pairs[3][1]; }
};

[[gnu::always_inline]] inline Components components_of(const Body<double>& body,
                                                       double half_angle = 0) {
    const auto& [x, v, q, spin] = body;
    return {{Pair{q.w, q.x}, Pair{q.y, q.z}, Pair{x.x, x.y}, Pair{x.z, half_angle}, Pair{v.x, v.y},
             Pair{spin.x, spin.y}, Pair{v.z, spin.z}}};
}

[[gnu::always_inline]] inline Body<double> body_of(const Components& y) {
    const auto& p = y.pairs;
    return {{p[2][0], p[2][1], p[3][0]},
            {p[4][0], p[4][1], p[6][0]},
            {p[0][0], p[0][1], p[1][0], p[1][1]},
            {p[5][0], p[5][1], p[6][1]}};
}

/// Applies `function` pair by pair.
template <class Function, class... Arguments>
[[gnu::always_inline]] inline Components each_pair(Function function, const Arguments&... y) {
    const auto at = [&](std::size_t i) { return function(y.pairs[i]...); };
    return {{at(0), at(1), at(2), at(3), at(4), at(5), at(6)}};
}

/// Combines the seven pairs into one.
template <class Function>
[[gnu::always_inline]] inline Pair fold(Function f, const Components& y) {
    const auto& p = y.pairs;
    return f(f(f(p[0], p[1]), f(p[2], p[3])), f(f(p[4], p[5]), p[6]));
}

inline Components operator+(const Components& a, const Components& b) {
    return each_pair([](Pair x, Pair y) { return x + y; }, a, b);
}

inline Components operator-(const Components& a, const Components& b) {
    return each_pair([](Pair x, Pair y) { return x - y; }, a, b);
}

inline Components operator*(double factor, const Components& y) {
    return each_pair([factor](Pair x) { return factor * x; }, y);
}

inline double sum_of_squares(const Components& y) {
    const Pair sums =
        fold([](Pair a, Pair b) { return a + b; }, each_pair([](Pair x) { return x * x; }, y));
    return sums[0] + sums[1];
}

inline double max_norm(const Components& y) {
    const Pair largest =
        fold([](Pair a, Pair b) { return max(a, b); }, each_pair([](Pair x) { return abs(x); }, y));
    return max(largest[0], largest[1]);
}

} // namespace math_engine::adaptive
