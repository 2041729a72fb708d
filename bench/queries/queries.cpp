// Each query beside its bare formula, and in FULL beside the MPFR reference.
#include "bench/harness/race.hpp"
#include "bench/queries/bare.hpp"
#include "reference/motion/aerodynamic.hpp"
#include "reference/motion/legacy_scale.hpp"
#include "reference/motion/linear.hpp"
#include "reference/motion/spin_decay.hpp"
#include "reference/motion/steering.hpp"
#include "reference/real.hpp"

#include <random>

namespace bench {
namespace {

using Real = reference::Real128;
using V = reference::Vector<double>;
using State = math_engine_motion_state_f64_t;

constexpr std::size_t input_count = 32;
constexpr std::uint64_t frame = 1;
constexpr double zero_tolerance = 1e-12;

/// The arguments of every query.
struct Input {
    State state;
    State other;
    double interval;
    math_engine_aerodynamic_input_f64_t body;
    math_engine_motion_candidate_input_f64_t pursuit;
};

struct Outputs {
    math_engine_context_t context;
    math_engine_motion_result_f64_t motion;
    math_engine_motion_model_result_f64_t model;
    math_engine_motion_candidate_output_f64_t candidate;
};

std::vector<Input> draw_inputs(math_engine_motion_candidate_kind_t kind) {
    std::mt19937_64 bits(1);
    std::uniform_real_distribution<double> unit(-1, 1);
    const auto vector = [&](double size) {
        return math_engine_vec3_f64_t{size * unit(bits), size * unit(bits), size * unit(bits)};
    };
    std::vector<Input> inputs(input_count);
    for (Input& in : inputs) {
        for (State* state : {&in.state, &in.other}) {
            math_engine_motion_state_f64_init(frame, state);
            state->position_m = vector(100);
            state->linear_velocity_mps = vector(40);
            state->linear_acceleration_mps2 = vector(10);
            state->orientation = {0.8, 0.2, -0.4, 0.4};
            state->angular_velocity_radps = vector(260);
        }
        in.interval = 2 + unit(bits);

        math_engine_aerodynamic_input_f64_init(frame, &in.body);
        in.body.relative_flow_velocity_mps = vector(40);
        in.body.spin_radps = vector(260);
        in.body.lift_reference_direction = vector(1);
        in.body.fluid_density_kg_per_m3 = 1.2;
        in.body.reference_area_m2 = 0.00426;
        in.body.characteristic_length_m = 0.0369;
        in.body.mass_kg = 0.145;
        in.body.drag_coefficient = 0.35;
        in.body.lift_coefficient = 0.2;
        in.body.magnus_coefficient = 0.4;

        math_engine_motion_candidate_input_f64_init(kind, frame, &in.pursuit);
        in.pursuit.relative_position_m = vector(10);
        in.pursuit.relative_velocity_mps = vector(4);
        in.pursuit.primary_gain = 4;
        in.pursuit.secondary_gain = 3;
        in.pursuit.desired_distance_m = 18; // Beyond every position, so that avoidance has work.
        in.pursuit.acceleration_limit_mps2 = 40;
    }
    return inputs;
}

/// A contender gives one output of its query, by which it is compared with the other. One that
/// works in MPFR has computed all the rest too, as those calls cannot be optimised away.
template <class Ours, class Theirs>
Race race(const std::string& id, const std::string& path, std::optional<double> target,
          std::uint32_t mode, Ours ours, const char* peer, Theirs theirs,
          math_engine_motion_candidate_kind_t kind = MATH_ENGINE_MOTION_CANDIDATE_SPRING) {
    const auto prepare = [=] {
        const std::vector<Input> inputs = draw_inputs(kind);
        Outputs outputs{};
        math_engine_context_init(mode, &outputs.context);
        math_engine_motion_result_f64_init(&outputs.motion);
        math_engine_motion_model_result_f64_init(&outputs.model);
        math_engine_motion_candidate_output_f64_init(kind, frame, &outputs.candidate);
        for (const Input& input : inputs) {
            Outputs fresh = outputs; // A refusal would leave these zeros.
            const double answer = ours(input, fresh);
            const auto expected = static_cast<double>(theirs(input, fresh));
            require(std::abs(answer - expected) <= 1e-9 * std::abs(expected),
                    std::string("the answers differ; ") + math_engine_last_error_message());
        }
        const auto round = [=](auto contender) {
            return repeat([inputs, outputs, contender]() mutable {
                for (const Input& input : inputs) {
                    contender(input, outputs);
                }
                return &outputs;
            });
        };
        return Field{round(ours), {{peer, round(theirs)}}, {}, input_count};
    };
    return {"query." + id, path, target, prepare};
}

template <class Ours, class Theirs, class... Kind>
Race full(const std::string& id, const std::string& path, Ours ours, Theirs theirs, Kind... kind) {
    return race("full." + id, path + ", FULL", 0.1, MATH_ENGINE_MODE_FULL, ours, "MPFR at 128 bits",
                theirs, kind...);
}

reference::Kinematics<double> kinematics(const State& state) {
    return {V::from(state.position_m), V::from(state.linear_velocity_mps),
            V::from(state.linear_acceleration_mps2)};
}

void add_linear(std::vector<Race>& all) {
    const auto linear = [](const Input& in, Outputs& out) {
        math_engine_motion_linear_evaluate_f64(&in.state, in.interval, &out.context, &out.motion);
        return out.motion.state.position_m.x;
    };
    all.push_back(race("bare.linear", "Linear motion, PC_PRECISION", {},
                       MATH_ENGINE_MODE_PC_PRECISION, linear, "the bare formula",
                       [](const Input& in, Outputs& out) {
                           bare_linear(in.state, in.interval, out.motion.state);
                           return out.motion.state.position_m.x;
                       }));
    all.push_back(full("linear", "Linear motion", linear, [](const Input& in, Outputs&) {
        return reference::linear_motion<Real>(kinematics(in.state), in.interval).position.x;
    }));
    all.push_back(full(
        "relative", "Relative motion",
        [](const Input& in, Outputs& out) {
            math_engine_motion_relative_linear_f64(&in.state, &in.other, in.interval, &out.context,
                                                   &out.motion);
            return out.motion.state.position_m.x;
        },
        [](const Input& in, Outputs&) {
            return reference::relative_motion<Real>(kinematics(in.state), kinematics(in.other),
                                                    in.interval)
                .position.x;
        }));
}

void add_aerodynamic(std::vector<Race>& all) {
    const auto load = [](const Input& in, Outputs& out) {
        math_engine_motion_aerodynamic_load_f64(&in.body, &out.context, &out.model);
        return out.model.secondary_vector.x;
    };
    const auto bare = [](const Input& in, Outputs& out) {
        bare_aerodynamic_load(in.body, out.model);
        return out.model.secondary_vector.x;
    };
    all.push_back(race("bare.aerodynamic.fast", "Aerodynamic load, GAME_FAST", {},
                       MATH_ENGINE_MODE_GAME_FAST, load, "the bare formula", bare));
    all.push_back(race("bare.aerodynamic.precise", "Aerodynamic load, PC_PRECISION", 4,
                       MATH_ENGINE_MODE_PC_PRECISION, load, "the bare formula", bare));
    all.push_back(full("aerodynamic", "Aerodynamic load", load, [](const Input& in, Outputs&) {
        const auto& b = in.body;
        return reference::aerodynamic_load<Real>(
                   {V::from(b.relative_flow_velocity_mps), V::from(b.spin_radps),
                    V::from(b.lift_reference_direction), b.fluid_density_kg_per_m3,
                    b.reference_area_m2, b.characteristic_length_m, b.mass_kg, b.drag_coefficient,
                    b.lift_coefficient, b.magnus_coefficient},
                   zero_tolerance)
            .acceleration.x;
    }));
}

void add_spin(std::vector<Race>& all) {
    static constexpr double rate = 0.4;
    all.push_back(full(
        "spin_decay", "Spin decay",
        [](const Input& in, Outputs& out) {
            math_engine_motion_spin_decay_f64(&in.body.spin_radps, rate, in.interval, frame,
                                              &out.context, &out.model);
            return out.model.vector_value.x;
        },
        [](const Input& in, Outputs&) {
            return reference::spin_decay<Real>({V::from(in.body.spin_radps), rate, in.interval})
                .spin.x;
        }));
    all.push_back(full(
        "legacy_scale", "Legacy drag scale",
        [](const Input& in, Outputs& out) {
            math_engine_motion_legacy_spin_drag_scale_f64(
                &in.body.spin_radps, &in.body.relative_flow_velocity_mps, 300, 0.3, 0.2, 0.5, 1.5,
                frame, &out.context, &out.model);
            return out.model.scalar_value;
        },
        [](const Input& in, Outputs&) {
            return reference::legacy_scale<Real>({V::from(in.body.spin_radps),
                                                  V::from(in.body.relative_flow_velocity_mps), 300,
                                                  0.3, 0.2, 0.5, 1.5},
                                                 zero_tolerance)
                .clamped;
        }));
}

template <class Law>
Race steering(const std::string& name, math_engine_motion_candidate_kind_t kind, Law law) {
    return full(
        name, "Steering by " + name,
        [](const Input& in, Outputs& out) {
            math_engine_motion_candidate_evaluate_f64(&in.pursuit, &out.context, &out.candidate);
            return out.candidate.acceleration_mps2.x;
        },
        [law](const Input& in, Outputs&) {
            const auto& p = in.pursuit;
            return law({V::from(p.relative_position_m), V::from(p.relative_velocity_mps),
                        p.primary_gain, p.secondary_gain, p.desired_distance_m,
                        p.acceleration_limit_mps2},
                       zero_tolerance)
                .acceleration.x;
        },
        kind);
}

reference::Steering<Real> encirclement(const reference::Pursuit& pursuit, double tolerance) {
    return reference::encirclement<Real>(pursuit, tolerance, reference::Tangent::of_motion);
}

std::vector<Race> races() {
    std::vector<Race> all{
        steering("spring", MATH_ENGINE_MOTION_CANDIDATE_SPRING, reference::spring<Real>),
        steering("avoidance", MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE, reference::avoidance<Real>),
        steering("encirclement", MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT, encirclement)};
    add_linear(all);
    add_aerodynamic(all);
    add_spin(all);
    return all;
}

const Registration registration(races);

} // namespace
} // namespace bench
