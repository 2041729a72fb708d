#include "program/certify.hpp"

#include "program/terminal.hpp"

#include <fmt/core.h>

#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <exception>

namespace program {
namespace {

using Enclosures = std::span<const math_engine_enclosure_f64_t>;

/// To three digits. The result is a larger double, so every decimal that reads as it is larger too.
double rounded_up(double radius) {
    const double short_one = std::strtod(fmt::format("{:.2e}", 1.006 * radius).c_str(), nullptr);
    return radius == 0 ? 0 : std::max(short_one, std::nextafter(radius, HUGE_VAL));
}

/// How far any decimal that reads as this double can be from it; 0 if it prints exactly. So a
/// radius holds both for those who read the double and for those who read the digits.
double printing_error(double value) {
    const std::string digits = fmt::format("{}", value);
    const double size = std::abs(value);
    const double ulp = size < DBL_MAX ? std::nextafter(size, HUGE_VAL) - size : 0x1p971;
    return digits.size() <= DBL_DIG && exact_value(digits).low == 0
               ? 0
               : std::max(ulp / 2, DBL_TRUE_MIN);
}

/// The time, the states and the extra outputs, as they are printed.
struct Printed {
    std::vector<double> values, radii;

    explicit Printed(Enclosures row) {
        for (const auto& enclosure : row) {
            values.push_back(std::isfinite(enclosure.radius) ? enclosure.value : NAN);
            radii.push_back(rounded_up(enclosure.radius + printing_error(enclosure.value)));
        }
    }
};

class CertifiedRun {
  public:
    CertifiedRun(const Problem& problem, const Options& options, const OnRow& on_row)
        : model_(problem.model()), options_(options), on_row_(on_row),
          start_(problem.for_engine().start_time), end_(problem.for_engine().end_time),
          latest_(start_), line_(start_, end_) {
        check(math_engine_certified_request_f64_init(problem.for_engine().model,
                                                     problem.for_engine().model_count, &request_));
        for (const Setting& setting : options.settings) {
            settings_.push_back({model_.find(setting.name, "--set"), setting.value});
        }
        request_.settings = settings_.data();
        request_.setting_count = settings_.size();
        if (options.from) {
            request_.start_time = *options.from;
            request_.end_time = exact_value(fmt::format("{}", end_));
        }
        request_.end_time = options.to.value_or(request_.end_time);
        if (on_row) {
            problem.check_spacing();
            request_.sample_spacing =
                options.every.value_or(exact_value(fmt::format("{}", problem.spacing())));
        } else {
            request_.sample_spacing = {std::abs(end_ - start_) / 100, 0, 0}; // For the progress.
        }
        request_.on_row = take;
        request_.user_data = this;
    }

    Outcome to_the_end() {
        math_engine_context_t context;
        check(math_engine_context_init(MATH_ENGINE_MODE_FULL, &context));
        context.max_evaluations = options_.most_steps;
        context.cancel = cancel;
        context.cancel_user_data = this;
        std::size_t count = 0;
        check(math_engine_certified_workspace_count_f64(&request_, &count));
        std::vector<double> workspace(count);
        std::vector<math_engine_enclosure_f64_t> last(1 + model_.states().size() +
                                                      model_.outputs().size());
        std::vector<math_engine_enclosure_f64_t> final(last.size());
        math_engine_certified_result_f64_t result;
        check(math_engine_certified_result_f64_init(&result));

        const math_engine_status_t status = math_engine_certified_solve_f64(
            &request_, &context, workspace.data(), count, last.data(), final.data(), &result);
        if (thrown_) {
            std::rethrow_exception(thrown_);
        }
        if (status != MATH_ENGINE_STATUS_OK && expansions_ == 0) {
            throw std::runtime_error(fmt::format("{} cannot be certified: {}", options_.file,
                                                 math_engine_last_error_message()));
        }
        finish(Printed(last));
        if (status == MATH_ENGINE_STATUS_OK) {
            outcome_.steps = result.step_count;
            outcome_.evaluations = result.evaluation_count;
        } else {
            outcome_.error = fmt::format("after t = {}, {}", outcome_.time, cause_of(status));
        }
        return std::move(outcome_);
    }

