// What a person at a terminal sees of a long run, and how they end it.
#pragma once

#include <chrono>
#include <cstdint>

namespace program {

/// From now on Ctrl-C only makes interrupted() true. A second one ends the program.
void catch_interrupt();
bool interrupted();

/// A line on the standard error, if that is a terminal, once the run has taken a second.
class ProgressLine {
  public:
    ProgressLine(double start, double end);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { erase(); }

    void update(double time, std::uint64_t steps);

    /// Comes before each row, since the table may go to the same terminal.
    void make_way();

  private:
    using Clock = std::chrono::steady_clock;

    void erase();

    double start_;
    double end_;
    bool on_terminal_;
    bool shares_terminal_;
    std::size_t width_ = 0; ///< Of what is shown.
    Clock::time_point due_ = Clock::now() + std::chrono::seconds(1);
};

} // namespace program
