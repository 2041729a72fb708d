#pragma once

#include "verify/runner/blocks.hpp"

namespace verify {

/// Takes one block past the inputs that kill its worker. The worker's tally dies with it, so the
/// stretch before such an input is judged again, and the next stretch starts after it. What is
/// kept, and when the block is given up, depends on the block alone and never on the scheduling.
class Recovery {
  public:
    /// No block, and so done.
    Recovery() = default;
    /// `study` gives the claims.
    Recovery(const Tally& study, std::uint64_t block, std::uint64_t cases);

    bool done() const { return done_; }
    Stretch next() const { return {position_, ahead_ ? ahead_->position : Stretch::end_of_block}; }

    /// Each tells how the stretch of `next()` ended.
    void completed(const Tally& tally);
    void stopped(const Outcome& outcome, std::uint64_t inputs_begun, const std::string& token);

    /// Gives up now, for --fail-fast, and keeps the stop that was just seen.
    void abandon();

    const Tally& tally() const { return tally_; }

  private:
    struct Loss {
        std::uint16_t position;
        bool hung;
        Stop stop;
    };
    struct Count {
        std::uint64_t in_a_row = 0;
        std::uint64_t in_all = 0;
    };

    void step_over_loss();

    std::uint64_t block_ = 0;
    std::uint64_t cases_ = 0;
    Tally tally_;
    std::uint16_t position_ = 0;
    bool done_ = true;
    std::optional<Loss> ahead_; ///< The loss at which the next stretch ends.
    Count crashes_;
    Count hangs_;
};

} // namespace verify
