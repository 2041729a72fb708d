// What the studies of models' contract share.
#pragma once

#include "verify/abi/description.hpp"
#include "verify/oracles/bits.hpp"
#include "verify/oracles/model/run.hpp"
#include "verify/oracles/pooled.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

namespace verify::model_contract {

using namespace abi;
using model::Compiled;
using model::Diagnostic;
using model::Run;

inline constexpr Status too_small = MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL;

using Judge = std::function<void(const Engine& engine, std::size_t index, Findings& findings)>;

/// A study whose cases are numbered.
inline Study study_of(const std::string& topic, std::vector<Claim> claims, Cases cases,
                      const Judge& judge) {
    return {.id = "contract.models." + topic,
            .subject = "Model files",
            .claims = std::move(claims),
            .cases = cases,
            .judge =
                [judge](const Engine& engine, const Input& input, Findings& findings) {
                    judge(engine, static_cast<std::size_t>(input[0]), findings);
                },
            .since = model::since};
}

inline Cases all_of(std::size_t count) {
    return {count, count, count};
}

inline std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    text.reserve(piece.size() * count);
    for (std::size_t i = 0; i < count; ++i) {
        text += piece;
    }
    return text;
}

/// `pattern` with each number from `first` towards `last` as {0}, and the one after it as {1}.
inline std::string numbered(std::string_view pattern, int first, int last) {
    std::string text;
    for (int i = first; i != last; i += first < last ? 1 : -1) {
        fmt::format_to(std::back_inserter(text), fmt::runtime(pattern), i, i + 1);
    }
    return text;
}

/// The headers promise that a message names a thing, and leave its letter case open.
inline bool names(std::string_view message, std::string_view thing) {
    return boost::algorithm::icontains(message, thing);
}

inline bool says(const Diagnostic& diagnostic, std::string_view words) {
    return model::flaw_of(diagnostic) == nullptr &&
           std::string_view(diagnostic.cause).find(words) != std::string_view::npos;
}

/// At time 2 and the initial state; empty if the engine gives none.
inline std::vector<double> first_rates(const Run& run) {
    const model::Values rates = run.rate(2, run.initial().values);
    return rates.status == ok ? rates.values : std::vector<double>{};
}

} // namespace verify::model_contract
