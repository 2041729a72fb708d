// The memory that a text is compiled in, and the words that come of it.
#include "verify/claims/model_contract/studies.hpp"
#include "verify/inputs/model_texts.hpp"
#include "verify/oracles/contract/guarded.hpp"

#include <cstring>
#include <thread>

namespace verify::model_contract::memory_claims {
namespace {

using contract::Edge;
using Words = std::vector<Word>;

struct Attempt {
    Status status;
    Words words;
    bool left_outputs_alone;
};

/// The text and the memory each touch a guard page.
Attempt compile_in(const Engine& engine, std::string_view text, std::size_t room, Edge edge,
                   int garbage) {
    const std::size_t size = room * sizeof(Word);
    std::optional<contract::GuardedPages> own;
    if (size > contract::GuardedPages::capacity) {
        own.emplace(size / contract::GuardedPages::capacity + 1);
    }
    auto* const memory =
        reinterpret_cast<Word*>(own ? own->against(edge, size) : contract::guarded(0, edge, size));
    auto* const letters = reinterpret_cast<char*>(contract::guarded(1, edge, text.size()));
    std::memset(memory, garbage, own ? 0 : size);
    std::ranges::copy(text, letters);
    auto diagnostic = versioned<Diagnostic>();
    std::size_t count = 0;
    const Status status = ENGINE_FUNCTION(engine, math_engine_model_compile)(
        letters, text.size(), memory, room, &diagnostic, &count);
    return {status, Words(memory, memory + std::min(count, room)),
            count == 0 && same_bits(diagnostic, versioned<Diagnostic>())};
}

/// Texts that ask for much in few bytes.
std::string dense_text(std::size_t kind, int count) {
    constexpr std::string_view chains[] = {"^x*x", "&x",       "|x",       "+x",       "/x",
                                           "*x^x", "-x^-15.5", "+asin(x)", "+mod(x,t)"};
    std::string text = "x'=x";
    const auto letter = [](int i) {
        return static_cast<char>(i % 52 < 26 ? 'a' + i % 52 : 'A' + i % 52 - 26);
    };
    for (int i = 0; i < count; ++i) {
        const std::string name{letter(i / 52), letter(i), '_'};
        const std::string lines[] = {fmt::format("{}{}", i == 0 ? "\np " : " ", name),
                                     fmt::format("\n{}\"=x", name),
                                     fmt::format("+{}^x", i),
                                     fmt::format("+x^.{}", i),
                                     fmt::format("&x>{}", i),
                                     fmt::format("+atan2(x,{})", i),
                                     fmt::format("\n{0}'={0}^{0}", name)};
        text +=
            kind < std::size(chains) ? std::string(chains[kind]) : lines[kind - std::size(chains)];
    }
    return text;
}

constexpr std::size_t dense_kinds = 16;

void judge_macro(const Engine& engine, std::size_t index, Findings& findings) {
    for (const int count : {0, 1, 7, 52, 53, 410, 820, 2600}) {
        const std::string text = dense_text(index, count);
        const Attempt attempt =
            compile_in(engine, text, MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()), Edge::end, 0xff);
        findings.holds("enough", attempt.status == ok, std::string_view(text).substr(0, 30));
    }
}

/// Case 0 is the example, and case 1 has calls that need more memory than the macro gives.
std::string text_of(std::size_t index) {
    if (index == 1) {
        return "x' = f0(x)\n" + numbered("f{0}(a) = f{1}(f{1}(a))\n", 0, 11) + "f11(a) = a*x + 1";
    }
    return std::string(index == 0 ? example_model : inputs::good_texts()[index - 2].text);
}

void judge_memory(const Engine& engine, std::size_t index, Findings& findings) {
    const std::string text = text_of(index);
    const Compiled expected(engine, text);
    findings.holds("same", expected.ok(), expected.error());
    // From nothing up to well past the first that is enough. Larger ones go in strides.
    std::size_t successes = 0;
    for (std::size_t room = 0; successes < 32 && expected.ok();
         room += 1 + room / (index == 0 ? 4096 : 32)) {
        const Attempt attempt =
            compile_in(engine, text, room, room % 3 == 0 ? Edge::start : Edge::end,
                       static_cast<int>(mix(room) % 3) * 0x7f + 1);
        if (attempt.status == ok) {
            ++successes;
            findings.holds("same", attempt.words == expected.words);
        } else if (!findings.holds("too_small",
                                   attempt.status == too_small && attempt.left_outputs_alone)) {
            return;
        }
    }
}

/// All that a run of the example leaves, with a setting of its own.
std::vector<double> solution_of(const Compiled& compiled, std::size_t variant) {
    Run run(compiled, model::all_methods[variant % model::all_methods.size()], 1e-8);
    run.set("k", 4 + static_cast<double>(variant) / 8);
    run.differentiate_by("bounce");
    if (run.solve() != ok) {
        return {};
    }
    return run.reached.state + run.jacobian(1, run.reached.state).values +
           std::vector{run.reached.time};
}

void judge_sharing(const Engine& engine, std::size_t /*index*/, Findings& findings) {
    constexpr std::size_t thread_count = 4;
    std::string text(example_model);
    Compiled original(engine, text);
    std::array<std::vector<double>, thread_count> alone;
    for (std::size_t i = 0; i < thread_count; ++i) {
        alone[i] = solution_of(original, i);
    }

    Compiled copy = original;
    copy.words.resize(copy.words.size() + 3, UINT64_MAX);
    std::ranges::fill(text, '?');
    std::ranges::fill(original.words, UINT64_MAX);
    const Words before = copy.words;
    for (std::size_t i = 0; i < thread_count; ++i) {
        findings.holds("copy", !alone[i].empty() && solution_of(copy, i) == alone[i]);
    }

    std::array<bool, thread_count> agrees{};
    {
        std::vector<std::jthread> threads;
        for (std::size_t i = 0; i < thread_count; ++i) {
            threads.emplace_back([&, i] {
                agrees[i] = true;
                for (int turn = 0; turn < 20; ++turn) {
                    agrees[i] &= solution_of(copy, i) == alone[i] &&
                                 std::ranges::equal(Compiled(engine, example_model).words,
                                                    std::span(before).first(before.size() - 3));
                }
            });
        }
    }
    findings.holds("threads", std::ranges::count(agrees, false) == 0 && copy.words == before);
}

void judge_changes(const Engine& engine, std::size_t bit, Findings& findings) {
    const Compiled sound(engine, example_model);
    const auto status_of = [&](const Words& words) {
        auto* const staged =
            reinterpret_cast<Word*>(contract::guarded(0, Edge::end, words.size() * sizeof(Word)));
        std::ranges::copy(words, staged);
        auto info = versioned<math_engine_model_info_t>();
        return ENGINE_FUNCTION(engine, math_engine_model_describe)(staged, words.size(), &info);
    };
    findings.holds("changed", status_of(sound.words) == ok, "the model as it was");
    for (std::size_t i = 0; i < sound.words.size(); ++i) {
        Words words = sound.words;
        words[i] ^= Word{1} << bit;
        findings.holds("changed", status_of(words) == invalid, "one bit");
        words[(i + 1 + bit) % words.size()] ^= Word{1} << bit;
        findings.holds("changed", words == sound.words || status_of(words) == invalid, "two bits");
        words = sound.words;
        std::swap(words[i], words[(i + 1 + bit) % words.size()]);
        findings.holds("changed", words == sound.words || status_of(words) == invalid, "a swap");
    }
    for (std::size_t length = bit; length < sound.words.size(); length += 64) {
        const Status status = status_of(
            {sound.words.begin(), sound.words.begin() + static_cast<std::ptrdiff_t>(length)});
        findings.holds("cut", status == invalid || status == invalid_size);
    }
    findings.holds("changed", status_of(Words(sound.words.size(), bit)) == invalid, "no model");
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        study_of("memory_macro",
                 {{"enough", "The header's macro gives memory enough for a text without functions, "
                             "also one that is as dense in operations or definitions as can be."}},
                 all_of(dense_kinds), judge_macro));
    const std::size_t texts = 2 + inputs::good_texts().size();
    studies.push_back(study_of(
        "memory",
        {{"too_small", "Memory that is too small is WORKSPACE_TOO_SMALL, with no other output "
                       "written and nothing touched outside it or the text."},
         {"same",
          "A text gives the same words whatever the memory's length, address and contents."}},
        all_of(texts), judge_memory));
    studies.push_back(study_of(
        "sharing",
        {{"copy", "A copy of a model in a longer array gives the same bits, when the original and "
                  "its text are gone."},
         {"threads", "Threads that compile, and that solve one model with settings of their own, "
                     "get the bits that each gets alone, and leave the model as it was."}},
        all_of(1), judge_sharing));
    studies.push_back(
        study_of("changes",
                 {{"changed", "A model with any bit changed, two bits changed or two words swapped "
                              "is INVALID_ARGUMENT."},
                  {"cut", "One that is cut short is refused, and not read past its end."}},
                 all_of(64), judge_changes));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model_contract::memory_claims
