// Any call with any number of faults at once, under the rules that every function keeps.
#include "fuzz/edited_call.hpp"

namespace {

#define REQUIRE_TEXT(function, ...)                                                                \
    if (violations.needs("strings", fuzz::engine(), #function)) {                                  \
        const char* const text = ENGINE_FUNCTION(fuzz::engine(), function)(__VA_ARGS__);           \
        violations.holds("strings", text != nullptr && *text != '\0', #function);                  \
    }

void require_strings(math_engine_status_t bits) {
    verify::Violations violations({}, fuzz::tiers());
    REQUIRE_TEXT(math_engine_status_name, bits)
    REQUIRE_TEXT(math_engine_batch_instruction_set, static_cast<std::uint32_t>(bits))
    REQUIRE_TEXT(math_engine_version_string)
    REQUIRE_TEXT(math_engine_build_info)
    fuzz::require_none(violations, [&] { return "given " + std::to_string(bits); });
}

void spoil(const verify::contract::Call& valid, fuzz::Reader reader) {
    fuzz::EditedCall edited(valid);
    while (reader.has_more()) {
        const std::size_t choice = reader.below(8);
        if (choice == 0) {
            edited.change_storage(reader);
        } else {
            edited.change_number(reader, choice > 2);
        }
    }
    edited.judge();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    require_strings(fuzz::Reader(data, size).take<math_engine_status_t>());
    fuzz::attempt_one_of(verify::contract::catalogue(), {data, size}, spoil);
    return 0;
}
