// The single inertial step: check, compute, commit.
#include "core/disjoint.hpp"
#include "dynamics/budget.hpp"
#include "dynamics/step_result.hpp"
#include "inertial/splitting.hpp"
#include "numeric/lanes_dispatch.hpp"
#include "rigid/packed_body.hpp"

namespace math_engine::inertial {
namespace {

constexpr MethodFacts splitting{MATH_ENGINE_INERTIAL_SPLITTING_F64, 2, false};

/// The caller's callback, with the state that it is shown.
class Evaluator {
  public:
    Evaluator(math_engine_load_f64_fn callback, void* user_data, const AbiMass* properties,
              const State& current, const Context& context, HostTraps traps)
        : budget(context, traps), callback_(callback), user_data_(user_data),
          properties_(properties) {
        prepare(shown_, current.frame_id, accelerations_of(current));
    }

    template <class L>
    void show(const PackedBody<L>& body) {
        store_body(shown_, body);
    }

    /// At the body last shown. The load is not checked here: it goes into the next stage, whose own
    /// check finds it.
    Status evaluate(double time, Load<double>& out) {
        MATH_ENGINE_TRY(budget.spend());
        math_engine_vec3_f64_t force{unwritten, unwritten, unwritten};
        math_engine_vec3_f64_t torque{unwritten, unwritten, unwritten};
        const Status status =
            budget.traps.call(callback_, time, &shown_, properties_, user_data_, &force, &torque);
        if (status != ok) [[unlikely]] {
            // Ours have explained themselves.
            return callback_ == math_engine_projectile_load_f64 ||
                           callback_ == math_engine_rigid_body_load_f64
                       ? status
                       : check_callback_status<"load">(status);
        }
        out = {read_back(force), read_back(torque)};
        return ok;
    }

    [[nodiscard]] std::uint64_t frame_id() const { return shown_.frame_id; }

    Budget budget;

  private:
    State shown_;
    math_engine_load_f64_fn callback_;
    void* user_data_;
    const AbiMass* properties_;
};

template <class L>
Status advance(Evaluator& evaluator, const Shape<double>& shape, const Body<double>& start,
               const StepPlan& plan, State& out_state, StepResult& out_result) {
    evaluator.show(packed<L>(start));
    const double h = plan.interval.length;
    Load<double> load;
    Coasting<double> coasting;
    FreeTurn<double> turn;
    const Drifting<double> drifting{shape, start, load, h, coasting, turn};
    drifting.find_axes(start.orientation); // Early, to overlap the first evaluation.
    MATH_ENGINE_TRY(evaluator.budget.check_cancel());
    MATH_ENGINE_TRY(evaluator.evaluate(plan.interval.start, load));

    kick_and_drift<double>([&](auto part) { part(drifting); });
    Body<double> body = normalized(drifting.predicted());
    evaluator.show(packed<L>(body));
    if (!is_finite(packed<L>(body))) [[unlikely]] {
        return explain_bad_stage(load);
    }
    MATH_ENGINE_TRY(evaluator.evaluate(plan.interval.end, load));

    const Arrival<double> arrival = second_kick(shape, coasting, load, h);
    if (!arrival.is_finite()) [[unlikely]] {
        return explain_bad_stage(load);
    }
    body.velocity = arrival.velocity;
    body.spin = arrival.spin;
    prepare(out_state, evaluator.frame_id(), arrival.accelerations);
    store_body(out_state, packed<L>(body));
    report(out_result, splitting, plan, {1, 0, evaluator.budget.spent(), 0}, norm_of(body));
    return ok;
}

} // namespace
} // namespace math_engine::inertial

using namespace math_engine;
using namespace math_engine::inertial;

Status math_engine_inertial_step_f64(math_engine_load_f64_fn load, void* user_data,
                                     const AbiMass* properties, const State* current,
                                     const StepRequest* request, const Context* context,
                                     State* out_state, StepResult* out_result) {
    const SuspendedTraps traps;
    StepPlan plan;
    MATH_ENGINE_REQUIRE(load != nullptr, INVALID_ARGUMENT, "load must not be NULL");
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_mass(properties));
    MATH_ENGINE_TRY(check_state<"current">(current, *context));
    MATH_ENGINE_TRY(plan_step(request, plan));
    MATH_ENGINE_TRY(check_method(request->method));
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    MATH_ENGINE_TRY(check_versioned<"out_result">(out_result));
    MATH_ENGINE_TRY(check_disjoint(buffer<"properties">(properties), buffer<"current">(current),
                                   buffer<"out_state">(out_state),
                                   buffer<"out_result">(out_result)));

    if (plan.interval.length == 0) {
        *out_state = *current;
        report(*out_result, splitting, plan, {}, norm_of(body_of(*current)));
        return ok;
    }
    return on_lanes(false, [&]<class L>() {
        Evaluator evaluator(load, user_data, properties, *current, *context, traps);
        return advance<L>(evaluator, Shape<double>::of(mass_of(*properties)),
                          normalized(body_of(*current)), plan, *out_state, *out_result);
    });
}
