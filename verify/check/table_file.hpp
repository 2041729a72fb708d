// What the commands that read a user's table share.
#pragma once

#include "verify/check/number.hpp"
#include "verify/framework/command.hpp"

#include <fstream>

namespace verify::sheets {

class TableFile {
  public:
    /// "-" is standard input. Throws std::runtime_error if the file cannot be read.
    explicit TableFile(const std::string& path);

    std::istream& stream();
    [[nodiscard]] std::string name() const { return path_ == "-" ? "standard input" : path_; }

  private:
    std::string path_;
    std::ifstream file_;
};

Parameter decimal_parameter();
DecimalMark stated_mark(const Arguments& arguments);

/// Throws std::runtime_error if standard output has lost any of what was printed.
void finish_output();

} // namespace verify::sheets
