#pragma once

#include "verify/results/tally.hpp"
#include "verify/runner/worker.hpp"

namespace verify {

/// A study's cases, cut into the units that workers and shards share out. The cut depends on the
/// number of cases alone, and a block's tally on nothing outside it, its search included.
class Blocks {
  public:
    explicit Blocks(std::uint64_t cases);

    std::uint64_t count() const { return (cases_ + size_ - 1) / size_; }
    std::uint64_t first_case(std::uint64_t block) const { return block * size_; }
    std::uint64_t size(std::uint64_t block) const;

  private:
    std::uint64_t cases_;
    std::uint64_t size_;
};

/// A stretch of a block's inputs, which are numbered from 0: its cases, then those of its search.
struct Stretch {
    static constexpr std::uint16_t end_of_block = UINT16_MAX;

    std::uint16_t first = 0;
    std::uint16_t end = end_of_block;
};

struct BlockOrder {
    Blocks blocks;
    std::uint64_t block;
    Stretch stretch;
    std::uint64_t seed;
    Tiers tiers;
    bool fail_fast;
};

/// Samples the cases of a stretch, then climbs from the worst of them if the stretch goes on.
Tally run_block(const Study& study, const Engine& engine, const BlockOrder& order,
                Heartbeat& heartbeat);

} // namespace verify
