#include "verify/check/records.hpp"

#include <csv.h>

#include <algorithm>

namespace verify::sheets {
namespace {

class Parser {
  public:
    // Strict, because a lenient parser lets a stray quote swallow the rows after it.
    explicit Parser(char separator) {
        csv_init(&parser_, CSV_STRICT | CSV_REPALL_NL);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_blk_size(&parser_, 1 << 12);
        if (separator == '\t') {
            csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
        } else if (separator == ' ') {
            csv_set_space_func(&parser_, [](unsigned char c) { return c == '\t' ? 1 : 0; });
        }
    }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { csv_free(&parser_); }

    /// False at a stray quote. One inside a cell that began without any is text, as in 5" ball.
    bool feed(std::string_view text) {
        while (!(text = parse(text)).empty()) {
            if (parser_.quoted != 0) {
                return false;
            }
            csv_set_opts(&parser_, CSV_REPALL_NL);
            parse(text.substr(0, 1));
            csv_set_opts(&parser_, CSV_STRICT | CSV_REPALL_NL);
            text.remove_prefix(1);
        }
        return true;
    }

    Cells cells;
    bool complete = false;

  private:
    /// Returns the text from the first byte that libcsv refuses.
    std::string_view parse(std::string_view text) {
        const auto end_cell = [](void* bytes, std::size_t size, void* self) {
            std::string_view cell(static_cast<const char*>(bytes), size);
            if (cell.find('\n') == cell.npos) {
                cell.remove_prefix(std::min(cell.find_first_not_of(" \t"), cell.size()));
                cell = cell.substr(0, cell.find_last_not_of(" \t") + 1);
            }
            static_cast<Parser*>(self)->cells.emplace_back(cell);
        };
        const auto end_record = [](int, void* self) {
            static_cast<Parser*>(self)->complete = true;
        };
        return text.substr(
            csv_parse(&parser_, text.data(), text.size(), end_cell, end_record, this));
    }

    csv_parser parser_{};
};

} // namespace

// libcsv cannot be told to stop at a record's end, so it is given one line at a time.
Record first_record(Text& text, char separator, std::size_t offset) {
    Parser parser(separator);
    Record record;
    while (!parser.complete && record.fault.empty()) {
        const std::string_view line =
            record.size <= longest_row ? text.line_at(offset + record.size) : "";
        record.size += line.size();
        if (record.size == 0) {
            break;
        }
        if (line.empty()) {
            record.fault = "opens a quote that is not closed, within the file or within 1 MiB";
        } else if (!parser.feed(line)) {
            record.fault =
                "has a stray quote; put the whole cell in quotes, and double those inside";
        }
    }
    record.cells = std::move(parser.cells);
    if (separator == ' ') {
        std::erase_if(record.cells, [](const std::string& cell) {
            return cell.empty() || cell == "#" || cell == "%";
        });
    }
    return record;
}

std::string letters_of(std::size_t position) {
    return (position < 26 ? "" : letters_of(position / 26 - 1)) +
           static_cast<char>('A' + position % 26);
}

} // namespace verify::sheets
