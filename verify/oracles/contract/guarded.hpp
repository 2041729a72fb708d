// Memory between two pages that may not be touched, so that a stray access is a crash.
#pragma once

#include <cstddef>

namespace verify::contract {

enum class Edge { start, end };

class GuardedPages {
  public:
    /// A multiple of every page size in use.
    static constexpr std::size_t capacity = std::size_t{1} << 20;

    /// With room for so many capacities. Throws std::system_error if the pages cannot be had.
    explicit GuardedPages(std::size_t capacities = 1);
    ~GuardedPages();
    GuardedPages(const GuardedPages&) = delete;
    GuardedPages& operator=(const GuardedPages&) = delete;

    /// `size` bytes that touch one of the guards.
    std::byte* against(Edge edge, std::size_t size) const {
        return mapping_ + (edge == Edge::start ? capacity : capacity + room_ - size);
    }

  private:
    std::size_t room_;
    std::byte* mapping_;
};

/// Bytes in the `index`th pages of this thread's pool, which one call at a time may use.
std::byte* guarded(std::size_t index, Edge edge, std::size_t size);

} // namespace verify::contract
