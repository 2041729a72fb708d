// Each oracle passes the engine's answer, and fails it for the right reason once it is doctored.
#include "verify/oracles/motion/query.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <map>

namespace {

using namespace verify;
using MotionResult = math_engine_motion_result_f64_t;
using ModelResult = math_engine_motion_model_result_f64_t;
using Candidate = math_engine_motion_candidate_output_f64_t;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

const Engine& engine() {
    static const Engine loaded(ENGINE_PATH);
    return loaded;
}

/// A query's example, with some of its values changed.
struct Trial {
    explicit Trial(std::string_view id, const std::map<std::string, double>& changes = {},
                   std::uint32_t chosen_mode = MATH_ENGINE_MODE_PC_PRECISION)
        : query(find_query(id)), mode(chosen_mode) {
        std::size_t changed = 0;
        for (const Field& field : query.fields) {
            changed += changes.count(field.name);
            values.push_back(changes.contains(field.name) ? changes.at(field.name) : field.example);
        }
        EXPECT_EQ(changed, changes.size());
    }

    [[nodiscard]] Answer answer() const {
        return query.ask(engine(), {mode, values}, Placement::apart);
    }
    [[nodiscard]] Verdict verdict(const Answer& given) const {
        return judge(query, {mode, values}, given);
    }
    [[nodiscard]] bool allows(math_engine_status_t status) const {
        return !verdict({.status = status, .untouched = true}).broke(Rule::status);
    }

    /// Whether the honest answer passes, and breaks `rule` once `doctor` has been at it.
    template <class Output>
    bool catches(Rule rule, void (*doctor)(Output&)) const {
        Answer given = answer();
        const bool passed = given.status == MATH_ENGINE_STATUS_OK && verdict(given).passed();
        auto output = given.output<Output>();
        doctor(output);
        std::memcpy(given.bytes.data(), &output, sizeof output);
        return passed && verdict(given).broke(rule);
    }

