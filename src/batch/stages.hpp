// The arithmetic of a batch step: a block of bodies goes through each stage of a fixed method
// (rigid/fixed_step.hpp) together, in a workspace that fits the first-level cache.
#pragma once

#include "batch/arrays.hpp"
#include "dynamics/budget.hpp"
#include "inertial/splitting.hpp"
#include "numeric/lanes_dispatch.hpp"
#include "rigid/rk4.hpp"

#include <iterator>

namespace math_engine::batch {

/// Some of a block's bodies: bit i is body i.
using BodySet = std::uint64_t;
inline constexpr std::size_t block_length = std::numeric_limits<BodySet>::digits;

/// The arrays of a state.
struct Arrays {
    Body<double*> body;
    Accelerations<double*> accelerations; ///< Any may be NULL.
};

using Row = double[block_length];

struct alignas(64) Workspace {
    // What the callback reads and writes.
    Body<Row> stage;
    Accelerations<Row> accelerations;
    Status statuses[block_length];
    // What each group keeps to itself, as lanes, so that a method loads a number when it needs it.
    Body<double> starts[block_length];
    rigid::Rk4::Memory<double> memories[block_length]; ///< No method's is larger.
    inertial::Shape<double> shapes[block_length];
    bool shares_shape; ///< The first group's serves them all.
};

/// The room of a group's bodies, as the one thing that they keep in it.
template <class Kept, class L, class Room>
inline Kept& kept_in(Room* rooms, At group) {
    static_assert(sizeof(Kept) <= L::width * sizeof(Room));
    return *reinterpret_cast<Kept*>(rooms + group.index);
}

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

/// Normalises the next stage, and shows it. Returns the lanes in which it is finite.
template <class L>
inline auto show(At at, const Body<L>& body, Workspace& workspace) {
    // Stored before `normalized` branches, which would otherwise push them out to the stack.
    at.write(workspace.stage.position, body.position);
    at.write(workspace.stage.velocity, body.velocity);
    at.write(workspace.stage.spin, body.spin);
    const L poison = zero_if_finite(body.position, body.velocity, body.spin);
    // `normalized` leaves an orientation either finite or wholly NaN.
    const Quaternion<L> orientation = normalized(body.orientation);
    at.write(workspace.stage.orientation, orientation);
    return poison * orientation.w == 0.0;
}

/// The bodies whose accelerations are not finite. A step only checks those, and they are mostly
/// absent.
template <class L>
inline BodySet screen_accelerations(const Arrays& in, std::size_t first, std::size_t count) {
    BodySet invalid = 0;
    const auto screen = [&](const double* array) {
        if (array != nullptr) {
            invalid |= denied<L>(
                count, [&](At at) { return L::load(array + first + at.index) * 0.0 == 0.0; });
        }
    };
    for_each_array(screen, in.accelerations);
    return invalid;
}

/// Reads a whole number of groups, from body `first` of `in` on. Returns the bodies that are no
/// valid state.
template <class L>
inline BodySet begin_block(const Arrays& in, std::size_t first, std::size_t count,
                           double unit_tolerance, Workspace& workspace) {
    return screen_accelerations<L>(in, first, count) | denied<L>(count, [&](At at) {
               const Body<L> body = load<L>(At{first + at.index}, in.body);
               const auto is_unit = has_unit_length(body.orientation, unit_tolerance);
               mark_unwritten<L>(at, workspace);
               Body<L>& start = kept_in<Body<L>, L>(workspace.starts, at);
               start.position = body.position;
               start.velocity = body.velocity;
               start.spin = body.spin;
               const auto finite = show(at, body, workspace);
               at.read(workspace.stage.orientation, start.orientation);
               return is_unit && finite;
           });
}

/// Goes from the accelerations of evaluation `Stage` to the next stage, or to the result. Returns
/// the bodies for which that is not finite; their accelerations are left to tell why.
template <class L, class Method, std::size_t Stage>
inline BodySet advance_block(Workspace& workspace, std::size_t count, double h) {
    constexpr bool is_last = Stage + 1 == std::size(Method::nodes);
    return denied<L>(count, [&](At at) {
        const Body<L>& start = kept_in<Body<L>, L>(workspace.starts, at);
        auto& memory = kept_in<typename Method::template Memory<L>, L>(workspace.memories, at);
        const auto finite =
            show(at,
                 Method::template advance<Stage>(start, load<L>(at, workspace.stage),
                                                 load<L>(at, workspace.accelerations), h, memory),
                 workspace);
        if (!is_last && all(finite)) {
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
