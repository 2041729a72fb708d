// Bodies whose first crossing of a surface is hard to find, and is known without an integrator.
#pragma once

#include <functional>
#include <vector>

#include "verify/framework/study.hpp"
#include "verify/problems/problem.hpp"

namespace verify::ode {

struct HiddenCrossing {
    const char* claim;
    double time;
    double limit; ///< On the error of that time.
    problems::Problem problem;
    std::function<double(const problems::Vector<double>& position)> surface;
    bool rising;
    double longest_step; ///< 0 for none.
};

/// The claims, the fields and the generator.
Study hidden_crossing_study(Cases cases);

std::vector<HiddenCrossing> hidden_crossings(const Input& in);

} // namespace verify::ode
