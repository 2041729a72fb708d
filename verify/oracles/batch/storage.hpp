// The arrays of one call, each between guard pages of its own.
#pragma once

#include "verify/framework/random.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace verify::batch {

/// One Storage at a time on a thread: they share their pages.
class Storage {
  public:
    explicit Storage(std::uint64_t seed) : random_(seed) {}

    /// `count` elements of garbage. They touch a guard page, or lie up to three elements from one,
    /// which gives every alignment.
    std::byte* place(std::size_t count, std::size_t width);

    /// Whether the bytes beside each array are still garbage.
    bool margins_intact() const;

    static constexpr std::byte garbage{0xa5};

  private:
    Random random_;
    std::vector<std::span<const std::byte>> margins_;
};

} // namespace verify::batch
