// Random schedules: switches within switches, with whole numbers for thresholds, so that many
// change at one instant.
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "verify/claims/model/examples.hpp"

namespace verify::model::schedule_claims {
namespace {

/// Between two whole numbers it has the slope -1, 0 or 1, and it ends on whole numbers. So its
/// integral there is its value in the middle.
struct Schedule {
    std::string text;
    std::function<double(double)> at;
};

struct Form {
    const char* text; ///< Of an inner schedule and a whole number.
    double (*apply)(double inner, double whole);
};

constexpr Form forms[] = {
    {"mod({0}, {1})", [](double x, double n) { return x - n * std::floor(x / n); }},
    {"mod({0}, -{1})", [](double x, double n) { return x + n * std::floor(x / -n); }},
    {"flr({0}/{1})", [](double x, double n) { return std::floor(x / n); }},
    {"({1} - {0})", [](double x, double n) { return n - x; }},
    {"abs({0} - {1})", [](double x, double n) { return std::abs(x - n); }},
    {"min({0}, {1})", [](double x, double n) { return std::min(x, n); }},
    {"max({0} - {1}, 0)", [](double x, double n) { return std::max(x - n, 0.0); }},
    {"({0} < {1})", [](double x, double n) { return x < n ? 1.0 : 0.0; }},
    {"({0} + 1 > {1})", [](double x, double n) { return x + 1 > n ? 1.0 : 0.0; }},
    {"({0} == {1})", [](double x, double n) { return x == n ? 1.0 : 0.0; }},
    {"({0} + flr({0}/{1}))", [](double x, double n) { return x + std::floor(x / n); }},
    {"(if({0} < {1})then({1} - {0})else(3))", [](double x, double n) { return x < n ? n - x : 3; }},
};

Schedule draw_schedule(Random& random, const char* clock) {
    Schedule schedule{clock, [](double x) { return x; }};
    for (int depth = random.integer(2, 4); depth > 0; --depth) {
        const Form form = random.pick(forms);
        const double whole = random.integer(1, 4);
        schedule = {fmt::format(fmt::runtime(form.text), schedule.text, whole),
                    [=, inner = schedule.at](double x) { return form.apply(inner(x), whole); }};
    }
    return schedule;
}

/// The integral from a to a + 8, and its derivative by a, at a = -0.5.
Example draw_example(Random& random) {
    const Schedule schedule = draw_schedule(random, random.chance(0.5) ? "x" : "(t + a)");
    double integral = schedule.at(-0.25) / 2 + schedule.at(7.25) / 2;
    for (int whole = 0; whole < 7; ++whole) {
        integral += schedule.at(whole + 0.5);
    }
    return {.text = "par a=-0.5\nx' = 1\nx(0) = a\n@ total=8\ny' = " + schedule.text,
            .end = {7.5, integral, 1, schedule.at(7.5) - schedule.at(-0.5)},
            .by = {"a"}};
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "model.schedules",
         .subject = "Switches within switches",
         .claims = {{"right", "Where nested switches change at one instant, the state and its "
                              "sensitivities keep their accuracy."}},
         .cases = {.quick = 40, .standard = 200, .deep = 10'000},
         .fields = {"seed"},
         .draw = draw_seed,
         .judge =
             [](const Engine& engine, const Input& in, Findings& findings) {
                 Random random(static_cast<std::uint64_t>(in[0]));
                 const Example example = draw_example(random);
                 judge_example(example, random.pick(every_method), engine, findings);
             },
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::schedule_claims
