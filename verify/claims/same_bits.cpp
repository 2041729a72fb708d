// The one claim whose expected values come from the engine: it says that builds agree, and nothing
// of whether they are right. `./dev determinism --accept` records the hashes.
#include "verify/framework/study.hpp"
#include "verify/oracles/pooled.hpp"
#include "verify/workload/workload.hpp"

#include "recorded_hashes.hpp"

namespace verify::workload {
namespace {

void judge(const Part& part, const Engine& engine, Findings& findings) {
    Ledger ledger;
    ledger.engine = &engine;
    run(part, make_contexts(ledger), ledger);
    for (const auto& [function, entry] : ledger.entries) {
        const std::string line = line_of(part, function, entry);
        findings.result(entry.hash);
        findings.holds("recorded", recorded_hashes.find(line) != std::string_view::npos, function);
    }
}

void add_studies(std::vector<Study>& studies) {
    for (const Part& part : parts) {
        studies.push_back(
            {.id = std::string("same_bits.") + part.id,
             .subject = "Same bits everywhere",
             .claims = {engine_claim(
                 "recorded",
                 "On a fixed workload, the results and all that callbacks are shown have "
                 "the bits that were recorded for this version.")},
             .judge = [&part](const Engine& engine, const Input&,
                              Findings& findings) { judge(part, engine, findings); },
             .only_in_version = recorded_version});
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::workload
