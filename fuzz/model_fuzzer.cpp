// Any bytes as a model's text, for the engine's compiler and the reference's parser.
#include "fuzz/subject.hpp"
#include "verify/oracles/model/any_text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    verify::Violations violations;
    try {
        verify::model::judge_text(fuzz::engine(), text, violations);
    } catch (const verify::MissingFunction&) {
        fuzz::end_with_nothing_to_fuzz();
    }
    fuzz::require_none(violations, [&] { return std::string(text); });
    return 0;
}
