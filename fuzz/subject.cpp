#include "fuzz/subject.hpp"

#include <optional>

namespace fuzz {
namespace {

std::optional<verify::Engine> loaded;
verify::Tiers chosen_tiers = verify::Tiers::both;

} // namespace

const verify::Engine& engine() {
    return loaded.value();
}

verify::Tiers tiers() {
    return chosen_tiers;
}

void end_with_nothing_to_fuzz() {
    std::fputs("The library has none of the functions that this target calls.\n", stderr);
    std::_Exit(3); // libFuzzer takes a plain exit for a finding.
}

/// libFuzzer leaves options with two dashes alone. It is guided by any library that is loaded by
/// now and was built with -fsanitize=fuzzer-no-link.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    constexpr std::string_view option = "--engine=";
    std::string path = MATH_ENGINE_SANITIZED;
    for (const std::string_view argument :
         std::span(*arguments, static_cast<std::size_t>(*count))) {
        if (argument.starts_with(option)) {
            path = argument.substr(option.size());
            chosen_tiers = verify::Tiers::contract_only;
        }
    }
    try {
        loaded.emplace(path);
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        std::_Exit(2);
    }
    return 0;
}

} // namespace fuzz
