// Text into records and cells, by libcsv.
#pragma once

#include "verify/check/text.hpp"

#include <vector>

namespace verify::sheets {

using Cells = std::vector<std::string>; ///< One of a single line has no spaces around it.

struct Record {
    Cells cells{};            ///< If there is a fault, those before it.
    std::size_t size = 0;     ///< Its bytes in the text; 0 at the end of the file.
    std::string_view fault{}; ///< Empty, or what is wrong with the next cell.
};

/// The record with which the text begins, `offset` bytes on. It is left unread, so another
/// separator can be tried. Spaces separate in runs, and a "#" or "%" before them, as in "# t x", is
/// no cell.
Record first_record(Text& text, char separator, std::size_t offset = 0);

/// The letters of a cell's column, as a spreadsheet shows them: A, B, ..., Z, AA, ...
std::string letters_of(std::size_t position);

} // namespace verify::sheets
