#include "reference/ode/solver.hpp"

#include <stdexcept>
#include <utility>

#include "reference/ode/stepper.hpp"

namespace reference::ode {
namespace {

Flow finished(Problem problem, unsigned digits) {
    Flow flow(std::move(problem), {.digits = digits, .work = 100});
    if (flow.finish().gave_up()) {
        throw std::domain_error(flow.reach().cause());
    }
    return flow;
}

} // namespace

Solution::Solution(const System& system, const std::vector<Term>& start, const Term& start_time,
                   const Term& end_time, unsigned digits)
    : problem_{system, start, start_time, end_time}, digits_(digits),
      flow_(std::make_shared<Flow>(finished(problem_, digits))) {}

Numbers Solution::numbers_at(const Term& time) const {
    const WorkingPrecision precision(Stepper::bits(digits_ + 20));
    std::optional<Numbers> state = flow_->numbers_at(number_of(time));
    if (!state) {
        throw std::out_of_range("the time is after the solution");
    }
    return std::move(*state);
}

std::vector<Wide> Solution::at(const Term& time) const {
    return widen(numbers_at(time));
}

std::vector<std::string> Solution::decimals_at(const Term& time) const {
    std::vector<std::string> decimals;
    for (const Number& component : numbers_at(time)) {
        decimals.push_back(component.text(digits_));
    }
    return decimals;
}

std::vector<Crossing> Solution::crossings(const Term& condition) const {
    Problem watched = problem_;
    watched.events = {{.formula = condition}};
    const Flow flow = finished(std::move(watched), digits_);
    std::vector<Crossing> found;
    for (const Firing& firing : flow.firings()) {
        found.push_back({firing.time, firing.rising});
    }
    return found;
}

} // namespace reference::ode
