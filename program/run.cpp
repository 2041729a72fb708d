#include "program/run.hpp"

#include "program/grid.hpp"
#include "program/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numbers>

namespace program {
namespace {

/// The engine takes all its sample times at once, so a longer table is solved in stretches.
constexpr std::size_t doubles_in_a_stretch = 1 << 19;

constexpr std::size_t most_matrix_doubles = 1 << 28;
constexpr const char* too_wide = "the matrices of radau would pass the limit of 2 GiB; order the "
                                 "equations so that each reads only states near its own";
using OnSample = std::function<void(double time, std::span<const double> state)>;

class Run {
  public:
    Run(const Problem& problem, const Options& options, const OnSample& on_sample)
        : model_(problem.model()), options_(options), on_sample_(on_sample),
          stretch_(problem.for_engine()), start_(stretch_.start_time), end_(stretch_.end_time),
          spacing_(problem.spacing()), direction_(end_ < start_ ? -1 : 1),
          grid_(start_, direction_ * spacing_),
          width_(problem.initial().size()), outcome_{start_, problem.initial()},
          line_(start_, end_) {
        outcome_.steps = 0;
        check(math_engine_context_init(MATH_ENGINE_MODE_FULL, &context_));
        context_.relative_tolerance = options.relative_tolerance;
        context_.absolute_tolerance = options.absolute_tolerance;
        context_.cancel = cancel;
        context_.cancel_user_data = this;
        check(math_engine_ode_options_f64_init(options.method.id, &method_));
        method_.fixed_step = options.step.value_or(0);
        make_workspace();
        check(math_engine_ode_outputs_f64_init(&outputs_));
        outputs_.on_step = on_step;
        outputs_.user_data = this;
        check(math_engine_ode_result_f64_init(&result_));
    }

    Outcome to_the_end() {
        do {
            if (next_sample_ > most_samples) {
                outcome_.error =
                    fmt::format("at t = {}, the run passed the limit of {:.0f} samples",
                                outcome_.time, most_samples);
                break;
            }
            plan_stretch();
            solve_stretch();
        } while (outcome_.error.empty() && !stopped() && outcome_.time != end_);
        if (stopped() && options_.json) {
            put_stop_last();
        }
        if (on_sample_) {
            line_.make_way();
            on_sample_(outcome_.time, outcome_.state);
        }
        return std::move(outcome_);
    }

  private:
    /// It is not cleared, so a matrix that the run never needs takes no memory.
    void make_workspace() {
        std::size_t without_matrices = 0;
        check(math_engine_model_workspace_count_f64(&stretch_, nullptr, &without_matrices));
        check(math_engine_model_workspace_count_f64(&stretch_, &method_, &workspace_count_));
        if (workspace_count_ - without_matrices > most_matrix_doubles) {
            if (method_.method == MATH_ENGINE_ODE_RADAU_F64) {
                throw std::runtime_error(too_wide);
            }
            if (method_.method == MATH_ENGINE_ODE_AUTO_F64) {
                method_.method = MATH_ENGINE_ODE_TAYLOR_F64;
                workspace_count_ = without_matrices;
            }
        }
        workspace_ = std::make_unique_for_overwrite<double[]>(workspace_count_);
    }

    static math_engine_status_t on_step(double time, const double*, std::size_t, void* data) {
        Run& self = *static_cast<Run*>(data);
        self.line_.update(time, ++*self.outcome_.steps);
        return MATH_ENGINE_STATUS_OK;
    }

    static std::int32_t cancel(void* data) {
        const Run& self = *static_cast<Run*>(data);
        return interrupted() || self.outcome_.steps >= self.options_.most_steps ? 1 : 0;
    }

    bool stopped() const { return (result_.flags & MATH_ENGINE_ODE_STOPPED) != 0; }

    /// By more than rounding, so that no sample all but repeats the final row.
    bool is_before(double sample, double time) const {
        return direction_ * (time - sample) > std::min(0x1p-50 * std::abs(time), spacing_ / 2);
    }

