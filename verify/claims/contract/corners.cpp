// Cases that need several extreme values at once, which a sweep would seldom draw together.
#include "verify/claims/contract/corner.hpp"
#include "verify/inputs/doubles.hpp"
#include "verify/oracles/motion/query.hpp"

#include <cfloat>
#include <numeric>

namespace verify::contract::corners_claims {
namespace {

constexpr std::string_view rigid_step = "rigid_integrator_step_f64";
constexpr std::string_view trajectory = "trajectory_integrate_f64";
constexpr std::string_view body_check = "rigid_body_f64_validate";
constexpr std::string_view table_check = "projectile_f64_validate";
constexpr std::string_view state_check = "motion_state_f64_validate";

/// Among the rigid steps, in PC_PRECISION. Dormand-Prince 8(5,3) is the next.
constexpr std::size_t dormand_prince_54 = 12;

std::vector<Corner> corners() {
    // In PC_PRECISION: RK4 with no boundary, and Dormand-Prince 5(4) with no stop that fires.
    constexpr std::size_t rk4 = 11;
    constexpr std::size_t plain = 2;
    constexpr Script no_force{.stiffness = 0, .drive = 0};
    return {
        {"the end of a step overflows",
         rigid_step,
         rk4,
         overflow,
         {{"request.local_start_seconds", {DBL_MAX}},
          {"request.requested_step_seconds", {DBL_MAX}}}},
        {"the length of a trajectory overflows",
         trajectory,
         plain,
         overflow,
         {{"request.local_start_seconds", {-DBL_MAX}}, {"request.local_end_seconds", {DBL_MAX}}}},
        {"a sample at the top of a hop overflows, and no stage does",
         trajectory,
         plain,
         overflow,
         {{"initial.position_m", {DBL_MAX - 0.29e306}},
          {"initial.linear_velocity_mps", {1.1e306}},
          {"initial.angular_velocity_radps", {0, 0, 0}},
          {"request.local_start_seconds", {0}},
          {"request.local_end_seconds", {1}},
          {"request.stop_condition_count", {0}},
          {"sample_times_seconds", {0, 0.55, 1}},
          {"context.absolute_tolerance", {1e300}}},
         {.stiffness = 0,
          .mishap = Mishap::writes,
          .first = 1,
          .last = UINT64_MAX,
          .number = -2e306},
         Tier::engine},
        {"a stop function falls to zero and stays there",
         trajectory,
         plain,
         ok,
         {},
         {.afflicts = Callback::stop,
          .mishap = Mishap::writes,
          .first = 30,
          .last = UINT64_MAX,
          .number = 0}},
        {"a stop function is pure noise",
         trajectory,
         plain,
         MATH_ENGINE_STATUS_STEP_UNDERFLOW,
         {{"context.absolute_tolerance", {1}}},
         {.afflicts = Callback::stop, .mishap = Mishap::noise, .first = 1, .last = UINT64_MAX},
         Tier::engine},
        {"a thin rod has no moment about its axis",
         body_check,
         0,
         invalid,
         {{"body.inertia_kg_m2", {1, 1, 0, 0, 0, 0}}}},
        {"a tensor is singular, though no moment is zero",
         body_check,
         0,
         invalid,
         {{"body.inertia_kg_m2", {1, 1, 1, 0, 0, 1}}}},
        {"an orientation is longer than 1 by just its tolerance",
         state_check,
         0,
         ok,
         {{"state.orientation", {1.5, 0, 0, 0}}, {"context.unit_tolerance", {0.5}}}},
        {"an orientation is shorter than 1 by just its tolerance",
         state_check,
         0,
         ok,
         {{"state.orientation", {0, 0.75, 0, 0}}, {"context.unit_tolerance", {0.25}}}},
        {"a force gets an orientation a little within the default tolerance",
         "rigid_body_acceleration_f64",
         0,
         ok,
         {{"state.orientation", {1 + 0.99e-6, 0, 0, 0}}}},
        {"a force gets an orientation a little outside the default tolerance",
         "rigid_body_acceleration_f64",
         0,
         invalid,
         {{"state.orientation", {1 + 1.01e-6, 0, 0, 0}}}},
        {"a body rests for the longest step that there is",
         rigid_step,
         rk4,
         ok,
         {{"request.local_start_seconds", {0}},
          {"request.requested_step_seconds", {DBL_MAX}},
          {"current.linear_velocity_mps", {0, 0, 0}},
          {"current.angular_velocity_radps", {0, 0, 0}}},
         no_force},
        {"a body rests for the longest trajectory that there is",
         trajectory,
         plain,
         ok,
         {{"request.local_start_seconds", {0}},
          {"request.local_end_seconds", {DBL_MAX}},
          {"request.stop_condition_count", {0}},
          {"context.max_evaluations", {10'000}},
          {"initial.linear_velocity_mps", {0, 0, 0}},
          {"initial.angular_velocity_radps", {0, 0, 0}}},
         no_force,
         Tier::engine},
        {"a table's axis ends at the largest number",
         table_check,
         0,
         ok,
         {{"airspeeds_mps", {1, 2, DBL_MAX}}}},
        {"a table's axis has a point twice",
         table_check,
         0,
         invalid,
         {{"airspeeds_mps", {1, 2, 2}}}},
        {"a system is too large to address, and its workspace is said to be large enough",
         "second_order_step_f64",
         0,
         invalid_size,
         {{"state_count", {0x1p59}}, {"workspace_count", {0x1p61}}}},
        {"a workspace is said to fill the address space, so that its length in bytes wraps to 0",
         rigid_step,
         rk4,
         invalid,
         {{"workspace_count", {0x1p61}}},
         {},
         Tier::engine},
        {"there are more samples than can be addressed",
         trajectory,
         plain,
         invalid_size,
         {{"request.sample_count", {0x1p60}}}},
    };
}

/// A kick in one trial shortens the first substeps, so the last may start before half way, where
/// its start and its length need not add up to the end.
void judge_uneven_substeps(const Engine& engine, const Input& input, Findings& findings) {
    Call call = *calls_of(rigid_step).at(dormand_prince_54);
    call.script = {
        .stiffness = 0, .mishap = Mishap::writes, .first = 3, .last = 3, .number = input[1]};
    call.set("request.local_start_seconds", {0});
    call.set("request.requested_step_seconds", {input[0]});
    call.set("current.angular_velocity_radps", {0, 0, 0});
    call.set("context.absolute_tolerance", {1});
    judge(engine, call, findings);
}

/// Finds the tightest tolerance at which a step is one substep. Its error norm is then 1, or as
/// near as rounding allows.
void judge_barely_accepted(const Engine& engine, const Input& input, Findings& findings) {
    Call call = *calls_of(rigid_step).at(dormand_prince_54 + (input[0] == 0 ? 0 : 1));
    call.set("request.requested_step_seconds", {input[1]});
    call.set("current.angular_velocity_radps", {0, 0, 0});
    call.set("context.relative_tolerance", {0});
    const auto step = [&](Word tolerance) {
        call.set("context.absolute_tolerance", {std::bit_cast<double>(tolerance)});
        return judge(engine, call, findings).value();
    };
    Word tight = std::bit_cast<Word>(1e-14);
    Word loose = std::bit_cast<Word>(1.0);
    const Outcome easily = step(loose);
    while (loose - tight > 1) {
        const Word middle = std::midpoint(tight, loose);
        const Outcome outcome = step(middle);
        (outcome.status == ok && outcome.trace.cancel_questions == 1 ? loose : tight) = middle;
    }
    findings.holds("same_step",
                   step(loose).after["out_state"].bytes == easily.after["out_state"].bytes);
}

/// Each value is either very large or very small, by the same power of two, so that products leave
/// the range of a double as soon as they can. A fast path is likeliest to end at one of these.
Input draw_extremes(const Query& query, Random& random) {
    const int exponent = (32 << random.below(6)) - random.integer(0, 1);
    const double share_of_large = random.uniform();
    Input input;
    for (const verify::Field& field : query.fields) {
        const double size =
            with_exponent(random, random.chance(share_of_large) ? exponent : -exponent);
        const double value = field.rule.least < 0 ? random.sign() * size : size;
        const bool free =
            field.rule.admits(value) && field.name.find("orientation") == std::string::npos;
        input.push_back(free ? value : field.example);
    }
    input.push_back(random.pick(query_modes).value);
    return input;
}

Study extremes_study(const Query& query) {
    Study study{
        .id = "contract.extremes." + query.id,
        .subject = "Corner cases",
        .claims =
            {{"oracle",
              "A query keeps all its promises when its inputs are all very large or very small."},
             claim_of_unassigned_flags()},
        .cases = {600, 10'000, 200'000},
        .draw = [&query](Random& random, std::uint64_t) { return draw_extremes(query, random); },
        .judge =
            [&query](const Engine& engine, const Input& input, Findings& findings) {
                const Question question{static_cast<std::uint32_t>(input.back()),
                                        std::span(input).first(input.size() - 1)};
                const Verdict verdict = examine(query, engine, question).verdict;
                Violations violations(std::array{claim_of_unassigned_flags()},
                                      Tiers::contract_only);
                verdict.report(violations);
                findings.holds("unassigned_flags", !verdict.broke(verify::Rule::unassigned_flags));
                findings.holds("oracle", violations.text().empty(), violations.text());
            }};
    for (const verify::Field& field : query.fields) {
        study.fields.push_back(field.name);
    }
    study.fields.emplace_back("mode");
    return study;
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(study_of_corners("contract.corners", corners(), {}));
    studies.push_back({.id = "contract.uneven_substeps",
                       .subject = "Corner cases",
                       .claims = general_claims(),
                       .cases = {2'000, 20'000, 200'000},
                       .fields = {"step", "kick"},
                       .draw =
                           [](Random& random, std::uint64_t) {
                               return Input{random.uniform(0.5, 1), with_exponent(random, 14, 22)};
                           },
                       .judge = judge_uneven_substeps});
    std::vector<Claim> claims = general_claims();
    claims.push_back(engine_claim("same_step", "A substep that only just meets its tolerance gives "
                                               "the same bits as one that meets it easily."));
    studies.push_back(
        {.id = "contract.barely_accepted",
         .subject = "Corner cases",
         .claims = claims,
         .cases = {12, 200, 2'000},
         .fields = {"high_order", "step"},
         .draw =
             [](Random& random, std::uint64_t index) {
                 return Input{static_cast<double>(index % 2), random.uniform(0.2, 0.5)};
             },
         .judge = judge_barely_accepted});
    for (const Query& query : all_queries()) {
        studies.push_back(extremes_study(query));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract::corners_claims
