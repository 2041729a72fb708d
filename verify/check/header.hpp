// Which cell of a row holds which of the wanted columns.
#pragma once

#include "verify/check/records.hpp"

#include <functional>
#include <optional>

namespace verify::sheets {

struct Column {
    std::string name{};
    std::optional<double> fallback{}; ///< For a column that may be left out, or blank.
};

/// What a header says of the rows below it.
struct Layout {
    std::vector<std::optional<std::size_t>> positions{}; ///< Of each wanted column.
    std::vector<std::string> names{};
    std::size_t named_width = 0; ///< The header, less its blank last cells.
    std::size_t full_width = 0;

    /// "row 7, column D (mass_kg)"
    [[nodiscard]] std::string place(std::size_t row, std::size_t wanted_index) const;
};

/// A record, read as a header.
struct Heading {
    Layout layout{};
    std::size_t found = 0; ///< How many of the wanted columns it names.
    bool complete = false; ///< It names all that are needed.
    std::string fault{};   ///< Why the rows below cannot be read by it; empty if they can.
    std::string notice{};  ///< What it leaves out, if anything.
};

/// What a command wants of a table.
struct Schema {
    std::vector<Column> wanted{};
    std::function<Heading(std::size_t row, const Cells& cells)> read{};
    std::string looked_for{};       ///< It completes "none of the first rows names".
    bool may_have_units = false;    ///< In a row of their own, right under the header.
    bool may_have_comments = false; ///< Rows that begin with "#", which are passed over.
    std::string_view separators = ",;\t|";
};

/// Names that include their SI unit. Letter case, spaces and punctuation do not matter in them.
Schema schema_in_si_units(const std::vector<Column>& wanted);

} // namespace verify::sheets
