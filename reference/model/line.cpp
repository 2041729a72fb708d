#include "reference/model/line.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "reference/model/names.hpp"

namespace reference::model {
namespace {

/// For a byte that is no UTF-8, and for a zero, which stands for the end of a line.
constexpr char32_t no_character = 0x110000;

char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    text.remove_prefix(1);
    if (length == 0) {
        return lead == 0 ? no_character : lead;
    }
    char32_t code = lead & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i, text.remove_prefix(1)) {
        if (text.empty() || (text[0] & 0xc0) != 0x80) {
            return no_character;
        }
        code = code << 6U | static_cast<char32_t>(text[0] & 0x3f);
    }
    const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return length == 1 || length > 4 || code < least || code > 0x10ffff || is_surrogate
               ? no_character
               : code;
}

std::string utf8(std::u32string_view characters) {
    std::string text;
    for (const char32_t code : characters) {
        const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        text += static_cast<char>((more == 0 ? 0 : 0xff80U >> more) | code >> (6 * more));
        for (unsigned i = more; i-- > 0;) {
            text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3fU));
        }
    }
    return text;
}

bool is_among(char32_t c, std::u32string_view set) {
    return set.find(c) != set.npos;
}

char32_t plain(char32_t c) {
    if (c >= ' ' && c < 0x80) {
        return c;
    }
    if ((c >= 0x2000 && c <= 0x200b) || is_among(c, U"\t\v\f\u00a0\u202f\u2060\ufeff")) {
        return ' ';
    }
    for (const std::u32string_view alike : {U"-−–‐‑", U"*×·⋅∗", U"/÷", U"'’‘′´", U"\"″”“"}) {
        if (is_among(c, alike)) {
            return alike[0];
        }
    }
    return c;
}

bool is_digit(char32_t c) {
    return c >= '0' && c <= '9';
}

bool is_printable(char32_t c) {
    return c >= ' ' && (c < 0x7f || c >= 0xa0) && c != no_character;
}

bool is_letter(char32_t c) {
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    return within('a', 'z') || within('A', 'Z') || c == '_' || c == U'µ' || // Latin,
           within(0xc0, 0x24f) || within(0x1e00, 0x1eff) ||                 // with accents,
           within(0x386, 0x3ff) || within(0x1f00, 0x1fff) ||                // Greek,
           within(0x400, 0x52f);                                            // and Cyrillic.
}

bool continues_name(char32_t c) {
    const bool is_accent = c >= 0x300 && c < 0x370;
    return is_letter(c) || is_digit(c) || (c >= U'₀' && c <= U'₉') || is_accent;
}

/// With more words than one after it, "#include" begins a comment.
bool is_inclusion(std::string_view comment) {
    if (comment.size() < 8 || lower_case(std::string(comment.substr(0, 7))) != "include" ||
        continues_name(static_cast<char32_t>(comment[7]))) {
        return false;
    }
    const std::size_t word = comment.find_first_not_of(" \t", comment.find_first_of(" \t"));
    return word != comment.npos &&
           comment.find_first_not_of(" \t", comment.find_first_of(" \t", word)) == comment.npos;
}

bool is_blank_text(std::string_view bytes) {
    while (!bytes.empty()) {
        if (plain(take_character(bytes)) != ' ') {
            return false;
        }
    }
    return true;
}

} // namespace

