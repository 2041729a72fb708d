// A call of the catalogue with several of its numbers changed, and the status that it must have.
#pragma once

#include "verify/oracles/contract/judge.hpp"

namespace verify::contract {

struct Corner {
    std::string_view story;
    std::string_view function;
    std::size_t call; ///< Among those of the function.
    Status status;
    std::vector<std::pair<std::string_view, std::vector<double>>> settings;
    Script script{};
    Tier tier = Tier::contract; ///< Of its status.
    std::vector<std::string_view> nulls{};
};

inline void judge_corner(const Corner& corner, Version since, const Engine& engine,
                         Findings& findings) {
    Call call = *calls_of(corner.function).at(corner.call);
    // It may pass an old function a value of the study's version, also in a library with no
    // version.
    call.since = std::max(call.since, since);
    call.script = corner.script;
    for (const auto& [path, values] : corner.settings) {
        call.set(path, values);
    }
    for (const std::string_view name : corner.nulls) {
        call[name].null = true;
    }
    findings.holds(corner.tier == Tier::contract ? "status" : "choice",
                   judge(engine, call, findings).value().status == corner.status, corner.story);
}

inline Study study_of_corners(std::string id, const std::vector<Corner>& corners, Version since) {
    std::vector<Claim> claims = general_claims();
    claims.push_back(engine_claim("choice", "Where the headers allow a corner case several "
                                            "statuses, it has the one that was chosen for it."));
    return {.id = std::move(id),
            .subject = "Corner cases",
            .claims = claims,
            .cases = {corners.size(), corners.size(), corners.size()},
            .judge =
                [corners, since](const Engine& engine, const Input& input, Findings& findings) {
                    judge_corner(corners.at(static_cast<std::size_t>(input[0])), since, engine,
                                 findings);
                },
            .since = since};
}

} // namespace verify::contract
