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
    const auto size = length(computed);
    const W spread = length(magnitudes).value;

    Answer<W, 3> answer{.flags =
                            flag_if(T{limit.value} < size.value, MATH_ENGINE_RESULT_FLAG_CLAMPED)};
    const auto carry_error = [&](const auto& x) {
        return enclose(x.value, error_of(x) + error_of<T, N>(spread));
    };
    answer.cover(0, each(carry_error, limit / max(size, limit) * computed));
    return answer;
}

} // namespace math_engine
