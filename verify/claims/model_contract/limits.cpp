// Texts at and past each limit, and long ones that a compiler must take in its stride.
#include "verify/claims/model_contract/studies.hpp"

namespace verify::model_contract::limits_claims {
namespace {

constexpr std::size_t deepest = MATH_ENGINE_MODEL_MAX_DEPTH;

/// A text of a given size, whose first rate at the limit is `rate`.
struct Limit {
    const char* name;
    std::size_t limit;
    std::size_t far_past;
    double rate;
    std::string (*text)(std::size_t size);
};

std::string nested(std::string_view opening, std::string_view closing, std::size_t depth) {
    return "x' = " + repeated(opening, depth) + "t" + repeated(closing, depth);
}

std::string calls(std::size_t depth) {
    const int last = static_cast<int>(depth);
    return "x' = f1(t)\n" + numbered("f{0}(a) = f{1}(a)\n", 1, last) +
           fmt::format("f{}(a) = a", last);
}

/// Expanded, it has some 2^levels terms, which are shared to a few.
std::string doubling(int levels) {
    return "x' = f0(t)\n" + numbered("f{0}(a) = f{1}(a) + f{1}(a)\n", 0, levels) +
           fmt::format("f{}(a) = a", levels);
}

constexpr Limit limits[] = {
    {"parentheses", deepest, 1'000'000, 2, [](std::size_t n) { return nested("(", ")", n); }},
    {"signs", deepest, 1'000'000, 2, [](std::size_t n) { return nested("-", "", n); }},
    {"arguments", deepest, 200'000, 2, [](std::size_t n) { return nested("abs(", ")", n); }},
    {"conditions", deepest, 100'000, 2,
     [](std::size_t n) { return nested("if(0)then(1)else(", ")", n); }},
    {"powers", deepest / 2, 200'000, 1, [](std::size_t n) { return nested("1^(", ")", n); }},
    {"calls", deepest, 20'000, 2, calls},
    {"bytes", MATH_ENGINE_MODEL_MAX_TEXT_LENGTH, MATH_ENGINE_MODEL_MAX_TEXT_LENGTH + 2, 2,
     [](std::size_t n) { return "x' = t #" + std::string(n - 8, '#'); }},
    // However calls are counted, 2^19 of them are within the limit and 2^23 are not.
    {"expansion", 19, 150, 0x1p20,
     [](std::size_t n) { return doubling(n == 20 ? 23 : static_cast<int>(n)); }},
};

void judge_limit(const Engine& engine, std::size_t index, Findings& findings) {
    const Limit& limit = limits[index];
    const Compiled at(engine, limit.text(limit.limit));
    findings.holds("at", at.ok() && first_rates(Run(at)) == std::vector{limit.rate}, limit.name);
    for (const std::size_t size : {limit.limit + 1, limit.far_past}) {
        const Compiled past(engine, limit.text(size));
        findings.holds("past", past.status == invalid_size, limit.name);
        findings.holds("past",
                       size > MATH_ENGINE_MODEL_MAX_TEXT_LENGTH ||
                           model::flaw_of(past.diagnostic) == nullptr,
                       "the diagnostic");
    }
}

/// Our engine counts a call as one name, besides its arguments and its function's formula.
void judge_exact_expansion(const Engine& engine, std::size_t /*index*/, Findings& findings) {
    // f has 2,045 terms, so with its argument and a plus a call has 2,048. The first has no plus.
    const std::string text = "f(a) = a" + repeated("+a", 1022) + "\nx' = f(t)" +
                             repeated("+f(t)", MATH_ENGINE_MODEL_MAX_EXPANSION / 2048 - 1);
    findings.holds("exact", Compiled(engine, text + "\ny' = 1").ok(), "at the limit");
    findings.holds("exact", Compiled(engine, text + "\ny' = -1").status == invalid_size, "past it");
}

/// A text of many parts, and its first rate.
struct Long {
    const char* name;
    std::string text;
    double rate;
};

Long long_text(std::size_t kind, int count) {
    const auto n = static_cast<std::size_t>(count);
    const double many = count;
    const std::string last = std::to_string(count);
    switch (kind) {
    case 0:
        return {"formulas that each read the next",
                "x' = a0\n" + numbered("a{0} = a{1} + 1\n", 0, count) + "a" + last + " = t",
                many + 2};
    case 1:
        return {"formulas that each read the last",
                "a" + last + " = t\n" + numbered("a{0} = a{1} + 1\n", count - 1, -1) + "x' = a0",
                many + 2};
    case 2:
        return {"parameters that each read the next",
                "x' = a0\n" + numbered("par a{0} = a{1} + 1\n", 0, count) + "par a" + last, many};
    case 3:
        return {"formulas that each read the next twice",
                "x' = a0\n" + numbered("a{0} = (a{1} + a{1})/2\n", 0, count) + "a" + last + " = t",
                2};
    case 4:
        return {"functions of functions",
                "x' = a0\n" + numbered("a{0} = sin(a{1})\n", 0, count) + "a" + last + " = x", 0};
    case 5:
        return {"a sum", "x' = 0" + repeated(" + t", n), 2 * many};
    case 6:
        return {"continued lines", "x' = 0" + repeated("\\\n + 1", n), many};
    case 7:
        return {"states", numbered("x{0}' = x{1}\n", 0, count) + "x" + last + "' = 0\ninit x1=3",
                3};
    case 8:
        return {"arguments",
                "f(" + numbered("a{0}, ", 0, count) + "b) = b\nx' = f(" + repeated("1, ", n) + "t)",
                2};
    case 9:
        return {"functions with one argument's name",
                numbered("f{0}(a) = a + {0}\n", 0, count) + "x' = f7(t)", 9};
    case 10:
        return {"events and assignments",
                "x' = t\n" + numbered("global 1 x - {0} {{x = {1}}}\n", 0, count), 2};
    case 11:
        return {"a name", "par " + repeated("long", n) + "=5\nx' = " + repeated("LONG", n), 5};
    default:
        return {"a number", "x' = 0." + repeated("0", n) + "25" + repeated("0", n) + "e" + last,
                0.25};
    }
}

constexpr std::size_t long_kinds = 13;

void judge_long(const Engine& engine, std::size_t index, Findings& findings) {
    const Long text = long_text(index % long_kinds, index < long_kinds ? 5'000 : 200'000);
    const Compiled compiled(engine, text.text);
    const std::vector<double> rates =
        compiled.ok() ? first_rates(Run(compiled)) : std::vector<double>{};
    findings.holds("accepted", !rates.empty() && rates[0] == text.rate, text.name);
    const Compiled mistaken(engine, text.text + "\naux y = " + repeated("unknown", 1000));
    findings.holds("refused",
                   mistaken.status == invalid &&
                       mistaken.diagnostic.line == 2 + std::ranges::count(text.text, '\n'),
                   text.name);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(study_of(
        "limits",
        {{"at",
          "A text at the limit of length, nesting or calls compiles, and has the right rate."},
         {"past", "One past a limit is INVALID_SIZE, and so is one far past it, such as a million "
                  "parentheses or 2^150 calls."}},
        all_of(std::size(limits)), judge_limit));
    studies.push_back(study_of(
        "expansion",
        {engine_claim(
            "exact",
            "Formulas that expand to just the limit compile, and one more term is refused.")},
        {0, 1, 1}, judge_exact_expansion));
    studies.push_back(
        study_of("long_texts",
                 {{"accepted",
                   "Thousands of definitions that read one another in either order, or of states, "
                   "terms, arguments, events, letters or digits, compile to the right rate."},
                  {"refused", "A mistake after them is found at its line."}},
                 {long_kinds, long_kinds, 2 * long_kinds}, judge_long));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model_contract::limits_claims
