// Solvers that start from equations, and so have a compiler.
#pragma once

#include "bench/integrators/solvers.hpp"

#include <string>

namespace bench {

enum class Compiling { once, in_every_run };

/// Throws the engine's message for a failure.
void check(math_engine_status_t status);

/// A file of examples/models, without the events that no peer would look for.
std::string example_model(const std::string& name);

/// Gives the length of the compiled model. `memory` is allocated the first time.
std::size_t compile(const std::string& text, std::vector<std::uint64_t>& memory);

Solver model_solver(std::uint32_t method, const std::string& text, const Task& task,
                    Compiling compiling = Compiling::once);

/// Whether ./dev bench has found heyoka.
bool has_heyoka();
/// `name` is that of one of modelled_systems().
Solver heyoka(const std::string& name, const Task& task, Compiling compiling);

} // namespace bench
