// The library that a fuzzer is aimed at. With `--engine=FILE` it is anyone's: it may lack
// functions, and is held to the contract tier. Otherwise it is our instrumented engine, held to
// both.
#pragma once

#include "fuzz/reader.hpp"

#include <optional>
#include <vector>

namespace fuzz {

const verify::Engine& engine();
verify::Tiers tiers();

/// Ends the program with status 3, which `./dev fuzz` reports as a target that was skipped.
[[noreturn]] void end_with_nothing_to_fuzz();

/// Calls `attempt(choice, reader)` on the choice that the bytes pick, or on the next one that the
/// library implements. So an input keeps its meaning when the library gains a function.
template <class Choices, class Attempt>
void attempt_one_of(const Choices& choices, Reader reader, Attempt attempt) {
    // The unchanged case tells, since a changed one may end before it calls the library.
    const auto is_implemented = [&](const auto& choice) {
        try {
            attempt(choice, Reader(nullptr, 0));
            return true;
        } catch (const verify::MissingFunction&) {
            return false;
        }
    };
    static std::vector<std::optional<bool>> known(choices.size());
    const std::size_t first = reader.below(choices.size());
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const std::size_t index = (first + i) % choices.size();
        if (!known[index].has_value()) {
            known[index] = tiers() == verify::Tiers::both || is_implemented(choices[index]);
        }
        if (known[index] == true) {
            return attempt(choices[index], reader);
        }
    }
    end_with_nothing_to_fuzz();
}

} // namespace fuzz
