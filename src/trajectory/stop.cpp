// The signs at a substep's ends are not enough. One substep follows a parabola exactly, however
// long, so it may hold a whole hop; and in the spinning chart it may hold a hundred turns. The
// scan crosses it in pieces of four probes, and shortens a piece until its probes show that no
// crossing can hide between them.
#include "trajectory/stop.hpp"

#include <array>

namespace math_engine::trajectory {
namespace {

struct Probe {
    double fraction;
    double value;
};

using Piece = std::array<Probe, 4>;

/// Whether `value` has reached zero, or passed it, from the side of `side`.
bool has_crossed(double side, double value) {
    return side > 0 ? value <= 0 : value >= 0;
}

bool crosses(const Probe& before, const Probe& after) {
    return before.value != 0 && has_crossed(before.value, after.value);
}

/// Whether no crossing can hide between the probes, if the function is like a cubic or like a
/// distance, which has corners but never changes much faster than it is seen to.
bool is_resolved(const Piece& p) {
    const Vec3 rise{p[1].value - p[0].value, p[2].value - p[1].value, p[3].value - p[2].value};
    for (std::size_t i = 0; i < 3; ++i) {
        const double there_and_back = abs(p[i].value) + abs(p[i + 1].value);
        if (!crosses(p[i], p[i + 1]) && there_and_back < 1.5 * max_norm(rise)) {
            return false;
        }
    }
    const double bend = max(abs(rise.y - rise.x), abs(rise.z - rise.y));
    const double least_rise = min(min(abs(rise.x), abs(rise.y)), abs(rise.z));
    const double least_value =
        min(min(abs(p[0].value), abs(p[1].value)), min(abs(p[2].value), abs(p[3].value)));
    return bend <= max(least_value, 0.5 * least_rise);
}

class Scan {
  public:
    Scan(const Path& path, const StopCondition& condition, bool& armed)
        : path_(path), condition_(condition), armed_(armed) {}

    Status run(double& fraction) {
        // Probes at most a radian apart, for a function of the orientation.
        const adaptive::Substep& substep = path_.substep;
        const double spin =
            max(max_norm(body_of(substep.from.y).spin), max_norm(body_of(substep.to.y).spin));
        const double pieces = min(3 + 0.6 * spin * substep.length, 2048);
        // Enough to shorten one piece to nothing; it bounds the work that pure noise can cause.
        int splits_left = 1024 + 16 * static_cast<int>(pieces);

        Piece piece;
        MATH_ENGINE_TRY(probe(0, piece[0]));
        for (double width = 1 / pieces; piece[0].fraction < 1; piece[0] = piece[3]) {
            // The first substep may be as long as the caller's guess at an end, which says nothing
            // of the function's time scale. So no piece is long beside the time gone by.
            const double gone_by = substep.start / substep.length + piece[0].fraction;
            width = min(width, gone_by > 0 ? max(0.25 * gone_by, 0x1p-60) : 0x1p-30);
            MATH_ENGINE_TRY(probe(min(piece[0].fraction + width, 1), piece[3]));
            MATH_ENGINE_TRY(resolve(piece, splits_left));
            for (std::size_t i = 0; i < 3; ++i) {
                if (fires(piece[i], piece[i + 1])) {
                    return bisect(piece[i], piece[i + 1], fraction);
                }
            }
            width = min(3 * (piece[3].fraction - piece[0].fraction), 1 / pieces);
        }
        fraction = never;
        return ok;
    }

  private:
    Status probe(double fraction, Probe& out) const {
        adaptive::Waypoint point;
        MATH_ENGINE_TRY(path_.waypoint_at(fraction, point));
        State state;
        point.write(state, path_.frame_id);
        const double time = path_.substep.interval.time_at(path_.elapsed_at(fraction));
        out = {fraction, unwritten};
        MATH_ENGINE_TRY(check_callback_status<"request.stop_conditions.function">(
            condition_.function(time, &state, condition_.user_data, &out.value)));
        return check_finite<"the value of request.stop_conditions.function">(out.value);
    }

    [[nodiscard]] bool on_surface(const Probe& probe) const {
        return !armed_ && abs(probe.value) <= condition_.surface_tolerance;
    }

    /// Given its ends, fills the piece, keeping only its first third for as long as need be.
    Status resolve(Piece& p, int& splits_left) const {
        for (;; p[3] = p[1], --splits_left) {
            const double third = (p[3].fraction - p[0].fraction) / 3;
            MATH_ENGINE_TRY(probe(p[0].fraction + third, p[1]));
            MATH_ENGINE_TRY(probe(p[3].fraction - third, p[2]));
            const bool resting = on_surface(p[1]) && on_surface(p[2]) && on_surface(p[3]);
            const bool can_split = splits_left > 0 && third > 0x1p-50 * p[3].fraction + DBL_MIN;
            if (is_resolved(p) || resting || !can_split) {
                return ok;
            }
        }
    }

    bool fires(const Probe& before, const Probe& after) {
        armed_ = !on_surface(before);
        const std::uint32_t direction =
            before.value > 0 ? MATH_ENGINE_STOP_FALLING : MATH_ENGINE_STOP_RISING;
        return armed_ && (condition_.direction & direction) != 0 && crosses(before, after);
    }

    /// To the last bit. A probe costs no evaluation of the force, and this happens once.
    Status bisect(Probe before, Probe after, double& fraction) const {
        for (;;) {
            const double half_way = before.fraction + 0.5 * (after.fraction - before.fraction);
            if (half_way <= before.fraction || half_way >= after.fraction) {
                fraction = after.fraction;
                return ok;
            }
            Probe middle;
            MATH_ENGINE_TRY(probe(half_way, middle));
            (has_crossed(before.value, middle.value) ? after : before) = middle;
        }
    }

    const Path& path_;
    StopCondition condition_;
    bool& armed_;
};

} // namespace

Status find_stop(const Path& path, const StopCondition& condition, bool& armed, double& fraction) {
    return Scan(path, condition, armed).run(fraction);
}

} // namespace math_engine::trajectory
