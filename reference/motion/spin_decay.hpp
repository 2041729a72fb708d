// Spin that decays exponentially.
#pragma once

#include "reference/vector.hpp"

namespace reference {

struct DecayingSpin {
    Vector<double> spin;
    double rate, interval;
};

template <class T>
struct DecayedSpin {
    Vector<T> spin;
    T retention;
};

template <class T>
DecayedSpin<T> spin_decay(const DecayingSpin& start) {
    using std::exp;
    const T k = exp(-(T(start.rate) * T(start.interval)));
    return {k * Vector<T>::from(start.spin), k};
}

} // namespace reference
