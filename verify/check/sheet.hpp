// A user's table of numbers, read a row at a time in bounded memory.
#pragma once

#include "verify/check/header.hpp"
#include "verify/check/number.hpp"

#include <deque>
#include <functional>
#include <memory>

namespace verify::sheets {

struct Row {
    std::size_t number = 0;                 ///< As a spreadsheet shows it.
    std::shared_ptr<const Layout> layout{}; ///< Of the nearest header above it.
    std::vector<double> values{};           ///< One for each wanted column, if there is no problem.
    std::vector<Digits> digits{};           ///< How each was written.
    std::string problem{};                  ///< It names the row, and the column if there is one.
};

/// Every function throws BadFile where reading cannot go on.
class Sheet {
  public:
    /// Is told of what is valid, but may not be what the file's author meant.
    using Notify = std::function<void(const std::string& notice)>;

    /// Finds the header, the separator and, unless it is given, the decimal mark.
    Sheet(std::istream& stream, Schema schema, DecimalMark mark, Notify notify);

    /// The next row that is neither blank nor a header.
    std::optional<Row> next();

  private:
    struct Unread {
        Row row;
        Cells cells;
    };

    void find_header();
    bool numbers_follow(const Record& header);
    void adopt(const Heading& heading);
    bool adopt_if_header(const Cells& cells, bool after_blank_row);
    void notice_swallowed_rows(const Cells& cells) const;
    std::optional<Unread> read_row();
    void learn_mark(const Cells& cells);
    [[nodiscard]] Row convert(Unread unread) const;

    Text text_;
    Schema schema_;
    Notation notation_;
    Notify notify_;
    char separator_ = ',';
    std::shared_ptr<const Layout> layout_;
    std::size_t row_ = 0;
    std::size_t units_row_ = 0;
    std::deque<Unread> read_ahead_;
};

} // namespace verify::sheets
