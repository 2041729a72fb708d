// Certified runs beside GSL's rk8pd at a tolerance of 1e-13, which guarantees nothing.
#include "bench/integrators/systems.hpp"
#include "bench/models/solvers.hpp"
#include "verify/problems/test_set.hpp"

#include <fmt/format.h>
#include <math_engine/math_engine_certified.h>
#include <math_engine/math_engine_model.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bench {
namespace {

using Row = std::vector<math_engine_enclosure_f64_t>;

struct Case {
    const char* id;
    const char* name;
    const char* system;
    const char* file;
    std::optional<double> duration; ///< Of both runs, if not the file's own.
    /// In double-double and in double. A case with none is not run in double.
    std::optional<double> fine_target, plain_target;
};

constexpr double orbit = 2 * std::numbers::pi;
constexpr Case cases[] = {
    {"arenstorf", "Arenstorf", "arenstorf", "arenstorf", {}, 30, 15},
    {"fly_ball", "Fly ball, landing time", "fly_ball", "fly_ball", {}, 30, 15},
    {"free_body", "Free body to t = 100", "free_body", "free_body", 100, 30, 15},
    {"kepler", "Kepler, 10 orbits", "kepler", "kepler", 10 * orbit, 30, 15},
    {"kepler_long", "Kepler, 1,000 orbits", "kepler", "kepler", 1000 * orbit, {}, {}},
    {"lorenz", "Lorenz to t = 20", "lorenz", "lorenz", 20, 30, 15},
    {"low_orbit", "Low orbit, in km", "orbit", "low_orbit", {}, {}, {}},
    {"pleiades", "Pleiades", "pleiades", "pleiades", {}, 100, 50}};

bool lands(const Case& one) {
    return one.id == std::string_view("fly_ball");
}

std::function<Row()> certifier(const Case& one, std::uint32_t precision) {
    std::string text = example_model(one.file) + (lands(one) ? "stop landing: z falling\n" : "");
    if (const std::size_t at = text.find("par e=0.9"); at != std::string::npos) {
        text.replace(at, 9, "par e=0.5");
    }
    std::vector<std::uint64_t> words;
    const std::size_t word_count = compile(text, words);
    math_engine_model_info_t info;
    math_engine_model_info_init(&info);
    check(math_engine_model_describe(words.data(), word_count, &info));
    math_engine_certified_request_f64_t request;
    check(math_engine_certified_request_f64_init(words.data(), word_count, &request));
    request.precision = precision;
    if (one.duration) {
        request.end_time = {*one.duration, 0, 0};
    }
    math_engine_context_t context;
    math_engine_context_init(MATH_ENGINE_MODE_FULL, &context);
    std::size_t count = 0;
    check(math_engine_certified_workspace_count_f64(&request, &count));

    return [=, workspace = std::vector<double>(count)]() mutable {
        request.model = words.data();
        Row row(1 + info.state_count + info.output_count);
        check(math_engine_certified_solve_f64(&request, &context, workspace.data(), count, nullptr,
                                              row.data(), nullptr));
        return row;
    };
}

Task task_of(const Case& one) {
    for (const std::vector<System>& some : {modelled_systems(), systems()}) {
        for (const System& system : some) {
            if (system.id == std::string_view(one.system)) {
                Task task = system.task();
                task.duration = lands(one) ? verify::problems::fly_ball_landing
                                           : one.duration.value_or(task.duration);
                return task;
            }
        }
    }
    throw std::runtime_error("there is no such system");
}

/// The two may hold their states in different orders.
void require_alike(const Row& ours, std::vector<double> theirs) {
    std::vector<double> centre;
    for (std::size_t i = 1; i <= theirs.size(); ++i) {
        centre.push_back(ours[i].value);
    }
    std::ranges::sort(centre);
    std::ranges::sort(theirs);
    require(std::ranges::equal(centre, theirs,
                               [](double a, double b) { return std::abs(a - b) < 1e-3; }),
            "the two solve different problems");
}

Field beside_gsl(const Case& one, std::uint32_t precision) {
    constexpr double tolerance = 1e-13;
    const auto ours = certifier(one, precision);
    const Solver theirs = gsl_rk8pd(task_of(one));
    const Row row = ours();
    require_alike(row, theirs(tolerance).end);
    const double radius = lands(one) ? row[0].fine_radius
                                     : std::ranges::max(std::span(row).subspan(1), {},
                                                        &math_engine_enclosure_f64_t::fine_radius)
                                           .fine_radius;
    return {repeat([=] { return ours()[1].value; }),
            {{"GSL rk8pd", solve_each(theirs, {tolerance})}},
            fmt::format("radius {:.1e}", radius)};
}

std::vector<Race> races() {
    std::vector<Race> all;
    for (const Case& one : cases) {
        all.push_back({fmt::format("certified.fine.{}", one.id),
                       fmt::format("Certified in double-double: {}", one.name), one.fine_target,
                       [&one] { return beside_gsl(one, MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE); }});
        if (one.plain_target) {
            all.push_back({fmt::format("certified.plain.{}", one.id),
                           fmt::format("Certified in double: {}", one.name), one.plain_target,
                           [&one] { return beside_gsl(one, MATH_ENGINE_CERTIFIED_DOUBLE); }});
        }
    }
    return all;
}

const Registration registration(races);

} // namespace
} // namespace bench
