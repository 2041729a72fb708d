// Trajectories with samples, stop conditions and an estimate of the error, resumed as need be.
#include "verify/workload/ready_made.hpp"
#include "verify/workload/scene.hpp"

#include <algorithm>
#include <bit>

namespace verify::workload {
namespace {

/// A stop function that enters all that it is shown, so that the hash holds every probe.
class Surface {
  public:
    Surface(const Scene& scene, Numbers& numbers)
        : scene_(scene),
          shape_(static_cast<Shape>(numbers.integer(0, static_cast<int>(Shape::noise)))),
          level_(numbers.fraction()), fineness_(numbers.scale(-12, -1)) {}

    static math_engine_status_t probe(double time, const State* state, void* surface,
                                      double* out_value) {
        Surface& self = *static_cast<Surface*>(surface);
        self.scene_.ledger.add(time, *state);
        *out_value = self.value((time - self.scene_.start) / self.scene_.duration, *state);
        return --self.probes_left_ > 0 ? MATH_ENGINE_STATUS_OK : out_of_patience;
    }

  private:
    enum class Shape { height, attitude, graze, corner, ripples, stairs, hop, root, noise };
    static constexpr math_engine_status_t out_of_patience = -1000;

    /// `s` goes from 0 at the start to 1 at the end.
    double value(double s, const State& state) const {
        const double past = s - level_;
        switch (shape_) {
        case Shape::height:
            return state.position_m.z - scene_.initial.position_m.z + level_;
        case Shape::attitude:
            return state.orientation.x - level_;
        case Shape::graze:
            return past * past - fineness_ * fineness_;
        case Shape::corner:
            return std::fabs(past) - fineness_;
        case Shape::ripples:
            return std::fabs(8 * s - std::floor(8 * s) - 0.5) - past / 4;
        case Shape::stairs:
            return std::floor(4 * past) * std::floor(4 * s + 1);
        case Shape::hop: // From rest on the surface.
            return std::max(past, 0.0) * (fineness_ - past);
        case Shape::root: // Steep at every scale, so that the scan shortens its pieces to the
                          // limit.
            return root(root(std::fabs(past))) + fineness_ * 0x1p-20;
        default:
            return std::ldexp(1, -static_cast<int>(mix(std::bit_cast<std::uint64_t>(s)) % 30));
        }
    }

