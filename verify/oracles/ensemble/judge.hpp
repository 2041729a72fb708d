// Holds an ensemble's call to the single call on each of its members.
#pragma once

#include "verify/oracles/ensemble/ensemble.hpp"

namespace verify::ensemble {

/// What compare() and judge() report on.
std::vector<Claim> general_claims();

/// All that the members share, in words.
std::string description_of(const Ensemble& ensemble);

struct Singles {
    Written written;
    std::uint64_t most_steps; ///< Of a member that succeeded.
};

Singles solve_each_alone(const Ensemble& ensemble);

/// A call of an ensemble, with a workspace of its own that has garbage in it and on either side.
class Attempt {
  public:
    /// `seed` settles the garbage and the workspace's alignment.
    Attempt(const Ensemble& ensemble, const Range& its_range, std::uint64_t seed);

    /// It only calls the engine, so it may run in any floating-point setting.
    void make() { make_in(written); }
    void make_in(Written& shared);
    bool guards_hold() const;

    Range range;
    Written written;
    Status status = ok;
    std::size_t failed_count = SIZE_MAX;

  private:
    const Ensemble& ensemble_;
    std::size_t margin_;
    std::vector<double> workspace_;
};

/// Judges a call that was made. A member for which `is_exempt` holds was made to fail, and must
/// only have written a part of what it would have.
void compare(Ensemble& ensemble, const Attempt& attempt, const Written& expected,
             Findings& findings, const std::function<bool(std::size_t)>& is_exempt = {});

/// All the members on each path, and some of them on one.
void judge(Ensemble& ensemble, std::uint64_t seed, Findings& findings);

} // namespace verify::ensemble