    const Query& query;
    std::uint32_t mode;
    std::vector<double> values;
};

TEST(Oracles, NoWordOfAnyOutputGoesUnjudged) {
    for (const Query& query : all_queries()) {
        for (const Mode& mode : query_modes) {
            const Trial trial(query.id, {}, mode.value);
            const Answer honest = trial.answer();
            ASSERT_TRUE(trial.verdict(honest).passed()) << query.id << ' ' << mode.id;
            const std::size_t size = query.takes_context ? honest.output<std::uint32_t>() : 32;
            for (std::size_t top = 3; top < size; top += 4) {
                // The low half of a double may move within the bound; its high half may not.
                const bool may_be_low_half = top % 8 == 3 && (top > 16 || !query.takes_context);
                Answer doctored = honest;
                doctored.bytes.at(top) ^= std::byte{0x40};
                EXPECT_TRUE(may_be_low_half || !trial.verdict(doctored).passed())
                    << query.id << ' ' << mode.id << ", byte " << top;
            }
        }
    }
}

TEST(Oracles, AnErrorJustPastTheBoundIsCaughtAndOneAtItIsNot) {
    // The exact position is 1e300 + 1e-300, so the error of 1e300 is 1e-300 to the bit.
    const Trial trial("linear", {{"position_m.x", 1e300},
                                 {"linear_velocity_mps.x", 1e-300},
                                 {"linear_velocity_mps.y", 0},
                                 {"position_m.z", 0},
                                 {"linear_acceleration_mps2.z", 0},
                                 {"local_interval_seconds", 1}});
    EXPECT_FALSE(trial.catches<MotionResult>(Rule::bound, [](auto& r) { r.error_bound = 1e-300; }));
    EXPECT_TRUE(trial.catches<MotionResult>(
        Rule::bound, [](auto& r) { r.error_bound = std::nextafter(1e-300, 0); }));
}

TEST(Oracles, BoundsMustBeNumbersAndTight) {
    const Trial trial("aerodynamic");
    EXPECT_TRUE(trial.catches<ModelResult>(Rule::bound, [](auto& r) { r.error_bound = 0; }));
    EXPECT_TRUE(trial.catches<ModelResult>(Rule::bound, [](auto& r) { r.error_bound = HUGE_VAL; }));
    EXPECT_TRUE(
        trial.catches<ModelResult>(Rule::bound, [](auto& r) { r.scalar_value = not_a_number; }));
    EXPECT_TRUE(trial.catches<ModelResult>(Rule::residual, [](auto& r) { r.residual = 1e-12; }));
    // S is 1.55, and 64u S is 1.1008e-14.
    const Trial legacy("legacy_scale");
    EXPECT_TRUE(
        legacy.catches<ModelResult>(Rule::tight, [](auto& r) { r.error_bound = 1.102e-14; }));
    EXPECT_FALSE(
        legacy.catches<ModelResult>(Rule::tight, [](auto& r) { r.error_bound = 1.1e-14; }));
    // S is 108, and 8u S is 9.59e-14.
    EXPECT_TRUE(Trial("linear").catches<MotionResult>(Rule::tight,
                                                      [](auto& r) { r.error_bound = 9.6e-14; }));
}

TEST(Oracles, FullHoldsASmallOutputToItsOwnLastPlace) {
    const Trial trial("spin_decay", {}, MATH_ENGINE_MODE_FULL);
    EXPECT_TRUE(
        trial.catches<ModelResult>(Rule::last_place, [](auto& r) { r.scalar_value += 3e-16; }));
}

TEST(Oracles, CopiesAreBitForBit) {
    const Trial at_once("linear", {{"local_interval_seconds", 0}});
    EXPECT_TRUE(at_once.catches<MotionResult>(Rule::exact_fields,
                                              [](auto& r) { r.state.position_m.x = -0.0; }));
    const Trial no_decay("spin_decay", {{"decay_rate_per_second", 0}});
    EXPECT_TRUE(no_decay.catches<ModelResult>(Rule::exact_fields,
                                              [](auto& r) { r.vector_value.x = -0.0; }));
}

TEST(Oracles, FlagsFollowTheBranchTaken) {
    constexpr std::uint32_t clamped = MATH_ENGINE_RESULT_FLAG_CLAMPED;
    constexpr std::uint32_t degenerate = MATH_ENGINE_RESULT_FLAG_DEGENERATE;
    for (const char* kind : {"spring", "avoidance", "encirclement"}) {
        for (const double limit : {0.1, 100.0}) {
            const Trial trial(kind, {{"acceleration_limit_mps2", limit}});
            EXPECT_TRUE(trial.catches<Candidate>(Rule::flags, [](auto& c) { c.flags ^= clamped; }));
            EXPECT_TRUE(
                trial.catches<Candidate>(Rule::flags, [](auto& c) { c.flags ^= degenerate; }));
            EXPECT_TRUE(trial.catches<Candidate>(Rule::score, [](auto& c) { c.score += 1e-14; }));
        }
    }
    const Trial capped("legacy_scale", {{"maximum_scale", 0.75}});
    EXPECT_TRUE(capped.catches<ModelResult>(Rule::flags, [](auto& r) { r.flags ^= clamped; }));
    EXPECT_TRUE(capped.catches<ModelResult>(Rule::residual, [](auto& r) { r.residual *= 1.001; }));
}

TEST(Oracles, NormalisationIsHeldToAnUlp) {
    EXPECT_TRUE(Trial("normalize").catches<math_engine_quat_f64_t>(Rule::bound, [](auto& q) {
        q.x += 4e-18;
    }));
}

TEST(Oracles, PredictTheStatusOfInvalidInput) {
    const Trial both("aerodynamic", {{"mass_kg", -0.0}, {"spin_radps.x", not_a_number}});
    EXPECT_TRUE(both.allows(MATH_ENGINE_STATUS_INVALID_ARGUMENT));
    EXPECT_TRUE(both.allows(MATH_ENGINE_STATUS_NON_FINITE));
    EXPECT_FALSE(both.allows(MATH_ENGINE_STATUS_OK));
    EXPECT_FALSE(both.allows(MATH_ENGINE_STATUS_OVERFLOW));
    EXPECT_FALSE(both.allows(std::numeric_limits<math_engine_status_t>::min()));
    EXPECT_TRUE(both.verdict({.status = MATH_ENGINE_STATUS_NON_FINITE}).broke(Rule::untouched));

    EXPECT_FALSE(Trial("linear", {{"orientation.w", 1.00001}}).allows(MATH_ENGINE_STATUS_OK));
    EXPECT_FALSE(Trial("legacy_scale", {{"minimum_scale", 2}}).allows(MATH_ENGINE_STATUS_OK));
    EXPECT_FALSE(Trial("spring", {}, MATH_ENGINE_MODE_FINANCE_FIXED).allows(MATH_ENGINE_STATUS_OK));
    EXPECT_FALSE(Trial("spring").allows(MATH_ENGINE_STATUS_INVALID_ARGUMENT));
}

TEST(Oracles, OverflowNeedsAnExcuse) {
    const auto may_overflow = [](const Trial& t) { return t.allows(MATH_ENGINE_STATUS_OVERFLOW); };
    EXPECT_FALSE(may_overflow(Trial("linear", {{"position_m.x", 1e30}})));
    EXPECT_TRUE(may_overflow(Trial("linear", {{"position_m.x", 2e30}})));
    EXPECT_FALSE(
        may_overflow(Trial("linear", {{"position_m.x", 1e308}, {"local_interval_seconds", 0}})));
    EXPECT_TRUE(may_overflow(Trial("aerodynamic", {{"mass_kg", 1e-31}})));
    EXPECT_FALSE(may_overflow(Trial("spin_decay", {{"decay_rate_per_second", 1e308}})));
    EXPECT_FALSE(may_overflow(Trial("avoidance", {{"desired_distance_m", 0x1p-1074}})));
}

TEST(Oracles, LiftMayBeRefusedOnlyInsideItsBand) {
    const auto at_sine = [](double sine) {
        return Trial("aerodynamic", {{"relative_flow_velocity_mps.x", 0},
                                     {"relative_flow_velocity_mps.y", 0},
                                     {"lift_reference_direction.x", sine},
                                     {"zero_tolerance", 0}});
    };
    EXPECT_FALSE(at_sine(0x1p-41).allows(MATH_ENGINE_STATUS_OK));
    EXPECT_TRUE(at_sine(0x1.0000000000001p-41).allows(MATH_ENGINE_STATUS_OK));
    EXPECT_TRUE(at_sine(0x1p-39).allows(MATH_ENGINE_STATUS_DEGENERATE));
    EXPECT_FALSE(at_sine(0x1.0000000000001p-39).allows(MATH_ENGINE_STATUS_DEGENERATE));
}

/// Whether `examine` finds `rule` broken by a linear query that `fault` interferes with.
template <void (*fault)(Answer&, Placement)>
bool exposes(Rule rule) {
    Query faulty = find_query("linear");
    faulty.ask = [](const Engine& asked, const Question& question, Placement placement) {
        Answer answer = find_query("linear").ask(asked, question, placement);
        fault(answer, placement);
        return answer;
    };
    const Trial trial("linear");
    return examine(faulty, engine(), {trial.mode, trial.values}, Detail::digits)
        .verdict.broke(rule);
}

void differ_when_rounding_up(Answer& answer, Placement /*placement*/) {
    answer.bytes.back() = std::fegetround() == FE_UPWARD ? std::byte{1} : std::byte{0};
}

void reset_rounding(Answer& /*answer*/, Placement /*placement*/) {
    std::fesetround(FE_TONEAREST);
}

void differ_in_place(Answer& answer, Placement placement) {
    answer.bytes.back() = placement == Placement::inside_result ? std::byte{1} : std::byte{0};
}

TEST(Oracles, AskingAgainExposesSettingsAndAliasing) {
    EXPECT_TRUE(exposes<differ_when_rounding_up>(Rule::environment));
    EXPECT_TRUE(exposes<reset_rounding>(Rule::environment));
    EXPECT_TRUE(exposes<differ_in_place>(Rule::aliasing));
    EXPECT_FALSE(exposes<differ_in_place>(Rule::environment));
}

} // namespace
