// The reader of `check`'s files. Any bytes give rows or a message, and a number that was read
// comes back unchanged when it is written in another country's notation.
#include "verify/check/sheet.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <sstream>

using namespace verify::sheets;

namespace {

void require(bool condition, const char* rule) {
    if (!condition) {
        std::fprintf(stderr, "violated: %s\n", rule);
        std::abort();
    }
}

void require_printable(std::string_view message) {
    require(
        std::all_of(message.begin(), message.end(), [](char c) { return c >= ' ' && c <= '~'; }),
        "a message holds no control character of the user's");
}

void require_round_trip(double value) {
    std::array<char, 40> buffer{};
    std::snprintf(buffer.data(), buffer.size(), "%.17g", value);
    std::string text = buffer.data();
    std::replace(text.begin(), text.end(), '.', ',');
    const ParsedNumber again = parse_number(text, {DecimalMark::comma});
    require(again.problem.empty() &&
                (std::isnan(value) ||
                 std::bit_cast<std::uint64_t>(again.value) == std::bit_cast<std::uint64_t>(value)),
            "a number survives being written with a decimal comma");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    for (const auto mark : {DecimalMark::unknown, DecimalMark::comma}) {
        std::istringstream stream(std::string(data, data + size));
        try {
            Sheet sheet(stream, schema_in_si_units({{"x"}, {"y"}, {"z", 1}}), mark,
                        require_printable);
            std::size_t previous = 1;
            while (const std::optional<Row> row = sheet.next()) {
                require(row->number > previous, "rows are numbered in order, after the header");
                previous = row->number;
                require(row->problem.empty() ? row->values.size() == 3
                                             : row->problem.starts_with("row "),
                        "a row has every value, or a problem that names it");
                require_printable(row->problem);
                std::for_each(row->values.begin(), row->values.end(), require_round_trip);
            }
        } catch (const BadFile& fault) {
            require_printable(fault.what());
        }
    }
    return 0;
}
