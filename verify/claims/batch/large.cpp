// A range too large for the cache may be written another way. It must equal its own small pieces,
// which the other studies hold to the single call.
#include "verify/oracles/batch/scenario.hpp"

#include <algorithm>
#include <cmath>

namespace verify::batch::large_claims {
namespace {

constexpr std::size_t least_count = 140'000;
constexpr std::size_t round_count = std::size_t{3} << 16;
constexpr std::size_t piece = 1000;

enum class Ending { anywhere, in_a_failure, with_a_whole_block };

/// The outputs of linear motion, one array after another, and the statuses.
struct Results {
    std::vector<double> numbers;
    std::vector<Status> statuses;
    std::size_t failed = 0;
};

template <Ending End>
void judge_large(const Engine& engine, const Input& in, Findings& findings) {
    const Function& linear = all_functions().front();
    const auto variant = static_cast<std::uint64_t>(in[0]);
    Random random(variant);
    Common common = populate(engine, linear, {variant, 1, 0, {}, true}).common;
    const std::size_t first = 1 + random.below(9);
    const std::size_t end =
        first + (End == Ending::with_a_whole_block ? round_count : least_count + random.below(999));
    common.range.flags = variant % 2 == 0 ? 0 : std::uint32_t{MATH_ENGINE_BATCH_FLAG_BASELINE};
    // Its arrays are an odd length apart, so they take turns in their alignment.
    const std::size_t length = (end + 8) | 1;

    // The inputs are one array, read from nine places.
    std::vector<double> inputs(length + 9);
    for (double& number : inputs) {
        number = random.chance(1e-4) ? NAN : random.uniform(-9, 9);
    }
    if (End == Ending::in_a_failure) {
        inputs[end] = NAN; // The last body's second number.
    }
    const auto run = [&](std::size_t step) {
        Results results{std::vector<double>(7 * length, 0.5), std::vector<Status>(length, 7)};
        results.statuses[end] = ok; // As a neighbouring range would leave it.
        std::size_t failed = 0;
        Pointers to{{}, {}, results.statuses.data(), &failed, nullptr, 0};
        for (std::size_t i = 0; i < 9; ++i) {
            to.inputs.push_back(&inputs[i]);
            to.outputs.push_back(i < (variant % 3 == 1 ? 6 : 7) ? &results.numbers[i * length]
                                                                : nullptr);
        }
        if (variant % 4 == 3) {
            to.inputs[0] = to.outputs[0];
        }
        for (common.range.first = first; common.range.first < end; common.range.first += step) {
            common.range.count = std::min(step, end - common.range.first);
            findings.holds("pieces", linear.batch(common, to) == ok, "the call was refused");
            results.failed += failed;
        }
        return results;
    };
    const Results whole = run(end);
    const Results pieces = run(piece);
    findings.holds("pieces", whole.numbers == pieces.numbers, "the outputs");
    findings.holds("pieces", whole.statuses == pieces.statuses && whole.failed == pieces.failed,
                   "the statuses");
    for (std::size_t i = 0; i < whole.numbers.size(); ++i) {
        const std::size_t body = i % length;
        if (body < first || body >= end) {
            findings.holds(
                "pieces", whole.numbers[i] == 0.5 && whole.statuses[body] == (body == end ? ok : 7),
                "outside the range");
        }
    }
    findings.result(whole.failed);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "batch.linear.large",
         .subject = "Batches",
         .claims = {{"pieces", "A call on more bodies than the cache holds gives what "
                               "calls on a thousand at a time give."}},
         .cases = {4, 12, 300},
         .judge = judge_large<Ending::anywhere>});
    studies.push_back(
        {.id = "batch.linear.large_last_fails",
         .subject = "Batches",
         .claims = {{"pieces", "A call on more bodies than the cache holds, of which the "
                               "last fails, writes nothing past it."}},
         .cases = {1, 3, 30},
         .judge = judge_large<Ending::in_a_failure>});
    studies.push_back(
        {.id = "batch.linear.large_round_count",
         .subject = "Batches",
         .claims = {{"pieces", "A call on a multiple of 65536 bodies writes nothing past them."}},
         .cases = {1, 3, 30},
         .judge = judge_large<Ending::with_a_whole_block>});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::batch::large_claims
