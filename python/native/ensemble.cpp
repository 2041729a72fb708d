// One model for many rows of values, on several threads.
#include "arrays.hpp"
#include "chunk.hpp"

#include <cmath>
#include <future>
#include <map>

namespace native {
namespace {

/// The status, the final time, the stop, the steps and the evaluations.
constexpr std::size_t summary_width = 5;

/// Fewer members than this are solved sooner one by one than in lanes that are mostly empty.
constexpr std::size_t least_chunk = 8;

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
        chunk_ = chunk_length((std::max<std::size_t>(count_, 1) - 1) / parts.size() + 1);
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
    /// Short enough that the threads end together, and long enough to keep the lanes full.
    /// `share` is the number of members for each thread.
    std::size_t chunk_length(std::size_t share) const {
        const bool takes_series = options_.method == MATH_ENGINE_ODE_TAYLOR_F64 ||
                                  options_.method == MATH_ENGINE_ODE_AUTO_F64;
        if (!takes_series || !sensitivities_.empty()) {
            return std::clamp<std::size_t>(share / 64, 1, 64); // The engine uses no lanes.
        }
        return std::min(share, std::clamp<std::size_t>(share / 8, 32, 256));
    }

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
        ModelRun single(model_, options_, set_, sensitivities_, interrupt_);
        std::optional<Chunk> chunk;
        if (chunk_ >= least_chunk) {
            chunk.emplace(single, options_, set_, chunk_, interrupt_);
        }
        for (std::size_t first = 0; (first = next_.fetch_add(chunk_)) < count_;) {
            const std::size_t count = std::min(chunk_, count_ - first);
            const double* const values = values_.data() + first * set_.size();
            const std::size_t left = chunk ? chunk->solve(values, count) : count;
            for (std::size_t i = 0; i < count; ++i) {
                if (interrupt_.requested()) {
                    return;
                }
                single.set(values + i * set_.size());
                const std::optional<Outcome> found = chunk ? chunk->outcome(i) : std::nullopt;
                const Outcome outcome = found ? *found : solve_alone(single, first + i, part);
                keep_rows(single, outcome, first + i);
                keep_the_rest(outcome, first + i, part);
            }
            if (2 * left > count) {
                chunk.reset(); // The next members too would mostly be solved twice.
            }
        }
    }

    static Outcome solve_alone(ModelRun& single, std::size_t index, Ragged& part) {
        single.solve();
        const Run& run = single.run;
        if (run.status != MATH_ENGINE_STATUS_OK) {
            part.messages[index] = run.message;
        }
        return {.status = run.status,
                .time = run.progress.time,
                .stop = stop_of(run.result),
                .steps = run.steps,
                .evaluations = run.result.evaluation_count,
                .state = run.state.data(),
                .sample_count = run.progress.sample_count,
                .samples = run.samples.data(),
                .events = run.events(),
                .event_states = run.event_states.data()};
    }

    /// A row for each sample and one for the end, each a state and then the extra outputs.
    void keep_rows(ModelRun& single, const Outcome& outcome, std::size_t index) {
        const std::size_t sample_count = options_.sample_times.size();
        double* row = rows_.data() + index * (sample_count + 1) * row_width_;
        const auto keep = [&](double time, const double* state) {
            std::copy_n(state, width_, row);
            single.outputs_at(time, state, row + width_);
            row += row_width_;
        };
        for (std::size_t i = 0; i < outcome.sample_count; ++i) {
            keep(options_.sample_times[i], outcome.samples + i * width_);
        }
        row = std::fill_n(row, (sample_count - outcome.sample_count) * row_width_, NAN);
        keep(outcome.time, outcome.state);
    }

    void keep_the_rest(const Outcome& outcome, std::size_t index, Ragged& part) {
        const double summary[summary_width] = {
            static_cast<double>(outcome.status), outcome.time, static_cast<double>(outcome.stop),
            static_cast<double>(outcome.steps), static_cast<double>(outcome.evaluations)};
        std::ranges::copy(summary, summaries_.data() + index * summary_width);
        const double* state = outcome.event_states;
        for (const auto& event : outcome.events) {
            part.events.insert(part.events.end(), {static_cast<double>(index), event.time,
                                                   static_cast<double>(event.index)});
            part.events.insert(part.events.end(), state, state + state_count_);
            state += width_;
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
