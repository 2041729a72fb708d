// Prints the lines of verify/workload/hashes.txt for the engine that it is linked with. Fails
// unless every thread and every floating-point setting gives the same ones.
#include "verify/workload/workload.hpp"

#include <cinttypes>
#include <cstdio>

#ifndef __wasm__
#include <thread>
#endif

namespace verify::workload {
namespace {

#ifndef __wasm__ // It has no threads, no traps and one floating-point setting.
/// Runs a part in a thread for each setting and one with traps on, all at once on the same
/// contexts.
bool threads_agree(const Part& part, const Contexts& contexts, const Ledger& fresh,
                   const Ledger& alone) {
    constexpr auto& settings = unusual_float_settings;
    std::vector<Ledger> ledgers(settings.size() + 1, fresh);
    std::vector<std::thread> threads;
    threads.reserve(ledgers.size());
    for (std::size_t i = 0; i < ledgers.size(); ++i) {
        ledgers[i].setting = i < settings.size() ? &settings[i] : nullptr;
        ledgers[i].has_traps_on = i == settings.size();
        threads.emplace_back([&, i] { run(part, contexts, ledgers[i]); });
    }
    bool agree = true;
    for (std::size_t i = 0; i < ledgers.size(); ++i) {
        threads[i].join();
        for (const auto& [name, entry] : alone.entries) {
            if (ledgers[i].entries[name] != entry) {
                std::fprintf(stderr, "%s differs in a thread with %s\n", name.data(),
                             i < settings.size() ? settings[i].name : "traps on");
                agree = false;
            }
        }
    }
    return agree;
}
#endif

bool print(const Part& part, const Ledger& ledger, Ledger::Entry& total) {
    bool meaningful = true;
    for (const auto& [name, entry] : ledger.entries) {
        std::fputs(line_of(part, name, entry).c_str(), stdout);
        total.hash = mix(total.hash ^ entry.hash);
        total.calls += entry.calls;
        if (entry.successes * 4 < entry.calls) {
            std::fprintf(stderr, "%s succeeded too seldom for its hash to mean much\n",
                         name.data());
            meaningful = false;
        }
    }
    return meaningful;
}

} // namespace
} // namespace verify::workload

int main() {
    using namespace verify::workload;
    bool passed = true;
    Ledger::Entry total;
    for (const Part& part : parts) {
        Ledger fresh;
        const Contexts contexts = make_contexts(fresh);
        Ledger alone = fresh;
        run(part, contexts, alone);
        passed &= print(part, alone, total);
#ifndef __wasm__
        passed &= threads_agree(part, contexts, fresh, alone);
#endif
    }
    std::printf("%016" PRIx64 " %5" PRIu64 " all\n", total.hash, total.calls);
    return passed ? 0 : 1;
}
