// Spin that dies away exponentially.
#pragma once

#include "motion/answer.hpp"
#include "numeric/decay.hpp"

namespace math_engine {

struct SpinDecay {
    static constexpr int window = 128;

    static constexpr std::size_t spin_slot = 0;
    static constexpr std::size_t retention_slot = 3;

    template <class Number>
    struct Input {
        Vec3<Number> spin;
        Number rate, interval; ///< Their product is at most exp_limit.
    };

    template <class T, class Number>
    static Answer<Word<T>, 4> run(const Input<Number>& in) {
        const auto exponent = exact<T>(in.rate) * exact<T>(in.interval);
        if (!stays_below(leading(exponent.value), 256)) {
            return {.outcome = Outcome::left_window};
        }
        const auto retention = decay(exponent);
        Answer<Word<T>, 4> answer;
        answer.cover(spin_slot, retention * exact<T>(in.spin));
        answer.cover(retention_slot, retention);
        return answer;
    }
};

} // namespace math_engine
