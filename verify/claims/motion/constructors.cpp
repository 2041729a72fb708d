// What the `_init` and `_validate` functions of the core and motion headers do with good arguments.
#include "verify/framework/study.hpp"
#include "verify/inputs/doubles.hpp"
#include "verify/inputs/queries.hpp"
#include "verify/oracles/float_settings.hpp"
#include "verify/oracles/motion/asking.hpp"
#include "verify/oracles/motion/judging.hpp"

namespace verify {
namespace {

using State = math_engine_motion_state_f64_t;
using Kind = math_engine_motion_candidate_kind_t;

constexpr std::array kinds{MATH_ENGINE_MOTION_CANDIDATE_SPRING,
                           MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE,
                           MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT};

/// Calls `init(leading..., &output)` on garbage, and expects every byte of `expected`.
template <class Struct, class Init, class... Leading>
void expect_fresh(Findings& findings, std::string_view claim, const Struct& expected, Init init,
                  Leading... leading) {
    if (init == nullptr) {
        return;
    }
    auto output = garbage<Struct>();
    findings.holds(claim, init(leading..., &output) == MATH_ENGINE_STATUS_OK, "the status");
    findings.holds(claim, same_bits(output, expected), "the bytes written");
}

#define INIT(claim, name)                                                                          \
    (findings.needs(claim, engine, #name) ? ENGINE_FUNCTION(engine, name) : nullptr)

State fresh_state(std::uint64_t frame) {
    auto state = si_input<State>(frame);
    state.orientation.w = 1;
    return state;
}

void judge_inits(const Engine& engine, const Input& input, Findings& findings) {
    const auto index = static_cast<std::uint32_t>(std::fmod(std::abs(input.at(0)), 192));
    const std::uint64_t frame = std::uint64_t{1} << (index % 64);
    const Kind kind = kinds.at(index % 3);

    auto context = versioned<math_engine_context_t>();
    context.mode = 1 + index % 4;
    context.absolute_tolerance = std::array{1e-6, 1e-9, 1e-12, 1e-9}.at(index % 4);
    context.relative_tolerance = context.absolute_tolerance;
    context.unit_tolerance = default_tolerances.unit;
    context.zero_tolerance = default_tolerances.zero;
    context.max_evaluations = 1'000'000;
    expect_fresh(findings, "context", context, INIT("context", math_engine_context_init),
                 context.mode);

    expect_fresh(findings, "inputs", fresh_state(frame),
                 INIT("inputs", math_engine_motion_state_f64_init), frame);
    expect_fresh(findings, "inputs", si_input<math_engine_aerodynamic_input_f64_t>(frame),
                 INIT("inputs", math_engine_aerodynamic_input_f64_init), frame);
    expect_fresh(findings, "inputs", to_abi(reference::Pursuit{}, kind, frame),
                 INIT("inputs", math_engine_motion_candidate_input_f64_init), kind, frame);

    auto result = versioned<math_engine_motion_result_f64_t>();
    result.state = fresh_state(0);
    expect_fresh(findings, "results", result, INIT("results", math_engine_motion_result_f64_init));
    expect_fresh(findings, "results", versioned<math_engine_motion_model_result_f64_t>(),
                 INIT("results", math_engine_motion_model_result_f64_init));
    auto output = versioned<math_engine_motion_candidate_output_f64_t>();
    output.kind = kind;
    output.frame_id = frame;
    expect_fresh(findings, "results", output,
                 INIT("results", math_engine_motion_candidate_output_f64_init), kind, frame);
}

/// `validate()` must give an allowed status, and the same one in every floating-point environment.
template <class Validate>
void expect_status(Findings& findings, const Outcomes& outcomes, const Validate& validate) {
    const math_engine_status_t status = validate();
    findings.result(status);
    findings.holds("status", outcomes.allows(status), name_of_status(status));
    for (const FloatSetting& setting : unusual_float_settings) {
        bool same = false;
        {
            const ScopedFloatSetting scope(setting);
            same = validate() == status && scope.still_in_force();
        }
        findings.holds("environment", same, setting.name);
    }
}

const std::vector<Field>& state_fields() {
    static const auto fields = Fields().state("", {}).and_tolerances();
    return fields;
}

void judge_state(const Engine& engine, const Input& input, Findings& findings) {
    const auto state = unpack<MotionState>(input);
    const auto abi = to_abi(state, 1);
    for (std::uint32_t mode = 1; mode <= MATH_ENGINE_MODE_FINANCE_FIXED; ++mode) {
        const Question question{mode, input};
        const auto context = context_for(question);
        const Outcomes outcomes = reference::with_rising_precision([&] {
            Outcomes allowed = outcomes_by_domain(state_fields(), input);
            predict_orientation(state.orientation, question.tolerances().unit, allowed);
            return allowed;
        });
        expect_status(findings, outcomes, [&] {
            return ENGINE_FUNCTION(engine, math_engine_motion_state_f64_validate)(&abi, &context);
        });
    }
}

Input draw_state(Random& random, std::uint64_t index) {
    const Region region = random.chance(0.5) ? Region::threshold : random.pick(regions).region;
    const Input linear = draw_query(draw_linear, region, random, index);
    return pack(unpack<MotionState>(linear), Question{0, linear}.tolerances());
}

std::span<const Field> candidate_fields() {
    return std::span(find_query("spring").fields).first(doubles_in<reference::Pursuit>);
}

void judge_candidate(const Engine& engine, const Input& input, Findings& findings) {
    for (const Kind kind : kinds) {
        const auto abi = to_abi(unpack<reference::Pursuit>(input), kind, 1);
        expect_status(findings, outcomes_by_domain(candidate_fields(), input), [&] {
            return ENGINE_FUNCTION(engine, math_engine_motion_candidate_input_f64_validate)(&abi);
        });
    }
}

Input draw_candidate(Random& random, std::uint64_t index) {
    const Region region = random.pick(regions).region;
    return pack(unpack<reference::Pursuit>(draw_query(draw_spring, region, random, index)));
}

const std::vector<Field>& context_fields() {
    static const auto fields = Fields()
                                   .scalar("absolute_tolerance", Domain::positive, 1e-9)
                                   .scalar("relative_tolerance", Domain::below_one, 1e-9)
                                   .scalar("maximum_step_seconds", Domain::non_negative, 0)
                                   .and_tolerances();
    return fields;
}

void judge_context(const Engine& engine, const Input& input, Findings& findings) {
    for (std::uint32_t mode = 1; mode <= MATH_ENGINE_MODE_FINANCE_FIXED; ++mode) {
        auto context = context_for({mode, input});
        context.absolute_tolerance = input.at(0);
        context.relative_tolerance = input.at(1);
        context.maximum_step_seconds = input.at(2);
        expect_status(findings, outcomes_by_domain(context_fields(), input), [&] {
            return ENGINE_FUNCTION(engine, math_engine_context_validate)(&context);
        });
    }
}

/// The defaults, with one field at or beside the end of some range.
Input draw_context(Random& random, std::uint64_t index) {
    Input input;
    for (const Field& field : context_fields()) {
        input.push_back(field.example);
    }
    const double end =
        random.pick(std::array{0x1p-1074, 0x1p-50, 0.5, 1.0, 0x1.fffffffffffffp1023});
    input[index % input.size()] = random.chance(0.7) ? near(random, end) : spoiled(random, end);
    return input;
}

Study validation_study(Study study, const std::string& noun, std::span<const Field> fields) {
    study.subject = "Initialisers and validators";
    study.claims = {{"status", "A " + noun + " is accepted exactly when its values are in range."},
                    {"environment", "A " + noun +
                                        " gets the same status under flush-to-zero and "
                                        "each rounding mode, which are left as found."}};
    study.cases = {.quick = 2'000, .standard = 20'000, .deep = 500'000};
    for (const Field& field : fields) {
        study.fields.push_back(field.name);
    }
    return study;
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "motion.init",
         .subject = "Initialisers and validators",
         .claims = {{"context", "A fresh context has the documented defaults of its mode."},
                    {"inputs", "A fresh input has its size, version, units, frame, kind and the "
                               "identity orientation, and zero in every other byte."},
                    {"results",
                     "A fresh result has its size and version, a state in frame 0 or its "
                     "kind and frame, and zero in every other byte."}},
         .cases = {192, 192, 192},
         .judge = judge_inits});
    studies.push_back(validation_study(
        {.id = "motion.validate.context", .draw = draw_context, .judge = judge_context}, "context",
        context_fields()));
    studies.push_back(
        validation_study({.id = "motion.validate.state", .draw = draw_state, .judge = judge_state},
                         "state", state_fields()));
    studies.push_back(validation_study(
        {.id = "motion.validate.candidate", .draw = draw_candidate, .judge = judge_candidate},
        "steering input", candidate_fields()));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify
