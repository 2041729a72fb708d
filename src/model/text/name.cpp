#include "model/text/name.hpp"

#include <algorithm>

namespace math_engine::model {

/// An edit inserts, deletes or replaces a byte, or swaps two neighbours.
void Nearest::offer(const Name& name) {
    // Only the beginnings are compared, which keeps the search linear in the text.
    constexpr std::size_t longest = 32;
    const std::size_t rows = std::min(name.size(), longest);
    const std::size_t columns = std::min(wanted_.size(), longest);
    const auto match = [&](std::size_t row, std::size_t column) {
        return lower_case(name[row - 1]) == lower_case(wanted_[column - 1]);
    };
    std::size_t edits[longest + 1][longest + 1];
    for (std::size_t i = 0; i <= rows; ++i) {
        for (std::size_t j = 0; j <= columns; ++j) {
            std::size_t& fewest = edits[i][j] = i + j;
            if (i > 0 && j > 0) {
                fewest = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                                   edits[i - 1][j - 1] + (match(i, j) ? 0 : 1)});
            }
            if (i > 1 && j > 1 && match(i, j - 1) && match(i - 1, j)) {
                fewest = std::min(fewest, edits[i - 2][j - 2] + 1);
            }
        }
    }
    // Of two that are as near, a slip of the finger more often keeps the first letter.
    const std::size_t distance = 2 * edits[rows][columns] + (columns > 0 && match(1, 1) ? 0 : 1);
    if (distance < distance_) {
        distance_ = distance;
        best = name;
    }
}

} // namespace math_engine::model
