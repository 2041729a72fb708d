// The samples as CSV on the standard output.
#pragma once

#include "program/problem.hpp"

namespace program {

/// The columns are the time, the states, the extra outputs and the sensitivities.
class Table {
  public:
    explicit Table(const Problem& problem);

    void write_row(double time, std::span<const double> state, std::span<const double> outputs);

  private:
    std::size_t state_count_;
    std::string unwritten_; ///< The header waits for the first row: a refused run prints nothing.
};

} // namespace program
