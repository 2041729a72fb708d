// The constructors of the batch structs.
#include "batch/masses.hpp"
#include "numeric/lanes_dispatch.hpp"

using namespace math_engine;
using namespace math_engine::batch;

namespace {

template <Text Name, class Arrays, class Shared>
Status share(const Shared* shared, Arrays* out) {
    MATH_ENGINE_TRY(check_pointer<"shared">(shared));
    MATH_ENGINE_TRY(check_pointer<Name>(out));
    *out = versioned<Arrays>();
    out->shared = shared;
    return ok;
}

} // namespace

const char* math_engine_batch_instruction_set(uint32_t flags) {
    return instruction_set(baseline_only(flags));
}

Status math_engine_batch_range_init(size_t first, size_t count, Range* out_range) {
    MATH_ENGINE_TRY(check_indices<"">(first, count));
    MATH_ENGINE_TRY(init_versioned<"out_range">(out_range));
    out_range->first = first;
    out_range->count = count;
    return ok;
}

Status math_engine_batch_state_f64_init(uint64_t frame_id, States* out_state) {
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    MATH_ENGINE_TRY(check_pointer<"out_state">(out_state));
    *out_state = input_in_frame<States>(frame_id);
    return ok;
}

Status math_engine_batch_block_f64_init(uint64_t frame_id, Block* out_block) {
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    MATH_ENGINE_TRY(init_versioned<"out_block">(out_block));
    out_block->frame_id = frame_id;
    return ok;
}

Status
math_engine_batch_aerodynamic_input_f64_init(const math_engine_aerodynamic_input_f64_t* shared,
                                             math_engine_batch_aerodynamic_input_f64_t* out_input) {
    return share<"out_input">(shared, out_input);
}

Status math_engine_batch_aerodynamic_output_f64_init(
    math_engine_batch_aerodynamic_output_f64_t* out_output) {
    return init_versioned<"out_output">(out_output);
}

Status math_engine_batch_projectile_f64_init(const math_engine_projectile_f64_t* shared,
                                             math_engine_batch_projectile_f64_t* out_projectiles) {
    return share<"out_projectiles">(shared, out_projectiles);
}

Status math_engine_batch_mass_properties_f64_init(const inertial::AbiMass* shared,
                                                  AbiMasses* out_properties) {
    return share<"out_properties">(shared, out_properties);
}
