// How a certified run ends: each cause of failure, the last row, the limit, and reading decimals.
#include <cfenv>

#include "verify/claims/model_contract/studies.hpp"
#include "verify/oracles/contract/call.hpp"
#include "verify/oracles/model/certificate.hpp"

namespace verify::model_contract::certified_claims {
namespace {

using model::Certificate;
using model::CertifiedRun;

constexpr Status underflow = MATH_ENGINE_STATUS_STEP_UNDERFLOW;

/// Each model also has c' = 1 as its first state, so c is the time, and ends at 2.
struct Ending {
    const char* lines;
    Status status;
    double earliest, latest; ///< Of the last row.
    const char* names = "";  ///< In the message.
    std::size_t events = 0;  ///< That are shown.
};

constexpr Ending endings[] = {
    {"x' = asin(c/4)", unsupported, 0, 0, "asin"},
    {"x' = acos(c/4)", unsupported, 0, 0, "acos"},
    {"x' = atan2(1, c)", unsupported, 0, 0, "atan2"},
    {"x' = 1 + abs(c + 1)", unsupported, 0, 0, "abs"},
    {"x' = min(c, 3)", unsupported, 0, 0, "min"},
    {"x' = max(c, 3)", unsupported, 0, 0, "max"},
    {"x' = sign(c + 1)", unsupported, 0, 0, "sign"},
    {"x' = heav(c + 1)", unsupported, 0, 0, "heav"},
    {"x' = flr(c/4)", unsupported, 0, 0, "flr"},
    {"x' = mod(c, 4)", unsupported, 0, 0, "mod"},
    {"x' = if(c < 3)then(1)else(2)", unsupported, 0, 0, "if"},
    {"event e: asin(c/4) - 1", unsupported, 0, 0, "asin"},
    {"x' = 0\nx(0) = acos(0.5)", unsupported, 0, 0, "acos"},
    {"global 1 c - 1 {c = 0}", unsupported, 0, 1, "global"},
    {"x' = 0\nx(0) = 1/(0.1*3 - 0.3)", non_finite, 0, 0},
    {"x' = 0\nx(0) = sqrt(a)\npar a = 1 +- 2", non_finite, 0, 0},
    {"x' = x^2\nx(0) = 1", underflow, 0.9, 1},
    {"x' = 1/(1 - c)", underflow, 0.9, 1},
    {"x' = sqrt(1 - c)", underflow, 0.9, 1},
    {"x' = ln(1 - c)", underflow, 0.9, 1},
    {"x' = (1 - c)^0.3", underflow, 0.9, 1},
    {"x' = sqrt(c)", underflow, 0, 0},
    {"x' = tan(c)", underflow, 1.4, 1.5708},
    {"x' = 700*x\nx(0) = 1", underflow, 0.4, 1.014},
    {"x' = 30*x*(1 - x^2)\nx(0) = 0 +- 1e-3", overflow, 0.1, 2},
    {"event e: (c - 1)^2", degenerate, 0, 1},
    {"event e: c + 0.1*3 - 0.3", degenerate, 0, 0},
    {"event e: 0.1*c - 0.2", degenerate, 0, 2},
    {"event e: c - 0.1*3\nstop s: c - 0.3", degenerate, 0, 0.3},
    {"stop e: c - 0.1*3\nstop s: c - 0.3", degenerate, 0, 0.3},
    {"stop e: c rising\nstop s: 2*c rising", degenerate, 0, 0},
    // So near a pole, a step is a few ulps of the time.
    {"x' = x^2\nx(0) = 1\nstop e: x - 7e10\nstop s: x - 7e10", degenerate, 0.99, 1},
    // Its search takes more pieces than one step may have.
    {"event e: (c - 1)^16 + 1e-6", ok, 2, 2},
    {"aux a = abs(c)\naux b = 1/(c - 2)\nglobal 1 c - 3 {c = abs(c)}", ok, 2, 2},
    {"event e: c\nevent f: sin(c)/2 + c*cos(c)^2 + tanh(c)^2", ok, 2, 2},
    {"event e: c - 0.5\nstop s: c - 1\nevent f: c - 1.5", ok, 1, 1, "", 2},
    {"stop s: c rising", ok, 0, 0, "", 1},
    {"stop s: c falling", ok, 2, 2},
    {"stop s: c falling\n@ dt=-1", ok, -2, -2},
};

void judge_ending(const Engine& engine, std::size_t index, Findings& findings) {
    const Ending& ending = endings[index / 2];
    findings.note(ending.lines);
    const Compiled compiled(engine, fmt::format("c' = 1\n@ total=2\n{}", ending.lines));
    CertifiedRun run(compiled, index % 2 == 0 ? MATH_ENGINE_CERTIFIED_DOUBLE
                                              : MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE);
    const Certificate certificate = run.solve();
    const std::string message = contract::last_message(engine);
    findings.holds("status", certificate.status == ending.status,
                   certificate.status == ok ? "it succeeds" : message);
    if (ending.status == unsupported &&
        findings.needs("message", engine, contract::message_function)) {
        // Ours goes on to list what it does cover.
        findings.holds("message", names(message.substr(0, message.find(';')), ending.names),
                       message);
    }
    const model::Enclosure& time = certificate.last[0];
    const model::Enclosure& clock = certificate.last[1];
    findings.holds("last_row",
                   contract::are_enclosures(certificate.last) &&
                       time.value - time.radius <= ending.latest &&
                       std::abs(clock.value - time.value) <= clock.radius + time.radius,
                   fmt::format("at {}", time.value));
    findings.holds(ending.status == ok ? "last_row" : "reach",
                   time.value + time.radius >= ending.earliest &&
                       certificate.events.size() == ending.events,
                   fmt::format("at {}", time.value));
    for (const model::Enclosure& output :
         std::span(certificate.last).last(compiled.info.output_count)) {
        findings.holds("outputs", output.value == 0 && std::isinf(output.radius));
    }
}

void judge_count(const Engine& engine, std::size_t /*index*/, Findings& findings) {
    const Compiled compiled(engine,
                            numbered("x{0}' = 1\n", 0, MATH_ENGINE_CERTIFIED_MAX_COUNT - 2) +
                                "par a=1 +- 1, b=2\nevent e: t");
    auto request = CertifiedRun(compiled, MATH_ENGINE_CERTIFIED_DOUBLE).request;
    math_engine_certified_setting_f64_t setting{compiled.find("b").value(), {2, 0, 0}};
    request.settings = &setting;
    request.setting_count = 1;
    std::size_t count = 0;
    const auto status = [&] {
        return ENGINE_FUNCTION(engine, math_engine_certified_workspace_count_f64)(&request, &count);
    };
    findings.holds("limit", status() == ok, "at it");
    setting.value.radius = 1;
    findings.holds("limit", status() == invalid_size, "past it");
}

void judge_decimals(const Engine& engine, std::size_t /*index*/, Findings& findings) {
    const std::pair<std::string_view, double> doubles[] = {
        {"0", 0},        {"-1.5", -1.5},      {"+.5", 0.5},  {"5.", 5},
        {"25E-2", 0.25}, {"−125e−3", -0.125}, {"1e22", 1e22}};
    for (const auto& [text, value] : doubles) {
        const model::Ball ball = model::ball_of(engine, text);
        findings.holds("exact", ball.high == value && ball.low == 0 && ball.radius == 0, text);
    }
    for (const std::string_view text :
         {"0.1", "1e23", "1e-999", "1.00000000000000000000000000000000000000001"}) {
        findings.holds("exact", model::ball_of(engine, text).radius > 0, text);
    }
    for (const std::string_view text : {"", "-", ".", "--1", "+-1", "1e", "1 2", "1+1", "1,5", "pi",
                                        "nan", "inf", "0x10", "1e309", "-1e309"}) {
        model::Ball ball{7, 7, 7};
        findings.holds("refused",
                       ENGINE_FUNCTION(engine, math_engine_ball_f64_from_decimal)(
                           text.data(), text.size(), &ball) == invalid &&
                           ball.high == 7,
                       text);
    }
}

void judge_samples(const Engine& engine, std::size_t /*index*/, Findings& findings) {
    const auto times_of = [&](const char* lines, double spacing) {
        const Compiled compiled(engine, fmt::format("c' = 1\n{}", lines));
        CertifiedRun run(compiled, MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE);
        run.request.sample_spacing = {spacing, 0, 0};
        const Certificate certificate = run.solve();
        std::vector<double> times;
        for (const model::CertifiedRow& row : certificate.samples) {
            times.push_back(row[0].value);
        }
        findings.holds("spacing",
                       certificate.status == ok && certificate.result.sample_count == times.size(),
                       lines);
        return times;
    };
    using Times = std::vector<double>;
    findings.holds("spacing", times_of("@ t0=1, total=1, dt=0.5", 0).empty(), "none");
    findings.holds("spacing", times_of("@ t0=1, total=1", 0.5) == Times{1, 1.5, 2},
                   "up to the end");
    findings.holds("spacing", times_of("@ total=1, dt=-1", 0.375) == Times{0, -0.375, -0.75},
                   "backward");
    findings.holds("spacing", times_of("stop s: c - 1", 0.5) == Times{0, 0.5}, "before a stop");
    findings.holds("spacing", times_of("@ total=0", 0.5) == Times{0}, "an interval of no length");
    findings.holds("spacing", times_of("@ total=1", DBL_MAX) == Times{0}, "the largest spacing");
}

/// The event fires before some ends in the ball, and after others.
void judge_wide_end(const Engine& engine, std::size_t index, Findings& findings) {
    const std::pair<const char*, double> cases[] = {
        {"stop e: c + 0.2\n@ total=0", 0.5},
        {"x' = x\nx(0) = 1\nstop e: c - 2.6\n@ total=3", 0.9},
        {"stop e: c + 1\n@ t0=1e40 total=5 dt=-1", 0}};
    const auto [lines, radius] = cases[index];
    const Compiled compiled(engine, fmt::format("c' = 1\n{}", lines));
    CertifiedRun run(compiled, MATH_ENGINE_CERTIFIED_DOUBLE);
    run.request.end_time.radius += radius;
    findings.holds("undecided", run.solve().status == degenerate, lines);
}

void judge_callback_rounding(const Engine& engine, std::size_t /*index*/, Findings& findings) {
    const Compiled compiled(engine, "x'' = -sin(x)/3\nx(0) = 0.1");
    CertifiedRun run(compiled, MATH_ENGINE_CERTIFIED_DOUBLE_DOUBLE);
    const model::Enclosure undisturbed = run.solve().last[1];
    run.context.cancel = [](void*) { return std::int32_t{std::fesetround(FE_UPWARD)}; };
    const model::Enclosure disturbed = run.solve().last[1];
    std::fesetround(FE_TONEAREST);
    findings.holds("same", disturbed.correction == undisturbed.correction &&
                               disturbed.fine_radius == undisturbed.fine_radius);
}

Study certified_study(const std::string& topic, std::vector<Claim> claims, std::size_t count,
                      const Judge& judge) {
    Study study = study_of(topic, std::move(claims), all_of(count), judge);
    study.id = "contract.certified." + topic;
    study.subject = "Corner cases";
    return study;
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(certified_study(
        "endings",
        {{"status", "Each cause in the header's table ends a certified run with its status, and a "
                    "function that only an output or a global reads does not."},
         {"message", "The message names a function that is not covered."},
         {"last_row", "The last row holds enclosures, at a time before the cause."},
         {"outputs", "An output that cannot be enclosed is 0 with an infinite radius."},
         engine_claim("reach", "A run gets most of the way to a singularity.")},
        2 * std::size(endings), judge_ending));
    studies.push_back(
        certified_study("count",
                        {{"limit", "A request may have 2,048 states, events and uncertain numbers, "
                                   "and one more is INVALID_SIZE."}},
                        1, judge_count));
    studies.push_back(certified_study(
        "decimals",
        {{"exact", "A decimal's radius is 0 if it is a double, and only then."},
         {"refused", "A text that is not one number that a double can hold is INVALID_ARGUMENT."}},
        1, judge_decimals));
    studies.push_back(certified_study(
        "wide_end", {{"undecided", "An event within the radius of the end's time is DEGENERATE."}},
        3, judge_wide_end));
    studies.push_back(certified_study(
        "callback_rounding",
        {{"same", "A callback that changes the rounding mode does not change a certificate."}}, 1,
        judge_callback_rounding));
    studies.push_back(certified_study("samples",
                                      {{"spacing", "Samples lie at the multiples of a spacing from "
                                                   "the start to the end, or to before a stop."}},
                                      1, judge_samples));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model_contract::certified_claims
