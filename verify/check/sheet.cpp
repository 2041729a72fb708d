#include "verify/check/sheet.hpp"

#include <algorithm>
#include <cctype>

namespace verify {
namespace {

constexpr std::size_t most_lines_above_header = 100;
constexpr std::size_t most_rows_read_ahead = 1000;

/// Letters and digits alone, in lower case, so that "Position M X" is "position_m.x".
std::string key_of(std::string_view name) {
    std::string key;
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isalnum(byte) != 0) {
            key += static_cast<char>(std::tolower(byte));
        }
    }
    return key;
}

/// The user's text, made short and safe for a terminal.
std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = "'";
    for (const char c : text.substr(0, longest)) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isprint(byte) != 0) {
            shown += c;
        } else {
            shown += {'\\', 'x', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
        }
    }
    return shown + (text.size() > longest ? "...'" : "'");
}

/// A, B, ..., Z, AA, ...
std::string letters_of(std::size_t position) {
    return (position < 26 ? "" : letters_of(position / 26 - 1)) +
           static_cast<char>('A' + position % 26);
}

void add_to_list(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ", ") + item;
}

bool is_blank_from(const Cells& cells, std::size_t first) {
    return std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(first), cells.end(),
                       [](const std::string& cell) { return cell.empty(); });
}

/// A line, tried as the header.
struct Candidate {
    std::size_t row = 0;
    char separator = ',';
    Cells cells{};
    std::size_t found = 0;
    std::string missing{};
};

Candidate try_header(std::size_t row, const std::string& line, char separator,
                     const std::vector<Column>& wanted) {
    Candidate candidate{row, separator};
    RecordParser parser(separator);
    if (parser.feed(line) == RecordParser::State::complete) {
        candidate.cells = parser.take();
    }
    Cells keys(candidate.cells.size());
    std::transform(candidate.cells.begin(), candidate.cells.end(), keys.begin(), key_of);
    for (const Column& column : wanted) {
        if (std::find(keys.begin(), keys.end(), key_of(column.name)) != keys.end()) {
            ++candidate.found;
        } else if (!column.fallback) {
            add_to_list(candidate.missing, column.name);
        }
    }
    return candidate;
}

} // namespace

Sheet::Sheet(std::istream& stream, std::vector<Column> wanted, DecimalMark mark)
    : lines_(stream), wanted_(std::move(wanted)), notation_{mark, mark != DecimalMark::unknown} {
    read_header();
    // The first rows may hold only numbers such as 1.234, which later ones explain.
    std::size_t bytes_held = 0;
    while (notation_.mark == DecimalMark::unknown && read_ahead_.size() < most_rows_read_ahead &&
           bytes_held < 4 * longest_row) {
        std::optional<Record> record = read_record();
        if (!record) {
            break;
        }
        for (const std::string& cell : record->cells) {
            bytes_held += sizeof(std::string) + cell.size();
        }
        read_ahead_.push_back(std::move(*record));
    }
    if (notation_.mark == DecimalMark::unknown && separator_ == ',') {
        notation_.mark = DecimalMark::point;
    }
}

void Sheet::read_header() {
    Candidate best;
    for (std::string line; row_ <= most_lines_above_header && lines_.next(line);) {
        ++row_;
        for (const char separator : {',', ';', '\t', '|'}) {
            Candidate candidate = try_header(row_, line, separator, wanted_);
            if (candidate.missing.empty()) {
                separator_ = separator;
                adopt_header(candidate.cells);
                return;
            }
            if (candidate.found > best.found) {
                best = std::move(candidate);
            }
        }
    }
    if (best.found > 0) {
        throw BadFile("the header in row " + std::to_string(best.row) + " lacks " + best.missing);
    }
    throw BadFile(row_ == 0 ? "the file is empty"
                            : "no header: none of the first rows names " + wanted_.front().name +
                                  " or another of this query's columns, which --template prints");
}

