#include "verify/oracles/batch/table.hpp"

#include <array>
#include <cfloat>
#include <cmath>
#include <vector>

namespace verify::batch {
namespace {

struct OwnedTable : math_engine_aerodynamic_table_f64_t {
    std::vector<double> rows, columns;
    std::vector<math_engine_aerodynamic_coefficients_f64_t> entries;
};

double draw_flaw(Random& random) {
    return random.pick(std::array<double, 7>{NAN, HUGE_VAL, -HUGE_VAL, -1, -1e-9, 0.5, DBL_MAX});
}

/// Whole numbers are points of many, so that a body can lie exactly on one.
std::vector<double> draw_axis(Random& random, std::size_t count, double span, bool flawed) {
    std::vector<double> points(count);
    const bool whole = count < 8 && random.chance(0.5);
    double point = random.pick(std::array{0.0, -0.0, std::floor(span / 4)});
    for (double& each : points) {
        each = point;
        point += whole ? std::floor(span / 8) + 1
                       : random.uniform(0.1, 1.9) * span / static_cast<double>(count);
    }
    points.back() = random.chance(0.05) ? DBL_MAX : points.back();
    const std::size_t checked_stride = 1 + (count - 1) / 64;
    for (std::size_t i = 0; flawed && i < count; ++i) {
        if (i % checked_stride != 0 && random.chance(0.1)) {
            points[i] = draw_flaw(random);
        }
    }
    return points;
}

} // namespace

std::shared_ptr<const math_engine_aerodynamic_table_f64_t> draw_table(Random& random, bool flawed) {
    constexpr std::array<std::size_t, 10> counts{1, 1, 2, 3, 4, 6, 32, 33, 64, 150};
    std::size_t rows = random.chance(0.005) ? 65536 : random.pick(counts);
    std::size_t columns = rows == 65536 ? 1 : counts[random.below(rows > 6 ? 5 : counts.size())];
    if (random.chance(0.5)) {
        std::swap(rows, columns);
    }

    auto table = std::make_shared<OwnedTable>();
    table->rows = draw_axis(random, rows, 60, flawed);
    table->columns = draw_axis(random, columns, random.pick(std::array{0.03, 0.3}), flawed);
    const double liftless_share = random.pick(std::array{0.0, 0.0, 0.7, 1.0});
    const double flaw_share = flawed ? random.pick(std::array{0.0, 0.02, 0.1}) : 0;
    const auto or_flaw = [&](double x) {
        return random.chance(flaw_share) ? draw_flaw(random) : x;
    };
    table->entries.resize(rows * columns);
    for (auto& entry : table->entries) {
        entry = {or_flaw(random.uniform(0, 1)),
                 or_flaw(random.chance(liftless_share) ? 0 : random.uniform(0, 1)),
                 or_flaw(random.uniform(-1, 1))};
    }
    table->airspeeds_mps = table->rows.data();
    table->airspeed_count = rows;
    table->spin_ratios = table->columns.data();
    table->spin_ratio_count = columns;
    table->coefficients = table->entries.data();
    return table;
}

} // namespace verify::batch
