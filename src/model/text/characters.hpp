// The characters of a model's text: UTF-8, and what word processors put in place of ASCII.
#pragma once

#include <cstddef>
#include <cstdint>

namespace math_engine::model {

inline constexpr char32_t end_of_text = 0x110000;
inline constexpr char32_t not_utf8 = 0x110001;

struct Character {
    char32_t code;
    std::uint32_t bytes;
};

/// A byte that begins no well-formed sequence is a `not_utf8` by itself.
inline Character decode(const char* at, const char* end) {
    if (at == end) {
        return {end_of_text, 0};
    }
    const auto lead = static_cast<unsigned char>(*at);
    if (lead < 0x80) {
        return {lead, 1};
    }
    const std::uint32_t bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc0 || lead > 0xf4 || static_cast<std::size_t>(end - at) < bytes) {
        return {not_utf8, 1};
    }
    char32_t code = lead & (0x7fU >> bytes);
    for (std::uint32_t i = 1; i < bytes; ++i) {
        const auto next = static_cast<unsigned char>(at[i]);
        if (next >> 6 != 2) {
            return {not_utf8, 1};
        }
        code = code << 6 | (next & 0x3fU);
    }
    constexpr char32_t least[] = {0x80, 0x800, 0x10000};
    const bool is_surrogate = code >> 11 == 0xd800 >> 11;
    return code < least[bytes - 2] || code >= end_of_text || is_surrogate ? Character{not_utf8, 1}
                                                                          : Character{code, bytes};
}

/// The character that the grammar knows for this one.
inline char32_t plain(char32_t code) {
    struct Substitute {
        char32_t first;
        char32_t last;
        char32_t meant;
    };
    static constexpr Substitute substitutes[] = {
        {0x00a0, 0x00a0, ' '}, {0x2000, 0x200b, ' '}, {0x202f, 0x202f, ' '}, {0xfeff, 0xfeff, ' '},
        {U'‐', U'‑', '-'},     {U'–', U'–', '-'},     {U'−', U'−', '-'},     {U'×', U'×', '*'},
        {U'·', U'·', '*'},     {U'⋅', U'⋅', '*'},     {U'∗', U'∗', '*'},     {U'÷', U'÷', '/'},
        {U'‘', U'’', '\''},    {U'′', U'′', '\''},    {U'´', U'´', '\''},    {U'″', U'″', '"'},
        {U'“', U'”', '"'},     {0x2060, 0x2060, ' '},
    };
    if (code < 0x80) {
        return code == '\t' || code == '\v' || code == '\f' ? ' ' : code == '\r' ? '\n' : code;
    }
    for (const Substitute& substitute : substitutes) {
        if (code >= substitute.first && code <= substitute.last) {
            return substitute.meant;
        }
    }
    return code;
}

inline char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline bool is_digit(char32_t code) {
    return code >= '0' && code <= '9';
}

inline bool is_within(char32_t code, char32_t first, char32_t last) {
    return code - first <= last - first;
}

/// Of a `plain` character. Unicode's blocks are Latin, Greek with Cyrillic, and their extensions.
inline bool begins_name(char32_t code) {
    return is_within(code, 'a', 'z') || is_within(code, 'A', 'Z') || code == '_' || code == U'µ' ||
           is_within(code, 0xc0, 0x24f) || is_within(code, 0x386, 0x52f) ||
           is_within(code, 0x1e00, 0x1fff);
}

/// Some systems save an accent as a character of its own.
inline bool continues_name(char32_t code) {
    return begins_name(code) || is_digit(code) || is_within(code, U'₀', U'₉') ||
           is_within(code, 0x300, 0x36f);
}

/// Whether it may stand in a message.
inline bool is_printable(char32_t code) {
    return code >= ' ' && (code < 0x7f || code >= 0xa0) && code < end_of_text;
}

} // namespace math_engine::model
