#include "trajectory/overreach.hpp"

namespace math_engine::trajectory {
namespace {

using namespace adaptive;
using P = Point<Narrow>;

/// A parabola stays below this, even where it comes back to zero.
constexpr double most_overreach = 16;

/// The dense output rounds to about 2^-46 of the state at the substep's end. Counting that 512
/// times over keeps it to a 32nd of the tolerance.
constexpr double dense_rounding = 0x1p-37;

/// The dense output has the right value and slope at 0, so its error at a fraction s is about s^2
/// times the substep's. This is the ratio of that to the error allowed there, for a substep that
/// uses all of its own allowance.
class Overreach {
  public:
    Overreach(const Path& path, const Tolerances& tolerances)
        : path_(path), tolerances_(tolerances),
          at_end_(allowance(tolerances, path.substep, P::load(path.substep.to.y))) {}

    [[nodiscard]] double at_most(double s) const {
        return error_norm(s * (s * at_end_), allowed_for(path_.substep.origin));
    }

    [[nodiscard]] double at(double s) const {
        // The state half as far along stands in where a component passes through zero.
        AcceptedState here;
        AcceptedState earlier;
        if (path_.interpolate(s, here) && path_.interpolate(s / 2, earlier)) {
            const P allowed = allowed_for(here.y);
            const P before = allowed_for(earlier.y);
            return error_norm(s * (s * at_end_),
                              P::of([&](Part p) { return max(allowed[p], before[p]); }));
        }
        return DBL_MAX;
    }

  private:
    [[nodiscard]] P allowed_for(const Components& y) const {
        return allowance(tolerances_, path_.substep, P::load(y));
    }

    const Path& path_;
    Tolerances tolerances_;
    P at_end_;
};

} // namespace

double length_for_interpolation(const Path& path, const Tolerances& tolerances, double earliest) {
    const Substep& substep = path.substep;
    if (substep.start > 0 || earliest >= substep.end) {
        return 0;
    }
    const double relative = max(tolerances.relative, dense_rounding);
    const Overreach overreach(path, {tolerances.absolute, relative});
    const double limit = most_overreach / max(substep.error, dense_rounding / relative);
    for (double s = 0.5; 2 * s * substep.length > earliest && overreach.at_most(s) > limit;
         s /= 2) {
        if (overreach.at(s) > limit) {
            return s * substep.length;
        }
    }
    return 0;
}

double length_for_stop(const Path& path, const Tolerances& tolerances, const ode::Firing& stop) {
    // The shorter substep ends past the surface, so that its own scan cannot miss the stop.
    const bool gains = path.substep.start == 0 && stop.witness < 0.5 &&
                       Overreach(path, tolerances).at(stop.fraction) > most_overreach;
    return gains ? stop.witness * path.substep.length : 0;
}

} // namespace math_engine::trajectory
