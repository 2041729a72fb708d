#include "verify/runner/sweep.hpp"

#include "verify/framework/token.hpp"
#include "verify/results/json.hpp"
#include "verify/runner/recovery.hpp"

#include <algorithm>
#include <bit>
#include <list>

namespace verify {
namespace {

/// What a worker is told, in the 64 bits of its job number.
struct Job {
    std::uint32_t turn;
    Stretch stretch;
};

struct Assignment {
    Assignment(Worker::Handler handler, double timeout_seconds)
        : worker(std::move(handler), timeout_seconds) {}

    Worker worker;
    std::uint32_t turn = 0;
    Recovery block;
};

/// Turn t is block t / n of study t % n. Every study is thus tried early, which is what finds a
/// fault soonest.
class Sweep {
  public:
    Sweep(Report& report, const Execution& execution)
        : report_(report), execution_(execution), seconds_(report.studies.size()) {
        for (const StudyResult& study : report.studies) {
            turn_count_ = std::max(turn_count_, Blocks(study.planned_cases).count());
        }
        turn_count_ *= report.studies.size();
        if (turn_count_ > UINT32_MAX) {
            throw std::length_error("the run has more blocks than the runner can number");
        }
        for (std::uint64_t turn = 0; turn < turn_count_; ++turn) {
            wanted_turns_ += is_wanted(turn) ? 1U : 0U;
        }
    }

    std::vector<double> run() {
        std::list<Assignment> assignments;
        for (std::uint64_t i = 0; i < execution_.jobs; ++i) {
            assignments.emplace_back(
                [this](std::uint64_t job, Heartbeat& heartbeat) {
                    return work(std::bit_cast<Job>(job), heartbeat);
                },
                execution_.timeout_seconds);
        }
        while (!report_.stopped_early) {
            std::vector<const Worker*> busy;
            for (Assignment& assignment : assignments) {
                if (assignment.worker.busy() || start_next(assignment)) {
                    busy.push_back(&assignment.worker);
                }
            }
            if (busy.empty()) {
                break;
            }
            Worker::wait_for_any(busy);
            for (Assignment& assignment : assignments) {
                if (const auto outcome =
                        assignment.worker.busy() ? assignment.worker.finish() : std::nullopt) {
                    collect(assignment, *outcome);
                }
            }
        }
        return seconds_;
    }

  private:
    std::size_t study_of(std::uint64_t turn) const { return turn % report_.studies.size(); }
    std::uint64_t block_of(std::uint64_t turn) const { return turn / report_.studies.size(); }

    bool is_wanted(std::uint64_t turn) const {
        const StudyResult& study = report_.studies[study_of(turn)];
        const Shard& shard = report_.settings.shard;
        return study.in_this_version && block_of(turn) < Blocks(study.planned_cases).count() &&
               (study_of(turn) + block_of(turn)) % shard.count == shard.index - 1;
    }

    bool start_next(Assignment& assignment) {
        for (; assignment.block.done() && next_turn_ < turn_count_; ++next_turn_) {
            if (is_wanted(next_turn_)) {
                const StudyResult& study = report_.studies[study_of(next_turn_)];
                const std::uint64_t block = block_of(next_turn_);
                assignment.turn = static_cast<std::uint32_t>(next_turn_);
                assignment.block =
                    Recovery(study.tally, block, Blocks(study.planned_cases).size(block));
            }
        }
        if (!assignment.block.done()) {
            assignment.worker.start(
                std::bit_cast<std::uint64_t>(Job{assignment.turn, assignment.block.next()}));
        }
        return assignment.worker.busy();
    }

    /// In a worker. The parent never loads the engine, so nothing in it can end the run.
    std::string work(Job job, Heartbeat& heartbeat) const {
        const StudyResult& study = report_.studies[study_of(job.turn)];
        const Engine engine(execution_.engine_path); // A new one has used no function yet.
        const BlockOrder order{.blocks = Blocks(study.planned_cases),
                               .block = block_of(job.turn),
                               .stretch = job.stretch,
                               .seed = report_.settings.seed,
                               .tiers = report_.settings.tiers,
                               .fail_fast = execution_.fail_fast};
        return pack(run_block(find_study(study.id), engine, order, heartbeat));
    }

    void collect(Assignment& assignment, const Outcome& outcome) {
        StudyResult& study = report_.studies[study_of(assignment.turn)];
        seconds_[study_of(assignment.turn)] += assignment.worker.job_seconds();
        if (outcome.completed) {
            assignment.block.completed(unpack(outcome.text));
        } else {
            assignment.block.stopped(outcome, assignment.worker.inputs_begun(),
                                     encode({study.id, assignment.worker.last_input()}));
        }
        if (execution_.fail_fast && (!outcome.completed || has_failure(assignment.block.tally()))) {
            assignment.block.abandon();
            report_.stopped_early = true;
        }
        if (assignment.block.done()) {
            merge(study.tally, assignment.block.tally());
            execution_.progress(static_cast<double>(++finished_turns_) /
                                    static_cast<double>(wanted_turns_),
                                study.id);
        }
    }

    Report& report_;
    const Execution& execution_;
    std::vector<double> seconds_;
    std::uint64_t turn_count_ = 0;
    std::uint64_t next_turn_ = 0;
    std::uint64_t wanted_turns_ = 0;
    std::uint64_t finished_turns_ = 0;
};

} // namespace

std::vector<double> sweep(Report& report, const Execution& execution) {
    return Sweep(report, execution).run();
}

} // namespace verify
