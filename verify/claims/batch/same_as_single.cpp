// A batch is its bodies' single calls: on random populations, and with each edge in each lane.
#include "verify/oracles/batch/judge.hpp"

#include <array>

namespace verify::batch::same_as_single_claims {
namespace {

constexpr std::size_t lanes = 4;

std::size_t whole(double number) {
    return static_cast<std::size_t>(number);
}

double draw_seed(Random& random) {
    return static_cast<double>(random.bits() >> 11);
}

/// Mostly a few groups of lanes and a remainder; otherwise about a multiple of 32, or anything.
double draw_count(Random& random) {
    if (random.chance(0.75)) {
        return random.integer(1, 19);
    }
    return random.chance(0.6) ? 32 * random.integer(1, 5) + random.integer(-1, 2)
                              : random.integer(1, most_bodies);
}

Study populations(const Function& function, bool tabulated) {
    return {.id = "batch." + std::string(function.id) + (tabulated ? ".tables" : ".populations"),
            .subject = "Batches",
            .claims = claims_of(function),
            .cases = {1'500, 15'000, 750'000},
            .fields = {"seed", "count", "odd_share"},
            .draw =
                [](Random& random, std::uint64_t /*index*/) {
                    return Input{draw_seed(random), draw_count(random),
                                 random.pick(std::array{0.0, 0.02, 0.1, 0.1, 0.5, 1.0})};
                },
            .judge =
                [&function, tabulated](const Engine& engine, const Input& in, Findings& findings) {
                    judge(engine, function,
                          {.seed = whole(in[0]),
                           .count = 1 + (whole(in[1]) - 1) % most_bodies,
                           .odd_share = in[2],
                           .tabulated = tabulated},
                          findings);
                },
            .since = function.since};
}

/// The body `lanes` stands for all of them.
Scenario edge_scenario(const Input& in) {
    Scenario scenario{whole(in[0]), lanes, 0, {}, true};
    for (std::size_t body = 0; body < lanes; ++body) {
        if (whole(in[1]) == body || whole(in[1]) == lanes) {
            scenario.edits.push_back({body, whole(in[2]), in[3]});
        }
    }
    return scenario;
}

/// One group of lanes, in which one body or every body has one edge value.
Study edges(const Function& function) {
    const std::size_t numbers = numbers_of(function.inputs).size();
    const std::size_t table = numbers * edge_values().size();
    return {.id = "batch." + std::string(function.id) + ".edges",
            .subject = "Batches",
            .claims = claims_of(function),
            .cases = {5 * table, 20 * table, 400 * table},
            .fields = {"seed", "body", "number", "value"},
            .draw =
                [=](Random& random, std::uint64_t index) {
                    const std::size_t number = index % table / edge_values().size();
                    return Input{
                        draw_seed(random), static_cast<double>(index / table % (lanes + 1)),
                        static_cast<double>(number), edge_values()[index % edge_values().size()]};
                },
            .judge =
                [&function](const Engine& engine, const Input& in, Findings& findings) {
                    judge(engine, function, edge_scenario(in), findings);
                },
            .since = function.since};
}

void judge_paths(const Engine& engine, const Input& /*input*/, Findings& findings) {
    const auto name = ENGINE_FUNCTION(engine, math_engine_batch_instruction_set);
#if defined(__x86_64__)
    const std::string_view baseline = "sse2";
    const std::string_view widest = __builtin_cpu_supports("avx2") ? "avx2" : baseline;
#elif defined(__aarch64__)
    const std::string_view baseline = "neon";
    const std::string_view widest = baseline;
#else
    const std::string_view baseline = "generic";
    const std::string_view widest = baseline;
#endif
    constexpr std::uint32_t flag = MATH_ENGINE_BATCH_FLAG_BASELINE;
    constexpr std::uint32_t unknown = ~abi::assignable_flags;
    for (const std::uint32_t flags : {0U, flag}) {
        const std::string_view named = name(flags);
        findings.holds("named",
                       named == baseline || named == "generic" || (flags == 0 && named == widest),
                       named);
        findings.holds("named", name(flags | unknown) == named, "with an unknown bit");
    }
    findings.holds("chosen", name(0) == widest && name(~flag) == widest, name(0));
    findings.holds("chosen", name(flag) == baseline && name(~0U) == baseline, name(flag));
}

void add_studies(std::vector<Study>& studies) {
    for (const Function& function : all_functions()) {
        studies.push_back(populations(function, false));
        if (function.has_projectile()) {
            studies.push_back(populations(function, true));
        }
        if (!function.is_composite()) {
            studies.push_back(edges(function));
        }
    }
    studies.push_back(
        {.id = "batch.paths",
         .subject = "Batches",
         .claims = {{"named", "A batch names instructions that the processor has, and keeps to the "
                              "baseline when told to."},
                    engine_claim("chosen", "A batch takes the widest path that the processor has, "
                                           "unless it is told to keep to the baseline.")},
         .judge = judge_paths});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::batch::same_as_single_claims
