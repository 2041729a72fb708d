#include "verify/runner/recovery.hpp"

#include <algorithm>
#include <utility>

namespace verify {

Recovery::Recovery(const Tally& study, std::uint64_t block, std::uint64_t cases)
    : block_(block), cases_(cases), done_(false) {
    for (const ClaimTally& claim : study.claims) {
        tally_.claims.push_back({.claim = claim.claim});
    }
}

void Recovery::completed(const Tally& tally) {
    merge(tally_, tally);
    crashes_.in_a_row = hangs_.in_a_row = 0;
    done_ = !ahead_;
    step_over_loss();
}

void Recovery::stopped(const Outcome& outcome, std::uint64_t inputs_begun,
                       const std::string& token) {
    // The count comes from memory that the engine can overwrite, so it is kept inside the stretch.
    const std::uint64_t length = next().end - position_;
    const std::uint64_t survived = std::clamp<std::uint64_t>(inputs_begun, 1, length) - 1;
    const bool second_pass = ahead_.has_value();
    ahead_ = {static_cast<std::uint16_t>(position_ + survived),
              outcome.hung,
              {block_, outcome.text, token, position_ + survived >= cases_}};
    // An engine that stops at random, on inputs that it survived before, gets no third pass.
    if (second_pass) {
        tally_.untried += std::min<std::uint64_t>(survived, cases_ - position_);
    }
    if (survived == 0 || second_pass) {
        step_over_loss();
    }
}

void Recovery::abandon() {
    step_over_loss();
    done_ = true;
}

void Recovery::step_over_loss() {
    // A crash costs a new process, some milliseconds. A hang costs the whole timeout.
    constexpr Count most_crashes{.in_a_row = 8, .in_all = 256};
    constexpr Count most_hangs{.in_a_row = 2, .in_all = 4};

    if (!ahead_) {
        return;
    }
    const Loss loss = *std::exchange(ahead_, std::nullopt);
    if (!tally_.stop) {
        tally_.stop = loss.stop;
    }
    if (loss.stop.in_search) { // It would only climb to it again.
        done_ = true;
        return;
    }
    ++tally_.lost;
    position_ = static_cast<std::uint16_t>(loss.position + 1);
    Count& count = loss.hung ? hangs_ : crashes_;
    const Count& most = loss.hung ? most_hangs : most_crashes;
    done_ =
        ++count.in_a_row == most.in_a_row || ++count.in_all == most.in_all || position_ == cases_;
    tally_.untried += done_ ? cases_ - position_ : 0;
}

} // namespace verify
