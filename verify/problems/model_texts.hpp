// The files of examples/models, as they were when this program was built.
#pragma once

#include <span>
#include <string_view>

namespace verify::problems {

struct ModelText {
    std::string_view name; ///< The file's, without ".ode".
    std::string_view text;
};

/// By name.
std::span<const ModelText> model_texts();

/// Throws std::out_of_range if there is none of this name.
std::string_view model_text(std::string_view name);

} // namespace verify::problems
