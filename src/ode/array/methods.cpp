#include "ode/array/methods.hpp"

#include "numeric/lanes_dispatch.hpp"
#include "ode/array/stages.hpp"
#include "ode/methods/dormand_prince_54.hpp"
#include "ode/methods/dormand_prince_853.hpp"
#include "ode/methods/rk4.hpp"

namespace math_engine::ode::array {
namespace {

template <class Scheme>
constexpr Method method(std::uint32_t id) {
    using Tableau = typename Scheme::Tableau;
    static_assert(Tableau::stages <= most_stages && dense_rows<Tableau>() <= most_dense_rows);
    const auto attempt = [](Trial& trial) {
        return on_lanes(false, [&trial]<class L>() {
            return Scheme::attempt(Stages<Scheme, L>{trial}, trial.error);
        });
    };
    const auto make_dense = [](Trial& trial) {
        return on_lanes(false,
                        [&trial]<class L>() { return Stages<Scheme, L>{trial}.make_dense(); });
    };
    return {id,
            Tableau::order,
            Scheme::adaptive,
            Scheme::widest_gap,
            Tableau::stages,
            Tableau::result_stage,
            dense_rows<Tableau>(),
            attempt,
            make_dense};
}

constexpr Method methods[] = {
    method<Rk4>(MATH_ENGINE_ODE_RK4_F64),
    method<DormandPrince54>(MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64),
    method<DormandPrince853>(MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64),
};

} // namespace

const Method* find_method(std::uint32_t id) {
    for (const Method& row : methods) {
        if (row.id == id) {
            return &row;
        }
    }
    return nullptr;
}

} // namespace math_engine::ode::array
