#include "verify/check/header.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace verify::sheets {
namespace {

bool is_in_key(char32_t c) {
    return c < 0x80 && std::isalnum(static_cast<int>(c)) != 0;
}

/// ASCII letters and digits alone, in lower case, so that "Position M X" is "position_m.x".
std::string key_of(std::string_view name) {
    std::string key;
    for (const char c : name) {
        if (const auto byte = static_cast<unsigned char>(c); is_in_key(byte)) {
            key += static_cast<char>(std::tolower(byte));
        }
    }
    return key;
}

/// The key of an optional column's name, less its unit and component: "angularvelocity".
std::string quantity_of(std::string_view name) {
    if (name.size() > 2 && name[name.size() - 2] == '.') {
        name.remove_suffix(2);
    }
    return key_of(name.substr(0, name.find("_rad")));
}

/// A byte that is not UTF-8 stands for itself, which is right for Windows-1252 from U+00A0 up.
std::u32string characters_of(std::string_view text) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    std::u32string characters;
    for (std::size_t next = 0; next < text.size();) {
        const std::size_t first = next;
        UChar32 c = 0;
        U8_NEXT(bytes, next, text.size(), c); // NOLINT(readability-braces-around-statements)
        next = c < 0 ? first + 1 : next;
        characters += c >= 0                 ? static_cast<char32_t>(c)
                      : bytes[first] == 0x89 ? U'‰'
                                             : char32_t{bytes[first]};
    }
    return characters;
}

/// The first character that `key_of` drops though it may change the unit: the sign of a unit or a
/// prefix, an exponent, or another alphabet's letter joined to the name. A symbol that stands
/// apart, as in "density ρ (kg per m3)", is none.
std::optional<char32_t> unit_sign_in(std::string_view name) {
    constexpr std::u32string_view signs = U"%％‰‱°℃℉′″\u00b5\u03bc\u00c5\u212b\u03a9\u2126";
    const std::u32string text = U' ' + characters_of(name) + U' ';
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        const auto c = static_cast<UChar32>(text[i]);
        const auto form = u_getIntPropertyValue(c, UCHAR_DECOMPOSITION_TYPE);
        const bool joined = is_in_key(text[i - 1]) || is_in_key(text[i + 1]);
        if (signs.find(text[i]) != signs.npos || form == U_DT_SUPER || form == U_DT_FRACTION ||
            form == U_DT_SQUARE || (joined && !is_in_key(text[i]) && u_isalnum(c) != 0)) {
            return text[i];
        }
        if (text[i - 1] == '^' && (c == '-' || c == U'−')) {
            return text[i];
        }
    }
    return std::nullopt;
}

std::string unicode_name(char32_t c) {
    std::array<char, 128> name{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(static_cast<UChar32>(c), U_EXTENDED_CHAR_NAME, name.data(), name.size() - 1,
               &status);
    return name.data();
}

void add_to_list(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ", ") + item;
}

class Header {
  public:
    Header(std::size_t row, Cells cells, std::vector<Column> wanted);

    /// How many of the wanted columns it names.
    [[nodiscard]] std::size_t found() const;
    /// Whether it names all that have no fallback.
    [[nodiscard]] bool complete() const;
    /// Throws BadFile if a column is missing, comes twice, or may be in another unit.
    void require_usable() const;

    [[nodiscard]] const Layout& layout() const { return layout_; }

    /// The names that are not wanted, quoted for a message. Empty if there are none.
    [[nodiscard]] std::string ignored() const;

  private:
    [[nodiscard]] std::optional<std::size_t> wanted_at(std::size_t position) const;
    void require_unrelated(std::size_t position) const;
    [[nodiscard]] std::string lack() const;
    [[nodiscard]] std::optional<std::size_t> nearest_to(std::size_t wanted_index) const;

    std::size_t row_;
    Cells cells_;
    std::vector<Column> wanted_;
    std::vector<std::string> keys_, wanted_keys_;
    Layout layout_;
};

Header::Header(std::size_t row, Cells cells, std::vector<Column> wanted)
    : row_(row), cells_(std::move(cells)), wanted_(std::move(wanted)) {
    layout_.positions.resize(wanted_.size());
    layout_.full_width = cells_.size();
    for (const Column& column : wanted_) {
        layout_.names.push_back(column.name);
        wanted_keys_.push_back(key_of(column.name));
    }
    for (std::size_t position = 0; position < cells_.size(); ++position) {
        keys_.push_back(key_of(cells_[position]));
        layout_.named_width = cells_[position].empty() ? layout_.named_width : position + 1;
        if (const auto index = wanted_at(position); index && !layout_.positions[*index]) {
            layout_.positions[*index] = position;
        }
    }
}

