#include "verify/oracles/batch/storage.hpp"

#include "verify/oracles/contract/guarded.hpp"

#include <algorithm>
#include <cstring>

namespace verify::batch {

std::byte* Storage::place(std::size_t count, std::size_t width) {
    const std::size_t near = random_.chance(0.6) ? 0 : random_.below(4) * width;
    constexpr std::size_t far = 32;
    const bool at_start = random_.chance(0.4);
    const std::size_t bytes = count * width;
    const std::size_t whole = near + bytes + far;
    std::byte* const start = contract::guarded(
        margins_.size() / 2, at_start ? contract::Edge::start : contract::Edge::end, whole);
    std::memset(start, static_cast<int>(garbage), whole);
    std::byte* const array = start + (at_start ? near : far);
    margins_.emplace_back(start, array);
    margins_.emplace_back(array + bytes, start + whole);
    return array;
}

bool Storage::margins_intact() const {
    return std::ranges::all_of(margins_, [](std::span<const std::byte> margin) {
        return std::ranges::all_of(margin, [](std::byte x) { return x == garbage; });
    });
}

} // namespace verify::batch
