// The problems that examples/models states, in the forms that the engine's steps and callbacks
// take. Events are left out. The start and the duration are the nearest doubles.
#pragma once

#include <string_view>

#include "reference/model/model.hpp"
#include "verify/problems/problem.hpp"

namespace verify::problems {

using reference::model::Model;

/// One of model_texts().
Model example(std::string_view name);

/// With the states in the model's order.
Problem general_problem(const std::string& name, const Model& model);

/// Every state must be of the second order.
Problem second_order_problem(const std::string& name, const Model& model);

/// The states must be among x, y and z, their rates, and the spin w1, w2 and w3. The rest stay 0.
Problem rigid_problem(const std::string& name, const Model& model);

} // namespace verify::problems
