// One model for many rows of values, on several threads.
#include "arrays.hpp"
#include "solve.hpp"

#include <cmath>
#include <future>
#include <map>

namespace native {
namespace {

/// The status, the final time, the stop, the steps and the evaluations.
constexpr std::size_t summary_width = 5;

/// What has no fixed size, from one thread.
struct Ragged {
    std::vector<double> events; ///< Rows of the member, the time, the event and the states.
    std::map<std::size_t, std::string> messages;
};

class Ensemble {
  public:
    Ensemble(const Model& model, const py::object& options, const Items& set,
             const py::object& values, std::size_t count, const Items& sensitivities)
        : model_(model), options_(options), set_(set), sensitivities_(sensitivities),
          values_(values), count_(count), state_count_(model.info().state_count),
          width_(state_count_ * (1 + sensitivities.size())),
          row_width_(width_ + model.info().output_count),
          summary_array_(make_array(py::make_tuple(count, summary_width))),
          rows_array_(
              make_array(py::make_tuple(count, options_.sample_times.size() + 1, row_width_))),
          summaries_(summary_array_), rows_(rows_array_) {
        if (values_.size() != count * set.size()) {
            throw py::value_error("each member needs one value for each item");
        }
    }

    py::tuple solve(std::size_t threads) {
        std::vector<Ragged> parts(std::max<std::size_t>(1, std::min(threads, count_)));
        // Long enough that threads seldom write to one cache line, and short enough to end
        // together.
        chunk_ = std::clamp<std::size_t>(count_ / (64 * parts.size()), 1, 16);
        work_on_threads(parts);
        interrupt_.rethrow();
        Ragged& all = parts[0];
        for (Ragged& part : std::span(parts).subspan(1)) {
            all.events.insert(all.events.end(), part.events.begin(), part.events.end());
            all.messages.merge(part.messages);
        }
        return py::make_tuple(summary_array_, rows_array_, rows_of(all.events, 3 + state_count_),
                              all.messages);
    }

  private:
    void work_on_threads(std::vector<Ragged>& parts) {
        const Unlocked unlocked;
        const auto work_on = [this](Ragged* part) { interrupt_.guard([&] { work(*part); }); };
        std::vector<std::future<void>> others;
        interrupt_.guard([&] {
            for (Ragged& part : std::span(parts).subspan(1)) {
                others.push_back(std::async(std::launch::async, work_on, &part));
            }
        });
        work_on(parts.data());
        // Only this thread can notice Ctrl-C, and another may have the longest member.
        for (const auto& other : others) {
            while (other.wait_for(Interrupt::patience) != std::future_status::ready) {
                interrupt_.requested();
            }
        }
    }

    void work(Ragged& part) {
        ModelRun member(model_, options_, set_, sensitivities_, interrupt_);
        for (std::size_t first = 0; (first = next_.fetch_add(chunk_)) < count_;) {
            for (std::size_t i = first; i < std::min(first + chunk_, count_); ++i) {
                if (interrupt_.requested()) {
                    return;
                }
                member.solve(values_.data() + i * set_.size());
                keep_rows(member, i);
                keep_the_rest(member.run, i, part);
            }
        }
    }

    /// A row for each sample and one for the end, each a state and then the extra outputs.
    void keep_rows(ModelRun& member, std::size_t index) {
        const Run& run = member.run;
        const std::size_t sample_count = options_.sample_times.size();
        double* row = rows_.data() + index * (sample_count + 1) * row_width_;
        const auto keep = [&](double time, const double* state) {
            std::copy_n(state, width_, row);
            member.outputs_at(time, state, row + width_);
            row += row_width_;
        };
        for (std::size_t i = 0; i < run.progress.sample_count; ++i) {
            keep(options_.sample_times[i], &run.samples[i * width_]);
        }
        row = std::fill_n(row, (sample_count - run.progress.sample_count) * row_width_, NAN);
        keep(run.progress.time, run.state.data());
    }

    void keep_the_rest(const Run& run, std::size_t index, Ragged& part) {
        const double summary[summary_width] = {
            static_cast<double>(run.status), run.progress.time, static_cast<double>(run.stop()),
            static_cast<double>(run.steps), static_cast<double>(run.result.evaluation_count)};
        std::ranges::copy(summary, summaries_.data() + index * summary_width);
        const double* state = run.event_states.data();
        for (const auto& event : run.events()) {
            part.events.insert(part.events.end(), {static_cast<double>(index), event.time,
                                                   static_cast<double>(event.index)});
            part.events.insert(part.events.end(), state, state + state_count_);
            state += width_;
        }
        if (run.status != MATH_ENGINE_STATUS_OK) {
            part.messages[index] = run.message;
        }
    }

    const Model& model_;
    const Options options_;
    const Items& set_;
    const Items& sensitivities_;
    const Doubles<const double> values_;
    const std::size_t count_, state_count_, width_, row_width_;
    const py::object summary_array_, rows_array_;
    const Doubles<double> summaries_, rows_;
    std::size_t chunk_ = 1;
    std::atomic<std::size_t> next_ = 0;
    Interrupt interrupt_;
};

} // namespace

void bind_ensemble(py::module_& module) {
    module.def("solve_ensemble", [](const Model& model, const py::object& options, const Items& set,
                                    const py::object& values, const Items& sensitivities,
                                    std::size_t threads) {
        return Ensemble(model, options, set, values, py::len(values), sensitivities).solve(threads);
    });
}

} // namespace native
