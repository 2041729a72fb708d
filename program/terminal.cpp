#include "program/terminal.hpp"

#include "program/text.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>

namespace program {
namespace {

// Windows runs the handler in a thread of its own.
std::atomic<bool> interrupt_came = false;

void note_interrupt(int signal) {
    interrupt_came = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

void catch_interrupt() {
    // A shell starts a background job with the signal ignored, and it should stay so.
    if (std::signal(SIGINT, note_interrupt) == SIG_IGN) {
        std::signal(SIGINT, SIG_IGN);
    }
}

bool interrupted() {
    return interrupt_came;
}

ProgressLine::ProgressLine(double start, double end)
    : start_(start), end_(end), on_terminal_(isatty(STDERR_FILENO) != 0),
      shares_terminal_(isatty(STDOUT_FILENO) != 0) {}

void ProgressLine::update(double time, std::uint64_t steps) {
    if (!on_terminal_ || Clock::now() < due_) {
        return;
    }
    due_ = Clock::now() + std::chrono::milliseconds(200);
    // Spaces cover the last line, since a Windows console may print escape sequences as they are.
    const std::string line = fmt::format("t = {:g} of {:g} ({:.0f}%), {} steps", time, end_,
                                         100 * ((time - start_) / (end_ - start_)), steps);
    width_ = std::max(width_, line.size());
    write_error(fmt::format("\r{:{}}", line, width_));
}

void ProgressLine::make_way() {
    if (shares_terminal_) {
        erase();
    }
}

void ProgressLine::erase() {
    if (width_ != 0) {
        write_error('\r' + std::string(std::exchange(width_, 0), ' ') + '\r');
    }
}

} // namespace program
