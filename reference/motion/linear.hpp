// Motion under constant acceleration, of one body and of one body as seen from another.
//
// Like every model here, it takes the caller's doubles and works in T: `Ball` for a certain
// answer, or `Real128` for a plain one.
#pragma once

#include "reference/vector.hpp"

namespace reference {

template <class T>
struct Kinematics {
    Vector<T> position, velocity, acceleration;

    static Kinematics from(const Kinematics<double>& k) {
        return {Vector<T>::from(k.position), Vector<T>::from(k.velocity),
                Vector<T>::from(k.acceleration)};
    }
};

template <class T>
Kinematics<T> operator-(const Kinematics<T>& a, const Kinematics<T>& b) {
    return {a.position - b.position, a.velocity - b.velocity, a.acceleration - b.acceleration};
}

template <class T>
Kinematics<T> advanced(const Kinematics<T>& start, const T& t) {
    const auto& [p, v, a] = start;
    return {p + t * v + (T(0.5) * t * t) * a, v + t * a, a};
}

template <class T>
Kinematics<T> linear_motion(const Kinematics<double>& start, double interval) {
    return advanced(Kinematics<T>::from(start), T(interval));
}

template <class T>
Kinematics<T> relative_motion(const Kinematics<double>& subject, const Kinematics<double>& origin,
                              double interval) {
    return advanced(Kinematics<T>::from(subject) - Kinematics<T>::from(origin), T(interval));
}

} // namespace reference
