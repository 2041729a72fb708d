#include "verify/oracles/contract/guarded.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <deque>
#include <system_error>

namespace verify::contract {

GuardedPages::GuardedPages(std::size_t capacities)
    : room_(capacities * capacity),
      mapping_(static_cast<std::byte*>(
          mmap(nullptr, room_ + 2 * capacity, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    if (mapping_ == MAP_FAILED ||
        mprotect(mapping_ + capacity, room_, PROT_READ | PROT_WRITE) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot map guard pages");
    }
}

GuardedPages::~GuardedPages() {
    munmap(mapping_, room_ + 2 * capacity);
}

std::byte* guarded(std::size_t index, Edge edge, std::size_t size) {
    thread_local std::deque<GuardedPages> pool;
    while (pool.size() <= index) {
        pool.emplace_back();
    }
    return pool[index].against(edge, size);
}

} // namespace verify::contract