void Sheet::adopt_header(const Cells& header) {
    parser_.emplace(separator_);
    positions_.resize(wanted_.size());
    full_width_ = header.size();
    for (std::size_t position = 0; position < header.size(); ++position) {
        if (header[position].empty()) {
            continue;
        }
        named_width_ = position + 1;
        const std::string key = key_of(header[position]);
        const auto column = std::find_if(wanted_.begin(), wanted_.end(),
                                         [&](const Column& c) { return key_of(c.name) == key; });
        if (column == wanted_.end()) {
            add_to_list(ignored_, in_quotes(header[position]));
            continue;
        }
        const auto index = static_cast<std::size_t>(column - wanted_.begin());
        if (positions_[index]) {
            throw BadFile(place(row_, index) + " comes again in column " + letters_of(position));
        }
        positions_[index] = position;
    }
}

std::optional<Sheet::Record> Sheet::read_record() {
    std::size_t length = 0;
    const auto refuse = [&](const char* cause) {
        return BadFile("row " + std::to_string(row_ + 1) + ", column " +
                       letters_of(parser_->take().size()) + cause);
    };
    for (std::string line; length <= longest_row && lines_.next(line);) {
        length += line.size() + 1;
        const auto state = parser_->feed(line);
        if (state == RecordParser::State::stray_quote) {
            throw refuse(
                " has a stray quote; put the whole cell in quotes, and double those inside");
        }
        if (state == RecordParser::State::complete) {
            Record record{++row_, parser_->take()};
            if (!is_blank_from(record.cells, 0)) {
                learn_mark(record.cells);
                return record;
            }
            length = 0;
        }
    }
    if (length > 0) {
        throw refuse(" opens a quote that is not closed, within the file or within 1 MiB");
    }
    return std::nullopt;
}

void Sheet::learn_mark(const Cells& cells) {
    for (const auto& position : positions_) {
        if (notation_.mark == DecimalMark::unknown && position && *position < cells.size()) {
            notation_.mark = evident_mark(cells[*position]);
        }
    }
}

std::string Sheet::place(std::size_t row, std::size_t wanted_index) const {
    const auto& position = positions_.at(wanted_index);
    return "row " + std::to_string(row) + ", column " +
           (position ? letters_of(*position) + " (" : "(") + wanted_[wanted_index].name + ')';
}

Row Sheet::convert(const Record& record) const {
    const Cells& cells = record.cells;
    Row row{record.number};
    // A cell too many or too few shifts the others, which would then be read as the wrong numbers.
    if (cells.size() < named_width_ || cells.size() > full_width_ ||
        !is_blank_from(cells, named_width_)) {
        row.problem = "row " + std::to_string(row.number) + " has " + std::to_string(cells.size()) +
                      " cells under a header of " + std::to_string(named_width_);
        if (separator_ == ',' && cells.size() > named_width_) {
            row.problem += "; a number with a comma in it needs quotes";
        }
        return row;
    }
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
        const std::string_view text = positions_[i] ? std::string_view(cells[*positions_[i]]) : "";
        const ParsedNumber number = !text.empty()         ? parse_number(text, notation_)
                                    : wanted_[i].fallback ? ParsedNumber{*wanted_[i].fallback}
                                                          : ParsedNumber{0, "is empty"};
        if (!number.problem.empty()) {
            row.problem =
                place(row.number, i) + (text.empty() ? " " : ": " + in_quotes(text) + ' ');
            row.problem += number.problem;
            return row;
        }
        row.values.push_back(number.value);
    }
    return row;
}

std::optional<Row> Sheet::next() {
    if (read_ahead_.empty()) {
        const std::optional<Record> record = read_record();
        return record ? std::optional(convert(*record)) : std::nullopt;
    }
    Row row = convert(read_ahead_.front());
    read_ahead_.pop_front();
    return row;
}

} // namespace verify
