#include "verify/oracles/ode/basic_run.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

namespace verify::ode {

BasicRun::BasicRun(const Engine& engine, std::uint32_t method, double tolerance, double fixed_step,
                   double mirror)
    : engine_(&engine), mirror_(mirror) {
    context.absolute_tolerance = tolerance;
    context.relative_tolerance = tolerance;
    context.max_evaluations = 10'000'000;
    options.method = method;
    options.fixed_step = fixed_step;
}

void BasicRun::hold_step(double length) {
    context.absolute_tolerance = 0x1p100;
    options.first_step = length;
    options.longest_step = length;
    options.fixed_step = length;
}

std::vector<double> BasicRun::mirrored(std::vector<double> times) const {
    for (double& time : times) {
        time *= mirror_;
    }
    return times;
}

std::uint32_t BasicRun::mirrored(std::uint32_t direction) const {
    constexpr std::uint32_t either = MATH_ENGINE_EVENT_EITHER;
    return mirror_ > 0 || direction == either ? direction : either - direction;
}

math_engine_status_t BasicRun::solve_through(const Entry& entry) {
    constexpr std::size_t most_records = 1U << 16;
    const std::size_t width = entry.width;
    steps.clear();
    firings.clear();
    samples.clear();
    global_error.assign(width, NAN);
    reached.state.assign(width, NAN);

    const std::vector<double> times = mirrored(sample_times);
    std::vector<double> sampled(width * times.size(), NAN);
    auto outputs = abi::versioned<math_engine_ode_outputs_f64_t>();
    outputs.sample_times = times.data();
    outputs.sample_count = times.size();
    outputs.samples = sampled.data();
    outputs.global_error = estimates_error ? global_error.data() : nullptr;
    outputs.user_data = this;
    if (keeps_steps) {
        outputs.on_step = [](double time, const double* state, std::size_t n, void* data) {
            BasicRun& run = *static_cast<BasicRun*>(data);
            run.steps.push_back({run.mirror_ * time, {state, state + n}});
            return abi::ok;
        };
    }

    std::vector<math_engine_event_record_f64_t> records;
    std::vector<double> event_states;
    std::vector<double> workspace(entry.workspace_count, NAN);
    auto& progress = progress_ = abi::versioned<math_engine_ode_progress_f64_t>();
    math_engine_status_t status = abi::output_full;
    for (std::size_t room = 64; status == abi::output_full && room <= most_records; room *= 4) {
        if (entry.has_events) {
            records.resize(room);
            event_states.resize(room * width);
            outputs.event_records = records.data();
            outputs.event_states = event_states.data();
            outputs.event_capacity = room;
        }
        if (keeps_dense) {
            entry.count_dense(room, &outputs.dense_capacity);
            dense_.resize(outputs.dense_capacity);
            outputs.dense = dense_.data();
        }
        do {
            status = entry.solve(workspace.data(), &progress, &outputs);
        } while (status != abi::ok && status != abi::output_full && resumes_after &&
                 resumes_after(status));
    }

    const auto row = [&](std::span<const double> states, std::size_t index) {
        const auto state = states.subspan(index * width, width);
        return std::vector<double>(state.begin(), state.end());
    };
    reached.time = mirror_ * result.end_time;
    if (status != abi::ok) {
        reached = {mirror_ * progress.time, row(workspace, 0)};
    }
    dense_.resize(std::min(dense_.size(), progress.dense_count));
    for (std::size_t i = 0; i < std::min(progress.sample_count, times.size()); ++i) {
        samples.push_back(row(sampled, i));
    }
    for (std::size_t i = 0; i < progress.event_count && i < records.size(); ++i) {
        firings.push_back({{mirror_ * records[i].time, row(event_states, i)},
                           records[i].index,
                           mirrored(records[i].direction)});
    }
    return status;
}

bool BasicRun::succeeds(Findings& findings, std::string_view what) {
    const math_engine_status_t status = solve();
    if (status != abi::ok && findings.explaining()) {
        findings.note(fmt::format("{}: status {} at time {}", what, status, reached.time));
    }
    return findings.holds("status", status == abi::ok, what);
}

math_engine_ode_stiff_counts_t BasicRun::stiff_counts() const {
    math_engine_ode_stiff_counts_t counts{};
    ENGINE_FUNCTION(*engine_, math_engine_ode_read_stiff_counts)(&progress_, &counts);
    return counts;
}

std::vector<double> BasicRun::dense_at(double time) const {
    std::vector<double> state(reached.state.size(), NAN);
    ENGINE_FUNCTION(*engine_, math_engine_ode_dense_evaluate_f64)
    (dense_.data(), dense_.size(), mirror_ * time, state.size(), state.data());
    return state;
}

} // namespace verify::ode
