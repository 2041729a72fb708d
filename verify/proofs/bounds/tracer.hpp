// The scalar that turns a run of the engine's kernels into a Trace.
//
// A double word of tracers overloads each double-word operation with a single one of the published
// accuracy, so the trace of FULL rests on those bounds and does not descend into the algorithms.
#pragma once

#include "numeric/enclosure.hpp"
#include "verify/proofs/bounds/trace.hpp"

#include <array>
#include <functional>

namespace verify::proofs::bounds {

struct Traced {
    NodeId node = 0; ///< The first node of every trace is the constant 0.

    Traced() = default;
    explicit Traced(double constant);
};

using Pair = math_engine::DoubleWord<Traced>;

/// Runs `kernel` once for each way that its comparisons can come out.
std::vector<Trace> every_path(const std::function<void()>& kernel);

/// The trace that every_path is writing.
Trace& current_trace();

Traced input(Sign sign);

Traced operator+(Traced a, Traced b);
Traced operator+(Traced a, double b);
Traced operator-(Traced a, Traced b);
Traced operator-(Traced a);
Traced operator*(Traced a, Traced b);
Traced operator/(Traced a, Traced b);
bool operator<(Traced a, Traced b);
Traced sqrt(Traced a);
Traced abs(Traced a);
Traced min(Traced a, Traced b);
Traced max(Traced a, Traced b);
Traced decay(Traced a);
Traced narrow(Traced a);
Traced restart(const Traced& a);

Pair two_sum(Traced a, Traced b);
Pair two_product(Traced a, Traced b);
Pair operator+(const Pair& a, Traced b);
Pair operator+(const Pair& a, const Pair& b);
Pair sloppy_sum(const Pair& a, const Pair& b);
Pair operator-(const Pair& a);
Pair operator*(const Pair& a, Traced b);
Pair operator*(const Pair& a, const Pair& b);
Pair operator/(const Pair& a, Traced b);
Pair operator/(const Pair& a, const Pair& b);
bool operator<(const Pair& a, const Pair& b);
Pair sqrt(const Pair& a);
Pair halve(const Pair& a);
Pair min(const Pair& a, const Pair& b);
Pair max(const Pair& a, const Pair& b);
Pair decay(const Pair& a);
Pair restart(const Pair& a);

bool stays_below(Traced a, double limit);

template <int Window, std::size_t Count>
bool stays_in_window(const std::array<Traced, Count>& words) {
    for (const Traced word : words) {
        current_trace().range_tests.push_back({word.node, -Window, Window});
    }
    return true;
}

/// The node that stands for the whole number.
NodeId node_of(Traced a);
NodeId node_of(const Pair& a);

template <class T, int Count>
void witness(const math_engine::Relative<T, Count>& x) {
    current_trace().claims.push_back({Claim::relative, node_of(x.value), node_of(x.value), Count,
                                      math_engine::Precision<T>::unit});
}

template <class T, int Count>
void witness(const math_engine::Absolute<T, Count>& x) {
    current_trace().claims.push_back({Claim::absolute, node_of(x.value), x.magnitude.node, Count,
                                      math_engine::Precision<T>::unit});
}

void witness(const math_engine::Enclosure<Traced>& x);

} // namespace verify::proofs::bounds
