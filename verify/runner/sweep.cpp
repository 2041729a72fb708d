#include "verify/runner/sweep.hpp"

#include "verify/framework/token.hpp"
#include "verify/results/json.hpp"
#include "verify/runner/blocks.hpp"

#include <algorithm>
#include <list>

namespace verify {
namespace {

/// Job j is block j / n of study j % n. Every study is thus tried early, which is what finds a
/// fault soonest, and a study's blocks start in order, which makes its first stop a definite one.
class Sweep {
  public:
    Sweep(Report& report, const Execution& execution) : report_(report), execution_(execution) {
        for (const StudyResult& study : report.studies) {
            studies_.push_back(&find_study(study.id));
            job_count_ = std::max(job_count_, Blocks(study.planned_cases).count());
        }
        job_count_ *= studies_.size();
        seconds_.resize(studies_.size());
        for (std::uint64_t job = 0; job < job_count_; ++job) {
            wanted_jobs_ += is_wanted(job) ? 1U : 0U;
        }
    }

    std::vector<double> run() {
        std::list<Worker> workers;
        for (std::uint64_t i = 0; i < execution_.jobs; ++i) {
            workers.emplace_back(
                [this](std::uint64_t job, Heartbeat& heartbeat) { return work(job, heartbeat); },
                execution_.timeout_seconds);
        }
        while (!report_.stopped_early) {
            std::vector<const Worker*> busy;
            for (Worker& worker : workers) {
                if (worker.busy() || start_next(worker)) {
                    busy.push_back(&worker);
                }
            }
            if (busy.empty()) {
                break;
            }
            Worker::wait_for_any(busy);
            for (Worker& worker : workers) {
                if (const auto outcome = worker.busy() ? worker.finish() : std::nullopt) {
                    collect(worker, *outcome);
                }
            }
        }
        return seconds_;
    }

  private:
    std::size_t study_of(std::uint64_t job) const { return job % studies_.size(); }
    std::uint64_t block_of(std::uint64_t job) const { return job / studies_.size(); }

    bool is_wanted(std::uint64_t job) const {
        const StudyResult& study = report_.studies[study_of(job)];
        const Shard& shard = report_.settings.shard;
        return study.in_this_version && !study.tally.stop &&
               block_of(job) < Blocks(study.planned_cases).count() &&
               (study_of(job) + block_of(job)) % shard.count == shard.index - 1;
    }

    bool start_next(Worker& worker) {
        while (next_job_ < job_count_) {
            if (const std::uint64_t job = next_job_++; is_wanted(job)) {
                worker.start(job);
                return true;
            }
        }
        return false;
    }

    /// In a worker. The parent never loads the engine, so nothing in it can end the run.
    std::string work(std::uint64_t job, Heartbeat& heartbeat) {
        if (!engine_) {
            engine_.emplace(execution_.engine_path);
        }
        const BlockOrder order{Blocks(report_.studies[study_of(job)].planned_cases), block_of(job),
                               report_.settings.seed, execution_.fail_fast};
        return pack(run_block(*studies_[study_of(job)], *engine_, order, heartbeat));
    }

    void collect(const Worker& worker, const Outcome& outcome) {
        StudyResult& study = report_.studies[study_of(worker.job())];
        Tally tally;
        if (outcome.completed) {
            tally = unpack(outcome.text);
        } else {
            tally.stop = {block_of(worker.job()), outcome.text,
                          encode({study.id, worker.last_input()})};
        }
        merge(study.tally, tally);
        seconds_[study_of(worker.job())] += worker.job_seconds();
        report_.stopped_early |= execution_.fail_fast && has_failure(tally);
        execution_.progress(
            static_cast<double>(++finished_jobs_) / static_cast<double>(wanted_jobs_), study.id);
    }

    Report& report_;
    const Execution& execution_;
    std::vector<const Study*> studies_;
    std::vector<double> seconds_;
    std::optional<Engine> engine_;
    std::uint64_t job_count_ = 0;
    std::uint64_t next_job_ = 0;
    std::uint64_t wanted_jobs_ = 0;
    std::uint64_t finished_jobs_ = 0;
};

} // namespace

std::vector<double> sweep(Report& report, const Execution& execution) {
    return Sweep(report, execution).run();
}

} // namespace verify
