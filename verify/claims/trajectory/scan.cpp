// Where a stop function is probed, which decides the crossings that can be missed.
#include <algorithm>
#include <cmath>

#include "verify/oracles/pooled.hpp"
#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"

namespace verify::dynamics::scan_claims {
namespace {

using State = RigidState<double>;
constexpr math_engine_status_t ok = MATH_ENGINE_STATUS_OK;
constexpr double rest = 0x1p-31; // Within the default surface tolerance.

enum Field { duration, spin_rate, tolerance, rest_share, hop_share };

Input draw(Random& random, std::uint64_t /*index*/) {
    return {random.uniform(0.5, 4), random.chance(0.3) ? 0 : random.uniform(0, 60),
            std::ldexp(1.0, random.integer(-20, -1)), random.uniform(0.05, 0.8),
            std::ldexp(1.0, random.integer(-9, -3))};
}

/// The times at which a function of time is probed, in order; none if the call fails.
template <class Function>
std::vector<double> probes_of(Trajectory& trajectory, Function function) {
    std::vector<double> probes;
    trajectory.stop_when(
        [&](double time, const State&) {
            probes.push_back(time);
            return function(time);
        },
        MATH_ENGINE_STOP_EITHER);
    if (trajectory.run() != ok) {
        return {};
    }
    std::sort(probes.begin(), probes.end());
    probes.erase(std::unique(probes.begin(), probes.end()), probes.end());
    return probes;
}

/// A function that never nears zero gives the scan no reason to look closer than it must.
void judge_spacing(Trajectory& trajectory, double spin, Findings& findings) {
    trajectory.driver.logging = true;
    const std::vector<double> probes = probes_of(trajectory, [](double) { return 1.0; });
    if (!findings.holds("status", !probes.empty())) {
        return;
    }
    const std::vector<double> ends = substep_ends(trajectory.driver.log);
    if (!findings.holds("spacing", std::ranges::includes(probes, ends), "each substep's ends")) {
        return;
    }
    for (std::size_t i = 1; i < probes.size(); ++i) {
        const double from = probes[i - 1];
        const auto end = std::upper_bound(ends.begin(), ends.end(), from);
        const double substep = *end - end[-1];
        const double gap = std::max(probes[i] - from - 4 * unit_roundoff * *end, 0.0);
        findings.within("spacing", gap, substep / 9, "of a substep");
        findings.within("spacing", gap * spin, 1, "of a turn");
        findings.within("spacing", gap, std::max(from / 12, 1e-9 * substep), "of the time gone by");
    }
}

/// The function is zero until a hop that is short beside the spacing, and negative after it.
void judge_hop(Trajectory& trajectory, double lift_off, double landing, Findings& findings) {
    trajectory.stop_when(
        [=](double time, const State&) {
            return std::max(time - lift_off, 0.0) * (landing - time);
        },
        MATH_ENGINE_STOP_FALLING);
    if (findings.holds("status", trajectory.run() == ok)) {
        findings.within("hop_from_rest", std::abs(trajectory.result.local_end_seconds - landing),
                        8 * unit_roundoff * landing);
    }
}

/// The function rests but for a spike that only `probe[0]` of a resting function's probes sees.
void judge_glimpse(Trajectory& trajectory, const double* probe, double share, Findings& findings) {
    const double half_width = share * std::min(probe[0] - probe[-1], probe[1] - probe[0]);
    const std::vector<double> probes = probes_of(trajectory, [=](double time) {
        return rest + std::max(1 - std::abs(time - probe[0]) / half_width, 0.0);
    });
    const auto is_near = [=](double time) { return probe[-1] < time && time < probe[1]; };
    findings.holds("glimpse", std::ranges::count_if(probes, is_near) > 1);
}

void judge(const Integrator& integrator, const Engine& engine, const Input& in,
           Findings& findings) {
    // The drive changes with time, so that `substep_ends` can tell the substeps apart.
    Problem problem = pushed({}, {.spin = in[spin_rate] * Vector<double>{1, -1, 1}}, in[duration]);
    problem.rigid_force = [](double time, const State&) {
        return Acceleration<double>{{1 + time, 1 / (1 + time), 0}};
    };
    Trajectory hopping(engine, integrator, problem, in[tolerance]);
    judge_hop(hopping, in[rest_share] * in[duration],
              (in[rest_share] + in[hop_share]) * in[duration], findings);
    if (!findings.judges("spacing")) {
        return;
    }

    Trajectory watched(engine, integrator, problem, in[tolerance]);
    judge_spacing(watched, std::sqrt(3.0) * in[spin_rate], findings);
    Trajectory resting(engine, integrator, problem, in[tolerance]);
    const std::vector<double> probes = probes_of(resting, [](double) { return rest; });
    findings.holds("status", !probes.empty());
    auto probe = std::ranges::lower_bound(probes, in[rest_share] * in[duration]);
    // Three in a row, in case the scan treats them differently.
    for (int n = 0; n < 3 && probe != probes.begin() && probes.end() - probe > 1; ++n, ++probe) {
        Trajectory glimpsed(engine, integrator, problem, in[tolerance]);
        judge_glimpse(glimpsed, &*probe, in[hop_share], findings);
    }
}

void add_studies(std::vector<Study>& studies) {
    add_trajectory_studies(
        studies, "scan",
        {.claims = {engine_claim("spacing",
                                 "Probes are at most a ninth of a substep, a radian of turn and a "
                                 "twelfth of the time gone by apart, past the first billionth."),
                    {"hop_from_rest", "A function that rests on the surface, hops and sinks below "
                                      "it fires at the landing."},
                    engine_claim("glimpse",
                                 "Where a single probe sees a resting function leave the surface, "
                                 "more are made between its neighbours.")},
         .cases = {.quick = 12, .standard = 300, .deep = 3'000},
         .fields = {"duration", "spin_rate", "tolerance", "rest_share", "hop_share"},
         .draw = draw},
        judge);
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::scan_claims
