// A batch that took its bodies one by one would give the same bits, at the single call's speed.
// What tells the two apart with no clock is the order of their work: lanes write a body's result
// before the status of the one before it.
#include "verify/oracles/batch/scenario.hpp"
#include "verify/oracles/batch/tripwire.hpp"

#include <algorithm>
#include <cmath>

namespace verify::batch::together_claims {
namespace {

constexpr std::size_t widest = 4;
constexpr Status unfinished = 7;

/// Makes some numbers as large or as small as the lanes are said to take.
void stretch(Random& random, const Function& function, std::span<double> numbers) {
    if (function.kind == Kind::query) {
        const int limit = function.id == "linear" ? 256 : 64;
        double& number = numbers[random.below(numbers.size())];
        number =
            random.chance(0.5) ? std::ldexp(1, -limit) : std::nextafter(std::ldexp(1, limit), 0);
    } else {
        // Density, area and length may be zero here, unlike in the aerodynamic load.
        numbers[numbers.size() - 8 + random.below(3)] = 0;
    }
}

void judge_together(const Function& function, bool tabulated, const Engine& engine, const Input& in,
                    Findings& findings) {
    const auto seed = static_cast<std::uint64_t>(in[0]);
    Random random(~seed);
    const std::size_t count = widest * (1 + random.below(4));
    Population population = populate(engine, function, {seed, count, 0, {}, true, tabulated});
    Common& common = population.common;
    common.range.first = 0;
    common.range.flags = random.chance(0.5) ? 0 : std::uint32_t{MATH_ENGINE_BATCH_FLAG_BASELINE};

    // The second of a pair, which lanes of any width take with the first.
    const std::size_t body = random.below(count) | 1;
    const std::size_t size = common.shared.size();
    const auto numbers_of_body = [&](std::size_t i) {
        return std::span(population.numbers).subspan(i * size, size);
    };
    if (random.chance(0.5)) {
        stretch(random, function, numbers_of_body(body - random.below(2)));
    }
    if (body > widest && random.chance(0.5)) {
        numbers_of_body(random.below(widest))[0] = NAN;
    }

    // An output lies across the wire, since lanes read even a group that they go on to decline.
    Tripwire wire;
    const std::vector<Field> fields = numbers_of(function.inputs);
    const std::size_t output_count = numbers_of(function.outputs).size();
    const double given_share = random.pick(std::array{0.0, 0.5, 1.0, 1.0});
    std::vector<double> arrays((size + output_count) * count);
    std::vector<Status> statuses(count, unfinished);
    std::size_t failed = 0;
    Pointers to{{}, {}, statuses.data(), &failed, nullptr, 0};
    for (std::size_t i = 0; i < size; ++i) {
        double* const array = &arrays[i * count];
        for (std::size_t each = 0; each < count; ++each) {
            array[each] = numbers_of_body(each)[i];
        }
        const bool given = !fields[i].optional || random.chance(given_share);
        to.inputs.push_back(given ? array : nullptr);
    }
    for (std::size_t i = 0; i < output_count; ++i) {
        to.outputs.push_back(i == 0 ? wire.place() - body : &arrays[(size + i) * count]);
    }

    if (findings.judges("together")) {
        wire.arm(statuses[body - 1]);
    }
    if (!findings.holds("status", function.batch(common, to) == ok)) {
        return;
    }
    const auto group = std::span(statuses).subspan(body / widest * widest, widest);
    if (std::ranges::count(group, ok) == widest) {
        findings.holds("together", wire.seen() == unfinished);
    }
}

Study together(const Function& function, bool tabulated) {
    return {.id = "batch." + std::string(function.id) + (tabulated ? ".table_lanes" : ".lanes"),
            .subject = "Batches",
            .claims = {{"status", "A valid call succeeds."},
                       engine_claim(
                           "together",
                           "Ordinary bodies are taken several at a time, on either path, up to the "
                           "stated sizes, and again after a group in which one fails.")},
            .cases = {600, 3'000, 30'000},
            .fields = {"seed"},
            .draw = [](Random& random,
                       std::uint64_t) { return Input{static_cast<double>(random.bits() >> 11)}; },
            .judge =
                [&function, tabulated](const Engine& engine, const Input& in, Findings& findings) {
                    judge_together(function, tabulated, engine, in, findings);
                },
            .since = tabulated ? Version{1, 3} : function.since};
}

void add_studies(std::vector<Study>& studies) {
    for (const Function& function : all_functions()) {
        if (function.kind != Kind::step) { // A step has no other way than the lanes.
            studies.push_back(together(function, false));
        }
        if (function.kind == Kind::force) {
            studies.push_back(together(function, true));
        }
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::batch::together_claims
