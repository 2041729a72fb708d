#include "verify/oracles/batch/scripted_force.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>

namespace verify::batch {
namespace {

/// Position, velocity, orientation and spin.
using Shown = std::array<double, 13>;
using Outputs = std::array<double*, 6>;

// Not inlined, so that both forms round alike in any setting.
[[gnu::noinline]] Status accelerate(Script& script, std::size_t body, double time,
                                    const Shown& shown, const Outputs& out) {
    std::uint64_t& trail = script.trails[body];
    trail = mix(trail + std::bit_cast<std::uint64_t>(time));
    for (const double x : shown) {
        trail = mix(trail + std::bit_cast<std::uint64_t>(x));
    }

    Random random(script.seed + mix(body));
    const unsigned evaluation = script.evaluations[body]++;
    const bool faulty = random.chance(script.fault_share) && random.below(4) == evaluation;
    const std::size_t victim = faulty ? random.below(out.size()) : out.size();
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (i != victim) {
            *out[i] = shown[6 + i % 4] - 0.125 * shown[i] + 0.25 * (time - shown[10 + i % 3]);
        }
    }
    if (!faulty) {
        return ok;
    }
    if (random.chance(0.3)) {
        *out[victim] = 0;
        return random.pick(std::array<Status, 4>{1, 256, -1, -1234});
    }
    if (random.chance(0.7)) { // Otherwise it stays unwritten.
        *out[victim] = random.pick(std::array<double, 5>{NAN, HUGE_VAL, -DBL_MAX, 1e200, 1e13});
    }
    return ok;
}

bool is_well_formed(const math_engine_batch_block_f64_t& block, const Common& common) {
    const math_engine_batch_range_t& range = common.range;
    return block.struct_size == sizeof block && block.struct_version == 1 &&
           block.flags == range.flags && block.frame_id == common.frame_id &&
           (block.reserved0 | block.reserved[0] | block.reserved[1]) == 0 && block.count != 0 &&
           block.first - range.first < range.count &&
           block.count <= range.first + range.count - block.first;
}

} // namespace

Status scripted_force(double time, const math_engine_motion_state_f64_t* state, void* one_body,
                      math_engine_vec3_f64_t* out_linear, math_engine_vec3_f64_t* out_angular) {
    const auto [common, body] = *static_cast<OneBody*>(one_body);
    const auto& p = state->position_m;
    const auto& v = state->linear_velocity_mps;
    const auto& q = state->orientation;
    const auto& w = state->angular_velocity_radps;
    return accelerate(common.script, body, time,
                      {p.x, p.y, p.z, v.x, v.y, v.z, q.w, q.x, q.y, q.z, w.x, w.y, w.z},
                      {&out_linear->x, &out_linear->y, &out_linear->z, &out_angular->x,
                       &out_angular->y, &out_angular->z});
}

Status scripted_block_force(double time, const math_engine_batch_block_f64_t* block, void* common,
                            const math_engine_batch_vec3_f64_t* out_linear,
                            const math_engine_batch_vec3_f64_t* out_angular, Status* out_statuses) {
    Common& call = *static_cast<Common*>(common);
    Script& script = call.script;
    if (!is_well_formed(*block, call)) {
        script.complaint = "a block is malformed, or lies outside the range";
        return 1;
    }
    if (script.ending != ok) {
        script.complaint = "the force ran after the step had been ended";
    }
    if (call.context.cancel != nullptr && script.questions == 0) {
        script.complaint = "the force ran before cancel was asked";
    }
    if (++script.calls == script.stop_at) {
        script.ending =
            script.stop_status > 0 ? MATH_ENGINE_STATUS_CALLBACK_FAILED : script.stop_status;
        return script.stop_status;
    }

    const std::size_t first = block->first - call.range.first;
    const auto& p = block->position_m;
    const auto& v = block->linear_velocity_mps;
    const auto& q = block->orientation;
    const auto& w = block->angular_velocity_radps;
    for (std::size_t i = 0; i < block->count; ++i) {
        const Status status =
            accelerate(script, first + i, time,
                       {p.x[i], p.y[i], p.z[i], v.x[i], v.y[i], v.z[i], q.w[i], q.x[i], q.y[i],
                        q.z[i], w.x[i], w.y[i], w.z[i]},
                       {out_linear->x + i, out_linear->y + i, out_linear->z + i, out_angular->x + i,
                        out_angular->y + i, out_angular->z + i});
        if (status != ok) {
            out_statuses[i] = status;
        }
    }
    script.shown_until = std::max(script.shown_until, first + block->count);
    return ok;
}

std::int32_t scripted_cancel(void* common) {
    Script& script = static_cast<Common*>(common)->script;
    if (script.ending != ok) {
        script.complaint = "cancel was asked after the step had been ended";
    }
    script.settled_until = script.shown_until;
    if (++script.questions != script.cancel_at) {
        return 0;
    }
    script.ending = MATH_ENGINE_STATUS_CANCELLED;
    return 1;
}

} // namespace verify::batch
