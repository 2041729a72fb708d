// Models in which one term of the bound is most of the radius, so that its lack would show.
#include <fmt/format.h>

#include "reference/ode/series.hpp"
#include "verify/claims/certified/containment.hpp"
#include "verify/oracles/pooled.hpp"

namespace verify::model::certified::hard_claims {
namespace {

using reference::model::Model;

std::vector<std::string> texts() {
    std::vector<std::string> all{
        // Decimals, and an interval, that no two doubles hold.
        "x' = 0\nx(0) = 0.1\n@ total=1",
        "x' = 0\naux lost = (0.3 - 0.29999999999999999999999999999999999)*1e30\n@ total=1",
        "x' = 1\naux late = t\n@ t0=1000000.1, total=0.7",
        // Each step rounds, and few round to the same side.
        "x' = 1/3\ny' = x/7\n@ total=1",
        "x' = x\nx(0) = 1\n@ total=30",
        // In a linear model the ends of an uncertain number are reached.
        "x' = x\nx(0) = 1 +- 1e-3\n@ total=5",
        "x' = a\npar a=1 +- 1e-3\nevent there: x - 1\nstop far: x - 2",
        "x'' = -x\nx(0) = 1 +- 1e-3\nx'(0) = 0 +- 1e-3\nevent zero: x\n@ total=10",
        "x' = 1\ny' = x\nx(0) = 0 +- 0.01\nstop there: x^3 - 1",
        // Here they act at second order alone, in every step and to the same side.
        "x' = a^2\ny' = cos(100*t)\npar a=0 +- 0.01\n@ total=5",
        "x' = y^2\ny' = 0\nz' = cos(100*t)\ny(0) = 0 +- 0.01\n@ total=5",
        "x' = x^2\nx(0) = 1 +- 0.01\n@ total=0.5",
        // What is an error in one step is magnified, and squared, in the next.
        "x' = a^2 + x\ny' = x^2\nz' = cos(20*t)\npar a=0 +- 0.01\n@ total=3",
        "x' = 0\nx(0) = 1\nevent late: (t^12)^3 - 0.5\nevent pair: (t - 0.5)^2 - 1e-12\n@ total=1",
    };
    // The series of `flat` is all tail at the start. That of `half` is known, but its square is
    // not.
    for (const char* rate : {"flat",
                             "-flat",
                             "flat + t",
                             "t - flat",
                             "3*flat",
                             "flat/3",
                             "flat*(1 + t)",
                             "(1 + t)*flat",
                             "(1 + flat)^2",
                             "flat*flat",
                             "flat/(2 + t)",
                             "1/(1 + flat)",
                             "sqrt(1 + flat)",
                             "exp(flat)",
                             "sin(flat)",
                             "(2 + flat)^0.3",
                             "2^flat",
                             "half^2",
                             "half*(2*half)",
                             "1/(1 + half)",
                             "sqrt(1 + half)",
                             "exp(half)",
                             "(1 + half)^(1 + half)",
                             "1 + x*flat",
                             "half*t^4",
                             "half*t^13"}) {
        all.push_back(
            fmt::format("x' = {}\nx(0) = 1\nflat = t^16*t^16*t^3\nhalf = t^16\n@ total=0.5", rate));
    }
    // Gradients are summed in blocks of up to 16 columns. The last state's and the parameter's,
    // which are most of each radius here, fall in blocks of every width.
    for (const int count : {6, 10, 14, 18}) {
        std::string ring =
            fmt::format("par a=1 +- 1e-6\nx{}(0) = 1 +- 1e-6\n@ total=0.05", count - 1);
        for (int i = 0; i < count; ++i) {
            ring += fmt::format("\nx{}' = a*x{} - x{}^2", i, (i + count - 1) % count, i);
        }
        all.push_back(ring);
    }
    // In longer steps, the overestimate from so wide a range would blow the radius up.
    all.emplace_back("par k=1 +- 0.05\nx' = -k*x\nx(0) = 1\n@ total=5");
    return all;
}

/// One for each corner of the uncertain numbers.
std::vector<Model> corners_of(const Model& model) {
    std::vector<Model> corners{model};
    for (const auto* items : {&model.states(), &model.parameters()}) {
        for (const reference::model::Item& item : *items) {
            if (value_of(item.radius).nearest == 0) {
                continue;
            }
            std::vector<Model> doubled;
            for (const Model& corner : corners) {
                doubled.push_back(corner.with(item.name, item.value - item.radius));
                doubled.push_back(corner.with(item.name, item.value + item.radius));
            }
            corners = doubled;
        }
    }
    return corners;
}

void judge(const Engine& engine, const Input& in, Findings& findings) {
    const std::string text = texts().at(static_cast<std::size_t>(in[0]));
    findings.note(text);
    const Compiled compiled(engine, text);
    for (const Model& corner : corners_of(Model(text))) {
        Solution solution(corner.problem());
        std::vector<Number> times;
        for (int k = 0; k <= 20 * compiled.info.duration; ++k) {
            times.push_back(number_of(corner.problem().start_time) + k * Number::decimal("0.05"));
        }
        for (const std::uint32_t precision : precisions) {
            CertifiedRun run(compiled, precision);
            run.request.sample_spacing = ball_of(engine, "0.05");
            const Certificate certificate = run.solve();
            findings.holds("certified", certificate.status == abi::ok);
            solution.judge(certificate, findings, times);
        }
    }
}

void add_studies(std::vector<Study>& studies) {
    std::vector<Claim> claims = containment_claims();
    claims.push_back(engine_claim("certified",
                                  "Models with flat series, uncertain numbers and close "
                                  "events are certified to their end."));
    const std::uint64_t count = texts().size();
    studies.push_back({.id = "certified.hard_cases",
                       .subject = subject,
                       .claims = claims,
                       .cases = {count, count, count},
                       .judge = judge,
                       .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model::certified::hard_claims
