#pragma once

#include "verify/framework/study.hpp"

#include <sys/types.h>

#include <array>
#include <chrono>
#include <optional>

namespace verify {

/// The case that a worker is on, in memory shared with its parent, which reads it post mortem.
class Heartbeat {
  public:
    void begin(const Input& input);
    std::uint64_t beats() const { return beats_.load(std::memory_order_relaxed); }
    Input input() const;

  private:
    std::atomic<std::uint64_t> beats_ = 0;
    std::size_t size_ = 0;
    std::array<double, 4096> values_{};
};

struct Outcome {
    bool completed = false;
    std::string text{}; ///< The job's answer, or why there is none.
    bool hung = false;
};

/// A forked process that does numbered jobs, so that a crash or a hang costs one job.
class Worker {
  public:
    using Handler = std::function<std::string(std::uint64_t job, Heartbeat& heartbeat)>;

    /// A case hangs after `timeout_seconds` of processor time, which a busy machine does not
    /// inflate, or after ten times as long asleep.
    Worker(Handler handler, double timeout_seconds);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void start(std::uint64_t job);
    bool busy() const { return busy_; }

    /// The job's outcome if it has one by now. After a failure, the next job gets a new process.
    std::optional<Outcome> finish();

    /// Starts a job and waits for its outcome.
    Outcome run(std::uint64_t job);

    std::uint64_t job() const { return job_; }
    double job_seconds() const { return job_seconds_; }
    /// How many inputs the job has begun.
    std::uint64_t inputs_begun() const { return heartbeat_->beats() - job_start_beats_; }
    Input last_input() const { return heartbeat_->input(); }

    /// Sleeps until one of them may have finished, and no longer than a twentieth of a second.
    static void wait_for_any(const std::vector<const Worker*>& workers);

  private:
    void spawn();
    [[noreturn]] void serve();
    bool has_hung();
    int reap();
    double processor_seconds() const;

    Handler handler_;
    double timeout_seconds_;
    Heartbeat* heartbeat_;
    pid_t process_ = 0;
    int socket_ = -1;
    bool busy_ = false;
    std::uint64_t job_ = 0;
    std::uint64_t job_start_beats_ = 0;
    double job_start_ = 0;
    double job_seconds_ = 0;

    std::uint64_t seen_beats_ = 0;
    double case_start_ = 0;
    double case_wall_seconds_ = 0;
    std::chrono::steady_clock::time_point last_look_{};
};

/// One task in a process of its own.
Outcome isolated(const std::function<std::string()>& task, double timeout_seconds);

} // namespace verify
