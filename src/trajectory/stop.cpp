// The signs at a substep's ends are not enough. One substep follows a parabola exactly, however
// long, so it may hold a whole hop; and in the spinning chart it may hold a hundred turns. The scan
// cuts it into windows, and searches each for every condition before it goes on to the next, so
// that no condition is searched far past another's stop.
#include "trajectory/stop.hpp"

namespace math_engine::trajectory {
namespace {

/// Eleven bits of exponent and five of mantissa.
constexpr int dropped_bits = 47;

/// A window is at most a ninth of the substep, a radian of turn and a twelfth of the elapsed time.
/// The last limit is there because the first substep may be as long as the caller's guess at an
/// end, which says nothing of a function's time scale.
double window_end(const Path& path, double start) {
    const adaptive::Substep& substep = path.substep;
    const double spin =
        max(max_norm(body_of(substep.from.y).spin), max_norm(body_of(substep.to.y).spin));
    const double count = min(9 + 1.8 * spin * substep.length, 6144);
    const double widest = min(1 / count, max(path.in_substeps(start) / 12, 0x1p-30));
    // Windows of one width could keep step with a periodic function, and see it as constant.
    const std::uint64_t hash = bits_of(path.in_substeps(start)) * 0x9e3779b97f4a7c15;
    const double share = 1 - 0x1p-34 * static_cast<double>(hash >> 32); // In (3/4, 1].
    return start + widest >= 1 ? 1 : start + share * widest;
}

} // namespace

Status find_stop(Prober& prober, std::span<const StopCondition> conditions, std::uint64_t armed,
                 ScanState& scan, Stop& out) {
    const double length = prober.path.substep.length;
    // A resumed scan finishes the window in which it was broken off, so that it always advances.
    prober.asks_cancel = scan.length != length;
    if (scan.length != length) {
        scan.length = length;
        scan.fraction = 0;
        scan.armed = armed;
    }

    Instant at;
    double values[MATH_ENGINE_TRAJECTORY_MAX_STOP_CONDITIONS];
    MATH_ENGINE_TRY(prober.instant_at(scan.fraction, at));
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        MATH_ENGINE_TRY(prober.evaluate(conditions[i], at, values[i]));
    }

    while (scan.fraction < 1) {
        ScanState next = scan;
        next.fraction = window_end(prober.path, scan.fraction);
        MATH_ENGINE_TRY(prober.instant_at(next.fraction, at));
        Finding first;
        for (std::size_t i = 0; i < conditions.size(); ++i) {
            const Probe start{scan.fraction, values[i]};
            MATH_ENGINE_TRY(prober.evaluate(conditions[i], at, values[i]));
            const auto steepness = std::uint64_t{scan.steepness[i]} << dropped_bits;
            Watch watch{(scan.armed >> i & 1) != 0,
                        min(std::bit_cast<double>(steepness) * length, DBL_MAX)};
            Finding found;
            MATH_ENGINE_TRY(find_crossing(prober, conditions[i], start, {next.fraction, values[i]},
                                          first.at.fraction, watch, found));
            next.armed |= std::uint64_t{watch.armed} << i;
            next.steepness[i] =
                static_cast<std::uint16_t>(bits_of(watch.steepness / length) >> dropped_bits);
            if (found.at.fraction < first.at.fraction) {
                first = found;
                out.index = i;
            }
        }
        MATH_ENGINE_REQUIRE(first.why_it_gave_up == nullptr, STEP_UNDERFLOW, first.why_it_gave_up);
        if (first.at.fraction != never) {
            out.fraction = first.at.fraction;
            out.witness = first.witness;
            return prober.state_on_surface(conditions[out.index], first.at, out.state);
        }
        scan = next;
        prober.asks_cancel = true;
    }
    return ok;
}

} // namespace math_engine::trajectory
