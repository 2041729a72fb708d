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

struct BlockOrder {
    Blocks blocks;
    std::uint64_t block;
    std::uint64_t seed;
    bool fail_fast;
};

/// Samples a block's cases, then climbs from the worst of them.
Tally run_block(const Study& study, const Engine& engine, const BlockOrder& order,
                Heartbeat& heartbeat);

} // namespace verify
