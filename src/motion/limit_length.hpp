// Scales a tracked vector down to a greatest length, keeping its bound tight.
//
// Tracking the formula through would charge the vector's error twice, once more by way of its
// length. But the scaling is the projection onto a ball, which never moves two points apart. So the
// computed vector is projected as if it were exact, and its Euclidean error is added unchanged.
#pragma once

#include "motion/answer.hpp"

namespace math_engine {

/// From here on, the computed x counts as exact. The proof's tracer overloads this, and charges
/// every later result with the error that was dropped.
template <class T>
inline T restart(const T& x) {
    return x;
}

/// It outweighs the seven roundings between the two sides of the test below.
inline constexpr double squared_length_margin = 1 + 0x1p-49;

/// Whether the leading words show that v is shorter than the limit. That spares double words a
/// root and a quotient, on which all else waits. Words would gain less than the branch costs.
template <class T, int N>
inline bool is_well_within(const Vec3<Relative<T, N>>& v, const Exact<T>& limit) {
    if constexpr (IsWord<T>) {
        return false;
    } else {
        const Vec3 rough{v.x.value.hi, v.y.value.hi, v.z.value.hi};
        return Word<T>(squared_length_margin) * dot(rough, rough) < limit.value * limit.value;
    }
}

template <class T, int N>
Answer<Word<T>, 3> limit_length(const Vec3<Absolute<T, N>>& v, const Exact<T>& limit) {
    using W = Word<T>;
    const auto computed = each([](const auto& x) { return Relative<T, 1>(restart(x.value)); }, v);
    const auto magnitudes = each([](const auto& x) { return exact<W>(restart(x.magnitude)); }, v);
    if (!stays_in_window<256>(std::array{leading(computed.x.value), leading(computed.y.value),
                                         leading(computed.z.value), magnitudes.x.value,
                                         magnitudes.y.value, magnitudes.z.value})) {
        return {.outcome = Outcome::left_window};
    }
    const W spread = length(magnitudes).value;
    const auto carry_error = [&](const auto& x) {
        return enclose(x.value, error_of(x) + error_of<T, N>(spread));
    };

    Answer<W, 3> answer;
    if (is_well_within(computed, limit)) {
        answer.cover(0, each(carry_error, computed));
    } else {
        const auto size = length(computed);
        answer.flags = flag_if(T{limit.value} < size.value, MATH_ENGINE_RESULT_FLAG_CLAMPED);
        answer.cover(0, each(carry_error, limit / max(size, limit) * computed));
    }
    return answer;
}

} // namespace math_engine
