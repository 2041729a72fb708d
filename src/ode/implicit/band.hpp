// Square matrices whose elements lie near the diagonal. A dense one is the widest band.
#pragma once

#include <algorithm>
#include <cstddef>

namespace math_engine::ode::implicit {

/// Element (i, j) is 0 unless i - lower <= j <= i + upper.
struct Band {
    std::size_t size;
    std::size_t lower;
    std::size_t upper;

    [[nodiscard]] std::size_t first_column(std::size_t row) const {
        return row - std::min(row, lower);
    }
    [[nodiscard]] std::size_t end_of_row(std::size_t row) const {
        return std::min(row + upper + 1, size);
    }
    [[nodiscard]] std::size_t first_row(std::size_t column) const {
        return column - std::min(column, upper);
    }
    [[nodiscard]] std::size_t end_of_column(std::size_t column) const {
        return std::min(column + lower + 1, size);
    }

    /// Columns so far apart share no row.
    [[nodiscard]] std::size_t width() const { return std::min(lower + upper + 1, size); }

    /// With the room that exchanges of rows need.
    [[nodiscard]] Band filled() const { return {size, lower, lower + upper}; }
};

/// By rows. Element (i, j) is at `row(i) + j`.
struct Storage {
    std::size_t row_length;
    std::size_t pitch;
    std::size_t offset;

    static Storage dense(std::size_t size) { return {size, size, 0}; }

    static Storage banded(const Band& band) {
        return {band.lower + band.upper + 1, band.lower + band.upper, band.lower};
    }

    static Storage smallest(const Band& band) {
        return band.width() < band.size ? banded(band) : dense(band.size);
    }

    [[nodiscard]] std::size_t row(std::size_t i) const { return i * pitch + offset; }
};

/// What is known of a Jacobian before it is evaluated. Its size is 0 for an explicit method.
struct Pattern {
    Band band;
    Storage storage;

    [[nodiscard]] std::size_t count() const { return band.size * storage.row_length; }
};

} // namespace math_engine::ode::implicit