  private:
    static constexpr math_engine_status_t too_many_samples = -1000;

    static std::int32_t cancel(void* data) {
        auto& self = *static_cast<CertifiedRun*>(data);
        self.line_.update(self.latest_, ++self.expansions_);
        return interrupted() ? 1 : 0;
    }

    /// No exception may pass through the engine.
    static math_engine_status_t take(std::uint32_t event, const math_engine_enclosure_f64_t* row,
                                     std::size_t count, void* data) {
        auto& self = *static_cast<CertifiedRun*>(data);
        try {
            if (event == MATH_ENGINE_CERTIFIED_SAMPLE) {
                return self.take_sample({row, count});
            }
            self.take_event(event, {row, 1 + self.model_.states().size()});
            return MATH_ENGINE_STATUS_OK;
        } catch (...) {
            self.thrown_ = std::current_exception();
            return MATH_ENGINE_STATUS_CALLBACK_FAILED;
        }
    }

    /// Each waits for the next, since the final row may take its place.
    math_engine_status_t take_sample(Enclosures row) {
        latest_ = row[0].value;
        if (on_row_) {
            if (waiting_) {
                hand_over(*waiting_);
            }
            waiting_.emplace(row);
        }
        if (interrupted()) {
            return MATH_ENGINE_STATUS_CANCELLED; // One step may hold millions of samples.
        }
        return ++samples_ > most_samples ? too_many_samples : MATH_ENGINE_STATUS_OK;
    }

    void take_event(std::uint32_t event, Enclosures row) {
        if (options_.json) {
            const auto [values, radii] = Printed(row);
            outcome_.events.push_back({values[0], event, 0});
            outcome_.event_states.insert(outcome_.event_states.end(), values.begin() + 1,
                                         values.end());
            outcome_.event_radii.insert(outcome_.event_radii.end(), radii.begin(), radii.end());
        }
    }

    /// A run that fails within a step may have certified samples past the step's start.
    void finish(Printed last) {
        const double ahead = waiting_ ? (last.values[0] - latest_) * (end_ < start_ ? -1 : 1) : 0;
        if (waiting_ && ahead > 0) {
            hand_over(*waiting_);
        } else if (waiting_ && ahead < 0) {
            last = *waiting_;
        }
        if (on_row_) {
            hand_over(last);
        }
        const Row row = row_of(last);
        outcome_.time = row.time;
        outcome_.state.assign(row.state.begin(), row.state.end());
        outcome_.outputs.assign(row.outputs.begin(), row.outputs.end());
        outcome_.radii = last.radii;
    }

    Row row_of(const Printed& printed) const {
        const std::span values(printed.values);
        return {values[0], values.subspan(1, model_.states().size()),
                values.last(model_.outputs().size()), printed.radii};
    }

    void hand_over(const Printed& printed) {
        line_.make_way();
        on_row_(row_of(printed));
    }

    std::string cause_of(math_engine_status_t status) const {
        switch (status) {
        case MATH_ENGINE_STATUS_CANCELLED:
            return "the run was interrupted";
        case MATH_ENGINE_STATUS_BUDGET_EXHAUSTED:
            return fmt::format("the run reached the limit of {} steps, which --max-steps raises",
                               options_.most_steps);
        case too_many_samples:
            return fmt::format("the run passed the limit of {:.0f} samples", most_samples);
        default:
            return math_engine_last_error_message(); // These name nothing of the C interface.
        }
    }

    const Model& model_;
    const Options& options_;
    const OnRow& on_row_;
    double start_, end_;
    double latest_; ///< The time of the last sample.
    ProgressLine line_;
    std::vector<math_engine_certified_setting_f64_t> settings_;
    math_engine_certified_request_f64_t request_{};
    std::optional<Printed> waiting_;
    double samples_ = 0;
    std::uint64_t expansions_ = 0;
    std::exception_ptr thrown_;
    Outcome outcome_;
};

} // namespace

Outcome certify(const Problem& problem, const Options& options, const OnRow& on_row) {
    return CertifiedRun(problem, options, on_row).to_the_end();
}

} // namespace program
