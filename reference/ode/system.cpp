#include "reference/ode/system.hpp"

namespace reference::ode {

std::vector<Term> variables(std::size_t count) {
    std::vector<Term> y;
    y.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        y.push_back(Term::component(i));
    }
    return y;
}

System system_of(const Rate<Term>& rate, std::size_t count) {
    System system(count);
    rate(Term::time(), variables(count), system);
    return system;
}

} // namespace reference::ode
