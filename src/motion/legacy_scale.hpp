// The empirical curve that scales drag by how spin lines up with velocity.
#pragma once

#include "motion/answer.hpp"

namespace math_engine {

struct LegacyScale {
    static constexpr int window = 64;

    template <class Number>
    struct Input {
        Vec3<Number> spin, velocity;
        Number max_spin, max_reduction, max_penalty, minimum_scale, maximum_scale;
        Number zero_tolerance;
    };

    template <class T, class Number>
    static Answer<Word<T>, 1> run(const Input<Number>& in) {
        using Raw = decltype(curve<T>(in));
        const bool moving =
            in.zero_tolerance < max_norm(in.spin) && in.zero_tolerance < max_norm(in.velocity);
        const Raw raw = moving ? curve<T>(in) : Raw(exact<T>(1.0));
        const T scale =
            min(max(raw.value, T{Word<T>(in.minimum_scale)}), T{Word<T>(in.maximum_scale)});

        Answer<Word<T>, 1> answer{.flags = flag_if(!moving, MATH_ENGINE_RESULT_FLAG_DEGENERATE)};
        answer.cover(0, enclose(scale, error_of(raw))); // A clamp never lengthens an error.
        answer.aside = leading(scale - raw.value);
        return answer;
    }

  private:
    template <class T, class Number>
    static auto curve(const Input<Number>& in) {
        const auto spin = exact<T>(in.spin);
        const auto velocity = exact<T>(in.velocity);
        const auto spin_rate = length(spin);
        const auto saturation = min(spin_rate, exact<T>(in.max_spin)) / exact<T>(in.max_spin);
        const auto cosine = dot(spin, velocity) / (spin_rate * length(velocity));
        return exact<T>(1.0) + saturation * (exact<T>(in.max_penalty) * positive_part(-cosine) -
                                             exact<T>(in.max_reduction) * positive_part(cosine));
    }
};

} // namespace math_engine