    const Scene& scene_;
    Shape shape_;
    double level_;
    double fineness_;
    int probes_left_ = 3000;
};

math_engine_stop_condition_f64_t draw_condition(Ledger& ledger, Numbers& numbers,
                                                Surface& surface) {
    math_engine_stop_condition_f64_t condition;
    CALL(math_engine_stop_condition_f64_init, Surface::probe, &surface,
         static_cast<std::uint32_t>(numbers.integer(1, 3)), &condition);
    ledger.add(condition.direction, condition.surface_tolerance);
    condition.surface_tolerance = numbers.pick(std::array{condition.surface_tolerance, 0.0, 0.125});
    return condition;
}

math_engine_trajectory_request_f64_t draw_trajectory_request(Ledger& ledger, Numbers& numbers,
                                                             const Scene& scene) {
    math_engine_trajectory_request_f64_t request;
    CALL(math_engine_trajectory_request_f64_init, scene.method, &request);
    ledger.add(request.method, request.flags, request.absolute_tolerances);
    request.flags = numbers.chance(0.5) ? MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR : 0;
    request.local_start_seconds = scene.start;
    request.local_end_seconds = scene.start + scene.duration;
    const auto tolerance = [&] { return numbers.chance(0.5) ? 0 : numbers.scale(-24, 0); };
    request.absolute_tolerances = {tolerance(), tolerance(), tolerance(), tolerance()};
    return request;
}

} // namespace

void run_trajectory(Ledger& ledger, Numbers& numbers, const Context& context) {
    Scene scene(ledger, numbers, context);
    scene.context.max_evaluations = 100;
    ReadyMade ready_made(ledger, numbers);
    const bool own_force = numbers.chance(0.75);
    auto request = draw_trajectory_request(ledger, numbers, scene);

    std::array<double, 5> times{};
    for (double& time : times) {
        time = scene.start + numbers.fraction() * scene.duration;
    }
    std::sort(times.begin(), times.end());
    request.sample_times_seconds = times.data();
    request.sample_count = numbers.index(times.size() + 1);
    std::array surfaces{Surface(scene, numbers), Surface(scene, numbers)};
    const std::array conditions{draw_condition(ledger, numbers, surfaces[0]),
                                draw_condition(ledger, numbers, surfaces[1])};
    request.stop_conditions = conditions.data();
    request.stop_condition_count = numbers.index(conditions.size() + 1);

    math_engine_trajectory_progress_f64_t progress;
    CALL(math_engine_trajectory_progress_f64_init, &progress);
    ledger.add(progress);
    math_engine_trajectory_result_f64_t result;
    CALL(math_engine_trajectory_result_f64_init, &result);
    ledger.add(result);
    std::array<double, 1024> workspace;
    size_t needed = 0;
    CALL(math_engine_trajectory_workspace_count_f64, scene.method, &needed);
    ledger.add(std::uint64_t{needed});

    std::array<State, times.size()> samples{};
    State end{};
    math_engine_status_t status = MATH_ENGINE_STATUS_BUDGET_EXHAUSTED;
    for (int call = 0; call < 2 && status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED; ++call) {
        status = CALL(math_engine_trajectory_integrate_f64,
                      own_force ? Scene::accelerate : ready_made.function(ledger),
                      own_force ? &scene : ready_made.user_data(), &scene.initial, &request,
                      &scene.context, workspace.data(), workspace.size(), &progress, samples.data(),
                      &end, &result);
        ledger.add(samples, end, result, progress);
        scene.context.max_evaluations = 400;
    }
}

void run_recorded(Ledger& ledger, Numbers& numbers, const Context& context) {
    Scene scene(ledger, numbers, context);
    auto request = draw_trajectory_request(ledger, numbers, scene);
    if (numbers.chance(0.5)) {
        request.flags |= MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD;
        std::swap(request.local_start_seconds, request.local_end_seconds);
    }
    const double middle = scene.start + scene.duration / 2;
    request.sample_times_seconds = &middle;
    request.sample_count = 1;

    math_engine_plane_f64_t plane{scene.initial.position_m, numbers.vector()};
    plane.point_m.z += numbers.any() / 64;
    double height = 0;
    CALL(math_engine_plane_stop_f64, scene.start, &scene.initial, &plane, &height);
    ledger.add(height);
    // The first two are alike, so they fire together.
    Surface surface(scene, numbers);
    std::array conditions{draw_condition(ledger, numbers, surface),
                          draw_condition(ledger, numbers, surface),
                          draw_condition(ledger, numbers, surface)};
    conditions[2].function = FUNCTION(math_engine_plane_stop_f64);
    conditions[2].user_data = &plane;
    for (auto& condition : conditions) {
        condition.direction |=
            numbers.chance(0.75) ? std::uint32_t{MATH_ENGINE_STOP_RECORD_ONLY} : 0;
    }
    conditions[1].direction |= MATH_ENGINE_STOP_IGNORES_ORIENTATION;
    request.stop_conditions = conditions.data();
    request.stop_condition_count = conditions.size();

    std::array<math_engine_event_record_f64_t, 40> records{};
    std::array<State, records.size()> states{};
    math_engine_trajectory_event_log_f64_t log;
    CALL(math_engine_trajectory_event_log_f64_init, records.data(), states.data(), std::size_t{3},
         &log);
    ledger.add(std::uint64_t{log.capacity}, std::uint64_t{log.count});
    math_engine_trajectory_progress_f64_t progress;
    CALL(math_engine_trajectory_progress_f64_init, &progress);
    math_engine_trajectory_result_f64_t result;
    CALL(math_engine_trajectory_result_f64_init, &result);
    std::array<double, MATH_ENGINE_TRAJECTORY_WORKSPACE_COUNT_F64> workspace;
    State sample{};
    State end{};
    math_engine_status_t status = MATH_ENGINE_STATUS_OUTPUT_FULL;
    for (int call = 0; call < 2 && status == MATH_ENGINE_STATUS_OUTPUT_FULL; ++call) {
        status = CALL(math_engine_trajectory_record_f64, Scene::accelerate, &scene, &scene.initial,
                      &request, &scene.context, workspace.data(), workspace.size(), &progress, &log,
                      &sample, &end, &result);
        ledger.add(std::uint64_t{log.count}, records, states, sample, end, result, progress);
        log.capacity = records.size();
    }
}

} // namespace verify::workload
