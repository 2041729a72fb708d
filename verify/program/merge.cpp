#include "verify/program/publish.hpp"
#include "verify/results/json.hpp"
#include "verify/results/shards.hpp"

namespace verify {
namespace {

ExitCode merge_shards(const Arguments& arguments) {
    ShardMerger merger;
    for (const std::string& path : arguments.all("SHARD.json")) {
        merger.add(read_full_report(path), path);
    }
    Report report = merger.whole();
    attach_evidence(report, arguments);
    return publish(report, arguments);
}

Command merge_command() {
    return {.name = "merge",
            .summary = "Join the shards of a run into the report of the whole",
            .parameters = {{"SHARD.json",
                            "The report.json of every shard. An unsharded one is drawn afresh",
                            Parameter::one_or_more},
                           out_parameter(),
                           evidence_parameter()},
            .examples = {"merge shard-*/report.json --out whole"},
            .run = merge_shards};
}

const CommandRegistration merge_registration(merge_command);

} // namespace
} // namespace verify
