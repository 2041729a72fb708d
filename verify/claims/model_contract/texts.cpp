// Each text of the tables means what the manual says, or is refused at its place and with its
// cause.
#include "verify/claims/model_contract/studies.hpp"
#include "verify/inputs/model_texts.hpp"
#include "verify/oracles/model/any_text.hpp"

#include <cctype>

namespace verify::model_contract::texts_claims {
namespace {

using inputs::BadText;

void judge_meaning(const Engine& engine, std::size_t index, Findings& findings) {
    const inputs::GoodText& good = inputs::good_texts()[index];
    findings.note(good.text);
    const Compiled compiled(engine, good.text);
    if (!findings.holds("accepted", compiled.ok(), compiled.error())) {
        return;
    }
    findings.holds("accepted", same_bits(compiled.diagnostic, versioned<Diagnostic>()),
                   "the diagnostic was written");
    const Run run(compiled);
    std::vector<double> initial = good.initial;
    initial.resize(good.rates.size());
    if (findings.holds("meaning", run.initial().values == initial, "the initial state")) {
        findings.holds("meaning", first_rates(run) == good.rates, "the rates");
        findings.holds("meaning", run.outputs(2, initial).values == good.outputs, "the outputs");
    }
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string changed;
    for (const char& letter : text) {
        changed += letter == '\n' ? line_end : std::string_view(&letter, 1);
    }
    return changed;
}

void judge_refusal(const Engine& engine, const BadText& bad, Status status, Findings& findings) {
    const std::string_view before = bad.marked.substr(0, bad.marked.find('$'));
    const auto line = 1 + std::ranges::count(before, '\n');
    const auto column = 1 + std::ranges::count_if(before.substr(before.rfind('\n') + 1),
                                                  [](char byte) { return (byte & 0xc0) != 0x80; });
    const std::string text = bad.text();
    findings.note(text);
    for (const std::string& saved :
         {text, "\xef\xbb\xbf" + with_line_ends(text, "\r\n"), with_line_ends(text, "\r")}) {
        const Compiled compiled(engine, saved);
        const std::string error = compiled.error();
        findings.holds("status", compiled.status == status, error);
        if (!findings.holds("cause", model::flaw_of(compiled.diagnostic) == nullptr, error)) {
            return;
        }
        findings.holds("cause", names(compiled.diagnostic.cause, bad.names), error);
        // A cycle is on several lines, and a missing state on none.
        const bool has_one_line = bad.wording != "cycle" && !before.empty();
        findings.holds(has_one_line ? "line" : "details", compiled.diagnostic.line == line, error);
        findings.holds(
            "details",
            compiled.diagnostic.column == column && says(compiled.diagnostic, bad.wording), error);
    }
    std::vector<std::uint64_t> memory(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()));
    std::size_t count = 7;
    findings.holds("status",
                   ENGINE_FUNCTION(engine, math_engine_model_compile)(text.data(), text.size(),
                                                                      memory.data(), memory.size(),
                                                                      nullptr, &count) == status &&
                       count == 7,
                   "without a diagnostic");
}

Study study_of_refusals(const std::string& topic, std::span<const BadText> texts, Status status,
                        const char* of_status, const char* of_cause) {
    return study_of(topic,
                    {{"status", of_status},
                     {"line", "The diagnostic has the line of the fault, with any line ending."},
                     {"cause", of_cause},
                     engine_claim("details", "Its column, in characters, is that of the word at "
                                             "fault, and its cause says what is wrong.")},
                    all_of(texts.size()),
                    [=](const Engine& engine, std::size_t index, Findings& findings) {
                        judge_refusal(engine, texts[index], status, findings);
                    });
}

Study study_of_both_parsers() {
    std::vector<std::string> texts;
    for (const inputs::GoodText& good : inputs::good_texts()) {
        texts.emplace_back(good.text);
    }
    for (const auto bad : {inputs::mistaken_texts(), inputs::unsupported_texts()}) {
        std::ranges::transform(bad, std::back_inserter(texts), &BadText::text);
    }
    return study_of(
        "both_parsers",
        {{"acceptance", "The reference's parser accepts and refuses the same texts."},
         {"items", "It finds the same items and times."},
         {"values",
          "Its initial state, parameters, rates and outputs are the same, within rounding."},
         {"solving",
          "A short run of each ends with a finite state, or with a status that the header lists."}},
        all_of(texts.size()), [texts](const Engine& engine, std::size_t index, Findings& findings) {
            findings.note(texts.at(index));
            model::judge_text(engine, texts[index], findings);
        });
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(study_of_both_parsers());
    studies.push_back(study_of(
        "meanings",
        {{"accepted", "Every form of line, formula, name and character that the manual lists is "
                      "accepted, and leaves the diagnostic alone."},
         {"meaning", "Each gives the initial state, rates and outputs that the manual says."}},
        all_of(inputs::good_texts().size()), judge_meaning));
    studies.push_back(study_of_refusals(
        "mistakes", inputs::mistaken_texts(), invalid, "A text with a mistake is INVALID_ARGUMENT.",
        "Its cause is printable UTF-8, and for an unknown name gives the nearest defined one."));
    studies.push_back(study_of_refusals(
        "unsupported", inputs::unsupported_texts(), unsupported,
        "Each part of XPPAUT that is no ordinary differential equation is UNSUPPORTED.",
        "Its cause names that part."));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model_contract::texts_claims
