// Drag, lift and the Magnus force on a body in a flow.
#pragma once

#include <math_engine/math_engine_motion.h>

#include "motion/across.hpp"
#include "motion/answer.hpp"

#include <functional>

namespace math_engine {

using AerodynamicInput = math_engine_aerodynamic_input_f64_t;

Status check_aerodynamic_input(const AerodynamicInput* input);

struct AerodynamicLoad {
    static constexpr int window = 64;

    static constexpr std::size_t force_slot = 0;
    static constexpr std::size_t acceleration_slot = 3;
    static constexpr std::size_t magnus_slot = 6;
    static constexpr std::size_t drag_slot = 9;
    static constexpr std::size_t lift_slot = 10;

    template <class Number>
    struct Input {
        Vec3<Number> flow, spin, lift_reference;
        Number density, area, length, mass;
        Number drag_coefficient, lift_coefficient, magnus_coefficient;
        Number zero_tolerance;
    };

    /// Every branch goes through `decide`, so that lanes which disagree can take turns.
    template <class T, class Number, class Decide = std::identity>
    static Answer<Word<T>, 11> run(const Input<Number>& in, Decide decide = {}) {
        using W = Word<T>;
        const W zero_tolerance(in.zero_tolerance);
        if (!decide(zero_tolerance < W(max_norm(in.flow)))) {
            return {.flags = MATH_ENGINE_RESULT_FLAG_DEGENERATE};
        }

        const auto flow = exact<T>(in.flow);
        const auto speed = length(flow);
        const auto density_area = exact<T>(in.density) * exact<T>(in.area);
        const auto drag_per_speed = half(density_area) * exact<T>(in.drag_coefficient) * speed;
        const auto magnus = density_area * exact<T>(in.length) * exact<T>(in.magnus_coefficient) *
                            cross(exact<T>(in.spin), flow);

        Answer<W, 11> answer;
        answer.cover(magnus_slot, magnus);
        answer.cover(drag_slot, drag_per_speed * speed);
        const auto add_up = [&](const auto& sideways) {
            const auto force = sideways - drag_per_speed * flow;
            answer.cover(force_slot, force);
            answer.cover(acceleration_slot, exact<T>(1.0) / exact<T>(in.mass) * force);
            answer.aside = leading((dot(sideways, flow) / speed).value);
            return answer;
        };
        if (!decide(W(0.0) < W(in.lift_coefficient))) {
            return add_up(magnus);
        }

        const auto reference = exact<T>(in.lift_reference);
        const Across<T> lift_direction(flow, reference);
        const W least_normal = least_sine(zero_tolerance) * leading(speed.value);
        if (!decide(lift_direction.exceeds(least_normal * least_normal *
                                           leading(squared_length(reference).value)))) {
            return {.outcome = Outcome::no_direction};
        }
        // Lift is the costliest term: 15.5 roundings of a magnitude up to 3.7·F/sine, of 64
        // allowed.
        const auto lift_per_speed = half(density_area) * exact<T>(in.lift_coefficient) * speed;
        answer.cover(lift_slot, lift_per_speed * speed);
        return add_up(magnus + lift_per_speed * lift_direction.with_length_of_axis());
    }
};

} // namespace math_engine
