#pragma once

// The layout of report.json, stated once for both writing and reading. Within a schema version
// members may be added, provided that they may be absent; none is renamed or given a new meaning.

#include "verify/results/report.hpp"

#include <array>

namespace verify::schema {

inline constexpr const char* format = "math-engine-verify report";
inline constexpr std::uint64_t version = 1;

/// A 64-bit word as a string of hex digits, since many JSON readers round integers above 2^53.
struct Hash {
    std::uint64_t& word;
};

/// A member that release 1.0 did not write. It is left out when it is false, zero or the first of
/// its names, so a stored report is read, and written again, as it was.
template <class T>
struct Added {
    T& value;
};
template <class T>
Added(T&) -> Added<T>;

constexpr std::array<const char*, 2> names(Tier) {
    return {"contract", "engine"};
}
constexpr std::array<const char*, 2> names(Tiers) {
    return {"both", "contract_only"};
}
constexpr std::array<const char*, 3> names(Evidence) {
    return {"sampled", "exhaustive", "proved"};
}
constexpr std::array<const char*, 3> names(Better) {
    return {"lower", "higher", "neither"};
}
constexpr std::array<const char*, 4> names(Stroke) {
    return {"line", "marked_line", "dots", "guide"};
}

void members(auto& member, Measurement& it) {
    member("value", it.value)("limit", it.limit)("load", it.load);
    member("minimum", Added{it.minimum});
}

void members(auto& member, Witness& it) {
    member("passed", it.passed)("measurement", it.measurement)("what", it.what)("token", it.token);
}

void members(auto& member, ClaimTally& it) {
    member("id", it.claim.id)("sentence", it.claim.sentence)("evidence", it.claim.evidence);
    member("climb", it.claim.climb)("cases", it.cases)("violations", it.violations);
    member("worst", it.worst)("sampled_load", it.sampled_load);
    member("tier", Added{it.claim.tier})("lacks", it.lacks);
}

void members(auto& member, Spread& it) {
    member("ulps", it.ulps)("worst", it.worst);
}

void members(auto& member, Accuracy& it) {
    member("bounds", it.bounds)("regions", it.regions);
}

void members(auto& member, FigureTally& it) {
    member("name", it.figure.name)("value", it.figure.value)("unit", it.figure.unit);
    member("better", it.figure.better)("noise", it.figure.noise)("inputs", Hash{it.inputs});
}

void members(auto& member, Axis& it) {
    member("label", it.label)("log", it.log);
}

void members(auto& member, Chart& it) {
    member("section", it.section)("title", it.title)("caption", it.caption);
    member("x", it.x)("y", it.y)("same_scale", it.same_scale);
}

void members(auto& member, Plot& it) {
    member("case", it.case_index)("chart", it.chart)("name", it.series.name);
    member("stroke", it.series.stroke)("points", it.series.points);
    member("style", Added{it.series.style});
}

void members(auto& member, Table& it) {
    member("section", it.section)("title", it.title)("caption", it.caption)("columns", it.columns);
}

void members(auto& member, Row& it) {
    member("case", it.case_index)("table", it.table)("cells", it.cells);
}

void members(auto& member, Stop& it) {
    member("block", it.block)("reason", it.reason)("token", it.token);
    member("in_search", Added{it.in_search});
}

void members(auto& member, Tally& it) {
    member("cases", it.cases)("searched", it.searched);
    member("inputs", Hash{it.inputs})("results", Hash{it.results});
    member("lost", Added{it.lost})("untried", Added{it.untried})("functions", it.functions);
    member("stop", it.stop)("claims", it.claims)("accuracy", it.accuracy)("figures", it.figures);
    member("plots", it.plots)("rows", it.rows);
}

void members(auto& member, StudyResult& it) {
    member("id", it.id)("subject", it.subject)("fields", it.fields);
    member("planned_cases", it.planned_cases)("in_this_version", it.in_this_version);
    members(member, it.tally);
}

void members(auto& member, OutsideEvidence::Figure& it) {
    member("name", it.name)("value", it.value)("unit", it.unit)("target", it.target);
    member("note", it.note);
}

void members(auto& member, OutsideEvidence& it) {
    member("kind", it.kind)("passed", it.passed)("summary", it.summary)("figures", it.figures);
    member("commit", it.commit)("sources", it.sources);
}

void members(auto& member, EngineIdentity& it) {
    member("file", it.file)("sha256", it.sha256)("version", it.version);
    member("build_info", it.build_info);
}

void members(auto& member, Shard& it) {
    member("index", it.index)("count", it.count);
}

void members(auto& member, Totals& it) {
    member("claims", it.claims)("held", it.held)("failed", it.failed)("cases", it.cases);
    member("searched", it.searched)("not_implemented", Added{it.not_implemented});
    member("lost", Added{it.lost})("untried", Added{it.untried});
}

void members(auto& member, ModelPage::Fact& it) {
    member("name", it.name)("text", it.text);
}

void members(auto& member, ModelPage& it) {
    member("title", it.title)("conclusion", it.conclusion)("command", it.command);
    member("facts", it.facts);
}

void members(auto& member, Report& it) {
    member("model", it.model);
    member("engine", it.engine)("processors", it.processors)("profile", it.settings.profile);
    member("seed", it.settings.seed)("only", it.settings.only)("shard", it.settings.shard);
    member("tiered", Added{it.tiered})("tiers", Added{it.settings.tiers});
    member("required", it.settings.required)("engine_given", Added{it.settings.engine_given});
    member("stopped_early", it.stopped_early)("evidence", it.evidence)("studies", it.studies);
}

} // namespace verify::schema