std::optional<std::size_t> Header::wanted_at(std::size_t position) const {
    const auto key = std::find(wanted_keys_.begin(), wanted_keys_.end(), keys_[position]);
    return key == wanted_keys_.end() ? std::nullopt
                                     : std::optional<std::size_t>(key - wanted_keys_.begin());
}

std::size_t Header::found() const {
    return static_cast<std::size_t>(std::count_if(layout_.positions.begin(),
                                                  layout_.positions.end(),
                                                  [](const auto& it) { return it.has_value(); }));
}

bool Header::complete() const {
    return std::equal(wanted_.begin(), wanted_.end(), layout_.positions.begin(),
                      [](const Column& column, const auto& at) { return at || column.fallback; });
}

void Header::require_usable() const {
    if (!complete()) {
        throw BadFile(lack());
    }
    for (std::size_t position = 0; position < cells_.size(); ++position) {
        const auto index = wanted_at(position);
        if (!index) {
            require_unrelated(position);
            continue;
        }
        if (layout_.positions[*index] != position) {
            throw BadFile(layout_.place(row_, *index) + " comes again in column " +
                          letters_of(position));
        }
        if (const auto sign = unit_sign_in(cells_[position])) {
            throw BadFile(fmt::format("{} is headed {}, whose {} may mean another unit. No unit is "
                                      "converted: give the values in SI, under the plain name",
                                      layout_.place(row_, *index), in_quotes(cells_[position]),
                                      unicode_name(*sign)));
        }
    }
}

/// To ignore "Angular velocity x (rpm)" would be to put a default in the place of the user's data.
void Header::require_unrelated(std::size_t position) const {
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
        if (!layout_.positions[i] &&
            keys_[position].find(quantity_of(wanted_[i].name)) != std::string::npos) {
            throw BadFile(fmt::format(
                "row {}, column {} is headed {}, but the header lacks {}. No unit is converted: "
                "give the values in SI under that name, or rename the column to have it ignored",
                row_, letters_of(position), in_quotes(cells_[position]), wanted_[i].name));
        }
    }
}

std::string Header::lack() const {
    std::string missing;
    std::string hint;
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
        if (layout_.positions[i] || wanted_[i].fallback) {
            continue;
        }
        add_to_list(missing, wanted_[i].name);
        if (const auto position = hint.empty() ? nearest_to(i) : std::nullopt) {
            hint = fmt::format(". Column {} is headed {}; a column must name its SI unit, and no "
                               "other is converted",
                               letters_of(*position), in_quotes(cells_[*position]));
        }
    }
    return fmt::format("the header in row {} lacks {}{}", row_, missing, hint);
}

/// Of the unwanted cells that begin with the column's first word, the most like it at both ends.
std::optional<std::size_t> Header::nearest_to(std::size_t wanted_index) const {
    const std::string& key = wanted_keys_[wanted_index];
    const std::string word = key.substr(0, wanted_[wanted_index].name.find_first_of("_."));
    std::optional<std::size_t> nearest;
    std::ptrdiff_t most_shared = 0;
    for (std::size_t position = 0; position < keys_.size(); ++position) {
        const std::string& other = keys_[position];
        const auto shared =
            (std::mismatch(key.begin(), key.end(), other.begin(), other.end()).first -
             key.begin()) +
            (std::mismatch(key.rbegin(), key.rend(), other.rbegin(), other.rend()).first -
             key.rbegin());
        if (other.starts_with(word) && !wanted_at(position) && shared > most_shared) {
            nearest = position;
            most_shared = shared;
        }
    }
    return nearest;
}

std::string Header::ignored() const {
    std::string names;
    for (std::size_t position = 0; position < cells_.size(); ++position) {
        if (!cells_[position].empty() && !wanted_at(position)) {
            add_to_list(names, in_quotes(cells_[position]));
        }
    }
    return names;
}

} // namespace

std::string Layout::place(std::size_t row, std::size_t wanted_index) const {
    const auto position = positions.at(wanted_index);
    return fmt::format("row {}, column {}({})", row, position ? letters_of(*position) + ' ' : "",
                       names.at(wanted_index));
}

Schema schema_in_si_units(const std::vector<Column>& wanted) {
    const auto read = [wanted](std::size_t row, const Cells& cells) {
        const Header header(row, cells, wanted);
        Heading heading{header.layout(), header.found(), header.complete()};
        if (const std::string ignored = header.ignored(); !ignored.empty()) {
            heading.notice = "Ignoring what this query has no column for: " + ignored;
        }
        try {
            header.require_usable();
        } catch (const BadFile& fault) {
            heading.fault = fault.what();
        }
        return heading;
    };
    return {wanted, read,
            wanted.front().name + " or another of this query's columns, which --template prints"};
}

} // namespace verify::sheets
