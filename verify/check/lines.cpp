#include "verify/check/lines.hpp"

namespace verify {
namespace {

constexpr int end_of_file = std::char_traits<char>::eof();

/// Each half of a surrogate pair is encoded by itself: no name or number holds one.
void append_utf8(std::string& text, int unit) {
    const auto append = [&](int byte) { text += static_cast<char>(byte); };
    if (unit >= 0x800) {
        append(0xe0 | unit >> 12);
        append(0x80 | (unit >> 6 & 0x3f));
    } else {
        append(0xc0 | unit >> 6);
    }
    append(0x80 | (unit & 0x3f));
}

} // namespace

Lines::Lines(std::istream& stream) : bytes_(*stream.rdbuf()), read_ahead_(4, '\0') {
    read_ahead_.resize(static_cast<std::size_t>(bytes_.sgetn(read_ahead_.data(), 4)));
    if (read_ahead_ == "PK\3\4" || read_ahead_ == "\xd0\xcf\x11\xe0") {
        throw BadFile("this is a workbook or an archive, not text; save the sheet as CSV");
    }
    if (read_ahead_.starts_with("\xef\xbb\xbf")) {
        read_ahead_.erase(0, 3);
    } else if (read_ahead_.starts_with("\xff\xfe") || read_ahead_.starts_with("\xfe\xff")) {
        encoding_ = read_ahead_.front() == '\xff' ? Encoding::utf16_little : Encoding::utf16_big;
        read_ahead_.erase(0, 2);
    }
}

int Lines::next_byte() {
    if (read_ahead_.empty()) {
        return bytes_.sbumpc();
    }
    const auto byte = static_cast<unsigned char>(read_ahead_.front());
    read_ahead_.erase(0, 1);
    return byte;
}

int Lines::next_unit() {
    const int first = next_byte();
    if (encoding_ == Encoding::bytes || first == end_of_file) {
        return first;
    }
    const int second = next_byte();
    if (second == end_of_file) {
        throw BadFile("the file ends in the middle of a UTF-16 character");
    }
    return encoding_ == Encoding::utf16_little ? second << 8 | first : first << 8 | second;
}

bool Lines::next(std::string& line) {
    line.clear();
    ++count_;
    int unit = next_unit();
    if (after_carriage_return_ && unit == '\n') {
        unit = next_unit();
    }
    for (; unit != end_of_file && unit != '\n' && unit != '\r'; unit = next_unit()) {
        if (unit == 0 || line.size() >= longest_row) {
            throw BadFile("line " + std::to_string(count_) +
                          (unit == 0 ? " holds a NUL byte; save the file as CSV in UTF-8"
                                     : " is longer than 1 MiB"));
        }
        if (unit < 0x80 || encoding_ == Encoding::bytes) {
            line += static_cast<char>(unit);
        } else {
            append_utf8(line, unit);
        }
    }
    after_carriage_return_ = unit == '\r';
    return unit != end_of_file || !line.empty();
}

} // namespace verify
