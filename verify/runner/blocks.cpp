#include "verify/runner/blocks.hpp"

#include "verify/framework/hash.hpp"
#include "verify/runner/search.hpp"

#include <algorithm>
#include <cfenv>

namespace verify {
namespace {

constexpr std::uint64_t few_cases = 64; // So few are slow ones: each is a block.
constexpr std::uint64_t blocks_per_study = 8;
constexpr std::uint64_t largest_block = 1 << 15;
constexpr std::uint64_t cases_per_search_step = 8;
static_assert(largest_block + largest_block / cases_per_search_step < Stretch::end_of_block);

/// The blocks of a study take its claims in turn: one long climb gets higher than several short.
std::vector<std::size_t> claims_to_climb(const Study& study, const BlockOrder& order) {
    std::vector<std::size_t> climbable;
    for (std::size_t i = 0; i < study.claims.size(); ++i) {
        if (study.claims[i].climb && includes(order.tiers, study.claims[i])) {
            climbable.push_back(i);
        }
    }
    std::vector<std::size_t> share;
    for (std::size_t i = order.block % std::max<std::size_t>(climbable.size(), 1);
         i < climbable.size(); i += order.blocks.count()) {
        share.push_back(climbable[i]);
    }
    return share;
}

} // namespace

Blocks::Blocks(std::uint64_t cases)
    : cases_(cases),
      size_(cases <= few_cases
                ? 1
                : std::min((cases + blocks_per_study - 1) / blocks_per_study, largest_block)) {}

std::uint64_t Blocks::size(std::uint64_t block) const {
    return std::min(size_, cases_ - first_case(block));
}

Tally run_block(const Study& study, const Engine& engine, const BlockOrder& order,
                Heartbeat& heartbeat) {
    std::fesetenv(FE_DFL_ENV); // A faulty engine may have changed it during an earlier block.
    Recorder recorder(study, engine, order.tiers, heartbeat);
    const std::uint64_t first = order.blocks.first_case(order.block);
    const std::uint64_t size = order.blocks.size(order.block);
    const std::uint64_t cases_end = std::min<std::uint64_t>(size, order.stretch.end);
    for (std::uint64_t index = first + order.stretch.first; index < first + cases_end; ++index) {
        recorder.sample(draw_case(study, order.seed, index), index);
        if (order.fail_fast && recorder.saw_violation()) {
            return recorder.conclusion();
        }
    }
    Random random(mix(hash_of(study.id) + order.seed) ^ order.block);
    const std::vector<std::size_t> claims = claims_to_climb(study, order);
    for (const std::size_t claim : claims) {
        const std::uint64_t left = order.stretch.end - cases_end - recorder.tally().searched;
        climb(recorder, claim, std::min(size / cases_per_search_step / claims.size(), left),
              random);
    }
    return recorder.conclusion();
}

} // namespace verify
