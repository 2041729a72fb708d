// Which cell of a row holds which of the wanted columns.
#pragma once

#include "verify/check/records.hpp"

#include <optional>

namespace verify::sheets {

struct Column {
    std::string name{};               ///< It includes the SI unit, as "mass_kg" does.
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

/// A record, read as a header. Letter case, spaces and punctuation do not matter in a name.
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

} // namespace verify::sheets
