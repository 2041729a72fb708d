#include "verify/check/records.hpp"

#include <utility>

namespace verify {
namespace {

bool has_quoted_cell(std::string_view line, char separator) {
    bool at_start = true;
    for (const char c : line) {
        if (c == '"' && at_start) {
            return true;
        }
        at_start = c == separator || (at_start && (c == ' ' || c == '\t'));
    }
    return false;
}

} // namespace

// Strict, because a lenient parser lets a stray quote swallow the rows after it.
RecordParser::RecordParser(char separator) {
    csv_init(&parser_, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, 1 << 16);
    if (separator == '\t') {
        csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
    }
}

RecordParser::~RecordParser() {
    csv_free(&parser_);
}

RecordParser::State RecordParser::feed(std::string_view line) {
    const auto end_cell = [](void* text, std::size_t size, void* self) {
        std::string_view cell(static_cast<const char*>(text), size);
        cell.remove_prefix(std::min(cell.find_first_not_of(" \t"), cell.size()));
        cell = cell.substr(0, cell.find_last_not_of(" \t") + 1);
        static_cast<RecordParser*>(self)->cells_.emplace_back(cell);
    };
    const auto end_record = [](int, void* self) {
        static_cast<RecordParser*>(self)->complete_ = true;
    };
    // Where no cell opens with a quote, one further in is text, as in 5" ball. No line has a NUL.
    const bool quoting =
        !complete_ || has_quoted_cell(line, static_cast<char>(csv_get_delim(&parser_)));
    csv_set_quote(&parser_, quoting ? '"' : '\0');
    complete_ = false;
    for (const std::string_view part : {line, std::string_view("\n")}) {
        if (csv_parse(&parser_, part.data(), part.size(), end_cell, end_record, this) !=
            part.size()) {
            return State::stray_quote;
        }
    }
    return complete_ ? State::complete : State::inside_quotes;
}

Cells RecordParser::take() {
    return std::exchange(cells_, {});
}

} // namespace verify
