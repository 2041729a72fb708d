#include "verify/inputs/formulas.hpp"
#include "verify/oracles/ensemble/scenario.hpp"
#include "verify/problems/model_texts.hpp"

namespace verify::ensemble {
namespace {

struct ItemRange {
    std::size_t item;
    double low, high;
};

/// Some of the states and parameters, about the text's own values.
std::vector<ItemRange> scatter(Random& random, const Models& models, double share) {
    const std::vector<double> defaults = models.defaults();
    std::vector<ItemRange> ranges(random.chance(0.05) ? 0 : 1 + random.index(3));
    for (ItemRange& range : ranges) {
        const std::size_t item = random.index(defaults.size());
        const double reach = share * (defaults[item] != 0 ? std::abs(defaults[item]) : 1);
        range = {item, defaults[item] - reach, defaults[item] + reach};
    }
    return ranges;
}

/// An item may come twice, and also among the problem's settings.
void draw_members(Random& random, Models& models, std::vector<ItemRange> ranges) {
    if (!ranges.empty() && random.chance(0.15)) {
        ranges.push_back(random.pick(ranges));
    }
    for (const auto& [item, low, high] : ranges) {
        const double shared = draw_between(random, low, high);
        if (random.chance(0.2) && std::isfinite(shared)) {
            models.settings.push_back({item, shared});
        }
    }
    if (ranges.size() > 1 && random.chance(0.2)) {
        ranges.erase(ranges.begin());
    }
    std::ranges::transform(ranges, std::back_inserter(models.items), &ItemRange::item);
    for (std::size_t member = 0; member < models.size; ++member) {
        for (const ItemRange& range : ranges) {
            models.values.push_back(draw_between(random, range.low, range.high));
        }
    }
    spoil_members(random, models);
}

void draw_interval(Random& random, Models& models) {
    double duration = models.end_time - models.start_time;
    duration *= random.chance(0.8) ? 1 : random.pick(std::array{-1.0, -1.0, -0.5, 0.0, 1e-9, 1e6});
    if (random.chance(0.15)) {
        models.start_time += random.pick(std::array{0.25, -0.5, 1e3, 1e9, -1e14});
    }
    models.end_time = models.start_time + duration;
}

void draw_options(Random& random, Models& models) {
    draw_tolerances(random, models.context);
    models.context.max_evaluations = random.chance(0.1)    ? 1 + random.below(60)
                                     : random.chance(0.75) ? 300
                                                           : 1200;
    const double duration = std::abs(models.end_time - models.start_time);
    auto& options = models.options;
    options.fixed_step = duration > 0 ? duration / 9.5 : 1;
    // The default's fifty steps would hide most of what limits a step.
    (random.chance(0.8) ? options.longest_step : models.context.maximum_step_seconds) =
        duration * random.pick(std::array{0.0, 0.125, 0.3, 1.0, 4.0, 4.0});
    if (random.chance(0.25)) {
        options.first_step = duration * random.pick(std::array{1e-20, 1e-6, 0.125, 1.0, 2.0});
    }
    for (auto* const tolerances : {&models.absolute_tolerances, &models.relative_tolerances}) {
        tolerances->resize(random.chance(0.15) ? models.width() : 0);
        for (double& tolerance : *tolerances) {
            tolerance = random.pick(std::array{1e-3, 1e-7, 1e-11, 1e-18});
        }
    }
    if (options.method == MATH_ENGINE_ODE_TAYLOR_F64 && random.chance(0.05)) {
        models.has_options = false;
    } else if (options.method == MATH_ENGINE_ODE_TAYLOR_F64 && random.chance(0.3)) {
        options.method = MATH_ENGINE_ODE_AUTO_F64; // It takes the same lanes.
    }
}

void draw_outputs(Random& random, Models& models) {
    const std::vector<double> step_ends = models.step_ends(random.index(models.size));
    if (!step_ends.empty() && random.chance(0.1)) { // Where one member stops, or a little later.
        const double beyond = random.pick(std::array{0.0, 0x1p-52, 1e-3});
        models.end_time = step_ends.back() + beyond * (step_ends.back() - models.start_time);
    }
    models.has_results = random.chance(0.9);
    if (random.chance(0.2)) {
        models.has_outputs = false;
        return;
    }
    if (random.chance(0.4)) {
        models.sample_times =
            draw_sample_times(random, models.start_time, models.end_time, step_ends);
    }
    if (random.chance(0.6)) {
        models.event_capacity = random.pick(std::array<std::size_t, 8>{0, 1, 2, 4, 12, 12, 12, 40});
        models.keeps_event_states = random.chance(0.7);
    }
    if (random.chance(0.15)) {
        models.dense_capacity = models.dense_count(random.index(step_ends.size() + 8));
    }
    models.estimates_error = random.chance(0.12);
}

void draw_the_rest(Random& random, Models& models, const std::vector<ItemRange>& ranges) {
    draw_members(random, models, ranges);
    draw_interval(random, models);
    draw_options(random, models);
    draw_outputs(random, models);
}

std::vector<ItemRange> ranges_of(const AimedModel& aimed, const Models& models) {
    std::vector<ItemRange> ranges;
    for (const auto& [name, low, high] : aimed.spreads) {
        ranges.push_back({models.model.find(name).value(), low, high});
    }
    return ranges;
}

} // namespace

std::unique_ptr<Ensemble> draw_aimed_models(const Engine& engine, const Scenario& scenario) {
    Random random(scenario.seed);
    const AimedModel& aimed = aimed_models()[scenario.variant % aimed_models().size()];
    auto models = std::make_unique<Models>(engine, scenario.count, aimed.text);
    draw_the_rest(random, *models, ranges_of(aimed, *models));
    return models;
}

std::unique_ptr<Ensemble> draw_example_models(const Engine& engine, const Scenario& scenario) {
    Random random(scenario.seed);
    const auto texts = problems::model_texts();
    auto models = std::make_unique<Models>(engine, scenario.count,
                                           texts[scenario.variant % texts.size()].text);
    if (models->width() > 6) { // The larger ones take long.
        models->end_time = models->start_time + models->model.info.duration / 64;
    }
    draw_the_rest(random, *models, scatter(random, *models, 0.25));
    return models;
}

std::unique_ptr<Ensemble> draw_random_models(const Engine& engine, const Scenario& scenario) {
    Random random(scenario.seed);
    constexpr std::array kinds{Formulas::smooth, Formulas::switching, Formulas::any};
    std::string text = text_of(draw_model(random, kinds.at(scenario.variant % kinds.size())));
    text += "\n@ total=1.5\n";
    for (const char* line : {"stop halt: p - e1\n", "stop far: x - a rising\n",
                             "event mark: x - g\n", "global 0 x + t - 1 {x = x/2 + 1}\n"}) {
        text += random.chance(0.3) ? line : "";
    }
    auto models = std::make_unique<Models>(engine, scenario.count, text);
    draw_the_rest(random, *models, scatter(random, *models, 1));
    return models;
}

/// The variants are the methods. That of Taylor has sensitivities, and the others may.
std::unique_ptr<Ensemble> draw_other_methods(const Engine& engine, const Scenario& scenario) {
    Random random(scenario.seed);
    const auto method = static_cast<std::uint32_t>(1 + scenario.variant % 9);
    // A symplectic method takes only some, among them these.
    const std::size_t index = method >= MATH_ENGINE_ODE_SYMPLECTIC_4_F64 && random.chance(0.7)
                                  ? random.pick(std::array<std::size_t, 4>{0, 3, 7, 16})
                                  : random.index(aimed_models().size());
    const AimedModel& aimed = aimed_models()[index];
    auto models = std::make_unique<Models>(engine, scenario.count, aimed.text);
    const std::vector<ItemRange> ranges = ranges_of(aimed, *models);
    models->options.method = method;
    if (method == MATH_ENGINE_ODE_TAYLOR_F64 || random.chance(0.2)) {
        models->sensitivities.push_back(random.pick(ranges).item);
    }
    draw_the_rest(random, *models, ranges);
    return models;
}

} // namespace verify::ensemble
