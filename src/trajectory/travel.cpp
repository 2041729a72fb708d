#include "trajectory/travel.hpp"

#include "dynamics/tableaux/dormand_prince_853.hpp"
#include "trajectory/overreach.hpp"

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

    /// Those that are due before the fraction `end` of the substep.
    Status write_along(const Path& path, double end) {
        const double elapsed = path.elapsed_at(end);
        while (next() < elapsed && is_due_by(elapsed)) {
            Waypoint point;
            MATH_ENGINE_TRY(
                path.waypoint_at((next() - path.substep.start) / path.substep.length, point));
            point.write(states_[written_++], frame_id_);
        }
        return ok;
    }

    /// A stop's time is rounded, and a sample at that time is due though it may be a little later.
    void write_at(const Course& course, bool stopped) {
        while (stopped ? is_due_by(course.elapsed) : next() <= course.elapsed) {
            course.at.write(states_[written_++], frame_id_);
        }
    }

  private:
    [[nodiscard]] bool is_due_by(double elapsed) const {
        return written_ < plan_.sample_times.size() &&
               plan_.sample_times[written_] <= plan_.interval.time_at(elapsed);
    }

    const Plan& plan_;
    State* states_;
    std::uint64_t& written_;
    std::uint64_t frame_id_;
};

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
    const Tolerances& tolerances = plan.limits.tolerances;
    Prober prober(path, force.budget);

    MATH_ENGINE_TRY(begin_or_resume(walk, course, initial));
    samples.write_at(course, false);
    while (!journey.arrived(plan.interval)) {
        const double earliest = plan.stop_conditions.empty() ? samples.next() : 0;
        MATH_ENGINE_TRY(walk.find_substep(&dense, earliest));

        // All that can fail comes before the journey moves.
        Stop stop{.state = path.substep.to};
        double shorter = length_for_interpolation(path, tolerances, earliest);
        if (shorter == 0 && !plan.stop_conditions.empty()) {
            MATH_ENGINE_TRY(
                find_stop(prober, plan.stop_conditions, journey.armed, journey.scan, stop));
            shorter = length_for_stop(path, tolerances, stop);
        }
        if (shorter > 0) {
            walk.retry_with(shorter);
            continue;
        }
        MATH_ENGINE_TRY(samples.write_along(path, stop.fraction));

        walk.take_substep();
        course.at = stop.state;
        course.elapsed = path.elapsed_at(stop.fraction);
        journey.armed = journey.scan.armed;
        journey.scan.length = 0;
        journey.stopped = stop.fraction != never ? stop.index + 1 : 0;
        samples.write_at(course, journey.stopped != 0);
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
        samples.write_at(journey.course, false);
        journey.rerun = journey.course;
        return ok;
    }
    if (!journey.arrived(plan.interval)) {
        MATH_ENGINE_TRY(run(plan, force, initial, workspace, samples, journey));
    }
    return plan.estimates_error ? rerun(plan, force, initial, workspace, journey) : ok;
}

} // namespace math_engine::trajectory
