// What the `_init` and `_validate` functions of the core and motion headers do with good arguments.
#include "verify/framework/study.hpp"
#include "verify/inputs/doubles.hpp"
#include "verify/inputs/queries.hpp"
#include "verify/oracles/contract/judge.hpp"
#include "verify/oracles/float_settings.hpp"
#include "verify/oracles/motion/judging.hpp"

namespace verify::constructors_claims {
namespace {

void judge_inits(const Engine& engine, const Input& input, Findings& findings) {
    constexpr std::pair<const char*, const char*> inits[] = {
        {"context", "context_init"},
        {"inputs", "motion_state_f64_init"},
        {"inputs", "aerodynamic_input_f64_init"},
        {"inputs", "motion_candidate_input_f64_init"},
        {"results", "motion_result_f64_init"},
        {"results", "motion_model_result_f64_init"},
        {"results", "motion_candidate_output_f64_init"}};
    const auto index = static_cast<abi::Word>(std::fmod(std::abs(input.at(0)), 192));
    for (const auto& [claim, function] : inits) {
        contract::Call call{abi::find_function(function)};
        for (const auto& [name, bits] : {std::pair{"frame_id", abi::Word{1} << (index % 64)},
                                         {"kind", 1 + index % 3},
                                         {"mode", 1 + index % 4}}) {
            if (call.has(name)) {
                call.set_word(name, bits);
            }
        }
        if (findings.needs(claim, engine, call.symbol().c_str())) {
            Violations found(contract::general_claims(), Tiers::contract_only);
            contract::judge(engine, call, found);
            findings.holds(claim, found.text().empty(), found.text());
        }
    }
}

/// The call must give an allowed status, and the same one in every floating-point environment.
void expect_status(const Caller& validate, const Engine& engine, const Question& question,
                   const Outcomes& outcomes, Findings& findings) {
    const math_engine_status_t status = validate(engine, question).status;
    findings.result(status);
    findings.holds("status", outcomes.allows(status), name_of_status(status));
    for (const FloatSetting& setting : unusual_float_settings) {
        bool same = false;
        {
            const ScopedFloatSetting scope(setting);
            same = validate(engine, question).status == status && scope.still_in_force();
        }
        findings.holds("environment", same, setting.name);
    }
}

/// A case is put to each of `callers`, and in each mode if they take one.
Study validation_study(const std::string& id, const std::string& noun,
                       const std::vector<Caller>& callers, decltype(Study::draw) draw) {
    Study study{
        .id = "motion.validate." + id,
        .subject = "Initialisers and validators",
        .claims = {{"status", "A " + noun + " is accepted exactly when its values are in range."},
                   {"environment", "A " + noun +
                                       " gets the same status under flush-to-zero and each "
                                       "rounding mode, which are left as found."}},
        .cases = {.quick = 2'000, .standard = 20'000, .deep = 500'000},
        .draw = std::move(draw)};
    for (const Field& field : callers[0].fields) {
        study.fields.push_back(field.name);
    }
    study.judge = [callers, id](const Engine& engine, const Input& input, Findings& findings) {
        const Outcomes outcomes = reference::with_rising_precision([&] {
            Outcomes allowed = outcomes_by_range(callers[0].fields, input);
            if (id == "state") {
                predict_orientation(unpack<MotionState>(input).orientation, input.back(), allowed);
            }
            return allowed;
        });
        const std::uint32_t last_mode =
            id == "candidate" ? MATH_ENGINE_MODE_GAME_FAST : MATH_ENGINE_MODE_FINANCE_FIXED;
        for (const Caller& validate : callers) {
            for (std::uint32_t mode = 1; mode <= last_mode; ++mode) {
                expect_status(validate, engine, {mode, input}, outcomes, findings);
            }
        }
    };
    return study;
}

Input draw_state(Random& random, std::uint64_t index) {
    const Region region = random.chance(0.5) ? Region::threshold : random.pick(regions).region;
    const Input linear = draw_query(draw_linear, region, random, index);
    return pack(unpack<MotionState>(linear), Question{0, linear}.tolerances());
}

Input draw_candidate(Random& random, std::uint64_t index) {
    const Region region = random.pick(regions).region;
    return pack(unpack<reference::Pursuit>(draw_query(draw_spring, region, random, index)));
}

/// The defaults, with one field at or beside the end of some range.
Input draw_context(Random& random, std::uint64_t index) {
    Input input{1e-9, 1e-9, 0, default_tolerances.zero, default_tolerances.unit};
    const double end =
        random.pick(std::array{0x1p-1074, 0x1p-50, 0.5, 1.0, 0x1.fffffffffffffp1023});
    input[index % input.size()] = random.chance(0.7) ? near(random, end) : spoiled(random, end);
    return input;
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
    const Caller context(abi::find_function("context_validate"),
                         {"absolute_tolerance", "relative_tolerance", "maximum_step_seconds",
                          "zero_tolerance", "unit_tolerance"});
    const Caller state(abi::find_function("motion_state_f64_validate"));
    abi::Function candidate = abi::find_function("motion_candidate_input_f64_validate");
    std::vector<Caller> kinds;
    for (abi::Word kind = abi::known_kind.lowest; kind <= abi::known_kind.highest; ++kind) {
        candidate.set_word("input.kind", kind);
        kinds.emplace_back(candidate);
    }
    studies.push_back(validation_study("context", "context", {context}, draw_context));
    studies.push_back(validation_study("state", "state", {state}, draw_state));
    studies.push_back(validation_study("candidate", "steering input", kinds, draw_candidate));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::constructors_claims
