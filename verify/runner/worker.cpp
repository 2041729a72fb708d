#include "verify/runner/worker.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace verify {
namespace {

constexpr unsigned seconds_to_exit = 20;

struct Header {
    std::uint64_t completed;
    std::uint64_t size;
};

/// A hung worker must not outlive an interrupted run, which may have ended before it could ask.
void die_with(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(1);
    }
}

void check(bool succeeded, const char* action) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), action);
    }
}

/// Repeats a send or a receive until all is moved. False if the other side has gone.
template <class Byte, class Transfer>
bool move_all(Transfer transfer, int socket, Byte* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t moved = transfer(socket, bytes, size, MSG_NOSIGNAL);
        if (moved > 0) {
            bytes += moved;
            size -= static_cast<std::size_t>(moved);
        } else if (moved == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool send_all(int socket, const void* bytes, std::size_t size) {
    return move_all(send, socket, static_cast<const char*>(bytes), size);
}

bool receive_all(int socket, void* bytes, std::size_t size) {
    return move_all(recv, socket, static_cast<char*>(bytes), size);
}

std::optional<Outcome> receive_outcome(int socket) {
    Header header{};
    if (!receive_all(socket, &header, sizeof header)) {
        return std::nullopt;
    }
    Outcome outcome{header.completed != 0, std::string(header.size, '\0')};
    return receive_all(socket, outcome.text.data(), header.size) ? std::optional(outcome)
                                                                 : std::nullopt;
}

std::string cause_of_death(int status) {
    if (WIFSIGNALED(status)) {
        return fmt::format("crashed with signal {} ({})", WTERMSIG(status),
                           strsignal(WTERMSIG(status)));
    }
    return fmt::format("ended the process with exit status {}", WEXITSTATUS(status));
}

} // namespace

void Heartbeat::begin(const Input& input) {
    if (input.size() > values_.size()) {
        throw std::length_error("an input has more elements than the runner can record");
    }
    size_ = input.size();
    std::copy(input.begin(), input.end(), values_.begin());
    beats_.store(beats() + 1, std::memory_order_relaxed);
}

Input Heartbeat::input() const {
    // A wild write by the engine can reach this page too.
    return {values_.data(), values_.data() + std::min(size_, values_.size())};
}

Worker::Worker(Handler handler, double timeout_seconds)
    : handler_(std::move(handler)), timeout_seconds_(timeout_seconds) {
    void* page =
        mmap(nullptr, sizeof(Heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    check(page != MAP_FAILED, "cannot share memory with a worker");
    heartbeat_ = new (page) Heartbeat;
}

Worker::~Worker() {
    if (process_ != 0) {
        if (busy_) {
            kill(process_, SIGKILL);
        }
        reap();
    }
    munmap(heartbeat_, sizeof(Heartbeat));
}

void Worker::spawn() {
    std::array<int, 2> ends{};
    check(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "cannot connect to a worker");
    std::fflush(nullptr);
    const pid_t runner = getpid();
    const pid_t process = fork();
    check(process >= 0, "cannot start a worker");
    process_ = process;
    socket_ = ends[process == 0 ? 1 : 0];
    close(ends[process == 0 ? 0 : 1]);
    if (process == 0) {
        die_with(runner);
        serve();
    }
}

void Worker::serve() {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    while (receive_all(socket_, &job_, sizeof job_)) {
        Outcome outcome;
        try {
            outcome = {true, handler_(job_, *heartbeat_)};
        } catch (const std::exception& error) {
            outcome = {false, error.what()};
        }
        const Header header{outcome.completed, outcome.text.size()};
        send_all(socket_, &header, sizeof header);
        send_all(socket_, outcome.text.data(), header.size);
    }
    alarm(seconds_to_exit); // The engine's destructors may hang, and the parent waits.
    std::exit(0);           // Not _exit: an instrumented engine writes its coverage now.
}

void Worker::start(std::uint64_t job) {
    if (process_ == 0) {
        spawn();
    }
    heartbeat_->begin({});
    busy_ = true;
    job_ = job;
    job_start_beats_ = heartbeat_->beats();
    job_start_ = processor_seconds();
    send_all(socket_, &job, sizeof job); // If it has died, finish() says so.
}

std::optional<Outcome> Worker::finish() {
    pollfd answer{socket_, POLLIN, 0};
    const bool answered = poll(&answer, 1, 0) > 0;
    if (!answered && !has_hung()) {
        return std::nullopt;
    }
    busy_ = false;
    job_seconds_ = std::max(0.0, processor_seconds() - job_start_);
    if (auto outcome = answered ? receive_outcome(socket_) : std::nullopt) {
        return outcome;
    }
    kill(process_, SIGKILL);
    const int status = reap();
    if (answered) {
        return Outcome{.text = cause_of_death(status)};
    }
    return Outcome{.text = fmt::format("hung: no answer in {} s", timeout_seconds_), .hung = true};
}

Outcome Worker::run(std::uint64_t job) {
    start(job);
    for (;;) {
        wait_for_any({this});
        if (const auto outcome = finish()) {
            return *outcome;
        }
    }
}

bool Worker::has_hung() {
    const auto now = std::chrono::steady_clock::now();
    // A long gap between looks means that the whole run was suspended.
    case_wall_seconds_ += std::min(std::chrono::duration<double>(now - last_look_).count(), 0.1);
    last_look_ = now;
    if (heartbeat_->beats() != seen_beats_) {
        seen_beats_ = heartbeat_->beats();
        case_start_ = processor_seconds();
        case_wall_seconds_ = 0;
        return false;
    }
    return processor_seconds() - case_start_ > timeout_seconds_ ||
           case_wall_seconds_ > 10 * timeout_seconds_;
}

int Worker::reap() {
    shutdown(socket_, SHUT_RDWR); // Later workers hold copies of it, so closing is not enough.
    close(socket_);
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    return status;
}

double Worker::processor_seconds() const {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process_, &clock) == 0) {
        clock_gettime(clock, &time);
    }
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

void Worker::wait_for_any(const std::vector<const Worker*>& workers) {
    std::vector<pollfd> answers;
    answers.reserve(workers.size());
    for (const Worker* worker : workers) {
        answers.push_back({worker->socket_, POLLIN, 0});
    }
    poll(answers.data(), answers.size(), 50);
}

Outcome isolated(const std::function<std::string()>& task, double timeout_seconds) {
    Worker worker([&](std::uint64_t, Heartbeat&) { return task(); }, timeout_seconds);
    return worker.run(0);
}

} // namespace verify
