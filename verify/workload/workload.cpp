#include "verify/workload/workload.hpp"

#include <cinttypes>
#include <cstdio>

namespace verify::workload {

Contexts make_contexts(Ledger& ledger) {
    Contexts contexts;
    for (std::uint32_t mode = MATH_ENGINE_MODE_GAME_FAST; mode <= MATH_ENGINE_MODE_FULL; ++mode) {
        Context context{};
        CALL(math_engine_context_init, mode, &context);
        ledger.add(context);
        context.max_evaluations = 400; // Extreme cases would use all that they were given.
        for (const double zero_tolerance : {context.zero_tolerance, 0.0, 0.125}) {
            context.zero_tolerance = zero_tolerance;
            CALL(math_engine_context_validate, &context);
            contexts.push_back(context);
        }
    }
    // These two describe the build, so only their presence is entered.
    ledger.enter_text("math_engine_build_info",
                      *FUNCTION(math_engine_build_info)() != 0 ? "given" : "");
    ledger.enter_text("math_engine_version_string",
                      *FUNCTION(math_engine_version_string)() != 0 ? "given" : "");
    return contexts;
}

void run(const Part& part, const Contexts& contexts, Ledger& ledger) {
    for (int index = 0; index < part.cases; ++index) {
        Numbers numbers(hash_of(part.id) + static_cast<std::uint64_t>(index));
        const Context& context = contexts[numbers.index(contexts.size())];
        part.run_case(ledger, numbers, context);
    }
}

std::string line_of(const Part& part, std::string_view function, const Ledger::Entry& entry) {
    std::array<char, 48> figures{};
    std::snprintf(figures.data(), figures.size(), "%016" PRIx64 " %5" PRIu64 " ", entry.hash,
                  entry.calls);
    return figures.data() + std::string(function) + ' ' + part.id + '\n';
}

} // namespace verify::workload