    /// Whether a stretch may end where a step does. A step of another length would shift the
    /// energy.
    bool keeps_its_steps() const {
        return options_.method.is_symplectic && model_.events().empty();
    }

    void plan_stretch() {
        stretch_.start_time = outcome_.time;
        stretch_.end_time = end_;
        times_.clear();
        const std::size_t room = doubles_in_a_stretch / (1 + width_) + 1;
        for (; on_sample_ && is_before(grid_[next_sample_], end_); ++next_sample_) {
            const double time = grid_[next_sample_];
            if (times_.size() >= room && keeps_its_steps()) {
                const double steps =
                    std::ceil(std::abs(times_.back() - start_) / method_.fixed_step);
                const double step_end = start_ + direction_ * steps * method_.fixed_step;
                if (direction_ * (step_end - times_.back()) >= 0 && is_before(step_end, time)) {
                    stretch_.end_time = step_end;
                    break;
                }
            }
            if (times_.size() == (keeps_its_steps() ? 2 * room : room)) {
                // An event at the very instant of a fresh start could be missed, or fire twice.
                // Models put events at round times, so this one is far from round.
                stretch_.end_time = std::lerp(times_.back(), time, 1 / std::numbers::e);
                break;
            }
            times_.push_back(time);
        }
        samples_.resize(times_.size() * width_);
        outputs_.sample_times = times_.data();
        outputs_.sample_count = times_.size();
        outputs_.samples = samples_.data();
    }

    void solve_stretch() {
        const std::vector<double> initial = outcome_.state;
        const std::size_t earlier_events = outcome_.events.size();
        math_engine_ode_progress_f64_t progress;
        check(math_engine_ode_progress_f64_init(&progress));
        make_room_for_events(earlier_events, 64);
        std::size_t handed_over = 0;
        math_engine_status_t status = MATH_ENGINE_STATUS_OK;
        do {
            if (status == MATH_ENGINE_STATUS_OUTPUT_FULL) {
                make_room_for_events(earlier_events, 2 * outputs_.event_capacity);
            }
            status = math_engine_model_solve_f64(&stretch_, initial.data(), &method_, &context_,
                                                 workspace_.get(), workspace_count_, &progress,
                                                 &outputs_, outcome_.state.data(), &result_);
            if (progress.phase == MATH_ENGINE_ODE_PHASE_NOT_STARTED) {
                check(status);
            }
            handed_over = hand_over(handed_over, progress, status);
        } while (status == MATH_ENGINE_STATUS_BUDGET_EXHAUSTED ||
                 status == MATH_ENGINE_STATUS_OUTPUT_FULL);

        make_room_for_events(earlier_events, progress.event_count);
        math_engine_ode_stiff_counts_t counts;
        check(math_engine_ode_read_stiff_counts(&progress, &counts));
        outcome_.implicit_steps += counts.implicit_step_count;
        outcome_.ended_stiff = counts.method_change_count % 2 != 0;
        outcome_.time = progress.time;
        if (status == MATH_ENGINE_STATUS_OK) {
            outcome_.evaluations += result_.evaluation_count;
        } else {
            std::copy_n(workspace_.get(), width_, outcome_.state.begin());
            outcome_.error = fmt::format("at t = {}, {}", outcome_.time, cause_of(status));
        }
    }

    /// A sample at the time that was reached waits: an action may yet change it, or the final state
    /// take its place.
    std::size_t hand_over(std::size_t next, const math_engine_ode_progress_f64_t& progress,
                          math_engine_status_t status) {
        const bool goes_on = status == MATH_ENGINE_STATUS_OK && !stopped();
        for (; next < progress.sample_count && (goes_on || is_before(times_[next], progress.time));
             ++next) {
            line_.make_way();
            on_sample_(times_[next], std::span(samples_).subspan(next * width_, width_));
        }
        return next;
    }

