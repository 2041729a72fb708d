// One change to a valid call, and the table of all that are worth making.
#pragma once

#include "verify/oracles/contract/call.hpp"

namespace verify::contract {

struct Edit {
    enum class Kind { none, null, number, place };

    Kind kind = Kind::none;
    std::size_t argument = 0;
    std::ptrdiff_t offset = 0; ///< Of the number in the argument, or of the argument in its host.
    Word word = 0;             ///< The number's new bits, or the index of the host.
};

/// Throws std::out_of_range if the edit is not meant for this call.
void apply(const Edit& edit, Call& call);

std::string describe(const Edit& edit, const Call& call);

/// Each pointer made NULL (or not, if it is), and each pair of buffers overlapping, or touching, in
/// each way.
std::vector<Edit> storage_edits(const Call& call);

/// One for each number in the call, which sets it to what it is.
std::vector<Edit> number_edits(const Call& call);

/// The values on both sides of every limit that a rule has, for the number that `edit` sets.
std::vector<Word> probes(const Edit& edit, const Call& call);

const Number& number_of(const Edit& edit, const Call& call);

} // namespace verify::contract
