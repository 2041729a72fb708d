// The arithmetic of a batch step: a block of bodies goes through each stage of a fixed method
// (dynamics/rigid/fixed_step.hpp) together, in a workspace that fits the first-level cache.
#pragma once

#include "batch/arrays.hpp"
#include "dynamics/budget.hpp"
#include "dynamics/rigid/rk4.hpp"
#include "numeric/lanes_dispatch.hpp"

#include <iterator>

namespace math_engine::batch {

/// Some of a block's bodies: bit i is body i.
using BodySet = std::uint64_t;
inline constexpr std::size_t block_length = 64;

/// The arrays of a state.
struct Arrays {
    Body<double*> body;
    Accelerations<double*> accelerations; ///< Any may be NULL.
};

using Row = double[block_length];

struct alignas(64) Workspace {
    Body<Row> start;
    Body<Row> stage;
    Accelerations<Row> accelerations;
    /// A method's Memory, group after group. RK4 has the largest.
    double memory[block_length * sizeof(rigid::Rk4::Memory<double>) / sizeof(double)];
};

template <class Visit, class T, class... Rest>
inline void for_each_field(Visit visit, const Body<T>& body, Rest&... rest) {
    visit(body.position, rest.position...);
    visit(body.velocity, rest.velocity...);
    visit(body.orientation, rest.orientation...);
    visit(body.spin, rest.spin...);
}

template <class Visit, class T, class... Rest>
inline void for_each_field(Visit visit, const Accelerations<T>& accelerations, Rest&... rest) {
    visit(accelerations.linear, rest.linear...);
    visit(accelerations.angular, rest.angular...);
}

template <class Visit, class... Shapes>
inline void for_each_array(Visit visit, Shapes&... shapes) {
    for_each_field([&](auto&... field) { for_each_part(visit, field...); }, shapes...);
}

/// A Body or Accelerations.
template <class T, template <class> class Shape, class Array>
inline Shape<T> load(At at, const Shape<Array>& arrays) {
    Shape<T> numbers;
    for_each_field([&](auto& from, auto& to) { at.read(from, to); }, arrays, numbers);
    return numbers;
}

template <class Numbers, class Arrays>
inline void store(At at, const Numbers& numbers, Arrays& arrays) {
    for_each_field([&](auto& from, auto& to) { at.write(to, from); }, numbers, arrays);
}

/// Calls `passes(at)` on each group of the first `count` bodies, and gathers the lanes that it
/// denies. Those past the count hold leftovers, which nobody looks at.
template <class L, class Passes>
inline BodySet denied(std::size_t count, Passes passes) {
    BodySet bodies = 0;
    for (std::size_t i = 0; i < count; i += L::width) {
        const auto passed = passes(At{i});
        if (!all(passed)) [[unlikely]] {
            bodies |= BodySet{(!passed).as_integer()} << i;
        }
    }
    return bodies;
}

template <class L>
inline void mark_unwritten(At at, Workspace& workspace) {
    const Vec3<L> blank{unwritten, unwritten, unwritten};
    store(at, Accelerations<L>{blank, blank}, workspace.accelerations);
}

/// Reads a whole number of groups, from body `first` of `in` on, and normalises them. Returns the
/// bodies that are no valid state.
template <class L>
inline BodySet begin_block(const Arrays& in, std::size_t first, std::size_t count,
                           double unit_tolerance, Workspace& workspace) {
    return denied<L>(count, [&](At at) {
        const At source{first + at.index};
        L poison = 0.0;
        const auto screen = [&](const double* array) {
            if (array != nullptr) {
                poison = poison * L::load(array + source.index);
            }
        };
        for_each_array(screen, in.accelerations);
        const Body<L> body = load<L>(source, in.body);
        store(at, normalized(body), workspace.start);
        mark_unwritten<L>(at, workspace);
        return poison + zero_if_finite(body) == 0.0 &&
               has_unit_length(body.orientation, unit_tolerance);
    });
}

/// Goes from the accelerations of evaluation `Stage` to the next stage, or to the result. Returns
/// the bodies for which that is not finite; their accelerations are left to tell why.
template <class L, class Method, std::size_t Stage>
inline BodySet advance_block(Workspace& workspace, std::size_t count, double h) {
    using Memory = typename Method::template Memory<L>;
    static_assert(sizeof(Memory) * (block_length / L::width) <= sizeof workspace.memory);
    auto* const memory = reinterpret_cast<Memory*>(workspace.memory);
    return denied<L>(count, [&](At at) {
        const Body<L> body = Method::template advance<Stage>(
            load<L>(at, workspace.start),
            load<L>(at, Stage == 0 ? workspace.start : workspace.stage),
            load<L>(at, workspace.accelerations), h, memory[at.index / L::width]);
        // Stored before `normalized` branches, which would otherwise push them out to the stack.
        at.write(workspace.stage.position, body.position);
        at.write(workspace.stage.velocity, body.velocity);
        at.write(workspace.stage.spin, body.spin);
        const L poison = zero_if_finite(body);
        const Quaternion<L> orientation = normalized(body.orientation);
        at.write(workspace.stage.orientation, orientation);
        const auto finite = poison * orientation.w == 0.0;
        if (Stage + 1 < std::size(Method::nodes) && all(finite)) {
            mark_unwritten<L>(at, workspace);
        }
        return finite;
    });
}

/// Copies the results for bodies [offset, offset + count) of a block that starts at body `first`.
template <class L>
inline void commit_run(const Workspace& workspace, std::size_t offset, std::size_t count,
                       const Arrays& out, std::size_t first) {
    const auto copy = [&](const Row& row, double* array) {
        if (array != nullptr) {
            const double* const from = row + offset;
            double* const to = array + first + offset;
            std::size_t i = 0;
#pragma GCC unroll 4
            for (; i + L::width <= count; i += L::width) {
                L::load(from + i).store(to + i);
            }
            for (; i < count; ++i) {
                to[i] = from[i];
            }
        }
    };
    for_each_array(copy, workspace.stage, out.body);
    for_each_array(copy, workspace.accelerations, out.accelerations);
}

} // namespace math_engine::batch
