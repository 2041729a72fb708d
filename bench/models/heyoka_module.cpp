// heyoka behind three C functions. It needs a newer C++ library than the benchmark's, so
// scripts/bench.sh builds this file apart.
#if __has_include(<heyoka/taylor.hpp>)

#include <heyoka/expression.hpp>
#include <heyoka/kw.hpp>
#include <heyoka/llvm_state.hpp>
#include <heyoka/math/pow.hpp>
#include <heyoka/math/sqrt.hpp>
#include <heyoka/math/sum.hpp>
#include <heyoka/taylor.hpp>

#include <algorithm>
#include <string_view>

namespace {

using namespace heyoka;
using Integrator = taylor_adaptive<double>;

/// In the forms that suit heyoka best: one power for the inverse cube, and its own sum of squares.
std::vector<std::pair<expression, expression>> equations(std::string_view name) {
    const auto [x, y, z, u, v, w] = make_vars("x", "y", "z", "u", "v", "w");
    if (name == "kepler") {
        const expression pull = -pow(sum({pow(x, 2.), pow(y, 2.)}), -1.5);
        return {{x, u}, {u, pull * x}, {y, v}, {v, pull * y}};
    }
    if (name == "lorenz") {
        return {{x, 10. * (y - x)}, {y, x * (28. - z) - y}, {z, x * y - 8. / 3 * z}};
    }
    if (name == "free_body") {
        return {{x, -(y * z)}, {y, z * x}, {z, x * y / -3.}};
    }
    const expression speed = sqrt(sum({pow(u, 2.), pow(v, 2.), pow(w, 2.)}));
    return {{x, u}, {u, speed * (-0.0028 * w - 0.0021 * v - 0.0062 * u)},
            {y, v}, {v, speed * (0.0021 * u - 0.0062 * v)},
            {z, w}, {w, speed * (0.0028 * u - 0.0062 * w) - 9.81}};
}

} // namespace

extern "C" {

void* heyoka_compile(const char* name, double tolerance) {
    llvm_state::clear_memcache();
    const auto system = equations(name);
    return new Integrator(system, std::vector<double>(system.size()), kw::tol = tolerance);
}

/// From time 0.
bool heyoka_solve(void* compiled, double duration, double* state) {
    Integrator& integrator = *static_cast<Integrator*>(compiled);
    integrator.set_time(0);
    std::copy_n(state, integrator.get_dim(), integrator.get_state_data());
    const taylor_outcome outcome = std::get<0>(integrator.propagate_until(duration));
    std::ranges::copy(integrator.get_state(), state);
    return outcome == taylor_outcome::time_limit;
}

void heyoka_free(void* compiled) {
    delete static_cast<Integrator*>(compiled);
}
}

#endif
