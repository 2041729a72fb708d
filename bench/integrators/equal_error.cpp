#include "bench/integrators/equal_error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace bench {
namespace {

struct Settings {
    std::vector<double> tolerances;
    std::vector<std::uint64_t> evaluations;
};

/// For each true error, the loosest tolerance at which the solver meets it and goes on
/// meeting it when tightened, so that a lucky cancellation does not count. None if its rounding
/// errors keep it from the last.
std::optional<Settings> calibrate(const Solver& solver, const TrueError& true_error,
                                  const Task& task) {
    constexpr int per_decade = 8;
    const std::vector<double>& true_errors = task.true_errors;
    Settings settings{std::vector<double>(true_errors.size()),
                      std::vector<std::uint64_t>(true_errors.size())};
    int good_in_a_row = 0;
    for (int k = 2 * per_decade; good_in_a_row < per_decade / 2; ++k) {
        const double tolerance = std::pow(10, -static_cast<double>(k) / per_decade);
        if (tolerance < task.tightest_tolerance) {
            break;
        }
        if (tolerance > task.loosest_tolerance) {
            continue;
        }
        const Answer answer = solver(tolerance);
        const double error = true_error(answer.end);
        require(std::isfinite(error), "a solver's answer is not finite");
        for (std::size_t i = 0; i < true_errors.size(); ++i) {
            if (error > true_errors[i]) {
                settings.tolerances[i] = 0;
            } else if (settings.tolerances[i] == 0) {
                settings.tolerances[i] = tolerance;
                settings.evaluations[i] = answer.evaluations;
            }
        }
        good_in_a_row = error > true_errors.back() ? 0 : good_in_a_row + 1;
    }
    return good_in_a_row > 0 ? std::optional(settings) : std::nullopt;
}

} // namespace

Loop solve_each(const Solver& solver, const std::vector<double>& tolerances) {
    return repeat([=] {
        double sum = 0;
        for (const double tolerance : tolerances) {
            sum += solver(tolerance).end[0];
        }
        return sum;
    });
}

Field at_equal_error(const Solver& ours, const Task& task, const TrueError& true_error,
                     const std::vector<Rival>& rivals) {
    const std::optional<Settings> our_settings = calibrate(ours, true_error, task);
    if (!our_settings) {
        throw std::runtime_error("the engine cannot reach the smallest true error");
    }
    Field field{solve_each(ours, our_settings->tolerances),
                {},
                fmt::format("evaluations {}", fmt::join(our_settings->evaluations, ", ")),
                static_cast<double>(task.true_errors.size())};
    for (const Rival& rival : rivals) {
        const Solver theirs = rival.make(task);
        const std::optional<Settings> settings = calibrate(theirs, true_error, task);
        if (!settings) {
            field.note += fmt::format("; {} cannot reach the smallest error", rival.name);
            continue;
        }
        if (field.peers.empty() && settings->evaluations.back() > 0) {
            field.note +=
                fmt::format("; {} {}", rival.name, fmt::join(settings->evaluations, ", "));
        }
        field.peers.push_back({rival.name, solve_each(theirs, settings->tolerances)});
    }
    return field;
}

} // namespace bench
