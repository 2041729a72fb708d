// Numbers as people and spreadsheets write them. Where a text could mean two numbers, it means
// none.
#pragma once

#include <string_view>

namespace verify::sheets {

enum class DecimalMark : char { unknown = 0, point = '.', comma = ',' };

struct Notation {
    DecimalMark mark = DecimalMark::unknown;
    /// The user has named the mark, so a lone other mark can be trusted to part thousands.
    bool stated = false;
};

/// The mark that a number can only be using: that of "0,5" or "1,234.5", but none for "1.234".
DecimalMark evident_mark(std::string_view text);

/// How a decimal was written: 0.0120 has 3 significant digits, and its last is in the place -4.
struct Digits {
    int significant = 0;
    int last_place = 0;
};

struct ParsedNumber {
    double value = 0;
    std::string_view
        problem{};   ///< Empty if there is none; otherwise it follows the text in a message.
    Digits digits{}; ///< A hexadecimal float has all 17.
};

/// Rounds to the nearest double. Takes hexadecimal floats, "nan" and "inf" as well.
ParsedNumber parse_number(std::string_view text, Notation notation);

} // namespace verify::sheets
