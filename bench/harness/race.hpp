// What a benchmark file hands to the harness. A race is one row of docs/speed.md.
#pragma once

#include <benchmark/benchmark.h>

#include <climits>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

using Loop = std::function<void(benchmark::State&)>;

/// Times `work()`, which must return something that depends on all that it did.
template <class Work>
Loop repeat(Work work) {
    return [work](benchmark::State& state) mutable {
        for ([[maybe_unused]] const auto iteration : state) {
            auto result = work();
            benchmark::DoNotOptimize(result);
        }
    };
}

struct Peer {
    std::string name;
    Loop loop;
};

/// One iteration of each loop does the same job.
struct Field {
    Loop ours;
    std::vector<Peer> peers;    ///< The ratio is to the fastest.
    std::string note = {};      ///< Such as the true errors that were matched.
    double items = 1;           ///< Times are shown for one item of an iteration.
    bool by_wall_clock = false; ///< For several threads. Else it is this thread's processor time.
    int most_repetitions = INT_MAX; ///< For an iteration that takes seconds.
};

struct Race {
    std::string id;                 ///< For --only, such as `query.linear`. Rows are in this order.
    std::string path;               ///< What the engine does, in words.
    std::optional<double> target;   ///< Our time over theirs, at most. Missing it fails nothing.
    std::function<Field()> prepare; ///< Not timed, and called only if the race is run.
};

/// A benchmark file defines one of these at namespace scope.
struct Registration {
    explicit Registration(std::vector<Race> (*races)());
};

std::vector<Race> registered_races();

/// A refusal or a wrong answer is quick, so check in `prepare` that each contender does the job.
inline void require(bool condition, const std::string& what) {
    if (!condition) {
        throw std::runtime_error(what);
    }
}

} // namespace bench
