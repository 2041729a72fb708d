// The fixed rigid methods, on lanes.
#include "batch/step.hpp"
#include "rigid/explicit_euler.hpp"
#include "rigid/fixed_step.hpp"
#include "rigid/semi_implicit_euler.hpp"
#include "rigid/velocity_verlet.hpp"

#include <utility>

namespace math_engine::batch {
namespace {

template <class Fixed, std::size_t Stage>
BodySet advance(bool baseline_only, Workspace& workspace, std::size_t count, double h) {
    return on_lanes(baseline_only,
                    [&]<class L>() { return advance_block<L, Fixed, Stage>(workspace, count, h); });
}

template <class Fixed, std::size_t... Stage>
constexpr Method with_stages(std::index_sequence<Stage...> /*stages*/) {
    return {sizeof...(Stage), Fixed::nodes, {advance<Fixed, Stage>...}, rigid::explain_bad_stage};
}

template <class Fixed>
constexpr Method method = with_stages<Fixed>(std::make_index_sequence<std::size(Fixed::nodes)>{});

/// In the order of their numbers.
constexpr Method methods[] = {method<rigid::ExplicitEuler>, method<rigid::SemiImplicitEuler>,
                              method<rigid::VelocityVerlet>, method<rigid::Rk4>};

} // namespace

const Method& fixed_method(std::uint32_t id) {
    return methods[id - MATH_ENGINE_RIGID_INTEGRATOR_EXPLICIT_EULER_F64];
}

} // namespace math_engine::batch
