// The radii on the standard problems, and how far they lie above the true errors.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "verify/claims/certified/containment.hpp"
#include "verify/oracles/pooled.hpp"
#include "verify/problems/model_texts.hpp"

namespace verify::model::certified::problem_claims {
namespace {

struct Target {
    const char* name;
    const char* file;
    const char* end;
    /// In double, 1.5 times what CAPD 6.1 reaches, where that is known; and in double-double.
    std::array<double, 2> radius;
    const char* eccentricity = nullptr;
    bool is_of_event_time = false;
};

constexpr double none = INFINITY;

/// The reference takes long over the later ones.
constexpr Target targets[] = {
    {"Fly ball, landing time", "fly_ball", "5.5", {3.6e-14, 0x1p-50}, nullptr, true},
    {"Kepler, 10 orbits", "kepler", "62.83185307179586", {4.8e-9, 1e-15}, "0.5"},
    {"Free body", "free_body", "100", {3e-11, 1e-15}},
    {"Lorenz to t = 10", "lorenz", "10", {1.65e-7, none}},
    {"Lorenz to t = 20", "lorenz", "20", {4.35e-4, 1e-8}},
    {"Arenstorf", "arenstorf", "17.0652165601579625588917206249", {7.05e-8, 1e-14}},
    {"Pleiades", "pleiades", "3", {1.44e-4, 1e-14}},
    {"Low orbit, 7 days", "low_orbit", "604800", {none, 1e-9}},
    {"Kepler, 1,000 orbits", "kepler", "6283.185307179586", {none, 1e-11}, "0.5"},
};

const char* name_of(std::uint32_t precision) {
    return precision == MATH_ENGINE_CERTIFIED_DOUBLE ? "double" : "double-double";
}

double largest_radius(const CertifiedRow& row, const Compiled& model) {
    return std::ranges::max(std::span(row).subspan(1, model.info.state_count), {},
                            &Enclosure::fine_radius)
        .fine_radius;
}

Certificate certify(const Target& target, const Compiled& model, std::uint32_t precision) {
    CertifiedRun run(model, precision);
    run.request.end_time = ball_of(*model.engine, target.end);
    run.context.max_evaluations = 1'000'000;
    if (target.eccentricity != nullptr) {
        run.set("e", ball_of(*model.engine, target.eccentricity));
    }
    return run.solve();
}

void judge_radius(const Engine& engine, const Input& in, Findings& findings) {
    const Target& target = std::span(targets)[static_cast<std::size_t>(in[0])];
    const Compiled model(engine, problems::model_text(target.file));
    std::vector<std::string> cells{target.name};
    for (std::size_t i = 0; i < precisions.size(); ++i) {
        const Certificate certificate = target.radius[i] != none
                                            ? certify(target, model, precisions[i])
                                            : Certificate{.status = MATH_ENGINE_STATUS_UNSUPPORTED};
        if (target.radius[i] == none ||
            !findings.holds("radius", certificate.status == abi::ok, target.name)) {
            cells.emplace_back();
            continue;
        }
        const double radius = target.is_of_event_time ? certificate.events.at(0).row[0].fine_radius
                                                      : largest_radius(certificate.last, model);
        findings.within("radius", radius, target.radius[i], target.name);
        findings.figure(
            {fmt::format("{}: radius in {}", target.name, name_of(precisions[i])), radius});
        cells.push_back(fmt::format("{:.1e}", radius));
    }
    findings.note(fmt::format("{}", fmt::join(cells, ", ")));
    findings.row({subject,
                  "Guaranteed radii",
                  "The largest radius of a final state, in the model's units and before the last "
                  "rounding to a double.",
                  {"Problem", "Double", "Double-double"}},
                 cells);
}

void judge_error(const Engine& engine, const Input& in, Findings& findings) {
    const Target& target = std::span(targets)[static_cast<std::size_t>(in[0])];
    const std::string_view text = problems::model_text(target.file);
    const reference::model::Model read(text);
    reference::ode::Problem problem =
        (target.eccentricity != nullptr ? read.with("e", Term::decimal(target.eccentricity)) : read)
            .problem();
    problem.end_time = Term::decimal(target.end);
    Solution solution(problem);
    const Compiled model(engine, text);
    const Chart chart{
        subject,
        "Guaranteed radius against true error",
        "Each problem has a point for double-double, on the left, and one for double. "
        "None may lie below the dashed line, and nearer to it is tighter.",
        {"largest true error of a final state", true},
        {"largest radius", true}};
    Series points{target.name, {}, Stroke::dots};
    for (const std::uint32_t precision : precisions) {
        const Certificate certificate = certify(target, model, precision);
        const double error = solution.judge(certificate, findings);
        const double radius = largest_radius(certificate.last, model);
        const double slack = precision == MATH_ENGINE_CERTIFIED_DOUBLE ? 1e6 : 1e8;
        findings.within("tight", radius, slack * error, target.name);
        findings.note(fmt::format("{}: radius {:.2g}, error {:.2g}", target.name, radius, error));
        points.points.push_back({error, radius});
    }
    findings.plot(chart, points);
    findings.plot(chart, {"radius = error", {{1e-27, 1e-27}, {1e-5, 1e-5}}, Stroke::guide});
}

void add_studies(std::vector<Study>& studies) {
    constexpr std::uint64_t all = std::size(targets);
    studies.push_back(
        {.id = "certified.radii",
         .subject = subject,
         .claims = {engine_claim("radius", "The standard problems are certified, with "
                                           "radii within their targets.")},
         .cases = {.quick = 3, .standard = all - 1, .deep = all},
         .judge = judge_radius,
         .since = since});
    std::vector<Claim> claims = containment_claims();
    claims.push_back(
        engine_claim("tight", "On the standard problems, the radius is within 1e6 times the true "
                              "error in double, and 1e8 times in double-double."));
    studies.push_back({.id = "certified.problems",
                       .subject = subject,
                       .claims = claims,
                       .cases = {.quick = 1, .standard = 4, .deep = all - 1},
                       .judge = judge_error,
                       .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::certified::problem_claims
