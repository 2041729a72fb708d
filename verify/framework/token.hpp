#pragma once

#include "verify/framework/study.hpp"

namespace verify {

/// A case that stands alone: it needs no seed, and outlives changes to the study's generator.
struct Case {
    std::string study;
    Input input;
};

/// "v1:<study>:<bits>,<bits>,…:<check>", each double in hex without its trailing zeros. The check
/// digits catch a token that was cut short or mistyped. A shell needs no quotes for it.
std::string encode(const Case& replayable);

/// Throws std::runtime_error, saying what is wrong with the token.
Case decode(std::string_view token);

/// The command that judges the case again, quoted for a shell. No `engine` is the default one.
std::string replay_command(std::string_view token, std::string_view engine = {},
                           Tiers tiers = Tiers::both);

/// As it is if a shell would leave it alone, and else in quotes.
std::string shell_word(std::string_view word);

} // namespace verify
