#include "verify/report/wording.hpp"

#include "verify/framework/token.hpp"
#include "verify/report/promises.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace verify {
namespace {

/// The length of the character that `text` starts with, or 0 if XML or a terminal would object.
std::size_t printable_length(std::string_view text) {
    const auto byte = [&](std::size_t i) -> unsigned {
        return static_cast<unsigned char>(text[i]);
    };
    if (byte(0) < 0x80) {
        return (byte(0) >= ' ' && byte(0) != 0x7f) || byte(0) == '\n' ? 1 : 0;
    }
    const std::size_t length = byte(0) >= 0xf0 ? 4 : byte(0) >= 0xe0 ? 3 : 2;
    if (byte(0) < 0xc0 || byte(0) > 0xf4 || length > text.size()) {
        return 0;
    }
    unsigned code = byte(0) & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (byte(i) & 0x3f);
    }
    const unsigned lowest = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
    const bool reserved = (code >= 0xd800 && code < 0xe000) || (code | 1) == 0xffff;
    return code >= lowest && code <= 0x10ffff && !reserved ? length : 0;
}

void add_case(Failure& failure, const Report& report, const StudyResult& study,
              const std::string& token) {
    const Input input = decode(token).input;
    std::vector<std::string> values;
    for (std::size_t i = 0; i < input.size(); ++i) {
        values.push_back(fmt::format("{} = {}", field_name(study.fields, i), input[i]));
    }
    failure.input = joined(values, ", ");
    failure.replay = replay_command(report, token);
    failure.token = token;
}

} // namespace

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string rounded(double value) {
    std::string text = fmt::format("{:.3g}", value);
    if (const std::size_t e = text.find('e'); e != text.npos) {
        const int exponent = std::stoi(text.substr(e + 1));
        return exponent > 0 && exponent < 6
                   ? (value < 0 ? "-" : "") +
                         grouped(static_cast<std::uint64_t>(std::round(std::abs(value))))
                   : fmt::format("{}e{}", text.substr(0, e), exponent);
    }
    return text;
}

std::string percent(double share) {
    if (share > 0 && share < 1e-5) {
        return "under 0.001%";
    }
    return share > 0.9995 && share < 1 ? "over 99.9%" : rounded(100 * share) + '%';
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        text += &part == parts.data() ? "" : separator;
        text += part;
    }
    return text;
}

std::string clipped(std::string_view text, std::size_t most) {
    if (text.size() <= most) {
        return std::string(text);
    }
    while (most > 0 && (static_cast<unsigned char>(text[most]) & 0xc0U) == 0x80) {
        --most; // Inside a character.
    }
    return std::string(text.substr(0, most)) + "…";
}

std::string some_of(std::vector<std::string> names, std::size_t most) {
    const std::size_t more = names.size() - std::min(most, names.size());
    names.resize(names.size() - more);
    return joined(names, ", ") + (more == 0 ? "" : " and " + grouped(more) + " more");
}

std::pair<std::string, std::string> function_and_mode(const std::string& subject) {
    for (const std::string mode : {"FULL", "GAME_FAST", "PC_PRECISION"}) {
        if (subject.ends_with(", " + mode)) {
            return {subject.substr(0, subject.rfind(", ")), mode};
        }
    }
    return {subject, ""};
}

std::string subjects_in_brief(const std::vector<std::string>& subjects, std::size_t most) {
    std::map<std::string, std::vector<std::string>> modes_of;
    for (const std::string& subject : std::set(subjects.begin(), subjects.end())) {
        const auto [function, mode] = function_and_mode(subject);
        modes_of[function].push_back(mode);
    }
    std::map<std::string, std::vector<std::string>> functions_in;
    for (const auto& [function, modes] : modes_of) {
        functions_in[joined(modes, ", ")].push_back(function);
    }
    std::vector<std::string> groups;
    groups.reserve(functions_in.size());
    for (const auto& [modes, functions] : functions_in) {
        groups.push_back(some_of(functions, most) + (modes.empty() ? "" : " (" + modes + ')'));
    }
    return joined(groups, "; ");
}

std::string printable(std::string_view text) {
    std::string clean;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        clean += length > 0 ? text.substr(0, length) : "\uFFFD";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return clean;
}

std::string escaped(std::string_view text) {
    std::string inert;
    for (const char c : printable(text)) {
        if (std::string_view("<>&\"").find(c) == text.npos) {
            inert += c;
        } else {
            inert += fmt::format("&#{};", static_cast<int>(c));
        }
    }
    return inert;
}

