#include "verify/check/number.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>

namespace verify::sheets {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view not_a_number = "is not a number";

/// With a plain minus sign, and a plain space for each other way to part thousands.
std::string in_ascii(std::string_view text) {
    struct Spelling {
        std::string_view from;
        char to;
    };
    constexpr std::array<Spelling, 8> spellings{{{"\u2212", '-'},
                                                 {"\u2013", '-'},
                                                 {"\u00a0", ' '},
                                                 {"\xa0", ' '}, // The same in Windows-1252.
                                                 {"\u2009", ' '},
                                                 {"\u202f", ' '},
                                                 {"\u2019", ' '},
                                                 {"'", ' '}}};
    std::string plain;
    while (!text.empty()) {
        const auto* found =
            std::find_if(spellings.begin(), spellings.end(), [&](const Spelling& s) {
                return text[0] == s.from[0] && text.starts_with(s.from);
            });
        plain += found == spellings.end() ? text.front() : found->to;
        text.remove_prefix(found == spellings.end() ? 1 : found->from.size());
    }
    plain.erase(0, plain.find_first_not_of(' '));
    plain.erase(plain.find_last_not_of(' ') + 1);
    return plain;
}

Digits digits_of(const std::string& text) {
    constexpr long farthest = 1 << 21; // Past any row's length, and far from the end of int.
    if (text.find_first_of("xX") != text.npos) {
        return {17, -farthest};
    }
    const std::size_t end = std::min(text.find_first_of("eE"), text.size());
    const std::size_t point = std::min(text.find('.'), end);
    const std::size_t first = std::min(text.find_first_of("123456789"), end);
    const long exponent = end < text.size() ? std::strtol(&text[end + 1], nullptr, 10) : 0;
    return {static_cast<int>(end - first) - (first < point && point < end ? 1 : 0),
            static_cast<int>(std::clamp(exponent, -farthest, farthest)) -
                static_cast<int>(end - std::min(point + 1, end))};
}

/// The whole text, by strtod. The program never leaves the "C" locale.
ParsedNumber convert(const std::string& text) {
    char* end = nullptr;
    errno = 0;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || end != text.c_str() + text.size()) {
        return {0, not_a_number};
    }
    if (errno == ERANGE && (value == 0 || std::isinf(value))) {
        return {0, value == 0 ? "is too small for a double" : "is too large for a double"};
    }
    return {.value = value, .digits = digits_of(text)};
}

/// Whether `whole` is digits, either plain or in groups as in "12,345,678".
bool is_whole_number(std::string_view whole) {
    const std::size_t first = whole.find_first_not_of(digits);
    if (first == whole.npos) {
        return true;
    }
    if (first == 0 || first > 3 || whole.front() == '0' || (whole.size() - first) % 4 != 0) {
        return false;
    }
    for (std::size_t i = first; i < whole.size(); ++i) {
        if ((i - first) % 4 == 0 ? whole[i] != whole[first]
                                 : digits.find(whole[i]) == digits.npos) {
            return false;
        }
    }
    return true;
}

/// The text as C would write it, if it is well formed with this decimal mark.
std::optional<std::string> spelled_for_c(const std::string& text, DecimalMark mark) {
    const std::size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    const std::size_t end = std::min(text.find_first_not_of("0123456789., ", start), text.size());
    const std::size_t point = std::min(text.find(static_cast<char>(mark), start), end);
    std::string whole = text.substr(start, point - start);
    const bool grouped = whole.find_first_not_of(digits) != whole.npos;
    const std::string fraction = point < end ? text.substr(point + 1, end - point - 1) : "";
    if (!is_whole_number(whole) || fraction.find_first_not_of(digits) != fraction.npos ||
        (grouped && end < text.size())) { // Nobody groups the digits before an exponent.
        return std::nullopt;
    }
    std::erase_if(whole, [](char c) { return digits.find(c) == digits.npos; });
    return text.substr(0, start) + whole + (point < end ? "." : "") + fraction + text.substr(end);
}

/// What the text means with each mark.
struct Readings {
    explicit Readings(std::string_view text) {
        const std::string plain = in_ascii(text);
        with_point = spelled_for_c(plain, DecimalMark::point);
        with_comma = spelled_for_c(plain, DecimalMark::comma);
    }
    std::optional<std::string> with_point, with_comma;
};

} // namespace

DecimalMark evident_mark(std::string_view text) {
    const auto [with_point, with_comma] = Readings(text);
    if (with_point.has_value() == with_comma.has_value() ||
        !convert(with_point ? *with_point : *with_comma).problem.empty()) {
        return DecimalMark::unknown;
    }
    return with_point ? DecimalMark::point : DecimalMark::comma;
}

ParsedNumber parse_number(std::string_view text, Notation notation) {
    const auto [with_point, with_comma] = Readings(text);
    if (!with_point && !with_comma) {
        return {0, not_a_number};
    }
    const bool comma = !with_point || (with_comma && notation.mark == DecimalMark::comma);
    const std::string& reading = comma ? *with_comma : *with_point;
    const ParsedNumber number = convert(reading);
    if (!number.problem.empty() || with_point == with_comma) {
        return number;
    }
    if (with_point && with_comma) {
        const bool taken_as_decimal = reading.find('.') != reading.npos;
        if (notation.mark == DecimalMark::unknown || !(taken_as_decimal || notation.stated)) {
            return {
                0, "is ambiguous: its mark may part decimals or thousands; give --decimal point or "
                   "--decimal comma"};
        }
    } else if (notation.mark == (comma ? DecimalMark::point : DecimalMark::comma)) {
        return {0, comma ? "needs a decimal comma, but this file is read with decimal points"
                         : "needs a decimal point, but this file is read with decimal commas"};
    }
    return number;
}

} // namespace verify::sheets
