#include "verify/check/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace verify::sheets {
namespace {

constexpr std::size_t most_lines_above_header = 100;
constexpr std::size_t most_rows_read_ahead = 1000;

bool is_blank_from(const Cells& cells, std::size_t first) {
    return std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(first), cells.end(),
                       [](const std::string& cell) { return cell.empty(); });
}

/// With either decimal mark.
bool is_number(const std::string& cell) {
    return parse_number(cell, {DecimalMark::point}).problem.empty() ||
           parse_number(cell, {DecimalMark::comma}).problem.empty();
}

/// Whether a cell could be the name of a column: it has a letter, and is no number such as 1e3.
bool is_word(const std::string& cell) {
    const auto first = std::find_if(cell.begin(), cell.end(),
                                    [](unsigned char c) { return std::isalnum(c) != 0; });
    return first != cell.end() && std::isalpha(static_cast<unsigned char>(*first)) != 0 &&
           !parse_number(cell, {}).problem.empty();
}

/// A spreadsheet's errors, such as #N/A and #####, are cells and not comments.
bool is_comment(std::string_view line) {
    const std::size_t first = line.find_first_not_of('#');
    return first > 0 && first < line.size() &&
           (line[first] == ' ' || std::islower(static_cast<unsigned char>(line[first])) != 0 ||
            line == "#\n");
}

} // namespace

Sheet::Sheet(std::istream& stream, Schema schema, DecimalMark mark, Notify notify)
    : text_(stream), schema_(std::move(schema)), notation_{mark, mark != DecimalMark::unknown},
      notify_(std::move(notify)) {
    find_header();
    // The first rows may hold only numbers such as 1.234, which later ones explain.
    std::size_t bytes_held = 0;
    while (notation_.mark == DecimalMark::unknown && read_ahead_.size() < most_rows_read_ahead &&
           bytes_held < 4 * longest_row) {
        std::optional<Unread> unread = read_row();
        if (!unread) {
            break;
        }
        for (const std::string& cell : unread->cells) {
            bytes_held += sizeof(std::string) + cell.size();
        }
        read_ahead_.push_back(std::move(*unread));
    }
    if (notation_.mark == DecimalMark::unknown && separator_ == ',') {
        notation_.mark = DecimalMark::point;
    }
}

// A title need not be valid CSV, so a record is tried from the start of each line.
void Sheet::find_header() {
    Heading best;
    for (; row_ <= most_lines_above_header && !text_.line_at(0).empty();
         text_.skip(text_.line_at(0).size())) {
        ++row_;
        for (const char separator : schema_.separators) {
            const Record record = first_record(text_, separator);
            Heading heading = schema_.read(row_, record.fault.empty() ? record.cells : Cells());
            if (separator == ' ' && heading.found > 0 && !numbers_follow(record)) {
                continue;
            }
            if (heading.complete) {
                separator_ = separator;
                text_.skip(record.size);
                adopt(heading);
                notice_swallowed_rows(record.cells);
                return;
            }
            if (heading.found > best.found) {
                best = std::move(heading);
            }
        }
    }
    throw BadFile(best.found > 0 ? best.fault
                  : row_ == 0    ? "the file is empty"
                                 : "no header: none of the first rows names " + schema_.looked_for);
}

/// Spaces also separate the words of a title, such as "x against time".
bool Sheet::numbers_follow(const Record& header) {
    std::size_t offset = header.size;
    while (offset < longest_row && text_.line_at(offset) == "\n") {
        ++offset;
    }
    const Cells below = first_record(text_, ' ', offset).cells;
    return below.size() > 1 && std::ranges::all_of(below, is_number);
}

void Sheet::adopt(const Heading& heading) {
    if (!heading.fault.empty()) {
        throw BadFile(heading.fault);
    }
    if (layout_) {
        notify_(fmt::format("row {} is another header, and the rows below are read by it", row_));
    }
    if (!heading.notice.empty()) {
        notify_(heading.notice);
    }
    layout_ = std::make_shared<const Layout>(heading.layout);
    units_row_ = schema_.may_have_units ? row_ + 1 : 0;
}

