// From a question's doubles to the ABI's structs. None is made by the engine's own `_init`
// functions, which are on trial elsewhere.
#pragma once

#include "verify/oracles/motion/query.hpp"

namespace verify {

inline math_engine_vec3_f64_t to_abi(const Triple& v) {
    return {v.x, v.y, v.z};
}

inline math_engine_quat_f64_t to_abi(const Rotation& q) {
    return {q.w, q.v.x, q.v.y, q.v.z};
}

math_engine_motion_state_f64_t to_abi(const MotionState& state, std::uint64_t frame);

math_engine_motion_candidate_input_f64_t to_abi(const reference::Pursuit& pursuit,
                                                math_engine_motion_candidate_kind_t kind,
                                                std::uint64_t frame);

math_engine_context_t context_for(const Question& question);

/// Garbage that reads as neither zero nor a likely result, so that a field left unwritten shows.
template <class Struct>
Struct garbage() {
    Struct value;
    std::memset(&value, 0x7a, sizeof value);
    return value;
}

/// `value` with the size and version of its type.
template <class Struct>
Struct versioned(Struct value = {}) {
    value.struct_size = sizeof value;
    value.struct_version = 1;
    return value;
}

template <class Struct>
Struct si_input(std::uint64_t frame) {
    auto input = versioned<Struct>();
    input.unit_system = MATH_ENGINE_MOTION_UNIT_SYSTEM_SI_V1;
    input.frame_id = frame;
    return input;
}

/// `argument` itself, or its copy in `member` of the result.
template <class Argument>
const Argument* placed(const Argument& argument, Placement placement, Argument& member) {
    return placement == Placement::apart ? &argument : &(member = argument);
}

/// Runs `call`, which writes to `output`, and keeps what came of it.
template <class Output, class Call>
Answer answer_of(const Output& output, const Call& call) {
    const Output before = output;
    Answer answer{.status = call()};
    answer.untouched = same_bits(output, before);
    answer.store(output);
    return answer;
}

/// Builds a query's list of fields, in the order of its arguments.
class Fields {
  public:
    Fields& scalar(const std::string& name, Domain domain, double example, bool optional = false);
    Fields& vector(const std::string& name, const Triple& example, bool optional = false);
    /// The orientation and angular fields are optional, since the linear queries only copy them.
    Fields& state(const std::string& prefix, const reference::Kinematics<double>& example);
    std::vector<Field> and_tolerances();
    std::vector<Field> alone() { return std::move(fields_); }

  private:
    std::vector<Field> fields_;
};

} // namespace verify
