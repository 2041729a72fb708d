#include "trajectory/travel.hpp"

#include "dynamics/tableaux/dormand_prince_853.hpp"
#include "trajectory/stop.hpp"

namespace math_engine::trajectory {
namespace {

using namespace adaptive;

constexpr std::size_t dense_doubles = alignment_slack + sizeof(DenseOutput) / sizeof(double);
static_assert(dense_doubles + alignment_slack +
                  tableaux::DormandPrince853::stages * sizeof(Components) / sizeof(double) <=
              MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64);

class Samples {
  public:
    Samples(const Plan& plan, State* states, std::uint64_t& written, std::uint64_t frame_id)
        : plan_(plan), states_(states), written_(written), frame_id_(frame_id) {}

    /// When the next one is due, from the start of the interval.
    [[nodiscard]] double next() const {
        return written_ < plan_.sample_times.size()
                   ? plan_.sample_times[written_] - plan_.interval.start
                   : std::numeric_limits<double>::infinity();
    }

    Status write_before(double elapsed, const Path& path) {
        while (next() < elapsed) {
            Waypoint point;
            MATH_ENGINE_TRY(
                path.waypoint_at((next() - path.substep.start) / path.substep.length, point));
            point.write(states_[written_++], frame_id_);
        }
        return ok;
    }

    void write_at(const Course& course) {
        while (next() <= course.elapsed) {
            course.at.write(states_[written_++], frame_id_);
        }
    }

  private:
    const Plan& plan_;
    State* states_;
    std::uint64_t& written_;
    std::uint64_t frame_id_;
};

/// The earliest stop along a substep.
struct Stop {
    std::uint64_t armed;
    double fraction = never;
    std::uint64_t stopped = 0; ///< As in a Journey.
};

Status find_first_stop(const Plan& plan, const Path& path, Stop& first) {
    for (std::size_t i = 0; i < plan.stop_conditions.size(); ++i) {
        bool armed = (first.armed >> i & 1) != 0;
        double fraction = never;
        MATH_ENGINE_TRY(find_stop(path, plan.stop_conditions[i], armed, fraction));
        first.armed |= std::uint64_t{armed} << i;
        if (fraction < first.fraction) {
            first.fraction = fraction;
            first.stopped = i + 1;
        }
    }
    return ok;
}

Status begin_or_resume(Walk& walk, const Course& course, const State& initial) {
    if (course.untried()) {
        return walk.begin(initial);
    }
    walk.resume();
    return ok;
}

Status run(const Plan& plan, RigidForce& force, const State& initial, double* workspace,
           Samples& samples, Journey& journey) {
    DenseOutput& dense = *place_in<DenseOutput, part_alignment>(workspace);
    Course& course = journey.course;
    Walk walk(*plan.method, force, plan.interval, plan.limits, workspace + dense_doubles, course);
    const Path path{walk.substep(), dense, initial.frame_id};

    MATH_ENGINE_TRY(begin_or_resume(walk, course, initial));
    samples.write_at(course);
    while (!journey.arrived(plan.interval)) {
        MATH_ENGINE_TRY(
            walk.find_substep(&dense, plan.stop_conditions.empty() ? samples.next() : 0));

        // All that can fail comes before the journey moves.
        Stop stop{.armed = journey.armed};
        MATH_ENGINE_TRY(find_first_stop(plan, path, stop));
        const double reached = path.elapsed_at(stop.fraction);
        Waypoint point;
        MATH_ENGINE_TRY(path.waypoint_at(min(stop.fraction, 1), point));
        MATH_ENGINE_TRY(samples.write_before(reached, path));

        walk.take_substep();
        course.at = point;
        course.elapsed = reached;
        journey.armed = stop.armed;
        journey.stopped = stop.stopped;
        samples.write_at(course);
    }
    return ok;
}

/// Covers the same time again, more finely. Tighter tolerances alone would not do: where a cap or
/// the end of the interval set the substeps, the two runs would agree exactly.
Status rerun(const Plan& plan, RigidForce& force, const State& initial, double* workspace,
             Journey& journey) {
    constexpr double tightening = 0.01;
    const Course& first = journey.course;
    Limits limits = plan.limits;
    Tolerances& tolerances = limits.tolerances;
    (tightening * Point<Narrow>::load(tolerances.absolute)).store(tolerances.absolute);
    tolerances.relative *= tightening;
    limits.longest_substep = 0.5 * min(first.longest_substep, first.elapsed);
    const Interval interval{plan.interval.start, plan.interval.time_at(first.elapsed),
                            first.elapsed};
    Walk walk(*plan.method, force, interval, limits, workspace, journey.rerun);
    MATH_ENGINE_TRY(begin_or_resume(walk, journey.rerun, initial));
    return walk.finish();
}

} // namespace

Status travel(const Plan& plan, RigidForce& force, const State& initial, double* workspace,
              State* out_samples, Journey& journey) {
    Samples samples(plan, out_samples, journey.samples_written, initial.frame_id);
    if (plan.interval.length == 0) {
        samples.write_at(journey.course);
        journey.rerun = journey.course;
        return ok;
    }
    if (!journey.arrived(plan.interval)) {
        MATH_ENGINE_TRY(run(plan, force, initial, workspace, samples, journey));
    }
    return plan.estimates_error ? rerun(plan, force, initial, workspace, journey) : ok;
}

} // namespace math_engine::trajectory
