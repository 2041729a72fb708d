#include "verify/oracles/ensemble/scenario.hpp"

#include "verify/problems/model_texts.hpp"

namespace verify::ensemble {

std::span<const Family> families() {
    static const Family all[] = {
        {"models.aimed", aimed_models().size(), draw_aimed_models},
        {"models.examples", problems::model_texts().size(), draw_example_models},
        {"models.random", 3, draw_random_models},
        {"models.other_methods", 9, draw_other_methods},
        {"projectiles", 8, draw_projectiles},
        {"rigid_bodies", 2, draw_rigid_bodies}};
    return all;
}

const Family& find_family(std::string_view id) {
    const auto found = std::ranges::find(families(), id, &Family::id);
    if (found == families().end()) {
        throw std::out_of_range("there is no family of ensembles " + std::string(id));
    }
    return *found;
}

std::span<const double> odd_values() {
    static constexpr double values[] = {
        NAN,   HUGE_VAL, -HUGE_VAL, 0,      -0.0,    -1,    1,    DBL_MAX, -DBL_MAX, DBL_TRUE_MIN,
        1e300, -1e154,   1e154,     1e-154, -1e-300, 1e100, 1e30, 1e8,     -1e4,     1e-17};
    return values;
}

double draw_between(Random& random, double low, double high) {
    const double share = random.chance(0.3) ? random.integer(0, 8) / 8.0 : random.uniform();
    return low + (high - low) * share;
}

void draw_tolerances(Random& random, Context& context) {
    const double tolerance = random.pick(std::array{1e-2, 1e-4, 1e-6, 1e-9, 1e-9, 1e-12, 1e-15});
    context.absolute_tolerance = tolerance * random.pick(std::array{1.0, 1.0, 1.0, 1e-6, 1e-200});
    context.relative_tolerance = random.chance(0.1) ? 0 : tolerance;
}

std::vector<double> draw_sample_times(Random& random, double start, double end,
                                      std::span<const double> notable) {
    const auto [early, late] = std::minmax(start, end);
    std::vector<double> times(1 + random.index(8));
    for (double& time : times) {
        time = !notable.empty() && random.chance(0.5)
                   ? (random.chance(0.4) ? notable.back() : random.pick(notable))
                   : draw_between(random, early, late);
        time = std::clamp(time, early, late);
    }
    std::ranges::sort(times);
    if (end < start) {
        std::ranges::reverse(times);
    }
    return times;
}

void spoil_members(Random& random, Ensemble& ensemble) {
    const double share = random.pick(std::array{0.0, 0.0, 0.1, 0.3});
    for (std::size_t member = 0; member < ensemble.size; ++member) {
        const std::vector<double*> numbers = ensemble.numbers_of(member);
        if (!numbers.empty() && random.chance(share)) {
            double* const number = random.pick(numbers);
            *number = random.pick(odd_values());
        }
    }
}

} // namespace verify::ensemble
