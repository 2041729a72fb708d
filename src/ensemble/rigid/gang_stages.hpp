// The stages of rigid/adaptive/stages.hpp, for the deferred trials of a gang of bodies.
#pragma once

#include "ensemble/rigid/gang_force.hpp"
#include "rigid/adaptive/deferred.hpp"

namespace math_engine::ensemble {

/// The places of adaptive::Components.
template <class T>
struct Places {
    Quaternion<T> orientation;
    Vec3<T> position;
    T half_angle;
    Vec3<T> velocity;
    T unused;
    Vec3<T> spin;
    T also_unused;
};

class GangStages {
  public:
    using Trials = adaptive::DeferredTrial* [gang_width];

    explicit GangStages(bool baseline_only) : baseline_only_(baseline_only) {}

    GangForce force;

    /// Takes or declines the trial in each of these lanes.
    void attempt(const adaptive::Method& method, const Trials& trials, LaneSet lanes);

  private:
    static constexpr std::size_t most_stages = 16;

    template <class T>
    struct Setup {
        T h;
        Vec3<T> axis;
        T relative_tolerance;
    };

    template <class Scheme>
    void attempt(const Trials& trials);
    void begin(const Trials& trials);
    template <class Tableau, std::size_t First, std::size_t Last>
    void run();
    void evaluate(std::size_t stage, bool is_result);
    template <class G>
    void set_slope(Places<G>& slope, const Places<G>& y, const SinCos<G>& half_turn,
                   const Accelerations<G>& accelerations);
    template <class Scheme>
    void estimate(double (&out_errors)[gang_width]);
    template <class Tableau>
    void make_dense(const Trials& trials, LaneSet lanes);

    template <auto Row, class G>
    G weighted(std::size_t place);

    bool baseline_only_;
    LaneSet ordinary_ = 0;
    LaneSet spinning_ = 0;

    ForEachLane<Setup> setup_;
    ForEachLane<Places> absolute_tolerances_;
    ForEachLane<Places> origin_;
    ForEachLane<Places> stage_;
    ForEachLane<Places> result_;
    ForEachLane<Accelerations> accelerations_; ///< At the origin, and then at the result.
    ForEachLane<Places> slopes_[most_stages];
    ForEachLane<Places> rows_[ode::most_nested_rows];
};

} // namespace math_engine::ensemble