    void make_room_for_events(std::size_t earlier, std::size_t count) {
        if (options_.json) {
            outcome_.events.resize(earlier + count);
            outcome_.event_states.resize((earlier + count) * width_);
            outputs_.event_records = outcome_.events.data() + earlier;
            outputs_.event_states = outcome_.event_states.data() + earlier * width_;
            outputs_.event_capacity = count;
        }
    }

    /// The engine records the events of one instant in the order of the text, with one state.
    void put_stop_last() {
        auto& events = outcome_.events;
        const auto stop =
            std::ranges::find(events, result_.stop_index, &math_engine_event_record_f64_t::index);
        std::rotate(stop, stop + 1, events.end());
    }

    std::string advice_on_stiffness() const {
        if (method_.method == MATH_ENGINE_ODE_RADAU_F64 ||
            method_.method == MATH_ENGINE_ODE_AUTO_F64) {
            return "";
        }
        return fmt::format("; if its steps are much shorter than the solution's own changes, the "
                           "model is stiff: {}",
                           options_.method.id == MATH_ENGINE_ODE_AUTO_F64
                               ? too_wide
                               : "use --method auto or radau");
    }

    std::string cause_of(math_engine_status_t status) const {
        const bool fixed = options_.step.has_value();
        switch (status) {
        case MATH_ENGINE_STATUS_CANCELLED:
            if (interrupted()) {
                return "the run was interrupted";
            }
            return fmt::format("the run reached the limit of {} steps, which --max-steps raises{}",
                               options_.most_steps, fixed ? "" : advice_on_stiffness());
        case MATH_ENGINE_STATUS_STEP_UNDERFLOW:
            return "the steps became too short to move the time; the solution may have a pole "
                   "there, or an event's formula be too noisy to search";
        case MATH_ENGINE_STATUS_NON_FINITE:
            // Of the engine's messages, only those about the rates are in terms of the C interface.
            if (const std::string_view message = math_engine_last_error_message();
                message.find("rate") == message.npos) {
                return std::string(message);
            }
            [[fallthrough]];
        case MATH_ENGINE_STATUS_OVERFLOW:
            return fmt::format("a value became infinite or left its formula's domain, as in a "
                               "division by zero or the root of a negative number{}",
                               fixed ? "; --step may also be too long" : "");
        case MATH_ENGINE_STATUS_EVENTS_ACCUMULATE:
            return "events or switches come ever closer together, as when a ball bounces to rest "
                   "or both sides of a switch push the solution into it; let the ball rest, or "
                   "smooth the switch, as tanh(x/small) does sign(x)";
        default:
            return math_engine_last_error_message();
        }
    }

    const Model& model_;
    const Options& options_;
    const OnSample& on_sample_;
    math_engine_model_problem_f64_t stretch_;
    double start_, end_, spacing_, direction_;
    Grid grid_;
    double next_sample_ = 0;
    std::size_t width_;
    std::size_t workspace_count_ = 0;
    std::unique_ptr<double[]> workspace_;
    std::vector<double> times_, samples_;
    math_engine_context_t context_{};
    math_engine_ode_options_f64_t method_{};
    math_engine_ode_outputs_f64_t outputs_{};
    math_engine_ode_result_f64_t result_{};
    Outcome outcome_;
    ProgressLine line_;
};

} // namespace

Outcome run(Problem& problem, const Options& options, const OnRow& on_row) {
    OnSample on_sample;
    if (on_row) {
        problem.check_spacing();
        on_sample = [&](double time, std::span<const double> state) {
            on_row({time, state, problem.outputs_at(time, state)});
        };
    }
    Outcome outcome = Run(problem, options, on_sample).to_the_end();
    const std::span outputs = problem.outputs_at(outcome.time, outcome.state);
    outcome.outputs.assign(outputs.begin(), outputs.end());
    return outcome;
}

} // namespace program
