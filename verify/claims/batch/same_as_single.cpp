// A batch is its bodies' single calls: on random populations, and with each edge in each lane.
#include "verify/oracles/batch/judge.hpp"

#include <algorithm>
#include <array>
#include <cfloat>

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

Scenario random_scenario(const Input& in) {
    return {whole(in[0]), 1 + (whole(in[1]) - 1) % most_bodies, in[2]};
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
                    Scenario scenario = random_scenario(in);
                    scenario.tabulated = tabulated;
                    judge(engine, function, scenario, findings);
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

/// One group of lanes, in which one body or every body has one edge value among its first
/// `numbers`.
Study edges(const Function& function, std::size_t numbers) {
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

constexpr std::size_t state_numbers = 19;

/// RK4 for bodies that share one projectile, which an engine may well treat apart.
void share_projectile(Population& population) {
    population.common.request.method = MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64;
    population.common.context.max_evaluations = 4;
    std::fill(population.given.begin() + state_numbers, population.given.end(), false);
}

/// In a vacuum, one body is thrown past the largest double, and falls back within the step.
void overshoot(Population& population, std::size_t body, std::size_t axis) {
    share_projectile(population);
    Common& common = population.common;
    common.request.local_start_seconds = 0;
    common.request.requested_step_seconds = 1e150;
    const std::size_t size = common.shared.size();
    common.shared[state_numbers + axis] = -4; // Gravity.
    common.shared[size - 8] = 0;              // Density.
    for (std::size_t each = 0; each < lanes; ++each) {
        std::fill_n(&population.numbers[each * size + 13], 3, 0); // Spin.
    }
    population.numbers[body * size + axis] = DBL_MAX;
    population.numbers[body * size + 3 + axis] = 1e150;
}

std::vector<Study> shared_flights(const Function& flight) {
    Study crowds = populations(flight, false);
    crowds.id = "batch.flight.shared.populations";
    crowds.judge = [&flight](const Engine& engine, const Input& in, Findings& findings) {
        Scenario scenario = random_scenario(in);
        scenario.adjust = share_projectile;
        judge(engine, flight, scenario, findings);
    };
    Study edged = edges(flight, state_numbers);
    edged.id = "batch.flight.shared.edges";
    edged.judge = [&flight](const Engine& engine, const Input& in, Findings& findings) {
        Scenario scenario = edge_scenario(in);
        scenario.adjust = share_projectile;
        judge(engine, flight, scenario, findings);
    };
    Study overshooting{
        .id = "batch.flight.shared.overshoots",
        .subject = "Batches",
        .claims = claims_of(flight),
        .cases = {24, 120, 1'200},
        .fields = {"seed", "place"},
        .draw =
            [](Random& random, std::uint64_t index) {
                return Input{draw_seed(random), static_cast<double>(index % (3 * lanes))};
            },
        .judge =
            [&flight](const Engine& engine, const Input& in, Findings& findings) {
                const auto adjust = [&](Population& population) {
                    overshoot(population, whole(in[1]) % lanes, whole(in[1]) % 3);
                };
                judge(engine, flight,
                      {.seed = whole(in[0]),
                       .count = lanes,
                       .odd_share = 0,
                       .plain = true,
                       .adjust = adjust},
                      findings);
            }};
    return {crowds, edged, overshooting};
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
            studies.push_back(edges(function, numbers_of(function.inputs).size()));
        }
        if (function.id == "flight") {
            std::ranges::move(shared_flights(function), std::back_inserter(studies));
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
