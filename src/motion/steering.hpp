// The three steering laws. Each gives an acceleration before its limit, and a score.
#pragma once

#include "motion/across.hpp"
#include "motion/limit_length.hpp"

namespace math_engine {

template <class Number>
struct SteeringInput {
    Vec3<Number> position, velocity;
    Number position_gain, velocity_gain, desired_distance, limit;
    Number zero_tolerance;
};

/// The line from the steered body to its target; the x axis when the two coincide.
template <class T>
struct LineOfSight {
    using Length = decltype(length(std::declval<Vec3<Exact<T>>>()));

    bool coincident;
    Length distance;
    Vec3<Exact<T>> heading;
    Length heading_length;

    template <class Number>
    explicit LineOfSight(const SteeringInput<Number>& in)
        : coincident(!(in.zero_tolerance < max_norm(in.position))),
          distance(length(exact<T>(in.position))),
          heading(coincident ? exact<T>(Vec3{1.0, 0.0, 0.0}) : exact<T>(in.position)),
          heading_length(coincident ? Length(exact<T>(1.0)) : distance) {}

    [[nodiscard]] auto direction() const { return heading / heading_length; }

    /// The part of v along it. Double words divide last, so that their slow sum need not wait for
    /// the root.
    [[nodiscard]] auto along(const Vec3<Exact<T>>& v) const {
        if constexpr (IsWord<T>) {
            return dot(v, direction());
        } else {
            return dot(v, heading) / heading_length;
        }
    }

    /// Limits a law's acceleration, and scores it by the size of `miss`.
    template <class Acceleration, class Miss>
    [[nodiscard]] auto propose(const Acceleration& acceleration, const Exact<T>& limit,
                               const Miss& miss) const {
        auto answer = limit_length(acceleration, limit);
        answer.flags |= flag_if(coincident, MATH_ENGINE_RESULT_FLAG_DEGENERATE);
        answer.aside = abs(leading(miss.value));
        return answer;
    }
};

struct SteeringLaw {
    static constexpr int window = 64;

    template <class Number>
    using Input = SteeringInput<Number>;
};

struct Spring : SteeringLaw {
    template <class T, class Number>
    static Answer<Word<T>, 3> run(const Input<Number>& in) {
        const LineOfSight<T> sight(in);
        const auto stretch = sight.distance - exact<T>(in.desired_distance);
        const auto pull = exact<T>(in.position_gain) * stretch +
                          exact<T>(in.velocity_gain) * sight.along(exact<T>(in.velocity));
        return sight.propose(pull * sight.direction(), exact<T>(in.limit), stretch);
    }
};

struct Avoidance : SteeringLaw {
    template <class T, class Number>
    static Answer<Word<T>, 3> run(const Input<Number>& in) {
        const LineOfSight<T> sight(in);
        const auto range = exact<T>(in.desired_distance);
        if (!(Word<T>(0.0) < range.value)) {
            return {.flags = flag_if(sight.coincident, MATH_ENGINE_RESULT_FLAG_DEGENERATE)};
        }
        // With min in place of a branch at the range, the bound holds on both sides of it.
        const auto intrusion = range - min(sight.distance, range);
        const auto stiffness =
            positive_part(exact<T>(in.position_gain) -
                          exact<T>(in.velocity_gain) * sight.along(exact<T>(in.velocity)) / range);
        return sight.propose(-(intrusion * stiffness) * sight.direction(), exact<T>(in.limit),
                             intrusion);
    }
};

struct Encirclement : SteeringLaw {
    template <class T, class Number>
    static Answer<Word<T>, 3> run(const Input<Number>& in) {
        using W = Word<T>;
        const LineOfSight<T> sight(in);
        const auto velocity = exact<T>(in.velocity);
        const auto k1 = exact<T>(in.position_gain);
        const auto k2 = exact<T>(in.velocity_gain);
        const auto radius = exact<T>(in.desired_distance);
        const auto pursuit = k1 * exact<T>(in.position) + k2 * velocity;
        const auto drive = k2 * sqrt(k1) * radius;
        const auto miss = sight.distance - radius;

        const Across<T> drift(sight.heading, velocity);
        const W least_normal =
            least_sine(W(in.zero_tolerance)) * leading(sight.heading_length.value);
        if (drift.exceeds(least_normal * least_normal *
                          max(W(1.0), leading(squared_length(velocity).value)))) {
            // The body circles the way it already moves, which is against the target's drift.
            const auto circling = drive / sight.heading_length * drift.with_length_of_axis();
            return sight.propose(pursuit - circling, exact<T>(in.limit), miss);
        }
        const auto tangent = any_tangent(sight.heading);
        auto answer =
            sight.propose(pursuit + drive / length(tangent) * tangent, exact<T>(in.limit), miss);
        answer.flags |= MATH_ENGINE_RESULT_FLAG_DEGENERATE;
        return answer;
    }

  private:
    /// h × ẑ, or h × x̂ where that would be short.
    template <class T>
    static Vec3<Exact<T>> any_tangent(const Vec3<Exact<T>>& h) {
        if (max(magnitude_of(h.x), magnitude_of(h.y)) < magnitude_of(h.z)) {
            return {exact<T>(0.0), h.z, -h.y};
        }
        return {h.y, -h.x, exact<T>(0.0)};
    }
};

} // namespace math_engine
