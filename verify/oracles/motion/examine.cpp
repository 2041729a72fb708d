// The part of the judgement that is the same for every query.
#include "verify/framework/hash.hpp"
#include "verify/oracles/float_settings.hpp"
#include "verify/oracles/motion/query.hpp"

namespace verify {
namespace {

Outcomes allowed_outcomes(const Query& query, const Question& question) {
    Outcomes outcomes = outcomes_by_range(query.fields, question.values);
    if (query.takes_context) {
        if (question.mode < MATH_ENGINE_MODE_GAME_FAST || question.mode > MATH_ENGINE_MODE_FULL) {
            outcomes.must_fail(MATH_ENGINE_STATUS_UNSUPPORTED);
        }
        if (question.frame == 0) {
            outcomes.must_fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT);
        }
    }
    query.predict(question, outcomes);
    return outcomes;
}

void resolve_for_printing(const Verdict& verdict) {
    constexpr int beneath_every_double = -1140;
    for (const OutputError& measurement : verdict.measurements) {
        measurement.exact.resolve(4 * printed_digits, beneath_every_double);
        measurement.error.resolve(30, beneath_every_double);
    }
}

/// Trying every setting on every case would take a third of a sweep's time, so they take turns.
std::span<const FloatSetting> settings_to_try(const Question& question, Detail detail) {
    const std::span<const FloatSetting> all = unusual_float_settings;
    return detail == Detail::digits ? all : all.subspan(hash_of(question.values) % all.size(), 1);
}

std::uint32_t quality_of(const Query& query, std::uint32_t mode) {
    constexpr std::array by_mode{MATH_ENGINE_MOTION_QUALITY_FAST_APPROXIMATION,
                                 MATH_ENGINE_MOTION_QUALITY_EXACT_ANALYTIC,
                                 MATH_ENGINE_MOTION_QUALITY_REFINED_BINARY};
    return query.id == "legacy_scale" ? MATH_ENGINE_MOTION_QUALITY_EMPIRICAL_BOUNDED
                                      : by_mode.at(mode - 1);
}

/// Every integer of the result but its flags.
void judge_labels(const Query& query, const Question& question, const Answer& answer,
                  Verdict& verdict) {
    for (const abi::Number& number : query.result->numbers) {
        const std::string_view path = number.path;
        if (number.rule.kind != abi::Kind::real && path != "flags") {
            const abi::Word bits = abi::read(answer.bytes, number.offset, number.rule);
            verdict.holds(Rule::labels,
                          path.ends_with("frame_id")             ? bits == question.frame
                          : path == "model_id" || path == "kind" ? bits == query.model
                          : path == "quality" ? bits == quality_of(query, question.mode)
                                              : number.rule.verdict(bits) == abi::ok,
                          path);
        }
    }
}

} // namespace

Outcomes outcomes_by_range(std::span<const Field> fields, std::span<const double> values) {
    Outcomes outcomes;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (const auto status = fields[i].rule.verdict(std::bit_cast<abi::Word>(values[i]))) {
            outcomes.must_fail(status);
        }
    }
    return outcomes;
}

Verdict judge(const Query& query, const Question& question, const Answer& answer, Detail detail) {
    try {
        return reference::with_rising_precision([&] {
            Verdict verdict;
            const bool allowed = allowed_outcomes(query, question).allows(answer.status);
            verdict.holds(Rule::status, allowed, name_of_status(answer.status));
            if (answer.status != MATH_ENGINE_STATUS_OK) {
                verdict.holds(Rule::untouched, answer.untouched, "the output of a failed call");
            } else if (allowed) {
                query.judge(question, answer, verdict);
                judge_labels(query, question, answer, verdict);
            }
            if (detail == Detail::digits) {
                resolve_for_printing(verdict);
            }
            return verdict;
        });
    } catch (const reference::Undecided&) {
        Verdict verdict;
        verdict.holds(Rule::bound, false, "the error is too near its limit to be shown within it");
        return verdict;
    }
}

Examination examine(const Query& query, const Engine& engine, const Question& question,
                    Detail detail) {
    bool left_as_found = false;
    const auto ask_under = [&](const FloatSetting& setting) {
        const ScopedFloatSetting scope(setting);
        const Answer answer = query.ask(engine, question, Placement::apart);
        left_as_found = scope.still_in_force();
        return answer;
    };
    const Answer answer = ask_under({"the default", FE_TONEAREST, false});
    Verdict verdict = judge(query, question, answer, detail);

    verdict.holds(Rule::environment, left_as_found, "the default settings were changed");
    for (const FloatSetting& setting : settings_to_try(question, detail)) {
        const Answer again = ask_under(setting);
        verdict.holds(Rule::environment, left_as_found, "the caller's settings were changed");
        verdict.holds(Rule::environment,
                      again.status == answer.status && again.bytes == answer.bytes, setting.name);
    }
    if (std::count(query.rules.begin(), query.rules.end(), Rule::aliasing) != 0) {
        const Answer again = query.ask(engine, question, Placement::inside_result);
        const bool same =
            answer.status == MATH_ENGINE_STATUS_OK ? again.bytes == answer.bytes : again.untouched;
        verdict.holds(Rule::aliasing, again.status == answer.status && same,
                      "with the input inside the result");
    }
    return {answer, std::move(verdict)};
}

} // namespace verify
