// A model's text, compiled by the engine through the C ABI.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "math_engine/math_engine_model.h"
#include "verify/abi/fresh.hpp"
#include "verify/framework/study.hpp"

namespace verify::model {

using Diagnostic = math_engine_model_diagnostic_t;

inline constexpr Version since{1, 2};

/// math_engine_model_item_t, with a name of its own.
struct Item {
    std::string name;
    std::uint32_t kind = 0;
    std::uint32_t line = 0;
    double radius = 0;
    std::uint32_t flags = 0;
    std::uint32_t direction = 0;

    bool operator==(const Item&) const = default;
};

/// What is wrong with the form of a diagnostic that was written, or NULL.
const char* flaw_of(const Diagnostic& diagnostic);

struct Compiled {
    /// Doubles the memory for as long as that is too small.
    Compiled(const Engine& its_engine, std::string_view text,
             std::size_t most_words = std::size_t{1} << 30);

    bool ok() const { return status == abi::ok; }
    /// "3:14: the cause", or the status if the engine gave no cause.
    std::string error() const;
    /// The index of a state or a parameter among the items.
    std::optional<std::size_t> find(std::string_view name) const;

    const Engine* engine;
    math_engine_status_t status = MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL;
    Diagnostic diagnostic = abi::versioned<Diagnostic>();
    /// These three are empty if the text was refused.
    std::vector<std::uint64_t> words;
    math_engine_model_info_t info = abi::versioned<decltype(info)>();
    std::vector<Item> items;
};

} // namespace verify::model
