// The inertial step against the true motion.
#include "verify/claims/inertial/flight.hpp"
#include "verify/oracles/ode/convergence.hpp"

namespace verify::inertial::accuracy_claims {
namespace {

constexpr PrincipalBody lump{1.5, {0.75, 1.25, 1.75}, {0.5, {-0.5, 0.5, 0.5}}};
constexpr RigidState<double> tumbling{
    {1, -0.5, 0.25}, {0.25, 0.75, -0.5}, {0.5, {0.5, -0.5, 0.5}}, {0.75, -1, 1.25}};

/// A spring, a thruster, a compass needle and a drive. With `damping`, both velocities count too.
auto rigging(double damping) {
    return [damping]<class T>(const T& t, const RigidState<T>& y) {
        const Vector<T> drive = (1 / (1 + t * t)) * Vector<T>{t, 1, 0.5 - t};
        const Vector<T> nose = rotate(y.orientation, Vector<T>{0.5, -0.25, 0.75});
        return Load<T>{drive + nose - y.position - T(damping) * (y.velocity + y.spin),
                       cross(nose, y.position) - drive - T(damping) * (y.spin - y.velocity)};
    };
}

/// An arrow's fletching turns it into the wind, damps its yaw and spins it up.
constexpr auto fletching = []<class T>(const T& /*time*/, const RigidState<T>& y) {
    const Vector<T> shaft = rotate(y.orientation, Vector<T>{1, 0, 0});
    const T roll = dot(shaft, y.spin);
    return Load<T>{Vector<T>{0, 0, -1} + cross(shaft, cross(shaft, y.velocity)),
                   0.125 * cross(shaft, y.velocity) - 0.03125 * (y.spin - roll * shaft) +
                       1e-4 * (8 - roll) * shaft};
};

template <class Law>
void converge(const Engine& engine, const std::string& name, const PrincipalBody& body,
              const Law& law, const RigidState<double>& start, Findings& findings) {
    const Problem problem = problem_of(name, body, law, start, 2);
    const auto march = [&](std::uint64_t steps) -> std::vector<std::vector<double>> {
        Flight flight(engine, body, problem.start, law);
        std::vector<std::vector<double>> states(ode::Convergence::checkpoints);
        for (std::vector<double>& state : states) {
            if (!flight.march(steps / states.size(), problem.duration / static_cast<double>(steps),
                              findings)) {
                return {};
            }
            state = flight.now().components();
        }
        return states;
    };
    ode::judge_convergence(
        {.subject = "Inertial step: splitting",
         .order = 2,
         .fewest_steps = 64,
         .rounding_floor = [](double steps) { return unit_roundoff * std::sqrt(steps); },
         .march = march,
         .drawn = name == "Damped lump"},
        problem, problem.solve(), findings);
}

void judge_order(const Engine& engine, const Input& in, Findings& findings) {
    switch (static_cast<int>(in[0])) {
    case 0:
        return converge(engine, "Damped lump", lump, rigging(0.25), tumbling, findings);
    case 1:
        return converge(engine, "Lump", lump, rigging(0), tumbling, findings);
    case 2:
        return converge(engine, "Arrow", rod, fletching, {.velocity = {2, 0, 1}, .spin = {4, 1, 0}},
                        findings);
    default:
        return converge(engine, "Free lump", lump, no_load, {.spin = tumbling.spin}, findings);
    }
}

void judge_symmetric(const Engine& engine, const Input& in, Findings& findings) {
    constexpr Vector<double> moments[] = {{2e-4, 0.0834, 0.0834}, {1, 1, 2}, {3, 3, 3}};
    const PrincipalBody body{1, moments[static_cast<std::size_t>(in[0])], lump.axes};
    const Problem problem = problem_of("Symmetric body", body, no_load, tumbling, 4);
    Flight flight(engine, body, problem.start);
    if (flight.march(1, problem.duration, findings)) {
        findings.within(
            "exact", largest_error(flight.now().components(), problem.solve().at(problem.duration)),
            1e-14);
    }
}

/// A wrench that spins about its middle axis turns over whenever that component changes sign.
void judge_flips(const Engine& engine, const Input& in, Findings& findings) {
    constexpr PrincipalBody wrench{.moments = {2e-4, 11e-4, 12.5e-4}};
    constexpr std::uint64_t frames = 120;
    const double wobble = std::array{0.2, 1e-4}.at(static_cast<std::size_t>(in[0]));
    const Problem problem =
        problem_of("Wrench", wrench, no_load, {.spin = {0, 20, wobble}}, frames * frame);
    const auto middle_spin = [](const auto& y) {
        return rotate(conjugate(y.orientation), y.spin).y;
    };
    const auto flips =
        problem.solve(10).crossings(middle_spin(reference::dynamics::rigid_variables()));

    Flight flight(engine, wrench, problem.start);
    std::vector<double> times;
    for (std::uint64_t i = 0; i < frames; ++i) {
        const double before = middle_spin(flight.now());
        if (!flight.march(1, frame, findings)) {
            return;
        }
        if (const double after = middle_spin(flight.now()); (before < 0) != (after < 0)) {
            times.push_back((static_cast<double>(i) + before / (before - after)) * frame);
        }
    }
    if (findings.holds("flips", !flips.empty() && times.size() == flips.size(), "their number")) {
        double worst = 0;
        for (std::size_t i = 0; i < flips.size(); ++i) {
            worst =
                std::max(worst, std::abs(flips[i].time.error_of(times[i])) / flips[i].time.nearest);
        }
        findings.within("flips", worst, 0.005, "their times");
        findings.figure({"relative error of a flip's time", worst});
    }
}

void add_studies(std::vector<Study>& studies) {
    std::vector<Claim> claims{status_claim()};
    for (const char* group : {"position", "velocity", "orientation", "spin"}) {
        claims.push_back(ode::convergence_claim(2, group));
    }
    studies.push_back({.id = "inertial.order",
                       .subject = subject,
                       .claims = claims,
                       .cases = {1, 4, 4},
                       .judge = judge_order,
                       .since = since});
    studies.push_back({.id = "inertial.symmetric",
                       .subject = subject,
                       .claims = {status_claim(),
                                  {"exact", "A free body with two equal moments follows its true "
                                            "motion within 1e-14 in one step of 7 rad."}},
                       .cases = {1, 3, 3},
                       .judge = judge_symmetric,
                       .since = since});
    studies.push_back(
        {.id = "inertial.wrench",
         .subject = subject,
         .claims = {status_claim(),
                    {"flips",
                     "At 60 steps a second, a wrench that spins at 20 rad/s about its middle axis "
                     "flips as often as it should, each time within 0.5% of the true time."}},
         .cases = {1, 2, 2},
         .judge = judge_flips,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::inertial::accuracy_claims
