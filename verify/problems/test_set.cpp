#include "verify/problems/test_set.hpp"

#include <algorithm>
#include <map>

#include "verify/problems/catalogue.hpp"
#include "verify/problems/from_model.hpp"
#include "verify/problems/published.hpp"

namespace verify::problems {

Problem lorenz() {
    return general_problem("Lorenz", example("lorenz"));
}

Problem free_body() {
    return general_problem("Free body", example("free_body"));
}

Problem fly_ball() {
    return second_order_problem("Fly ball", example("fly_ball"));
}

Problem low_orbit() {
    return second_order_problem("Low orbit", example("low_orbit"));
}

Truth::Truth(const Problem& problem) : solution(problem.solve(17)) {
    constexpr double nudge = 0x1p-24;
    Problem nudged = problem;
    for (std::size_t i = 0; i < nudged.start.size(); ++i) {
        nudged.start[i] *= 1 + (i % 2 == 0 ? nudge : -nudge);
    }
    const std::vector<Wide> end = solution.at(problem.duration);
    const Group whole{"state", 0, end.size()};
    sensitivity = std::max(whole.size(nearest(end)),
                           whole.error(nearest(nudged.solve(8).at(problem.duration)), end) / nudge);
}

const std::vector<TestProblem>& test_set() {
    static const std::vector<TestProblem> problems = [] {
        const std::vector<Published> orbits = detest();
        return std::vector<TestProblem>{
            {tumbler(0.25), 1, 200, 1, -0.25},
            {lorenz(), 0x1p-4, 4'000, 0, 0},
            {fly_ball(), 2, 100, 2, 0},
            {free_body(), 1, 4'000, 0, 0},
            // Until just before it is back at the Moon, where fixed steps would lose it.
            {arenstorf().problem.lasting(17), 0x1p-9, 100'000, 0, 0},
            {orbits.at(1).problem, 0x1p-2, 4'000, 0, 0},
            // Up to the first close encounter: the whole would take the reference many seconds.
            {pleiades().problem.lasting(1), 0x1p-2, 400, 12, -4 + 0x1p-4},
            {low_orbit().lasting(40'000), 1024, 2'000, 2, 0},
        };
    }();
    return problems;
}

const Truth& truth_of(std::size_t index) {
    static std::map<std::size_t, Truth> known;
    return known.try_emplace(index, test_set().at(index).problem).first->second;
}

} // namespace verify::problems
