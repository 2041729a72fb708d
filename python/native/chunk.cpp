#include "chunk.hpp"

#include <algorithm>

namespace native {

Chunk::Chunk(ModelRun& single, const Options& options, const Items& set, std::size_t most_members,
             Interrupt& interrupt)
    : run_(single.run), set_(set), problem_(single.problem()), context_(interrupt.context()),
      outputs_(run_.outputs), statuses_(most_members), results_(most_members),
      event_records_(most_members * Run::first_event_room),
      states_(most_members * run_.state.size()), samples_(most_members * run_.samples.size()),
      event_states_(
          std::make_unique_for_overwrite<double[]>(event_records_.size() * run_.state.size())) {
    problem_.setting_count = 0;
    context_.relative_tolerance = run_.context.relative_tolerance;
    context_.absolute_tolerance = run_.context.absolute_tolerance;
    // The start takes an evaluation, and a step of any method at least two.
    context_.max_evaluations = 2 * std::min(options.most_steps, context_.max_evaluations / 2);
    outputs_.on_step = nullptr;
    outputs_.samples = samples_.data();
    outputs_.event_records = event_records_.data();
    outputs_.event_states = event_states_.get();
    // With more, a member would miss the step that its single run takes twice, and counts.
    outputs_.event_capacity = Run::first_event_room;
    std::size_t count = 0;
    check(math_engine_ensemble_workspace_count_f64(&problem_, &run_.method, &count));
    if (count > run_.workspace_count) {
        run_.make_workspace(count);
    }
}

std::size_t Chunk::solve(const double* values, std::size_t count) {
    math_engine_ensemble_settings_f64_t settings;
    math_engine_batch_range_t range;
    std::size_t failed = 0;
    check(math_engine_ensemble_settings_f64_init(set_.data(), set_.size(), values, &settings));
    check(math_engine_batch_range_init(0, count, &range));
    check(math_engine_ensemble_solve_f64(&problem_, &settings, &range, &run_.method, &context_,
                                         run_.workspace.get(), run_.workspace_count, &outputs_,
                                         states_.data(), results_.data(), statuses_.data(),
                                         &failed));
    return failed;
}

std::optional<Outcome> Chunk::outcome(std::size_t member) const {
    if (statuses_[member] != MATH_ENGINE_STATUS_OK) {
        return std::nullopt;
    }
    const math_engine_ode_result_f64_t& result = results_[member];
    const std::size_t width = run_.state.size();
    const std::size_t first_event = member * Run::first_event_room;
    return Outcome{.status = MATH_ENGINE_STATUS_OK,
                   .time = result.end_time,
                   .stop = stop_of(result),
                   .steps = result.accepted_step_count,
                   .evaluations = result.evaluation_count,
                   .state = &states_[member * width],
                   .sample_count = result.sample_count,
                   .samples = samples_.data() + member * run_.samples.size(),
                   .events = std::span(event_records_).subspan(first_event, result.event_count),
                   .event_states = &event_states_[first_event * width]};
}

} // namespace native
