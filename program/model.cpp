#include "program/model.hpp"

#include "program/text.hpp"
#include "program/text_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace program {
namespace {

/// Counted from 1, whatever ends the lines.
std::string_view line_of(std::string_view text, std::uint32_t number) {
    for (;; --number) {
        const std::size_t end = text.find_first_of("\r\n");
        if (number <= 1) {
            return text.substr(0, end);
        }
        if (end == text.npos) {
            return {};
        }
        text.remove_prefix(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
    }
}

std::string complaint(const std::string& path, std::string_view text,
                      const math_engine_model_diagnostic_t& fault) {
    constexpr std::size_t context = 50; // Characters that are shown on each side.
    const std::size_t column = std::max(fault.column, 1U) - 1;
    const std::size_t before = std::min(column, context);
    const std::string shown = characters(line_of(text, fault.line), column - before, 2 * context);
    const std::string first_line =
        printable(fmt::format("{}:{}:{}: {}", path, fault.line, fault.column, fault.cause));
    return shown.empty()
               ? first_line
               : fmt::format("{}\n    {}\n    {:{}}^", first_line, printable(shown), "", before);
}

std::vector<std::uint64_t> compile(const std::string& path) {
    const std::string text = read_text(path, MATH_ENGINE_MODEL_MAX_TEXT_LENGTH);
    math_engine_model_diagnostic_t fault;
    check(math_engine_model_diagnostic_init(&fault));
    // The header's count is for the worst text, and is gigabytes for the longest.
    constexpr std::size_t first_try = 1 << 24;
    for (auto room = std::min(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()), first_try);; room *= 2) {
        const auto memory = std::make_unique_for_overwrite<std::uint64_t[]>(room);
        std::size_t count = 0;
        const math_engine_status_t status =
            math_engine_model_compile(text.data(), text.size(), memory.get(), room, &fault, &count);
        if (status == MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL) {
            continue;
        }
        if (fault.cause[0] != '\0') {
            throw BadModel(complaint(path, text, fault));
        }
        check(status);
        return {memory.get(), memory.get() + count};
    }
}

} // namespace

void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        throw std::runtime_error(math_engine_last_error_message());
    }
}

Model::Model(const std::string& path) : words_(compile(path)) {
    check(math_engine_model_info_init(&info_));
    check(math_engine_model_describe(words_.data(), words_.size(), &info_));
    items_.resize(info_.state_count + info_.parameter_count + info_.output_count +
                  info_.event_count);
    check(math_engine_model_items(words_.data(), words_.size(), items_.size(), items_.data()));
}

math_engine_model_problem_f64_t Model::problem() const {
    math_engine_model_problem_f64_t problem;
    check(math_engine_model_problem_f64_init(words_.data(), words_.size(), &problem));
    return problem;
}

std::size_t Model::find(std::string_view name, std::string_view option) const {
    constexpr std::string_view at_start = "(0)";
    const bool initial = name.ends_with(at_start);
    const std::size_t length = name.size() - (initial ? at_start.size() : 0);
    math_engine_model_diagnostic_t fault;
    check(math_engine_model_diagnostic_init(&fault));
    std::size_t item = 0;
    if (math_engine_model_find(words_.data(), words_.size(), name.data(), length, &fault, &item) !=
        MATH_ENGINE_STATUS_OK) {
        throw std::runtime_error(fmt::format("{} {}: {}", option, name, fault.cause));
    }
    if (initial && items_[item].kind != MATH_ENGINE_MODEL_STATE) {
        throw std::runtime_error(
            fmt::format("{} {}: {} is a parameter, not a state", option, name, items_[item].name));
    }
    return item;
}

} // namespace program
