// A body's 13 numbers and one angle, laid out in fours. The adaptive methods spend their time
// adding these up, and compilers do not find the vectors by themselves.
#pragma once

#include "rigid/packed_body.hpp"

namespace math_engine::adaptive {

/// The position's fourth place holds half the angle that a substep has turned about its steady
/// axis (charts.hpp). Those of the velocity and the spin are 0.
enum Part : std::size_t { orientation, position, velocity, spin };

/// In memory.
struct Components {
    double parts[4][4];
};

inline Components components_of(const Body<double>& body) {
    const auto& [x, v, q, w] = body;
    return {{{q.w, q.x, q.y, q.z}, {x.x, x.y, x.z, 0}, {v.x, v.y, v.z, 0}, {w.x, w.y, w.z, 0}}};
}

inline Body<double> body_of(const Components& y) {
    const auto& [q, x, v, w] = y.parts;
    return {{x[0], x[1], x[2]}, {v[0], v[1], v[2]}, {q[0], q[1], q[2], q[3]}, {w[0], w[1], w[2]}};
}

/// In registers.
template <class L>
struct Point {
    Quad<L> parts[4];

    /// From `part(index)`.
    template <class Function>
    static Point of(Function part) {
        return {{part(orientation), part(position), part(velocity), part(spin)}};
    }

    static Point load(const Components& y) {
        return of([&](Part p) { return Quad<L>::load(y.parts[p]); });
    }

    void store(Components& y) const {
        parts[orientation].store(y.parts[orientation]);
        parts[position].store(y.parts[position]);
        parts[velocity].store(y.parts[velocity]);
        parts[spin].store(y.parts[spin]);
    }

    const Quad<L>& operator[](Part p) const { return parts[p]; }

    [[nodiscard]] PackedBody<L> body() const {
        return {{parts[position]}, {parts[velocity]}, {parts[orientation]}, {parts[spin]}};
    }

    [[nodiscard]] double half_angle() const { return parts[position][3]; }

    [[nodiscard]] double max_norm() const {
        return max(max(abs(parts[orientation]), abs(parts[position])),
                   max(abs(parts[velocity]), abs(parts[spin])))
            .largest();
    }

    [[nodiscard]] bool is_finite() const {
        return are_finite(parts[orientation], parts[position], parts[velocity], parts[spin]);
    }

    friend Point operator+(const Point& a, const Point& b) {
        return of([&](Part p) { return a[p] + b[p]; });
    }
    friend Point operator-(const Point& a, const Point& b) {
        return of([&](Part p) { return a[p] - b[p]; });
    }
    friend Point operator*(double factor, const Point& y) {
        return of([&](Part p) { return factor * y[p]; });
    }
};

/// For what runs too seldom to be worth compiling for each processor.
using Narrow = Lanes<2>;

} // namespace math_engine::adaptive
