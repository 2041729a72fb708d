#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/oracles/bits.hpp"
#include "verify/study/page.hpp"

namespace verify::model_study {
namespace {

/// A logarithmic axis has no 0, and a run that blew up would flatten all others.
double drawable(double error) {
    return error > 1 ? NAN : std::max(error, unit_roundoff / 8);
}

Axis error_axis() {
    return {"true error, relative to the scale", true};
}

/// A series with no point is left out, and so is a chart with no series.
void plot(Tally& tally, const Chart& chart, Series series) {
    std::erase_if(series.points, [](Point at) { return !std::isfinite(at.y); });
    if (!series.points.empty()) {
        tally.plots.push_back({0, chart, std::move(series)});
    }
}

std::uint64_t style_of(const Method& method) {
    return static_cast<std::uint64_t>(&method - methods.data()) + 1;
}

Series curve(const Method& method, const std::vector<Trial>& runs, const auto& point_of) {
    Series series{method.name, {}, Stroke::marked_line, style_of(method)};
    for (const Trial& trial : runs) {
        if (trial.finished()) {
            series.points.push_back(point_of(trial));
        }
    }
    return series;
}

void draw_cost(const Survey& survey, Tally& tally) {
    const Chart chart{accuracy_heading,
                      "Error against cost",
                      "Each point is one tolerance or one step. Lower and further left is better.",
                      {"processor time of a run (s)", true},
                      error_axis()};
    for (const Trials& trials : survey.methods) {
        plot(tally, chart, curve(*trials.method, trials.choices(), [](const Trial& trial) {
                 return Point{trial.seconds, drawable(trial.error())};
             }));
    }
}

void draw_tolerance(const Survey& survey, Tally& tally) {
    const Chart chart{accuracy_heading,
                      "Error against tolerance",
                      "A tolerance limits the error of each step, so the true error can lie above "
                      "the dashed line. A curve is level where rounding or the longest step rules.",
                      {"relative tolerance", true},
                      error_axis()};
    Series equal{"error = tolerance", {}, Stroke::guide};
    for (const Trials& trials : survey.methods) {
        const Series runs = curve(*trials.method, trials.by_tolerance, [](const Trial& trial) {
            return Point{trial.tolerance, drawable(trial.error())};
        });
        if (runs.points.size() > equal.points.size()) {
            equal.points = runs.points;
        }
        plot(tally, chart, runs);
    }
    for (Point& point : equal.points) {
        point.y = point.x;
    }
    plot(tally, chart, equal);
}

void draw_order(const Survey& survey, Tally& tally) {
    const std::size_t k = survey.truth.calm();
    const Chart chart{accuracy_heading,
                      "Error against step",
                      fmt::format("Each method is held to a fixed step, up to t = {:.6g}. Read "
                                  "leftwards, a curve should fall "
                                  "parallel to its dashed slope until it meets rounding.",
                                  survey.truth.time_of(k)),
                      {"step", true},
                      error_axis()};
    const double floor = survey.truth.rounding[k] + survey.truth.rate_noise / 100;
    for (const Trials& trials : survey.methods) {
        const Series runs = curve(*trials.method, trials.by_step, [&](const Trial& trial) {
            return Point{trial.step, drawable(trial.deviation.growth[k])};
        });
        plot(tally, chart, runs);
        const auto anchor = std::find_if(runs.points.rbegin(), runs.points.rend(),
                                         [&](Point at) { return at.y > 1e3 * floor; });
        if (anchor != runs.points.rend()) {
            const double order = trials.method->order;
            const double rise = std::clamp(1e-3 / anchor->y, 1.0, 1e6);
            plot(tally, chart,
                 {fmt::format("order {}", order),
                  {{anchor->x * std::pow(100, -1 / order), anchor->y / 1000},
                   {anchor->x * std::pow(rise, 1 / order), anchor->y * rise / 10}},
                  Stroke::guide});
        }
    }
}

Series over_time(Series series, const Truth& truth, const Growth& growth) {
    for (std::size_t k = 0; k < growth.size(); ++k) {
        series.points.push_back({truth.time_of(k), drawable(growth[k])});
    }
    return series;
}

void draw_growth(const Survey& survey, Tally& tally) {
    const Chart chart{accuracy_heading,
                      "Growth of the error",
                      "The largest error so far, of each method's run that ends nearest to 1e-6. A "
                      "curve that keeps rising in a straight line is the mark of chaos.",
                      {"t"},
                      error_axis()};
    const auto remoteness = [](const Trial& trial) {
        return trial.finished() ? std::abs(std::log((trial.error() + unit_roundoff) / 1e-6))
                                : HUGE_VAL;
    };
    for (const Trials& trials : survey.methods) {
        const auto trial = std::ranges::min_element(trials.choices(), {}, remoteness);
        if (trial != trials.choices().end() && trial->finished()) {
            plot(tally, chart,
                 over_time({fmt::format("{}, {}", trials.method->name, setting_of(*trial)),
                            {},
                            Stroke::line,
                            style_of(*trials.method)},
                           survey.truth, trial->deviation.growth));
        }
    }
    plot(tally, chart,
         over_time({"one rounding", {}, Stroke::guide}, survey.truth, survey.truth.rounding));
}

void draw_radius(const Certification& found, Tally& tally) {
    using Reading = Certification::Reading;
    const Chart chart{
        certified_heading,
        "Certified radius and true error",
        fmt::format(
            "The largest so far of any state. The true error must not pass the radius. {}",
            found.uncertain
                ? "The radius covers the file's +- ranges, and the error is that at their middles."
                : "Both are of the doubles that the engine returns, so they include one rounding."),
        {"t"},
        {"relative to the scale", true}};
    for (const auto& [name, member] :
         {std::pair("certified radius", &Reading::radius), std::pair("true error", &Reading::error),
          std::pair("radius before rounding", &Reading::fine_radius)}) {
        Series series{name, {}, member == &Reading::fine_radius ? Stroke::guide : Stroke::line};
        for (const Reading& reading : std::span(found.readings).first(found.count)) {
            series.points.push_back({reading.time, reading.*member > 0 ? reading.*member : NAN});
        }
        plot(tally, chart, series);
    }
}

void draw_events(const Survey& survey, Tally& tally) {
    const Chart chart{events_heading,
                      "Error of the events' times against cost",
                      "The largest error of any event. A run that misses an event, or finds one "
                      "too many, has no point.",
                      {"processor time of a run (s)", true},
                      {"error in t", true}};
    const double length = survey.truth.length();
    for (const Trials& trials : survey.methods) {
        plot(tally, chart, curve(*trials.method, trials.choices(), [&](const Trial& trial) {
                 const Deviation& found = trial.deviation;
                 const bool comparable = found.same_events && trial.events > 0;
                 return Point{trial.seconds,
                              comparable ? length * drawable(found.event_time / length) : NAN};
             }));
    }
}

void draw_solution(const Truth& truth, Tally& tally) {
    constexpr std::size_t most_drawn = 6;
    const Chart chart{
        solution_heading,
        "The true solution",
        fmt::format("At most {} states, at the times where runs are judged.", most_drawn),
        {"t"},
        {"state, relative to its scale"}};
    for (std::size_t i = 0; i < std::min(truth.states.size(), most_drawn); ++i) {
        Series series{truth.states[i]};
        for (std::size_t k = 0; k < truth.path.samples.size(); ++k) {
            series.points.push_back(
                {truth.checkpoints[k], truth.path.samples[k][i].nearest / truth.scales[i]});
        }
        plot(tally, chart, series);
    }
}

} // namespace

void add_charts(const Survey& survey, Tally& tally) {
    draw_cost(survey, tally);
    draw_tolerance(survey, tally);
    draw_order(survey, tally);
    draw_growth(survey, tally);
    if (survey.certification) {
        draw_radius(*survey.certification, tally);
    }
    draw_events(survey, tally);
    draw_solution(survey.truth, tally);
}

} // namespace verify::model_study
