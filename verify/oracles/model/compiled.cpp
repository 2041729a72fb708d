#include "verify/oracles/model/compiled.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

namespace verify::model {

const char* flaw_of(const Diagnostic& diagnostic) {
    const std::size_t length = strnlen(diagnostic.cause, sizeof diagnostic.cause);
    if (length == 0 || length == sizeof diagnostic.cause) {
        return "the cause is empty, or has no end";
    }
    std::array<UChar, sizeof diagnostic.cause> letters{};
    std::int32_t count = 0;
    UErrorCode error = U_ZERO_ERROR;
    u_strFromUTF8(letters.data(), letters.size(), &count, diagnostic.cause, -1, &error);
    if (error != U_ZERO_ERROR ||
        std::any_of(letters.begin(), letters.begin() + count, u_isISOControl)) {
        return "the cause is not UTF-8, or has a control character";
    }
    const bool is_sound =
        diagnostic.struct_size == sizeof diagnostic && diagnostic.struct_version == 1 &&
        diagnostic.line != 0 && diagnostic.column != 0 &&
        std::ranges::count(diagnostic.reserved, 0U) == std::ssize(diagnostic.reserved);
    return is_sound ? nullptr : "a number of the diagnostic is wrong";
}

Compiled::Compiled(const Engine& its_engine, std::string_view text, std::size_t most_words)
    : engine(&its_engine) {
    constexpr std::size_t first_words = std::size_t{1} << 22;
    for (std::size_t room = std::min(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()), first_words);
         status == MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL && room <= most_words; room *= 2) {
        const auto memory = std::make_unique_for_overwrite<std::uint64_t[]>(room);
        std::size_t count = 0;
        status = ENGINE_FUNCTION(*engine, math_engine_model_compile)(
            text.empty() ? "" : text.data(), text.size(), memory.get(), room, &diagnostic, &count);
        words.assign(memory.get(), memory.get() + (ok() ? std::min(count, room) : 0));
    }
    if (ok()) {
        status =
            ENGINE_FUNCTION(*engine, math_engine_model_describe)(words.data(), words.size(), &info);
    }
    if (ok()) {
        std::vector<math_engine_model_item_t> listed(info.state_count + info.parameter_count +
                                                     info.output_count + info.event_count);
        status = ENGINE_FUNCTION(*engine, math_engine_model_items)(words.data(), words.size(),
                                                                   listed.size(), listed.data());
        listed.resize(ok() ? listed.size() : 0);
        for (const auto& item : listed) {
            items.push_back(
                {item.name, item.kind, item.line, item.radius, item.flags, item.direction});
        }
    }
}

std::string Compiled::error() const {
    const std::string_view cause(diagnostic.cause,
                                 strnlen(diagnostic.cause, sizeof diagnostic.cause));
    return cause.empty() ? fmt::format("status {}", status)
                         : fmt::format("{}:{}: {}", diagnostic.line, diagnostic.column, cause);
}

std::optional<std::size_t> Compiled::find(std::string_view name) const {
    std::size_t item = 0;
    const auto found = ENGINE_FUNCTION(*engine, math_engine_model_find)(
        words.data(), words.size(), name.data(), name.size(), nullptr, &item);
    return found == abi::ok ? std::optional(item) : std::nullopt;
}

} // namespace verify::model