std::string verdict(const Report& report) {
    const std::vector<Promise> promises = promises_of(report);
    std::uint64_t failed = 0;
    std::uint64_t held = 0;
    for (const Promise& promise : promises) {
        failed += is_failure(promise.status) ? 1U : 0U;
        held += promise.status == Status::held ? 1U : 0U;
    }
    const std::string all = counted(promises.size(), "promise");
    if (failed > 0) {
        return fmt::format("{} of {} failed", grouped(failed), all);
    }
    if (held < promises.size()) {
        return fmt::format("{} of {} held; the rest were not judged", grouped(held), all);
    }
    const Totals totals = totals_of(report);
    return fmt::format("{}{} held{}", held > 1 ? "All " : "", all,
                       totals.held < totals.claims ? " where they were judged" : "");
}

std::string scope(const Report& report) {
    if (report.model) {
        return report.model->title;
    }
    const Settings& settings = report.settings;
    std::string text = fmt::format("{} profile, seed {}", settings.profile, settings.seed);
    if (settings.tiers == Tiers::contract_only) {
        text += ", contract claims";
    }
    if (!settings.only.empty()) {
        text += ", only " + joined(settings.only, " and ");
    }
    if (settings.shard.count > 1) {
        text += fmt::format(", shard {} of {}", settings.shard.index, settings.shard.count);
    }
    return text + (report.stopped_early ? ", stopped at the first failure" : "");
}

std::string describe(const Witness& witness) {
    if (!witness.measurement) {
        return witness.what;
    }
    return fmt::format("{}{}{} against a {} of {}", witness.what, witness.what.empty() ? "" : ": ",
                       rounded(witness.measurement->value),
                       is_minimum(*witness.measurement, witness.passed) ? "minimum" : "limit",
                       rounded(witness.measurement->limit));
}

std::string field_name(const std::vector<std::string>& fields, std::size_t index) {
    return index < fields.size() ? fields[index] : fmt::format("input[{}]", index);
}

std::string losses(std::uint64_t lost, std::uint64_t untried) {
    const auto were = [](std::uint64_t count) { return count == 1 ? " was" : " were"; };
    return counted(lost, "case") + were(lost) + " lost" +
           (untried == 0 ? ""
                         : ", and " + grouped(untried) + " more" + were(untried) + " not tried");
}

Failure failure_of(const Report& report, const StudyResult& study, const ClaimTally& claim) {
    Failure failure{study.id + '.' + claim.claim.id, claim.claim.sentence};
    if (claim.worst && claim.worst->token.empty()) { // No input is at fault.
        failure.reason = describe(*claim.worst);
    } else if (claim.worst && claim.violations > 0) {
        const std::string worst = describe(*claim.worst);
        failure.reason = "violated by " + counted(claim.violations, "input") +
                         (worst.empty() ? "" : "; at worst, " + worst);
        add_case(failure, report, study, claim.worst->token);
    } else if (study.tally.stop) {
        failure.reason = study.tally.stop->reason;
        add_case(failure, report, study, study.tally.stop->token);
    } else {
        failure.reason = "never reached in " + counted(study.tally.cases, "case");
    }
    return failure;
}

Failure stop_of(const Report& report, const StudyResult& study, const Stop& stop) {
    const Tally& tally = study.tally;
    std::vector<std::string> open;
    for (const ClaimTally& claim : tally.claims) {
        if (status_of(report, study, claim) == Status::stopped) {
            open.push_back(claim.claim.id);
        }
    }
    std::vector<std::string> sentences;
    if (stop.in_search) {
        sentences.emplace_back("The search for the worst case tried this input.");
    }
    if (tally.lost > 0) {
        sentences.push_back(losses(tally.lost, tally.untried) + '.');
    }
    if (!open.empty()) {
        sentences.push_back((tally.cases == 0 ? "These could not be judged: "
                                              : "In the " + counted(tally.cases, "case") +
                                                    " judged, these were not violated: ") +
                            joined(open, ", ") + '.');
    }
    Failure failure{study.id + ".*", joined(sentences, " "), stop.reason};
    add_case(failure, report, study, stop.token);
    return failure;
}

std::vector<Failure> failures_of(const Report& report) {
    std::vector<Failure> failures;
    for (const StudyResult& study : report.studies) {
        for (const ClaimTally& claim : study.tally.claims) {
            const Status status = status_of(report, study, claim);
            if (is_failure(status) && status != Status::stopped) {
                failures.push_back(failure_of(report, study, claim));
            }
        }
        if (study.tally.stop) {
            failures.push_back(stop_of(report, study, *study.tally.stop));
        }
    }
    return failures;
}

} // namespace verify
