// A system of ordinary differential equations, y' = f(t, y).
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "reference/ode/term.hpp"

namespace reference::ode {

/// One term for each component of f, in Term::time() and Term::component(i).
using System = std::vector<Term>;

/// f as code, over doubles or terms.
template <class T>
using Rate = std::function<void(const T& time, std::span<const T> state, std::span<T> rate)>;

/// The components 0 to count - 1.
std::vector<Term> variables(std::size_t count);

/// The graph that `rate` builds from so many variables.
System system_of(const Rate<Term>& rate, std::size_t count);

} // namespace reference::ode
