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

/// The crossings of zero at which an event fires, as time increases.
enum class Direction { falling = -1, either = 0, rising = 1 };

struct Assignment {
    std::size_t component = 0;
    Term value{}; ///< In the state before the first assignment of its event.
};

struct Event {
    Term formula{};
    Direction direction = Direction::either;
    bool stops = false;
    std::vector<Assignment> assignments{};
};

struct Problem {
    System rates{};
    std::vector<Term> start{};
    Term start_time{};
    Term end_time{}; ///< On either side of the start. It may be infinite.
    std::vector<Event> events{};
    std::vector<Term> outputs{};
};

/// The components 0 to count - 1.
std::vector<Term> variables(std::size_t count);

/// The graph that `rate` builds from so many variables.
System system_of(const Rate<Term>& rate, std::size_t count);

} // namespace reference::ode
