#include "motion/steering.hpp"

#include "core/float_environment.hpp"
#include "motion/results.hpp"

#include <cstring>

using namespace math_engine;

namespace {

using CandidateInput = math_engine_motion_candidate_input_f64_t;
using CandidateOutput = math_engine_motion_candidate_output_f64_t;

/// A C caller may pass any integer, which C++ may not read as the enum.
std::uint32_t number_of(const math_engine_motion_candidate_kind_t& kind) {
    std::uint32_t number = 0;
    static_assert(sizeof kind == sizeof number);
    std::memcpy(&number, &kind, sizeof number);
    return number;
}

template <Text Name>
Status check_kind(std::uint32_t kind) {
    MATH_ENGINE_REQUIRE(kind >= MATH_ENGINE_MOTION_CANDIDATE_SPRING &&
                            kind <= MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT,
                        INVALID_ARGUMENT,
                        message<Name + " must be SPRING, AVOIDANCE or ENCIRCLEMENT">);
    return ok;
}

Status check_input(const CandidateInput* in) {
    MATH_ENGINE_TRY(check_input_header<"input">(in));
    MATH_ENGINE_TRY(check_kind<"input.kind">(in->kind));
    MATH_ENGINE_TRY(check_finite<"input.relative_position_m">(in->relative_position_m));
    MATH_ENGINE_TRY(check_finite<"input.relative_velocity_mps">(in->relative_velocity_mps));
    MATH_ENGINE_TRY(check_not_negative<"input.primary_gain">(in->primary_gain));
    MATH_ENGINE_TRY(check_not_negative<"input.secondary_gain">(in->secondary_gain));
    MATH_ENGINE_TRY(check_not_negative<"input.desired_distance_m">(in->desired_distance_m));
    return check_positive<"input.acceleration_limit_mps2">(in->acceleration_limit_mps2);
}

[[gnu::flatten]] Status steer(const CandidateInput* in, const Context* context,
                              CandidateOutput* out) {
    MATH_ENGINE_TRY(check_context(context));
    MATH_ENGINE_TRY(check_input(in));
    MATH_ENGINE_TRY(check_versioned<"out_output">(out));

    const std::uint32_t mode = context->mode;
    const auto read = [=] {
        return SteeringInput<double>{from_abi(in->relative_position_m),
                                     from_abi(in->relative_velocity_mps),
                                     in->primary_gain,
                                     in->secondary_gain,
                                     in->desired_distance_m,
                                     in->acceleration_limit_mps2,
                                     context->zero_tolerance};
    };
    const auto commit = [=](const auto& answer) {
        MATH_ENGINE_REQUIRE(answer.outcome == Outcome::answered, OVERFLOW,
                            "input gives a score or an error bound that overflows");

        // Field by field, for the reason that `describe` gives.
        out->kind = in->kind;
        out->frame_id = in->frame_id;
        out->flags = flags_of_success(mode) | answer.flags;
        out->acceleration_mps2 = to_abi(answer.vector(0));
        out->score = answer.aside;
        out->error_bound = answer.bound;
        out->reserved[0] = 0;
        out->reserved[1] = 0;
        return ok;
    };
    switch (in->kind) {
    case MATH_ENGINE_MOTION_CANDIDATE_SPRING:
        return evaluate<Spring>(mode, read, commit);
    case MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE:
        return evaluate<Avoidance>(mode, read, commit);
    default:
        return evaluate<Encirclement>(mode, read, commit);
    }
}

} // namespace

math_engine_status_t
math_engine_motion_candidate_input_f64_init(math_engine_motion_candidate_kind_t kind,
                                            uint64_t frame_id,
                                            math_engine_motion_candidate_input_f64_t* out_input) {
    MATH_ENGINE_TRY(check_pointer<"out_input">(out_input));
    MATH_ENGINE_TRY(check_kind<"kind">(number_of(kind)));
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    *out_input = input_in_frame<CandidateInput>(frame_id);
    out_input->kind = kind;
    return ok;
}

math_engine_status_t math_engine_motion_candidate_input_f64_validate(
    const math_engine_motion_candidate_input_f64_t* input) {
    return with_default_arithmetic<check_input>(input);
}

math_engine_status_t math_engine_motion_candidate_output_f64_init(
    math_engine_motion_candidate_kind_t kind, uint64_t frame_id,
    math_engine_motion_candidate_output_f64_t* out_output) {
    MATH_ENGINE_TRY(check_pointer<"out_output">(out_output));
    MATH_ENGINE_TRY(check_kind<"kind">(number_of(kind)));
    MATH_ENGINE_TRY(check_frame<"frame_id">(frame_id));
    *out_output = versioned<CandidateOutput>();
    out_output->kind = kind;
    out_output->frame_id = frame_id;
    return ok;
}

math_engine_status_t
math_engine_motion_candidate_evaluate_f64(const math_engine_motion_candidate_input_f64_t* input,
                                          const math_engine_context_t* context,
                                          math_engine_motion_candidate_output_f64_t* out_output) {
    return with_default_arithmetic<steer>(input, context, out_output);
}
