// The samples as CSV on the standard output.
#pragma once

#include "program/problem.hpp"

namespace program {

/// The columns are the time, the states, the extra outputs, and the sensitivities or the radii.
class Table {
  public:
    Table(const Problem& problem, bool certified);

    void write_row(const Row& row);

  private:
    std::size_t state_count_;
    std::string unwritten_; ///< The header waits for the first row: a refused run prints nothing.
};

} // namespace program
