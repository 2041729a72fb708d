#include "verify/report/renderings.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

namespace verify {
namespace {

std::string counts(const Totals& totals) {
    return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}")", totals.claims,
                       totals.failed, totals.claims - totals.held - totals.failed);
}

std::string outcome(const Report& report, const StudyResult& study, const ClaimTally& claim) {
    const Status status = status_of(report, study, claim);
    if (status == Status::held) {
        return "";
    }
    if (!is_failure(status)) {
        const std::string absent = claim.lacks.empty() ? "" : ": " + joined(claim.lacks, ", ");
        return fmt::format(R"(<skipped message="{}{}"/>)", name_of(status), escaped(absent));
    }
    const Failure failure = failure_of(report, study, claim);
    return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", name_of(status),
                       escaped(failure.reason),
                       escaped(joined({failure.sentence, failure.input, failure.replay}, "\n")));
}

} // namespace

std::string to_junit(const Report& report) {
    std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                  "<testsuites name=\"math-engine-verify\" {}>\n",
                                  counts(totals_of(report)));
    for (const StudyResult& study : report.studies) {
        Totals totals;
        totals.add(report, study);
        xml += fmt::format(" <testsuite name=\"{}\" {}>\n", escaped(study.id), counts(totals));
        for (const ClaimTally& claim : study.tally.claims) {
            xml += fmt::format("  <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                               escaped(study.id), escaped(claim.claim.id),
                               outcome(report, study, claim));
        }
        xml += " </testsuite>\n";
    }
    return xml + "</testsuites>\n";
}

} // namespace verify
