// A study for each query, mode and region of input.
#include "verify/inputs/queries.hpp"
#include "verify/framework/study.hpp"
#include "verify/oracles/motion/query.hpp"

namespace verify::queries_claims {
namespace {

std::string sentence(Rule rule, const Query& query, std::uint32_t mode) {
    switch (rule) {
    case Rule::status:
        return "The status is one that the contract allows for the input.";
    case Rule::untouched:
        return "A call that fails leaves every byte of its output as it was.";
    case Rule::bound:
        return query.takes_context ? "The error bound is finite, and no output is further than it "
                                     "from the exact value."
                                   : "Each component is within an ulp of the exact value.";
    case Rule::tight:
        return std::string("For inputs from 1e-30 to 1e30, the error bound is at most ") +
               (mode == MATH_ENGINE_MODE_GAME_FAST ? "2^-30 of the scale S."
                : mode == MATH_ENGINE_MODE_FULL
                    ? "an ulp of the largest output, plus 2^-90 of the scale S."
                : query.id == "linear" || query.id == "relative" ? "8u of the scale S."
                                                                 : "64u of the scale S.");
    case Rule::last_place:
        return "For inputs from 1e-30 to 1e30, each output is within its own ulp, plus 2^-90 of "
               "the scale S, of the exact value.";
    case Rule::residual:
        return "The residual is what the model defines.";
    case Rule::score:
        return "The score is within 8u of the sum of the distance and the desired distance.";
    case Rule::flags:
        return "The flags tell the mode, and whether the input was degenerate or the result "
               "clamped.";
    case Rule::labels:
        return "The result's size, version, frame, model or kind, and quality are right, and its "
               "reserved fields are 0.";
    case Rule::exact_fields:
        return "The fields that the model copies, clamps or has no use for are exactly right.";
    case Rule::aliasing:
        return "An input that lies inside its own result gives the same bits.";
    default:
        return "Flush-to-zero and each rounding mode give the same bits, and are left as found.";
    }
}

/// FULL's proof leaves underflow in the low words to sampling, and normalisation has none.
Evidence evidence_for(Rule rule, const Query& query, std::uint32_t mode) {
    return rule == Rule::bound && query.takes_context && mode != MATH_ENGINE_MODE_FULL
               ? Evidence::proved
               : Evidence::sampled;
}

std::vector<Claim> claims_of(const Query& query, std::uint32_t mode) {
    std::vector<Rule> rules{Rule::status, Rule::untouched};
    rules.insert(rules.end(), query.rules.begin(), query.rules.end());
    rules.push_back(Rule::environment);
    std::vector<Claim> claims;
    for (const Rule rule : rules) {
        if (rule != Rule::last_place || mode == MATH_ENGINE_MODE_FULL) {
            claims.push_back({std::string(id_of(rule)), sentence(rule, query, mode),
                              evidence_for(rule, query, mode),
                              rule == Rule::bound || rule == Rule::tight});
        }
    }
    if (query.takes_context) {
        claims.push_back(claim_of_unassigned_flags());
    }
    return claims;
}

void explain(const Examination& examination, Findings& findings) {
    findings.note("status " + std::string(name_of_status(examination.answer.status)));
    for (const OutputError& output : examination.verdict.measurements) {
        findings.show({output.name(), output.computed, output.exact.decimal(printed_digits),
                       output.exact.hexadecimal(printed_digits), output.error.to_double(),
                       output.bound});
    }
}

Study make_study(const Query& query, const Mode& mode, const NamedRegion& region,
                 Generator generator, std::uint64_t deep_cases) {
    Study study{.id = study_id(query, mode, region.id),
                .subject = query.title,
                .claims = claims_of(query, mode.value),
                .cases = {.quick = 1'000, .standard = 20'000, .deep = deep_cases}};
    if (query.takes_context) {
        study.subject.append(", ").append(mode.title);
    }
    for (const Field& field : query.fields) {
        study.fields.push_back(field.name);
    }
    study.draw = [generator, region](Random& random, std::uint64_t index) {
        return draw_query(generator, region.region, random, index);
    };
    study.judge = [&query, mode, region, subject = study.subject](
                      const Engine& engine, const Input& input, Findings& findings) {
        const Question question = question_about(input, mode.value);
        const Detail detail = findings.explaining() ? Detail::digits : Detail::verdict;
        const Examination examination = examine(query, engine, question, detail);
        const Verdict& verdict = examination.verdict;
        findings.result(examination.answer.status, examination.answer.bytes);
        verdict.report(findings);
        if (!verdict.measurements.empty()) {
            findings.ulps(subject, region.title, verdict.worst_ulps);
            if (query.takes_context) {
                findings.bound(subject, verdict.worst_error, verdict.error_bound, verdict.scale);
            }
        }
        if (findings.explaining()) {
            explain(examination, findings);
        }
    };
    return study;
}

void add_studies(std::vector<Study>& studies) {
    // A deep run gives each query about the same time, and so the cheap ones more cases.
    struct Sweep {
        std::string_view query;
        Generator generator;
        std::uint64_t deep_cases;
    };
    for (const Sweep& sweep : {Sweep{"linear", draw_linear, 500'000},
                               {"relative", draw_relative, 250'000},
                               {"aerodynamic", draw_aerodynamic, 200'000},
                               {"spin_decay", draw_spin_decay, 550'000},
                               {"legacy_scale", draw_legacy_scale, 450'000},
                               {"spring", draw_spring, 250'000},
                               {"avoidance", draw_avoidance, 250'000},
                               {"encirclement", draw_encirclement, 180'000},
                               {"normalize", draw_normalize, 800'000}}) {
        const Query& query = find_query(sweep.query);
        for (const Mode& mode : modes_of(query)) {
            for (const NamedRegion& region : regions) {
                studies.push_back(
                    make_study(query, mode, region, sweep.generator, sweep.deep_cases));
            }
        }
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::queries_claims
