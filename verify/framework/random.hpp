#pragma once

#include <cstdint>
#include <iterator>

namespace verify {

/// The SplitMix64 finaliser: a bijection in which every input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// SplitMix64. Every case has a stream of its own, so seeding must be free; and <random>'s
/// distributions differ between standard libraries, where a seed must mean the same cases.
class Random {
  public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }

    /// In [0, count).
    constexpr std::uint64_t below(std::uint64_t count) { return bits() % count; }

    /// The same, as an index or a count, which is narrower on a 32-bit target.
    constexpr std::size_t index(std::size_t count) {
        return static_cast<std::size_t>(below(count));
    }

    /// In [lowest, highest].
    constexpr int integer(int lowest, int highest) {
        return lowest + static_cast<int>(below(static_cast<std::uint64_t>(highest - lowest) + 1));
    }

    /// In [0, 1).
    constexpr double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
    constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }

    constexpr bool chance(double probability) { return uniform() < probability; }
    constexpr double sign() { return chance(0.5) ? 1.0 : -1.0; }

    template <class Choices>
    constexpr auto pick(const Choices& choices) {
        return std::data(choices)[index(std::size(choices))];
    }

  private:
    std::uint64_t state_;
};

} // namespace verify
