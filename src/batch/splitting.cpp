// The inertial step on lanes. Its first stage is one long chain of dependent operations, so each
// part of it goes over the whole block, where the processor can overlap neighbouring groups.
#include "batch/step.hpp"

namespace math_engine::batch {
namespace {

using namespace inertial;

template <class L>
const Shape<L>& shape_of(At group, Workspace& workspace) {
    return kept_in<Shape<L>, L>(workspace.shapes, workspace.shares_shape ? At{0} : group);
}

BodySet advance(bool baseline_only, Workspace& workspace, std::size_t count, double h) {
    return on_lanes(baseline_only, [&workspace, count, h]<class L>() {
        // Of the loads, a part keeps only those that it uses. The step needs no copy of its start.
        const auto on_group = [&workspace, h](At at, auto part) {
            return part(Drifting<L>{shape_of<L>(at, workspace), load<L>(at, workspace.stage),
                                    load<L>(at, workspace.accelerations), h,
                                    kept_in<Coasting<L>, L>(workspace.memories, at),
                                    kept_in<FreeTurn<L>, L>(workspace.starts, at)});
        };
        const auto on_block = [&](auto part) {
            for (At at{0}; at.index < count; at.index += L::width) {
                on_group(at, part);
            }
        };
        on_block([](const Drifting<L>& it) { it.find_axes(it.start.orientation); });
        kick_and_drift<L>(on_block);
        return denied<L>(count, [&](At at) {
            const auto finite = show(
                at, on_group(at, [](const Drifting<L>& it) { return it.predicted(); }), workspace);
            if (all(finite)) {
                mark_unwritten<L>(at, workspace);
            }
            return finite;
        });
    });
}

/// The accelerations replace the load, but for a body that fails: its load is left to tell why.
BodySet kick_again(bool baseline_only, Workspace& workspace, std::size_t count, double h) {
    return on_lanes(baseline_only, [&workspace, count, h]<class L>() {
        return denied<L>(count, [&](At at) {
            const Load<L> last = load<L>(at, workspace.accelerations);
            const Arrival<L> arrival =
                second_kick(shape_of<L>(at, workspace),
                            kept_in<Coasting<L>, L>(workspace.memories, at), last, h);
            const auto finite = arrival.is_finite();
            at.write(workspace.stage.velocity, arrival.velocity);
            at.write(workspace.stage.spin, arrival.spin);
            const Accelerations<L>& a = arrival.accelerations;
            at.write(workspace.accelerations.linear,
                     choose(
                         finite, [&] { return a.linear; }, [&] { return last.linear; }));
            at.write(workspace.accelerations.angular,
                     choose(
                         finite, [&] { return a.angular; }, [&] { return last.angular; }));
            return finite;
        });
    });
}

} // namespace

const Method splitting{std::size(nodes), nodes, {advance, kick_again}, explain_bad_stage};

BodySet read_shapes(bool baseline_only, const Masses& masses, std::size_t first, std::size_t count,
                    Workspace& workspace) {
    workspace.shares_shape = masses.are_all_shared();
    return on_lanes(baseline_only, [&]<class L>() {
        return denied<L>(workspace.shares_shape ? 1 : count, [&](At at) {
            const At body{first + at.index};
            const Mass<L> mass = at.index + L::width <= count
                                     ? masses.of_group<L>(body)
                                     : masses.of_ragged_group<L>(body, count - at.index);
            kept_in<Shape<L>, L>(workspace.shapes, at) = Shape<L>::of(mass);
            return is_valid(mass);
        });
    });
}

} // namespace math_engine::batch
