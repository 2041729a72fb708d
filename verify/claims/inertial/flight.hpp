// A body that the inertial step carries, and the bodies of its studies.
#pragma once

#include "reference/dynamics/inertial.hpp"
#include "verify/abi/fresh.hpp"
#include "verify/oracles/integrator.hpp"

namespace verify::inertial {

using namespace verify::dynamics;
using reference::dynamics::Load;
using reference::dynamics::PrincipalBody;

inline constexpr Version since{1, 2};
inline constexpr const char* subject = "Inertial step";
inline constexpr double frame = 1.0 / 60;
inline constexpr PrincipalBody rod{.moments = {2e-4, 0.0834, 0.0835}};

using LoadLaw = std::function<Load<double>(double time, const RigidState<double>&)>;

inline constexpr auto no_load = []<class T>(const T& /*time*/, const RigidState<T>& /*state*/) {
    return Load<T>{};
};

/// The same motion, as the reference and the rigid step take it. `law` is generic in its scalar.
template <class Law>
Problem problem_of(const std::string& name, const PrincipalBody& body, const Law& law,
                   const RigidState<double>& start, double duration) {
    const auto accelerations = [body, law]<class T>(const T& time, const RigidState<T>& state) {
        return body.accelerations(state, law(time, state));
    };
    return Problem::rigid(name, accelerations, start, duration);
}

math_engine_mass_properties_f64_t properties_of(const PrincipalBody& body);

/// A body that could exist: a rod, a plate or a lump, at times with equal or nearly equal moments.
PrincipalBody draw_body(Random& random);
Vector<double> draw_vector(Random& random, double size);
Quaternion<double> draw_orientation(Random& random);
Input draw_seed(Random& random, std::uint64_t index);

/// With room for the rounding of the invariants that are computed from it.
RigidState<long double> extended(const RigidState<double>& state);

Claim status_claim();

class Flight {
  public:
    Flight(const Engine& engine, const PrincipalBody& body, std::span<const double> start,
           LoadLaw law = no_load);

    abi::Status step(double seconds);
    /// Equal steps, up to the first failure, which it enters under "status".
    bool march(std::uint64_t steps, double seconds, Findings& findings);

    RigidState<double> now() const { return to_rigid_state(state); }

    math_engine_motion_state_f64_t state;

  private:
    decltype(&math_engine_inertial_step_f64) step_;
    math_engine_mass_properties_f64_t properties_;
    LoadLaw law_;
    double time_ = 0;
};

} // namespace verify::inertial
