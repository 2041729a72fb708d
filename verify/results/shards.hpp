#pragma once

#include "verify/results/report.hpp"

namespace verify {

/// Joins the shards of one run, in any order, into the report of the unsharded run.
class ShardMerger {
  public:
    /// Throws std::runtime_error for a shard that is of another run, or was given before.
    void add(const Report& shard, const std::string& name);

    /// Throws std::runtime_error if a shard is missing, or if together they exceed the plan.
    Report whole() const;

  private:
    Report sum_;
    std::map<std::uint64_t, std::string> names_;
};

} // namespace verify
