// Each member runs in the single solver, which defers its trials. The lanes take one trial of each
// member in a round.
#include "ensemble/rigid/gang.hpp"

#include "ensemble/rigid/gang_stages.hpp"

#include <new>

namespace math_engine::ensemble {
namespace {

class FlightGang {
  public:
    explicit FlightGang(const Bodies& bodies)
        : bodies_(bodies), roster_(bodies.roster), stages_(roster_.baseline_only) {
        for (std::size_t lane = 0; lane < gang_width; ++lane) {
            trials_[lane] = &flights_[lane].trial;
        }
    }

    void follow_all() {
        for (LaneSet waiting = 0; waiting != 0 || roster_.has_next();) {
            if (const Status status = roster_.check_cancel(); status != ok) {
                return end_all(waiting, status);
            }
            defers_ = roster_.is_worth_a_gang(waiting);
            if (waiting != 0 && defers_) {
                stages_.attempt(*bodies_.plan.method, trials_, waiting);
            }
            waiting = lanes_where(every_lane, [&](std::size_t lane) {
                return ((waiting & only(lane)) != 0 && bodies_.follow(flights_[lane], defers_)) ||
                       take_next(lane);
            });
        }
    }

  private:
    /// Whether the next member has come as far as a deferred trial. Its force has then passed.
    bool take_next(std::size_t lane) {
        Flight& flight = flights_[lane];
        if (!roster_.has_next() || roster_.is_cancelled() || !bodies_.begin(flight) ||
            !bodies_.follow(flight, defers_)) {
            return false;
        }
        if (const forces::AbiProjectile* projectile = bodies_.projectile_of(flight)) {
            stages_.force.set(lane, *projectile);
        } else {
            stages_.force.set(lane, *bodies_.rigid_body_of(flight));
        }
        return true;
    }

    void end_all(LaneSet waiting, Status status) {
        for_each_lane(waiting, [&](std::size_t lane) { bodies_.finish(flights_[lane], status); });
        Flight& unbegun = flights_[0];
        for (unbegun.checkpoint.events = 0; roster_.has_next();) {
            unbegun.index = roster_.take_next();
            bodies_.finish(unbegun, status);
        }
    }

    const Bodies& bodies_;
    Roster& roster_;
    GangStages stages_;
    Flight flights_[gang_width];
    GangStages::Trials trials_;
    bool defers_ = true;
};

static_assert(alignof(FlightGang) + sizeof(FlightGang) <=
              MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64 * sizeof(double));

} // namespace

void follow_all(const Bodies& bodies, double* workspace) {
    (new (place_in<FlightGang>(workspace)) FlightGang(bodies))->follow_all();
}

} // namespace math_engine::ensemble
