#include "verify/problems/catalogue.hpp"

#include "verify/problems/from_model.hpp"

namespace verify::problems {

Problem ball() {
    return Problem::rigid("Ball", baseball,
                          {.position = {0, 0, 1}, .velocity = {40, 0, 21}, .spin = {0, -260, 30}},
                          3);
}

Problem top() {
    return Problem::rigid("Top", free_top, {.spin = {1, 0.5, 1.5}}, 20);
}

Problem kepler() {
    return rigid_problem("Kepler", example("kepler"));
}

Problem tumbler(double damping) {
    const auto law = [damping]<class T>(const T& t, const RigidState<T>& state) {
        // Rational in time, so that no result hangs on the platform's sine.
        const Vector<T> drive = (1 / (1 + t * t)) * Vector<T>{t, 1, 0.5 - t};
        const Vector<T> nose = rotate(state.orientation, Vector<T>{0.5, -0.25, 0.75});
        return Acceleration<T>{
            drive + nose - state.position - T(damping) * (state.velocity + state.spin),
            cross(nose, state.position) - drive - T(damping) * (state.spin - state.velocity)};
    };
    return Problem::rigid(
        damping == 0 ? "Tumbler" : "Damped tumbler", law,
        {{1, -0.5, 0.25}, {0.25, 0.75, -0.5}, {0.5, {0.5, -0.5, 0.5}}, {0.75, -1, 1.25}}, 2);
}

Problem ring(std::size_t count, double damping) {
    const auto law = [damping]<class T>(const T& t, std::span<const T> x, std::span<const T> v,
                                        std::span<T> a) {
        const T drive = t / (1 + t * t);
        for (std::size_t i = 0; i < x.size(); ++i) {
            const std::size_t next = (i + 1) % x.size();
            const T stretch = x[next] - x[i];
            a[i] = drive - x[i] + stretch * (1 + stretch * stretch) / 4 -
                   damping * (v[i] - v[next] / 2);
        }
    };
    std::vector<double> start(2 * count);
    for (std::size_t i = 0; i < start.size(); ++i) {
        start[i] = static_cast<double>((5 * i + 7) % 11) / 8 - 0.5;
    }
    return Problem::second_order(damping == 0 ? "Ring" : "Damped ring", law, start, 2);
}

Problem oscillator() {
    const auto law = []<class T>(const T&, const RigidState<T>& state) {
        return Acceleration<T>{-state.position};
    };
    return Problem::rigid("Oscillator", law, {{0.6, 0, 0}, {0.8, 0, 0}}, 2);
}

Problem pushed(const Acceleration<double>& push, const RigidState<double>& start, double duration) {
    const auto law = [push]<class T>(const T&, const RigidState<T>&) {
        return Acceleration<T>{Vector<T>::from(push.linear), Vector<T>::from(push.angular)};
    };
    return Problem::rigid("Constant push", law, start, duration);
}

} // namespace verify::problems
