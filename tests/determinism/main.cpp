// Prints each function's hash, and last the hash of them all. Fails unless every thread and every
// floating-point setting gives the same ones.
#include "tests/determinism/workload.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>
#include <thread>
#include <vector>

namespace workload {
namespace {

using Contexts = std::array<math_engine_context_t, 3>;

Contexts make_contexts(Ledger& ledger) {
    Contexts contexts{};
    std::uint32_t mode = MATH_ENGINE_MODE_GAME_FAST;
    for (math_engine_context_t& context : contexts) {
        CALL(math_engine_context_init, mode++, &context);
        ledger.add(context);
        context.max_evaluations = 400; // Extreme cases would use all that they were given.
        CALL(math_engine_context_validate, &context);
    }
    // These two describe the build, so only their presence is entered.
    ledger.enter_text("math_engine_build_info", *math_engine_build_info() != 0 ? "given" : "");
    ledger.enter_text("math_engine_version_string",
                      *math_engine_version_string() != 0 ? "given" : "");
    return contexts;
}

void run(Ledger& ledger, const Contexts& contexts) {
    for (int index = 0; index < 1000; ++index) {
        Numbers numbers(index);
        const math_engine_context_t& context = contexts[numbers.below(contexts.size())];
        run_cyclic(ledger, numbers);
        run_queries(ledger, numbers, context);
        if (index % 5 == 0) {
            run_steps(ledger, numbers, context);
        }
        if (index % 25 == 0) {
            run_trajectory(ledger, numbers, context);
            run_batch(ledger, numbers, context);
        }
    }
}

/// Runs the workload in a thread for each setting, all at once on the same contexts.
bool threads_agree(const Ledger& fresh, const Contexts& contexts, const Ledger& alone) {
    constexpr auto& settings = verify::unusual_float_settings;
    std::vector<Ledger> ledgers(settings.size() + 1, fresh);
    std::vector<std::thread> threads;
    threads.reserve(ledgers.size());
    for (std::size_t i = 0; i < ledgers.size(); ++i) {
        ledgers[i].setting = i < settings.size() ? &settings[i] : nullptr;
        threads.emplace_back([&, i] { run(ledgers[i], contexts); });
    }
    bool agree = true;
    for (std::size_t i = 0; i < ledgers.size(); ++i) {
        threads[i].join();
        for (const auto& [name, entry] : alone.entries) {
            if (ledgers[i].entries[name] != entry) {
                std::fprintf(stderr, "%s differs in a thread with %s\n", name.data(),
                             i < settings.size() ? settings[i].name : "the default settings");
                agree = false;
            }
        }
    }
    return agree;
}

bool print(const Ledger& ledger) {
    bool all_succeeded = true;
    std::uint64_t total = 0;
    std::uint64_t calls = 0;
    for (const auto& [name, entry] : ledger.entries) {
        std::printf("%016" PRIx64 " %5" PRIu64 " %s\n", entry.hash, entry.calls, name.data());
        total = verify::mix(total ^ entry.hash);
        calls += entry.calls;
        if (entry.successes * 4 < entry.calls) {
            std::fprintf(stderr, "%s succeeded too seldom for its hash to mean much\n",
                         name.data());
            all_succeeded = false;
        }
    }
    std::printf("%016" PRIx64 " %5" PRIu64 " all\n", total, calls);
    return all_succeeded;
}

} // namespace
} // namespace workload

int main() {
    using namespace workload;
    Ledger fresh;
    const Contexts contexts = make_contexts(fresh);
    Ledger alone = fresh;
    run(alone, contexts);
    const bool meaningful = print(alone);
    return threads_agree(fresh, contexts, alone) && meaningful ? 0 : 1;
}
