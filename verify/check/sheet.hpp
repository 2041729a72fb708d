// A user's table of numbers, read a row at a time in bounded memory.
#pragma once

#include "verify/check/lines.hpp"
#include "verify/check/number.hpp"
#include "verify/check/records.hpp"

#include <deque>
#include <optional>

namespace verify {

struct Column {
    std::string name{};
    std::optional<double> fallback{}; ///< For a column that may be left out, or blank.
};

struct Row {
    std::size_t number = 0;       ///< As a spreadsheet shows it.
    std::vector<double> values{}; ///< One for each wanted column, if there is no problem.
    std::string problem{};        ///< It names the row, and the column if there is one.
};

/// Every function throws BadFile where reading cannot go on.
class Sheet {
  public:
    /// Finds the header, the separator and, unless it is given, the decimal mark.
    Sheet(std::istream& stream, std::vector<Column> wanted,
          DecimalMark mark = DecimalMark::unknown);

    /// The next row that is not blank.
    std::optional<Row> next();

    /// The names in the header that are not wanted, quoted for a message. Empty if there are none.
    [[nodiscard]] const std::string& ignored_columns() const { return ignored_; }

    /// "row 7, column D (mass_kg)"
    [[nodiscard]] std::string place(std::size_t row, std::size_t wanted_index) const;

  private:
    struct Record {
        std::size_t number;
        Cells cells;
    };

    void read_header();
    void adopt_header(const Cells& header);
    std::optional<Record> read_record();
    void learn_mark(const Cells& cells);
    [[nodiscard]] Row convert(const Record& record) const;

    Lines lines_;
    std::vector<Column> wanted_;
    Notation notation_;
    char separator_ = ',';
    std::optional<RecordParser> parser_;
    std::vector<std::optional<std::size_t>> positions_; ///< Of each wanted column.
    std::size_t named_width_ = 0;                       ///< The header, less its blank last cells.
    std::size_t full_width_ = 0;
    std::string ignored_;
    std::size_t row_ = 0;
    std::deque<Record> read_ahead_;
};

} // namespace verify
