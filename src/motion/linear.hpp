// Motion under a constant acceleration, of one body or of one seen from another.
#pragma once

#include "motion/answer.hpp"

namespace math_engine {

template <class Number>
struct Kinematics {
    Vec3<Number> position, velocity, acceleration;
};

inline constexpr std::size_t position_slot = 0;
inline constexpr std::size_t velocity_slot = 3;
inline constexpr std::size_t acceleration_slot = 6;

/// Four roundings in the position and two in the velocity, beyond those of the operands.
template <class Result, class X, class T>
inline void advance(Result& answer, const Kinematics<X>& start, const Exact<T>& t) {
    const auto gain = t * start.acceleration;
    const auto mean_velocity = start.velocity + Vec3{half(gain.x), half(gain.y), half(gain.z)};
    answer.cover(position_slot, start.position + t * mean_velocity);
    answer.cover(velocity_slot, start.velocity + gain);
}

struct LinearMotion {
    static constexpr int window = 256;

    template <class Number>
    struct Input {
        Kinematics<Number> body;
        Number interval;
    };

    template <class T, class Number>
    static Answer<Word<T>, 6> run(const Input<Number>& in) {
        const Kinematics<Exact<T>> body{exact<T>(in.body.position), exact<T>(in.body.velocity),
                                        exact<T>(in.body.acceleration)};
        Answer<Word<T>, 6> answer;
        advance(answer, body, exact<T>(in.interval));
        return answer;
    }
};

struct RelativeMotion {
    static constexpr int window = 256;

    template <class Number>
    struct Input {
        Kinematics<Number> subject, reference;
        Number interval;
    };

    template <class T, class Number>
    static Answer<Word<T>, 9> run(const Input<Number>& in) {
        const Kinematics<Relative<T, one_rounding>> difference{
            exact<T>(in.subject.position) - exact<T>(in.reference.position),
            exact<T>(in.subject.velocity) - exact<T>(in.reference.velocity),
            exact<T>(in.subject.acceleration) - exact<T>(in.reference.acceleration)};
        Answer<Word<T>, 9> answer;
        advance(answer, difference, exact<T>(in.interval));
        answer.cover(acceleration_slot, difference.acceleration);
        return answer;
    }
};

} // namespace math_engine