/// A row with no number in any wanted column begins another table if it names one of them, or if
/// it is all words and follows a blank row.
bool Sheet::adopt_if_header(const Cells& cells, bool after_blank_row) {
    for (std::size_t i = 0; i < schema_.wanted.size(); ++i) {
        const auto position = layout_->positions[i];
        if (position && *position < cells.size() &&
            parse_number(cells[*position], notation_).problem.empty()) {
            return false;
        }
    }
    const Heading heading = schema_.read(row_, cells);
    const bool all_words = cells.size() > 1 && std::all_of(cells.begin(), cells.end(), is_word);
    if (heading.found == 0 && !(after_blank_row && all_words)) {
        return false;
    }
    adopt(heading);
    return true;
}

/// Two ditto marks, one below the other, are valid CSV for a cell that holds all between them.
void Sheet::notice_swallowed_rows(const Cells& cells) const {
    for (std::size_t position = 0; position < cells.size(); ++position) {
        const std::string& cell = cells[position];
        const auto count = [&](char c) {
            return static_cast<std::size_t>(std::count(cell.begin(), cell.end(), c));
        };
        if (count('\n') > 0 && count(separator_) + 1 >= layout_->named_width) {
            notify_(fmt::format("row {}, column {}: its quotes enclose {} lines, which look like "
                                "rows but are read as one cell. Write a ditto mark as \"\"\"\"",
                                row_, letters_of(position), count('\n') + 1));
        }
    }
}

std::optional<Sheet::Unread> Sheet::read_row() {
    for (bool after_blank_row = false;;) {
        Record record = first_record(text_, separator_);
        if (record.size == 0) {
            return std::nullopt;
        }
        if (schema_.may_have_comments && is_comment(text_.line_at(0)) &&
            !(record.fault.empty() && schema_.read(row_ + 1, record.cells).complete)) {
            text_.skip(text_.line_at(0).size());
            ++row_;
            continue;
        }
        text_.skip(record.size);
        ++row_;
        if (!record.fault.empty()) {
            throw BadFile(fmt::format("row {}, column {} {}", row_, letters_of(record.cells.size()),
                                      record.fault));
        }
        notice_swallowed_rows(record.cells);
        const bool blank = is_blank_from(record.cells, 0);
        if (row_ == units_row_ && !blank && std::ranges::none_of(record.cells, is_number)) {
            notify_(fmt::format("Row {} is taken for units, and no value is converted.", row_));
        } else if (!blank && !adopt_if_header(record.cells, after_blank_row)) {
            learn_mark(record.cells);
            return Unread{{row_, layout_}, std::move(record.cells)};
        }
        after_blank_row = blank;
    }
}

void Sheet::learn_mark(const Cells& cells) {
    for (std::size_t i = 0; i < schema_.wanted.size() && notation_.mark == DecimalMark::unknown;
         ++i) {
        if (const auto position = layout_->positions[i]; position && *position < cells.size()) {
            notation_.mark = evident_mark(cells[*position]);
        }
    }
}

Row Sheet::convert(Unread unread) const {
    const Cells& cells = unread.cells;
    Row row = std::move(unread.row);
    const Layout& layout = *row.layout;
    // A cell too many or too few shifts the others, which would then be read as the wrong numbers.
    if (cells.size() < layout.named_width || cells.size() > layout.full_width ||
        !is_blank_from(cells, layout.named_width)) {
        row.problem = fmt::format("row {} has {} cells under a header of {}", row.number,
                                  cells.size(), layout.named_width);
        if (separator_ == ',' && cells.size() > layout.named_width) {
            row.problem += "; a number with a comma in it needs quotes";
        }
        return row;
    }
    for (std::size_t i = 0; i < schema_.wanted.size(); ++i) {
        const auto position = layout.positions[i];
        const std::string_view text = position ? std::string_view(cells[*position]) : "";
        const ParsedNumber number = !text.empty() ? parse_number(text, notation_)
                                    : schema_.wanted[i].fallback
                                        ? ParsedNumber{*schema_.wanted[i].fallback}
                                        : ParsedNumber{0, "is empty"};
        if (!number.problem.empty()) {
            row.problem =
                layout.place(row.number, i) + (text.empty() ? " " : ": " + in_quotes(text) + ' ');
            row.problem += number.problem;
            return row;
        }
        row.values.push_back(number.value);
        row.digits.push_back(number.digits);
    }
    return row;
}

std::optional<Row> Sheet::next() {
    if (read_ahead_.empty()) {
        std::optional<Unread> unread = read_row();
        return unread ? std::optional(convert(std::move(*unread))) : std::nullopt;
    }
    Row row = convert(std::move(read_ahead_.front()));
    read_ahead_.pop_front();
    return row;
}

} // namespace verify::sheets
