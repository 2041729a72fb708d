// RK4 under the ready-made force, with no callback between its stages. That force reads only the
// two velocities, so no stage is normalised or shown, and the results go straight to the arrays.
//
// A group in which anything is amiss is left to the general step, which says what it is.
#include "batch/projectile.hpp"
#include "batch/step.hpp"

namespace math_engine::batch {
namespace {

using rigid::Rk4;

// Each pass goes over the whole block, where the processor can overlap neighbouring groups, and
// returns the bodies that it doubts. A velocity or acceleration that is not finite needs no test
// on the way: it spoils the result.

template <class L>
BodySet begin(const Step& step, std::size_t first, std::size_t count) {
    Workspace& workspace = step.workspace;
    const Body<double*> in = step.in.body;
    const double unit_tolerance = step.context.unit_tolerance;
    return screen_accelerations<L>(step.in, first, count) | denied<L>(count, [&](At at) {
               const Body<L> body = load<L>(At{first + at.index}, in);
               Body<L>& start = kept_in<Body<L>, L>(workspace.starts, at);
               start.position = body.position;
               start.velocity = body.velocity;
               start.spin = body.spin;
               at.write(workspace.stage.velocity, body.velocity);
               at.write(workspace.stage.spin, body.spin);
               start.orientation = normalized(body.orientation);
               return has_unit_length(body.orientation, unit_tolerance);
           });
}

[[gnu::noinline]] BodySet evaluate(const Step& step, const AbiProjectile& projectile,
                                   std::size_t count) {
    return on_lanes(baseline_only(step.range.flags), [&, count]<class L>() {
        Workspace& workspace = step.workspace;
        const ProjectileNumbers<L> p = numbers_at<L>(At{}, {}, projectile);
        const forces::Table* const table = projectile.coefficients_table;
        return denied<L>(count, [&](At at) {
            const Body<L> stage = load<L>(at, workspace.stage);
            Accelerations<L> a;
            const auto served = accelerate(p, table, stage.velocity, stage.spin, a);
            store(at, a, workspace.accelerations);
            return served;
        });
    });
}

template <std::size_t Stage, class L>
Body<L> next_stage(Workspace& workspace, At at, double h) {
    return Rk4::advance<Stage>(kept_in<Body<L>, L>(workspace.starts, at),
                               load<L>(at, workspace.stage), load<L>(at, workspace.accelerations),
                               h, kept_in<Rk4::Memory<L>, L>(workspace.memories, at));
}

template <std::size_t Stage, class L>
BodySet advance(Workspace& workspace, std::size_t count, double h) {
    return denied<L>(count, [&](At at) {
        const Body<L> stage = next_stage<Stage, L>(workspace, at, h);
        at.write(workspace.stage.velocity, stage.velocity);
        at.write(workspace.stage.spin, stage.spin);
        // Whether the general step could have shown this stage.
        return kept_its_range(squared_norm(stage.orientation) + zero_if_finite(stage.position));
    });
}

/// Returns the bodies that it has written.
template <class L>
BodySet finish(const Step& step, std::size_t first, std::size_t count, BodySet doubted) {
    constexpr BodySet group = (1U << L::width) - 1;
    Workspace& workspace = step.workspace;
    const Arrays out = step.out;
    Status* const statuses = step.statuses;
    const double h = step.interval.length;
    BodySet finished = 0;
    for (At at{0}; at.index < count; at.index += L::width) {
        const Body<L> result = normalized(next_stage<3, L>(workspace, at, h));
        if (all(zero_if_finite(result.position, result.velocity, result.spin) *
                    result.orientation.w ==
                0.0) &&
            (doubted >> at.index & group) == 0) {
            const At body{first + at.index};
            store(body, result, out.body);
            const Accelerations<L> last = load<L>(at, workspace.accelerations);
            body.write_wanted(out.accelerations.linear, last.linear);
            body.write_wanted(out.accelerations.angular, last.angular);
            for (std::size_t lane = 0; lane < L::width; ++lane) {
                statuses[body.index + lane] = ok;
            }
            finished |= group << at.index;
        }
    }
    return finished;
}

/// NULL unless the step is one for this file. Asked for each block, since `context.cancel` may
/// change the projectile.
const AbiProjectile* shared_projectile(const Step& step) {
    const auto* const arrays = static_cast<const Projectiles*>(step.user_data);
    if (step.acceleration != math_engine_batch_projectile_acceleration_f64 ||
        &step.method != &fixed_method(MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64) ||
        check_projectiles(arrays, step.frame_id, forces::OwnMass::used) != ok) {
        return nullptr;
    }
    Footprint footprint(0, 1);
    for_each_field([&](const auto& field) { footprint.may_read(field); }, *arrays);
    return footprint.reads_nothing() && arrays->shared->coefficients_callback == nullptr
               ? arrays->shared
               : nullptr;
}

} // namespace

BodySet fly(const Step& step, std::size_t first, std::size_t count) {
    const AbiProjectile* const projectile = shared_projectile(step);
    if (projectile == nullptr) {
        return 0;
    }
    const std::size_t whole = count - count % widest_lanes;
    const double h = step.interval.length;
    return on_lanes(baseline_only(step.range.flags), [&]<class L>() {
        BodySet doubted = begin<L>(step, first, whole);
        doubted |= evaluate(step, *projectile, whole);
        doubted |= advance<0, L>(step.workspace, whole, h);
        doubted |= evaluate(step, *projectile, whole);
        doubted |= advance<1, L>(step.workspace, whole, h);
        doubted |= evaluate(step, *projectile, whole);
        doubted |= advance<2, L>(step.workspace, whole, h);
        doubted |= evaluate(step, *projectile, whole);
        return finish<L>(step, first, whole, doubted);
    });
}

} // namespace math_engine::batch
