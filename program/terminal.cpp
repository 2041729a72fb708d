#include "program/terminal.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <utility>

namespace program {
namespace {

volatile std::sig_atomic_t interrupt_came = 0;

void note_interrupt(int signal) {
    interrupt_came = 1;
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
    return interrupt_came != 0;
}

ProgressLine::ProgressLine(double start, double end)
    : start_(start), end_(end), on_terminal_(isatty(STDERR_FILENO) != 0),
      shares_terminal_(isatty(STDOUT_FILENO) != 0) {}

void ProgressLine::update(double time, std::uint64_t steps) {
    if (!on_terminal_ || Clock::now() < due_) {
        return;
    }
    due_ = Clock::now() + std::chrono::milliseconds(200);
    shown_ = true;
    std::fprintf(stderr, "\rt = %g of %g (%.0f%%), %llu steps\033[K", time, end_,
                 100 * ((time - start_) / (end_ - start_)), static_cast<unsigned long long>(steps));
}

void ProgressLine::make_way() {
    if (shares_terminal_) {
        erase();
    }
}

void ProgressLine::erase() {
    if (std::exchange(shown_, false)) {
        std::fputs("\r\033[K", stderr);
    }
}

} // namespace program
