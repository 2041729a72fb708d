#include "ode/array/methods.hpp"

#include "numeric/lanes_dispatch.hpp"
#include "ode/array/stages.hpp"
#include "ode/array/taylor.hpp"
#include "ode/implicit/radau.hpp"
#include "ode/methods/dormand_prince_54.hpp"
#include "ode/methods/dormand_prince_853.hpp"
#include "ode/methods/rk4.hpp"
#include "ode/methods/symplectic.hpp"

namespace math_engine::ode::array {
namespace {

template <class Scheme>
constexpr Method method(std::uint32_t id) {
    using Tableau = typename Scheme::Tableau;
    static_assert(Tableau::stages <= most_stages && dense_rows<Tableau>() <= most_nested_rows);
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

constexpr Method eighth_order = method<DormandPrince853>(MATH_ENGINE_ODE_DORMAND_PRINCE_853_F64);

/// Where there is no series, it takes the steps of `eighth_order`.
constexpr Method taylor() {
    Method row = eighth_order;
    row.id = MATH_ENGINE_ODE_TAYLOR_F64;
    // A series shows more of a step than its stages would, so it may be a fifth of the interval.
    row.widest_gap = 0.1;
    row.dense_rows = model::most_order;
    row.takes_series = true;
    row.attempt = [](Trial& trial) {
        return trial.unit != 0 ? attempt_series(trial, trial.slopes[eighth_order.result_stage])
                               : eighth_order.attempt(trial);
    };
    row.make_dense = [](Trial& trial) {
        if (trial.unit != 0) {
            scale_series(trial);
            return ok;
        }
        MATH_ENGINE_TRY(eighth_order.make_dense(trial));
        expand_nested_rows(trial);
        return ok;
    };
    return row;
}

/// It keeps its rates and rows where `eighth_order` does, so that the two can take turns.
constexpr Method radau() {
    Method row = eighth_order;
    row.id = MATH_ENGINE_ODE_RADAU_F64;
    row.order = 5;
    row.implicit = Implicit::always;
    row.attempt = [](Trial& trial) {
        return trial.radau->attempt(trial.slopes[eighth_order.result_stage]);
    };
    row.make_dense = [](Trial& trial) {
        trial.radau->make_dense();
        if (trial.has_power_rows) {
            expand_nested_rows(trial);
        }
        return ok;
    };
    return row;
}

constexpr Method automatic(Method explicit_row) {
    explicit_row.id = MATH_ENGINE_ODE_AUTO_F64;
    explicit_row.implicit = Implicit::where_stiff;
    return explicit_row;
}

constexpr Method automatic_with_series = automatic(taylor());

template <class Scheme>
constexpr Method splitting(std::uint32_t id) {
    return {.id = id,
            .order = Scheme::order,
            .adaptive = false,
            .widest_gap = 1,
            .stages = Scheme::most_points,
            .result_stage = symplectic::result_stage,
            .dense_rows = Scheme::rows,
            .attempt = [](Trial& trial) { return symplectic::split(trial, Scheme::weights); },
            .make_dense = Scheme::make_dense,
            .splits = true};
}

constexpr Method methods[] = {
    method<Rk4>(MATH_ENGINE_ODE_RK4_F64),
    method<DormandPrince54>(MATH_ENGINE_ODE_DORMAND_PRINCE_54_F64),
    eighth_order,
    taylor(),
    radau(),
    automatic(eighth_order),
    splitting<Symplectic4>(MATH_ENGINE_ODE_SYMPLECTIC_4_F64),
    splitting<Symplectic6>(MATH_ENGINE_ODE_SYMPLECTIC_6_F64),
    splitting<Symplectic8>(MATH_ENGINE_ODE_SYMPLECTIC_8_F64),
};

} // namespace

const Method* for_model(const Method* method) {
    return method->id == MATH_ENGINE_ODE_AUTO_F64 ? &automatic_with_series : method;
}

const Method* find_method(std::uint32_t id) {
    for (const Method& row : methods) {
        if (row.id == id) {
            return &row;
        }
    }
    return nullptr;
}

} // namespace math_engine::ode::array
