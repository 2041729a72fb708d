#include "bench/ensemble/landings.hpp"

#include "bench/integrators/systems.hpp"
#include "verify/framework/random.hpp"

#include <cmath>
#include <numbers>

namespace bench {

Task scattered_balls(std::size_t count) {
    Task task{modelled_systems().back().force, {}, 20, 1, 1e-7};
    task.true_errors = {1e-9};
    verify::Random random(1);
    constexpr double degree = std::numbers::pi / 180;
    for (std::size_t i = 0; i < count; ++i) {
        const double speed = random.uniform(35, 50);
        const double elevation = degree * random.uniform(15, 45);
        const double bearing = degree * random.uniform(-20, 20);
        const double level = speed * std::cos(elevation);
        task.start.insert(task.start.end(),
                          {0, level * std::cos(bearing), 0, level * std::sin(bearing), 1,
                           speed * std::sin(elevation)});
    }
    return task;
}

TrueError landing_error(const Task& task) {
    using verify::problems::Wide;
    constexpr std::size_t judged = 100;
    const System ball = modelled_systems().back();
    std::vector<Wide> exact;
    for (std::size_t i = 0; i < judged; ++i) {
        verify::problems::Problem problem = ball.problem.lasting(8);
        for (std::size_t j = 0; j < ball_states; ++j) {
            problem.start[ball.components[j]] = task.start[i * ball_states + j];
        }
        const verify::problems::Solution solution = problem.solve(14);
        const auto fall = reference::ode::Term::component(ball.components[height]);
        const Wide time = solution.crossings(fall).at(0).time;
        const std::vector<Wide> state = solution.at(time.term());
        for (const std::size_t j : ball.components) {
            exact.push_back(state[j]);
        }
        exact.push_back(time);
    }
    return [exact](std::span<const double> landings) {
        return verify::problems::largest_error(landings.first(exact.size()), exact);
    };
}

} // namespace bench