Line::Line(std::string_view& text, std::size_t& line_count) : first_line_(line_count + 1) {
    bool is_blank = true; // So far, but for the ends of lines that were continued.
    for (bool continued = true; continued; continued = continued && !text.empty()) {
        std::string_view bytes = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(bytes.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
        ++line_count;
        starts_.push_back(text_.size());

        std::size_t end = starts_.back(); // Of all but the last spaces.
        bool commented = false;
        while (!bytes.empty() && !commented) {
            const char32_t c = plain(take_character(bytes));
            const bool is_first = is_blank;
            is_blank = is_blank && (c == ' ' || (c == '\\' && is_blank_text(bytes)));
            if (c == '#' && is_first && is_inclusion(bytes)) {
                throw Refusal({line_count, text_.size() - end + 1}, "#include is not supported",
                              Refusal::Kind::unsupported);
            }
            commented = c == '#' || (is_first && c == '"');
            text_ += commented ? U' ' : c;
            end = text_.back() == ' ' ? end : text_.size();
        }
        continued = !commented && end > starts_.back() && text_[end - 1] == '\\';
        text_.resize(end);
        if (continued) {
            text_.back() = ' ';
        }
    }
}

char32_t Line::peek() {
    while (at(position) == ' ') {
        ++position;
    }
    return at(position);
}

Place Line::place() {
    peek();
    const auto start = std::ranges::upper_bound(starts_, position) - 1;
    return {first_line_ + static_cast<std::size_t>(start - starts_.begin()), position - *start + 1};
}

bool Line::after_space() {
    peek();
    return at(position - 1) == ' ';
}

bool Line::take(std::u32string_view symbol) {
    const bool found = peek() == symbol[0] && text_.compare(position, symbol.size(), symbol) == 0;
    position += found ? symbol.size() : 0;
    return found;
}

bool Line::take_keyword(std::string_view lower_case_word) {
    const std::size_t start = position;
    const bool found = lower_case(take_name()) == lower_case_word;
    position = found ? position : start;
    return found;
}

std::string Line::take_to(std::size_t end) {
    const std::size_t start = std::exchange(position, end);
    return utf8(std::u32string_view(text_).substr(start, end - start));
}

std::string Line::take_name() {
    const bool begins = is_letter(peek());
    std::size_t end = position;
    while (begins && continues_name(at(end))) {
        ++end;
    }
    return take_to(end);
}

std::string Line::take_primed_name() {
    std::string name = take_name();
    while (!name.empty() && is_among(at(position), U"'\"")) {
        name += text_[position++] == '"' ? "''" : "'";
    }
    return name;
}

std::string Line::take_number() {
    const auto after_digits = [&](std::size_t index) {
        while (is_digit(at(index))) {
            ++index;
        }
        return index;
    };
    if (!is_digit(peek()) && !(peek() == '.' && is_digit(at(position + 1)))) {
        return "";
    }
    const Place start = place();
    std::size_t end = after_digits(position);
    end = at(end) == '.' ? after_digits(end + 1) : end;
    if (const std::size_t exponent = end + (is_among(at(end + 1), U"+-") ? 2 : 1);
        is_among(at(end), U"eE") && is_digit(at(exponent))) {
        end = after_digits(exponent);
    }
    std::string number = take_to(end);
    if (std::isinf(std::strtod(number.c_str(), nullptr))) {
        throw Refusal(start, "the number " + quoted_name(number) + " is beyond the largest double");
    }
    return number;
}

std::string Line::take_signed_number() {
    const std::size_t start = position;
    const bool negative = take(U"-");
    if (!negative) {
        take(U"+");
    }
    const std::string number = take_number();
    position = number.empty() ? start : position;
    return negative && !number.empty() ? "-" + number : number;
}

std::string Line::take_until(std::u32string_view ends) {
    peek();
    const auto next_line = std::ranges::upper_bound(starts_, position);
    std::size_t end = position;
    while (is_printable(at(end)) && at(end) != '\\' && !is_among(at(end), ends) &&
           (next_line == starts_.end() || end < *next_line)) {
        ++end;
    }
    while (end > position && text_[end - 1] == ' ') {
        --end;
    }
    return take_to(end);
}

void Line::skip_rest() {
    position = text_.size();
}

void Line::expect(std::u32string_view symbol) {
    if (!take(symbol)) {
        expected(quoted_name(utf8(symbol)));
    }
}

void Line::expected(const std::string& what) {
    const Place where = place();
    const char32_t c = peek();
    if (c == '[') {
        throw Refusal(where, "arrays are not supported", Refusal::Kind::unsupported);
    }
    const std::string found = c == 0              ? "the end of the line"
                              : c == no_character ? "a byte that is no text in UTF-8"
                              : !is_printable(c)  ? "a control character"
                              : is_letter(c)      ? quoted_name(take_name())
                                                  : quoted_name(utf8({&c, 1}));
    throw Refusal(where, "expected " + what + ", but found " + found);
}

std::string plain_name(std::string_view name) {
    std::u32string characters;
    while (!name.empty()) {
        const char32_t c = plain(take_character(name));
        characters += c == no_character ? std::u32string(U"\ufffd")
                      : c == '"'        ? std::u32string(U"''")
                                        : std::u32string(1, c);
    }
    characters.erase(characters.find_last_not_of(' ') + 1);
    return utf8(characters.erase(0, characters.find_first_not_of(' ')));
}

} // namespace reference::model
