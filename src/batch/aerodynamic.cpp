// The aerodynamic load on many bodies.
#include "motion/aerodynamic.hpp"

#include "batch/footprint.hpp"
#include "batch/sweep.hpp"
#include "core/float_environment.hpp"
#include "motion/results.hpp"

namespace math_engine::batch {
namespace {

using Inputs = math_engine_batch_aerodynamic_input_f64_t;
using Outputs = math_engine_batch_aerodynamic_output_f64_t;
using Load = AerodynamicLoad;

/// The ABI's input with any scalar for its numbers.
template <class T>
struct Numbers {
    Vec3<T> relative_flow_velocity_mps, spin_radps, lift_reference_direction;
    T fluid_density_kg_per_m3, reference_area_m2, characteristic_length_m, mass_kg;
    T drag_coefficient, lift_coefficient, magnus_coefficient;
};

template <class Visit, class... Input>
void for_each_field(Visit visit, Input&... input) {
    visit(input.relative_flow_velocity_mps...);
    visit(input.spin_radps...);
    visit(input.lift_reference_direction...);
    visit(input.fluid_density_kg_per_m3...);
    visit(input.reference_area_m2...);
    visit(input.characteristic_length_m...);
    visit(input.mass_kg...);
    visit(input.drag_coefficient...);
    visit(input.lift_coefficient...);
    visit(input.magnus_coefficient...);
}

struct LoadJob {
    Inputs in;
    const Context* context;
    Outputs out;

    template <class L>
    auto for_lanes() const {
        return [*this](At at) { return in_lanes<L>(at); };
    }

    template <class L>
    bool in_lanes(At at) const {
        Numbers<L> n;
        for_each_field([&](auto&... field) { at.read_or_share(field...); }, in, *in.shared, n);
        const Load::Input<L> body{n.relative_flow_velocity_mps,
                                  n.spin_radps,
                                  n.lift_reference_direction,
                                  n.fluid_density_kg_per_m3,
                                  n.reference_area_m2,
                                  n.characteristic_length_m,
                                  n.mass_kg,
                                  n.drag_coefficient,
                                  n.lift_coefficient,
                                  n.magnus_coefficient,
                                  context->zero_tolerance};
        if (!WindowTest<Load::window, L>::passes(body.flow, body.spin, body.lift_reference,
                                                 body.density, body.area, body.length, body.mass,
                                                 body.drag_coefficient, body.lift_coefficient,
                                                 body.magnus_coefficient, body.zero_tolerance) ||
            !all(body.density > 0.0 && body.area > 0.0 && body.length > 0.0 && body.mass > 0.0 &&
                 0.0 <= body.drag_coefficient && 0.0 <= body.lift_coefficient)) {
            return false;
        }

        // At a branch, the lanes that do not take it drop out, and wait for another round.
        using Condition = typename L::Condition;
        for (auto waiting = Condition::everywhere(); any(waiting);) {
            Condition following = waiting;
            const auto answer = Load::run<L>(body, [&](const Condition& condition) {
                const bool taken = any(following && condition);
                if (taken) {
                    following = following && condition;
                }
                return taken;
            });
            if (answer.outcome != Outcome::answered) {
                return false;
            }
            commit(at, following, answer);
            waiting = waiting && !following;
        }
        return true;
    }

    template <class L>
    void commit(At at, const typename L::Condition& where, const Answer<L, 11>& answer) const {
        const bool whole = all(where);
        const auto write = [&](const auto& arrays, const auto& numbers) {
            for_each_part(
                [&](double* array, const L& x) {
                    if (array != nullptr) {
                        double* const group = array + at.index;
                        (whole ? x : select(where, x, L::load(group))).store(group);
                    }
                },
                arrays, numbers);
        };
        write(out.force_n, answer.vector(Load::force_slot));
        write(out.acceleration_mps2, answer.vector(Load::acceleration_slot));
        write(out.magnus_force_n, answer.vector(Load::magnus_slot));
        write(out.drag_n, answer.values[Load::drag_slot]);
        write(out.lift_n, answer.values[Load::lift_slot]);
        write(out.residual_n, answer.aside);
        write(out.error_bound, answer.bound);
        if (out.flags != nullptr) {
            const std::uint32_t flags = flags_of_success(context->mode) | answer.flags;
            for (unsigned lanes = where.as_integer(); lanes != 0; lanes &= lanes - 1) {
                out.flags[at.index + static_cast<unsigned>(std::countr_zero(lanes))] = flags;
            }
        }
    }

    Status alone(At at) const {
        AerodynamicInput body = *in.shared;
        for_each_field([&](auto&... field) { at.read_given(field...); }, in, body);
        auto result = versioned<ModelResult>();
        MATH_ENGINE_TRY(math_engine_motion_aerodynamic_load_f64(&body, context, &result));
        at.write_wanted(out.force_n, result.vector_value);
        at.write_wanted(out.acceleration_mps2, result.secondary_vector);
        at.write_wanted(out.magnus_force_n, result.tertiary_vector);
        at.write_wanted(out.drag_n, result.scalar_value);
        at.write_wanted(out.lift_n, result.secondary_value);
        at.write_wanted(out.residual_n, result.residual);
        at.write_wanted(out.error_bound, result.error_bound);
        if (out.flags != nullptr) {
            out.flags[at.index] = result.flags;
        }
        return ok;
    }
};

Status load(const Inputs* in, const Range* range, const Context* context, const Outputs* out,
            Status* out_statuses, std::size_t* out_failed_count) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_header<"input">(in));
    MATH_ENGINE_TRY(check_pointer<"input.shared">(in->shared));
    MATH_ENGINE_TRY(check_aerodynamic_input(in->shared));
    MATH_ENGINE_TRY(check_bodies<"range">(range));
    MATH_ENGINE_TRY(check_header<"out_output">(out));
    Footprint footprint(range->first, range->count);
    for_each_field([&](const auto& arrays) { footprint.may_read(arrays); }, *in);
    footprint.may_write<"out_output.force_n">(out->force_n);
    footprint.may_write<"out_output.acceleration_mps2">(out->acceleration_mps2);
    footprint.may_write<"out_output.magnus_force_n">(out->magnus_force_n);
    footprint.may_write<"out_output.drag_n">(out->drag_n);
    footprint.may_write<"out_output.lift_n">(out->lift_n);
    footprint.may_write<"out_output.residual_n">(out->residual_n);
    footprint.may_write<"out_output.error_bound">(out->error_bound);
    footprint.may_write<"out_output.flags">(out->flags);
    footprint.writes<"out_statuses">(out_statuses);
    footprint.writes_whole<"out_failed_count">(out_failed_count);
    MATH_ENGINE_TRY(footprint.check());

    *out_failed_count = sweep(LoadJob{*in, context, *out}, context->mode != MATH_ENGINE_MODE_FULL,
                              range->flags, range->first, range->count, out_statuses);
    return ok;
}

} // namespace
} // namespace math_engine::batch

using namespace math_engine;

Status math_engine_batch_aerodynamic_load_f64(const batch::Inputs* input, const batch::Range* range,
                                              const Context* context,
                                              const batch::Outputs* out_output,
                                              Status* out_statuses, size_t* out_failed_count) {
    return with_default_arithmetic<batch::load>(input, range, context, out_output, out_statuses,
                                                out_failed_count);
}
