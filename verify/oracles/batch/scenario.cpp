#include "verify/oracles/batch/scenario.hpp"

#include "verify/inputs/doubles.hpp"
#include "verify/oracles/batch/table.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

namespace verify::batch {
namespace {

constexpr double below_one = 0x1.fffffffffffffp-1;

double odd_value(Random& random) {
    return random.chance(0.5)
               ? random.pick(edge_values())
               : random.sign() * with_exponent(random, lowest_exponent, highest_exponent);
}

void draw_common(Random& random, const Function& function, bool plain, Common& common) {
    const auto sometimes = [&](double share) { return !plain && random.chance(share); };
    const auto mode =
        static_cast<std::uint32_t>(sometimes(0.15) ? MATH_ENGINE_MODE_FULL : random.integer(1, 2));
    const bool automatic = mode == MATH_ENGINE_MODE_GAME_FAST && random.chance(0.1);
    const auto rigid_method = static_cast<std::uint32_t>(automatic ? 0 : random.integer(1, 4));
    const bool inertial = function.id.starts_with("inertial");
    common.context = abi::default_context(mode);
    common.request = versioned<decltype(common.request)>();
    common.request.method =
        inertial ? std::uint32_t{MATH_ENGINE_INERTIAL_SPLITTING_F64} : rigid_method;
    if (sometimes(0.2)) {
        common.context.zero_tolerance = random.pick(std::array{0.0, 1e-30, 0.5});
        common.context.unit_tolerance = random.pick(std::array{4e-7, 0.5});
    }
    common.context.max_evaluations =
        inertial ? 2 : std::array<std::uint64_t, 5>{1, 1, 1, 2, 4}[rigid_method];

    auto& request = common.request;
    request.requested_step_seconds = random.uniform(0.001, 0.1);
    if (function.kind == Kind::query && sometimes(0.2)) {
        request.requested_step_seconds = random.pick(
            std::array{0.0, 0x1p-256, 0x1p-256 * below_one, 0x1p256, 0x1p256 * below_one, 1e154});
    }
    if (function.kind == Kind::step) {
        request.local_start_seconds = random.pick(std::array{0.0, -0.0, 0.7, -3.0, 1e9});
        if (sometimes(0.25)) {
            const double share = random.pick(std::array{0.0, 0.5, 1.0});
            request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
            request.event_boundary_local_seconds =
                request.local_start_seconds + share * request.requested_step_seconds;
            common.context.max_evaluations = share == 0 ? 1 : common.context.max_evaluations;
        }
    }
    common.frame_id = 1 + random.below(9);
}

void draw_coefficient_source(Random& random, const Scenario& scenario, Common& common) {
    if (scenario.tabulated || (!scenario.plain && random.chance(0.15))) {
        common.table = draw_table(random, !scenario.plain && random.chance(0.5));
    } else {
        common.calls_for_coefficients = !scenario.plain && random.chance(0.1);
    }
}

/// Sends a body along x through the air, at rest or at a point of the table's axis.
void fly_at_a_point(Random& random, const Function& function, const Common& common,
                    std::span<double> numbers) {
    const auto velocity = numbers.subspan(function.kind == Kind::step ? 3 : 0, 3);
    const auto wind = numbers.last(14).first(3);
    std::ranges::copy(wind, velocity.begin());
    if (random.chance(0.7)) {
        velocity[0] += common.table->airspeeds_mps[random.below(common.table->airspeed_count)];
    }
}

/// Each field is zero in none, some or all of the bodies, so that lanes agree and disagree.
std::vector<double> draw_zero_shares(Random& random, const Function& function) {
    std::vector<double> shares;
    for (const Field& field : function.inputs) {
        shares.push_back(field.lowest > 0 ? 0 : random.pick(std::array{0.0, 0.0, 0.0, 0.4, 1.0}));
    }
    return shares;
}

void draw_body(Random& random, const Function& function, const std::vector<double>& zero_shares,
               std::span<double> numbers) {
    auto number = numbers.begin();
    auto zero_share = zero_shares.begin();
    for (const Field& field : function.inputs) {
        const bool zero = random.chance(*zero_share++);
        for (std::size_t i = 0; i < field.parts; ++i) {
            *number++ = zero ? 0.0 * random.sign() : random.uniform(field.lowest, field.highest);
        }
    }
    function.relate(random, numbers);
}

} // namespace

std::span<const double> edge_values() {
    static constexpr double values[] = {
        NAN, HUGE_VAL, -HUGE_VAL, 0.0, -0.0, -1, 1, DBL_TRUE_MIN, -DBL_TRUE_MIN, DBL_MAX, 1e155,
        // Between these, the queries compute in plain doubles.
        0x1p-256, 0x1p-256 * below_one, 0x1p256, -0x1p256 * below_one, 0x1p-64, 0x1p-64 * below_one,
        0x1p64, 0x1p64 * below_one};
    return values;
}

Population populate(const Engine& engine, const Function& function, const Scenario& scenario) {
    Random random(scenario.seed);
    const std::vector<Field> fields = numbers_of(function.inputs);
    const std::size_t size = fields.size();
    Population population{{engine, {}, {}, {}, 0, std::vector<double>(size), false, {}},
                          {},
                          std::vector<double>(size * scenario.count)};
    Common& common = population.common;
    draw_common(random, function, scenario.plain, common);
    if (function.has_projectile()) {
        draw_coefficient_source(random, scenario, common);
    }
    common.range = versioned<math_engine_batch_range_t>();
    common.range.first = random.chance(0.3) ? 0 : random.below(70);
    common.range.count = scenario.count;
    common.script = {.seed = random.bits(),
                     .fault_share = scenario.odd_share,
                     .trails = std::vector<std::uint64_t>(scenario.count),
                     .evaluations = std::vector<unsigned>(scenario.count)};

    const std::vector<double> zero_shares = draw_zero_shares(random, function);
    draw_body(random, function, zero_shares, common.shared);
    const double given_share = scenario.plain ? 1 : random.pick(std::array{0.0, 0.1, 0.6, 1.0});
    for (std::size_t i = 0; i < size; ++i) {
        population.given.push_back(!fields[i].optional || random.chance(given_share));
        if (function.kind == Kind::step && i < function.in_place) {
            common.shared[i] = 0;
        }
    }

    std::vector<double>& numbers = population.numbers;
    for (std::size_t body = 0; body < scenario.count; ++body) {
        draw_body(random, function, zero_shares, {&numbers[body * size], size});
        if (random.chance(scenario.odd_share)) {
            const double value = odd_value(random);
            numbers[body * size + random.below(size)] = value;
        }
    }
    for (const Edit& edit : scenario.edits) {
        numbers[edit.body % scenario.count * size + edit.number % size] = edit.value;
    }
    if (scenario.adjust) {
        scenario.adjust(population);
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = population.given[i % size] ? numbers[i] : common.shared[i % size];
    }
    for (std::size_t body = 0; common.table && !scenario.plain && body < scenario.count; ++body) {
        if (random.chance(0.1)) {
            fly_at_a_point(random, function, common, {&numbers[body * size], size});
        }
    }
    return population;
}

} // namespace verify::batch
