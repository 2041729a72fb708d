// A checksum that ties a progress record to the call that it belongs to, against mistakes, not
// malice.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace math_engine::ode {

class Seal {
  public:
    /// `bytes` is a multiple of 8. They hold no size_t, which leaves padding on a 32-bit target.
    void mix(const void* start, std::size_t bytes) {
        for (std::size_t offset = 0; offset < bytes; offset += sizeof value_) {
            std::uint64_t word = 0;
            std::memcpy(&word, static_cast<const char*>(start) + offset, sizeof word);
            value_ = std::rotl((value_ ^ word) * 0x9e3779b97f4a7c15, 29);
        }
    }

    void mix(std::span<const double> numbers) { mix(numbers.data(), numbers.size_bytes()); }

    void mix(std::initializer_list<std::uint64_t> words) {
        mix(words.begin(), words.size() * sizeof value_);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

  private:
    std::uint64_t value_ = 1;
};

} // namespace math_engine::ode
