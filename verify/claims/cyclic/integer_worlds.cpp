// Every whole-numbered input in small worlds, against the step-by-step definition.
#include "reference/cyclic/stepwise.hpp"
#include "verify/oracles/cyclic.hpp"

#include <math_engine/math_engine_core.h>

#include <algorithm>
#include <optional>

namespace verify::integer_worlds_claims {
namespace {

using reference::cyclic::Stepwise;

/// Counts through the inputs of one function, shortest period first.
class Walk {
  public:
    explicit Walk(Cyclic function)
        : function_(function), point_count_(arguments_of(function).size() - 2) {}

    std::uint64_t cases_up_to(int period) const {
        return period == 0 ? 0 : cases_up_to(period - 1) + cases_of(period);
    }

    Input input(std::uint64_t index) const {
        int period = 1;
        for (; index >= cases_of(period); ++period) {
            index -= cases_of(period);
        }
        const auto next_digit = [&](std::uint64_t base) {
            const auto digit = static_cast<int>(index % base);
            index /= base;
            return digit;
        };
        const int lower = lower_ends(period)[static_cast<std::size_t>(next_digit(world_count))];
        Input input;
        input.reserve(point_count_ + 2);
        for (std::size_t i = 0; i < point_count_; ++i) {
            input.push_back(lower - turns_outside(i) * period + next_digit(choices(i, period)));
        }
        input.push_back(lower);
        input.push_back(lower + period);
        return input;
    }

  private:
    static constexpr std::size_t world_count = 4;

    /// Worlds that start at zero, straddle it, and lie wholly to each side of it.
    static std::array<int, world_count> lower_ends(int period) {
        return {0, -(period + 1) / 2, 7, -2 * period - 3};
    }

    /// Five arguments over five turns each would leave time for no period but the shortest.
    int turns_outside(std::size_t argument) const {
        if (function_ == Cyclic::remap) {
            return argument == 0 ? 1 : 0;
        }
        return 2;
    }

    std::uint64_t choices(std::size_t argument, int period) const {
        const int count = (2 * turns_outside(argument) + 1) * period + 1;
        return static_cast<std::uint64_t>(count);
    }

    std::uint64_t cases_of(int period) const {
        std::uint64_t count = world_count;
        for (std::size_t i = 0; i < point_count_; ++i) {
            count *= choices(i, period);
        }
        return count;
    }

    Cyclic function_;
    std::size_t point_count_;
};

/// None where the input is to be refused.
std::optional<Stepwise::Number> step_by_step(const Stepwise& world, Cyclic function,
                                             const Input& in) {
    switch (function) {
    case Cyclic::bound:
        return world.bound(in[0]);
    case Cyclic::wrap:
        return world.wrap(in[0]);
    case Cyclic::difference:
        return world.difference(in[0], in[1]);
    case Cyclic::midpoint:
        return world.midpoint(in[0], in[1]);
    case Cyclic::map:
        if (std::fabs(in[2] - in[1]) > world.period()) {
            return std::nullopt;
        }
        return world.map(in[0], in[1], in[2]);
    case Cyclic::nearest_limit:
        return world.nearest_limit(in[0], in[1], in[2]);
    case Cyclic::remap:
        break;
    }
    if (world.wrap(in[1]) == world.wrap(in[2])) {
        return std::nullopt;
    }
    return world.remap(in[0], in[1], in[2], in[3], in[4]);
}

void judge(const Engine& engine, Cyclic function, const Input& input, Findings& findings) {
    const double lower = input[input.size() - 2];
    const double upper = input.back();
    const auto is_small_whole_number = [](double x) {
        return std::fabs(x) < 1e4 && x == std::trunc(x);
    };
    // On any other input, which only a replay could bring, the definition's loops may not end.
    if (lower >= upper || !std::all_of(input.begin(), input.end(), is_small_whole_number)) {
        return;
    }
    const Stepwise world{lower, upper};
    const auto expected = step_by_step(world, function, input);
    const CyclicResult result = call(engine, function, input);
    findings.result(result.status, result.value);
    const auto due = expected ? MATH_ENGINE_STATUS_OK : MATH_ENGINE_STATUS_INVALID_ARGUMENT;
    if (!findings.holds("step_by_step", result.status == due, "status") || !expected) {
        return;
    }
    const Stepwise::Number error = std::fabs(result.value - *expected);
    if (function == Cyclic::map || function == Cyclic::remap) { // These two divide, and so round.
        findings.within("step_by_step",
                        static_cast<double>(std::min(error, std::fabs(world.period() - error))),
                        cyclic_tolerance_ulps * cyclic_ulp(lower, upper), "out_value");
    } else {
        findings.holds("step_by_step", error == 0, "out_value");
    }
}

void add_studies(std::vector<Study>& studies) {
    for (const Cyclic function : cyclic_functions) {
        const Walk walk(function);
        const std::size_t points = arguments_of(function).size() - 2;
        const auto [quick, standard, deep] = points < 3   ? std::array{8, 24, 42}
                                             : points < 5 ? std::array{4, 8, 15}
                                                          : std::array{4, 7, 11};
        Study study = cyclic_study(function, "integer_worlds");
        study.claims = {{"step_by_step",
                         "It agrees with the step-by-step definition on every whole-numbered input "
                         "over several turns, in four worlds of each period up to " +
                             std::to_string(quick) + " (quick), " + std::to_string(standard) +
                             " (standard) or " + std::to_string(deep) + " (deep).",
                         Evidence::exhaustive}};
        study.cases = {walk.cases_up_to(quick), walk.cases_up_to(standard), walk.cases_up_to(deep)};
        study.draw = [=](Random&, std::uint64_t index) { return walk.input(index); };
        study.judge = [=](const Engine& engine, const Input& input, Findings& findings) {
            judge(engine, function, input, findings);
        };
        studies.push_back(std::move(study));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::integer_worlds_claims
