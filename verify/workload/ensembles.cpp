// Ensembles of a model and of rigid bodies, on both paths.
#include "verify/workload/ready_made.hpp"

namespace verify::workload {
namespace {

constexpr std::string_view thrown_ball = R"(par k=0.1, bounce=0.5
v = sqrt(x'^2 + z'^2)
x'' = -k*v*x' + sin(t)/8
z'' = -k*v*z' - 4
init z=1, x'=2
event apex: z' falling
global 1 x - 3 {x' = -bounce*x'}
stop landing: z falling
@ total=2
)";

constexpr std::size_t events_kept = 3;
constexpr std::array ensemble_times{0.125, 0.5};

math_engine_batch_range_t draw_member_range(Ledger& ledger, Numbers& numbers, std::size_t count) {
    math_engine_batch_range_t range;
    const std::size_t first = numbers.index(2);
    CALL(math_engine_batch_range_init, first, count - first, &range);
    range.flags = numbers.chance(0.5) ? 0 : std::uint32_t{MATH_ENGINE_BATCH_FLAG_BASELINE};
    return range;
}

/// Zeros stand for what a call did not write.
template <class... Arrays>
void add_members(Ledger& ledger, const Arrays&... arrays) {
    const auto add_each = [&](const auto& array) {
        for (const auto& element : array) {
            ledger.add(element);
        }
    };
    (add_each(arrays), ...);
}

void run_model_members(Ledger& ledger, Numbers& numbers, const Context& context,
                       std::size_t count) {
    std::vector<std::uint64_t> model(MATH_ENGINE_MODEL_MEMORY_COUNT(thrown_ball.size()));
    std::size_t model_count = 0;
    QUERY(math_engine_model_compile, thrown_ball.data(), thrown_ball.size(), model.data(),
          model.size(), nullptr, &model_count);
    math_engine_model_problem_f64_t problem;
    QUERY(math_engine_model_problem_f64_init, model.data(), model_count, &problem);
    constexpr std::size_t width = 4;
    constexpr std::array<std::size_t, 3> items{1, 3, 4};
    std::vector<double> values;
    for (std::size_t i = 0; i < count; ++i) {
        values.insert(values.end(), {numbers.any(), numbers.any(), numbers.fraction()});
    }
    math_engine_ensemble_settings_f64_t settings;
    QUERY(math_engine_ensemble_settings_f64_init, items.data(), items.size(), values.data(),
          &settings);
    ledger.add(std::uint64_t{settings.item_count}, settings.reserved);
    math_engine_ode_options_f64_t options;
    QUERY(math_engine_ode_options_f64_init,
          numbers.chance(0.8) ? std::uint32_t{MATH_ENGINE_ODE_TAYLOR_F64}
                              : std::uint32_t{MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64},
          &options);
    options.longest_step = numbers.fraction();
    // The count is not entered, since it may depend on the size of a pointer.
    std::size_t room = 0;
    QUERY(math_engine_ensemble_workspace_count_f64, &problem, &options, &room);

    std::vector<double> workspace(room);
    std::vector<double> states(count * width);
    std::vector<double> samples(count * ensemble_times.size() * width);
    std::vector<math_engine_event_record_f64_t> records(count * events_kept);
    std::vector<math_engine_ode_result_f64_t> results(count);
    std::vector<math_engine_status_t> statuses(count);
    math_engine_ode_outputs_f64_t outputs;
    QUERY(math_engine_ode_outputs_f64_init, &outputs);
    outputs.sample_times = ensemble_times.data();
    outputs.sample_count = ensemble_times.size();
    outputs.samples = samples.data();
    outputs.event_records = records.data();
    outputs.event_capacity = events_kept;
    const auto range = draw_member_range(ledger, numbers, count);
    std::size_t failed = 0;
    QUERY(math_engine_ensemble_solve_f64, &problem, &settings, &range, &options, &context,
          workspace.data(), room, &outputs, states.data(), results.data(), statuses.data(),
          &failed);
    ledger.add(std::uint64_t{failed});
    add_members(ledger, statuses, states, samples, records);
    for (std::size_t i = range.first; i < count; ++i) {
        if (statuses[i] == MATH_ENGINE_STATUS_OK) {
            ledger.add(results[i]);
        }
    }
}

void run_body_members(Ledger& ledger, Numbers& numbers, const Context& context, std::size_t count) {
    std::vector<State> initial;
    std::vector<math_engine_projectile_f64_t> projectiles;
    std::vector<math_engine_rigid_body_f64_t> rigid_bodies;
    for (std::size_t i = 0; i < count; ++i) {
        initial.push_back(draw_state(ledger, numbers));
        ReadyMade forces(ledger, numbers);
        // It would enter its calls, whose order among the members is not promised.
        forces.projectile.coefficients_callback = nullptr;
        projectiles.push_back(forces.projectile);
        rigid_bodies.push_back(forces.body);
    }
    math_engine_ensemble_bodies_f64_t bodies;
    QUERY(math_engine_ensemble_bodies_f64_init, initial.data(), &bodies);
    ledger.add(bodies.flags, bodies.reserved);
    bodies.flags = numbers.chance(0.5) ? 0 : std::uint32_t{MATH_ENGINE_ENSEMBLE_SHARED_FORCE};
    if (numbers.chance(0.5)) {
        bodies.projectiles = projectiles.data();
    } else {
        bodies.rigid_bodies = rigid_bodies.data();
    }
    math_engine_plane_f64_t ground{{0, 0, 0}, {0, 0, 1}};
    math_engine_stop_condition_f64_t landing;
    CALL(math_engine_stop_condition_f64_init, FUNCTION(math_engine_plane_stop_f64), &ground,
         std::uint32_t{MATH_ENGINE_STOP_EITHER}, &landing);
    math_engine_trajectory_request_f64_t request;
    CALL(math_engine_trajectory_request_f64_init, static_cast<std::uint32_t>(numbers.integer(5, 6)),
         &request);
    request.local_end_seconds = ensemble_times.back();
    request.sample_times_seconds = ensemble_times.data();
    request.sample_count = ensemble_times.size();
    request.stop_conditions = &landing;
    request.stop_condition_count = 1;

    std::vector<double> workspace(MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64);
    std::vector<State> states(count);
    std::vector<State> samples(count * ensemble_times.size());
    std::vector<math_engine_event_record_f64_t> records(count * events_kept);
    std::vector<math_engine_trajectory_result_f64_t> results(count);
    std::vector<math_engine_status_t> statuses(count);
    math_engine_ensemble_outputs_f64_t outputs;
    QUERY(math_engine_ensemble_outputs_f64_init, &outputs);
    ledger.add(std::uint64_t{outputs.event_capacity}, outputs.reserved);
    outputs.samples = samples.data();
    outputs.event_records = records.data();
    outputs.event_capacity = events_kept;
    const auto range = draw_member_range(ledger, numbers, count);
    std::size_t failed = 0;
    CALL(math_engine_ensemble_integrate_f64, &bodies, &range, &request, &context, workspace.data(),
         workspace.size(), &outputs, states.data(), results.data(), statuses.data(), &failed);
    ledger.add(std::uint64_t{failed});
    add_members(ledger, statuses, states, samples, records);
    for (std::size_t i = range.first; i < count; ++i) {
        if (statuses[i] == MATH_ENGINE_STATUS_OK) {
            ledger.add(results[i]);
        }
    }
}

} // namespace

void run_ensembles(Ledger& ledger, Numbers& numbers, const Context& context) {
    if (numbers.chance(0.7)) {
        numbers.keep_everyday();
    }
    const std::size_t count = 2 + numbers.index(16);
    run_model_members(ledger, numbers, context, count);
    run_body_members(ledger, numbers, context, count);
}

} // namespace verify::workload
