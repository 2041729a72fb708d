// What `check` prints: a table with a line for each output, and totals for each mode.
#pragma once

#include "verify/oracles/motion/query.hpp"

#include <cstdio>

namespace verify {

void print_table_header(std::FILE* out);

/// A call that returned no numbers gets one line, with its status.
void print_table_lines(std::FILE* out, std::size_t row, const Mode& mode,
                       const Examination& examination);

class ModeTotals {
  public:
    void add(std::size_t row, const Examination& examination);
    void print(std::FILE* out, const Mode& mode) const;

  private:
    struct Worst {
        double value = 0;
        std::size_t row = 0;
    };

    std::size_t answered_ = 0;
    std::size_t refused_ = 0;
    std::size_t violations_ = 0;
    Worst ulps_;
    Worst share_of_bound_;
};

} // namespace verify
