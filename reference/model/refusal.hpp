// Why a text is no model.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace reference::model {

/// Both count from 1, and the column in characters. Both are 0 for a fault outside the text.
struct Place {
    std::size_t line = 0;
    std::size_t column = 0;
};

/// what() is the cause, without the place.
struct Refusal : std::runtime_error {
    enum class Kind { mistake, unsupported, too_large };

    Refusal(Place where, const std::string& cause, Kind why = Kind::mistake)
        : std::runtime_error(cause), place(where), kind(why) {}

    Place place;
    Kind kind;
};

inline constexpr std::size_t longest_text = std::size_t{1} << 24;
inline constexpr std::size_t deepest_nesting = 200;
inline constexpr std::size_t largest_expansion = std::size_t{1} << 23;

} // namespace reference::model
