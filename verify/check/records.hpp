// Lines into cells, by libcsv.
#pragma once

#include <csv.h>

#include <string>
#include <string_view>
#include <vector>

namespace verify {

using Cells = std::vector<std::string>;

class RecordParser {
  public:
    enum class State { complete, inside_quotes, stray_quote };

    explicit RecordParser(char separator);
    RecordParser(const RecordParser&) = delete;
    RecordParser& operator=(const RecordParser&) = delete;
    ~RecordParser();

    /// Takes a line without its end. A quoted cell may go on over several.
    State feed(std::string_view line);

    /// The cells since the last call, without the spaces around them.
    Cells take();

  private:
    csv_parser parser_{};
    Cells cells_;
    bool complete_ = true;
};

} // namespace verify
