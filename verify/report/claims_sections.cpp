#include "verify/framework/token.hpp"
#include "verify/report/document.hpp"
#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace verify {
namespace {

/// One claim, over all the studies of a subject that make it.
struct PooledClaim {
    ClaimTally tally;
    Status status;
    std::string full_id; ///< With a star for the part in which the studies differ.
};

using Studies = std::vector<const StudyResult*>;

std::map<std::string, Studies> by_subject(const Report& report) {
    std::map<std::string, Studies> subjects;
    for (const StudyResult& study : report.studies) {
        subjects[study.subject].push_back(&study);
    }
    return subjects;
}

std::string glob_of_both(const std::string& glob, const std::string& id, const std::string& claim) {
    const auto shared = std::mismatch(glob.begin(), glob.end(), id.begin(), id.end()).first;
    const std::string prefix(glob.begin(), shared);
    return prefix.substr(0, prefix.rfind('.') + 1) + "*." + claim;
}

std::vector<PooledClaim> pool(const Report& report, const Studies& studies) {
    std::vector<PooledClaim> pooled;
    for (const StudyResult* study : studies) {
        for (const ClaimTally& tally : study->tally.claims) {
            const Claim& claim = tally.claim;
            const Status status = status_of(report, *study, tally);
            const std::string id = study->id + '.' + claim.id;
            const auto same = std::find_if(pooled.begin(), pooled.end(), [&](const PooledClaim& p) {
                const Claim& other = p.tally.claim;
                return other.id == claim.id && other.sentence == claim.sentence &&
                       other.evidence == claim.evidence;
            });
            if (same == pooled.end()) {
                pooled.push_back({tally, status, id});
            } else {
                merge(same->tally, tally);
                same->status = std::max(same->status, status);
                same->full_id = glob_of_both(same->full_id, id, claim.id);
            }
        }
    }
    return pooled;
}

Cell status_cell(Status status) {
    const Tone passing = status == Status::held ? Tone::good : Tone::muted;
    return {std::string(name_of(status)), is_failure(status) ? Tone::bad : passing};
}

/// A proof is about sources. Without one for these sources, the samples are all that there is.
Cell evidence_cell(const Report& report, Evidence evidence) {
    const auto proofs = report.evidence.find("proofs");
    if (evidence != Evidence::proved ||
        (proofs != report.evidence.end() && proofs->second.passed)) {
        return {std::string(name_of(evidence))};
    }
    return {"sampled", Tone::plain,
            proofs == report.evidence.end() ? "proof not run" : "proofs failed"};
}

Cell worst_cell(const ClaimTally& tally) {
    if (!tally.worst) {
        return {};
    }
    Cell cell{.detail = describe(*tally.worst), .command = replay_command(tally.worst->token)};
    if (const auto& measured = tally.worst->measurement) {
        cell.text = percent(measured->load) + " of the limit";
        if (percent(tally.sampled_load) != percent(measured->load)) {
            cell.text += fmt::format(" ({} before the search)", percent(tally.sampled_load));
        }
    } else if (tally.worst->passed) {
        cell.detail = "none: a yes-or-no claim";
    }
    return cell;
}

} // namespace

Section failures_section(const Report& report) {
    constexpr std::size_t most_shown = 100;
    const std::vector<Failure> failures = failures_of(report);
    if (failures.empty()) {
        return {};
    }
    Grid grid{.columns = {"Claim", "What happened, and on which input"}};
    for (std::size_t i = 0; i < std::min(failures.size(), most_shown); ++i) {
        const Failure& failure = failures[i];
        grid.rows.push_back({{failure.sentence, Tone::plain, failure.id},
                             {failure.reason, Tone::bad, failure.input, failure.replay}});
    }
    if (failures.size() > most_shown) {
        grid.caption = fmt::format("The first {} of {}; junit.xml has them all.", most_shown,
                                   grouped(failures.size()));
    }
    return {"Failures",
            {"Each command reruns its case alone. Add --engine LIB if you gave one to the run."},
            {grid}};
}

Section subjects_section(const Report& report) {
    Grid grid{.columns = {"Subject", "Verdict", "Claims", "Cases"}};
    for (const auto& [subject, studies] : by_subject(report)) {
        Totals totals;
        for (const StudyResult* study : studies) {
            totals.add(report, *study);
        }
        Status status = Status::not_in_this_version;
        for (const PooledClaim& claim : pool(report, studies)) {
            status = std::max(status, claim.status);
        }
        grid.rows.push_back({{.text = subject, .link = subject},
                             status_cell(status),
                             {grouped(totals.claims), Tone::number},
                             {grouped(totals.cases), Tone::number}});
    }
    return {"What was checked",
            {"A claim counts once for each input region, method or problem that it is made for."},
            {grid}};
}

Section claims_section(const Report& report) {
    Section section{
        "Every claim",
        {"Sampled: it was tried on so many cases. Exhaustive: the cases are all that there are. "
         "Proved: a prover also checked it, for the sources of this build.",
         "The worst case is the one that came nearest to its limit, and its command replays it. A "
         "claim that is made for several input regions stands once, with a star in its name."}};
    for (const auto& [subject, studies] : by_subject(report)) {
        Grid grid{.title = subject,
                  .columns = {"Claim", "Verdict", "Evidence", "Cases", "Worst case"}};
        for (const PooledClaim& claim : pool(report, studies)) {
            grid.rows.push_back({{claim.tally.claim.sentence, Tone::plain, claim.full_id},
                                 status_cell(claim.status),
                                 evidence_cell(report, claim.tally.claim.evidence),
                                 {grouped(claim.tally.cases), Tone::number},
                                 worst_cell(claim.tally)});
        }
        section.grids.push_back(std::move(grid));
    }
    return section;
}

} // namespace verify
