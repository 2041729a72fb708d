// A batch step whose arguments have passed their checks.
#pragma once

#include "batch/masses.hpp"
#include "batch/stages.hpp"
#include "core/traps.hpp"
#include "dynamics/interval.hpp"

namespace math_engine::batch {

/// The stages of one fixed method, for any lanes.
struct Method {
    using Advance = BodySet (*)(bool baseline_only, Workspace&, std::size_t count, double h);

    std::size_t evaluations;
    const double* nodes;
    Advance advance[4];
    Status (*explain_bad_stage)(const Accelerations<double>&);
};

/// For a fixed rigid method's number.
const Method& fixed_method(std::uint32_t id);

/// The inertial step. Before each block it needs `read_shapes`, which returns the bodies whose mass
/// properties are invalid.
extern const Method splitting;
BodySet read_shapes(bool baseline_only, const Masses& masses, std::size_t first, std::size_t count,
                    Workspace& workspace);

/// What an inertial step has in place of an acceleration callback.
struct Loading {
    math_engine_batch_load_f64_fn load;
    const AbiMasses* properties;
    Masses masses;
};

/// Holds copies of the structs, which a callback is then free to change.
struct Step {
    math_engine_batch_acceleration_f64_fn acceleration;
    const Loading* loading; ///< NULL in a rigid step.
    void* user_data;
    Arrays in;
    Arrays out;
    std::uint64_t frame_id;
    Range range;
    Context context;
    HostTraps traps;
    Interval interval;
    const Method& method;
    Workspace& workspace;
    Status* statuses;
};

/// The short way through a block, if the step is RK4 under the ready-made force with shared
/// parameters. Returns the bodies that it has finished. It touches no other, and fails none.
BodySet fly(const Step& step, std::size_t first, std::size_t count);

/// Returns how many bodies failed.
std::size_t take(const Step& step);

} // namespace math_engine::batch
