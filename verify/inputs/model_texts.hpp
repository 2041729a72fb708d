// Small texts for each sentence of the manual's page on model files, with what it says of them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace verify::inputs {

struct BadText {
    std::string_view marked;  ///< The text, with a `$` where the fault is.
    std::string_view wording; ///< What our engine's cause says.
    std::string_view names{}; ///< What any engine's must name, in lower case.

    std::string text() const { return std::string(marked).erase(marked.find('$'), 1); }
};

std::span<const BadText> mistaken_texts();
/// The parts of XPPAUT that are refused by name.
std::span<const BadText> unsupported_texts();

struct GoodText {
    std::string_view text;
    /// At time 2 and the initial state. Each is exact, or the double nearest to pi.
    std::vector<double> rates;
    std::vector<double> initial{}; ///< Zeros if it is empty.
    std::vector<double> outputs{};
};

std::span<const GoodText> good_texts();

} // namespace verify::inputs
