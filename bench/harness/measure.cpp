#include "bench/harness/measure.hpp"

#include <algorithm>
#include <map>

namespace bench {
namespace {

constexpr double seconds_per_repetition = 0.01;

class Collector : public benchmark::BenchmarkReporter {
  public:
    explicit Collector(bool by_wall_clock) : by_wall_clock_(by_wall_clock) {}

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration) {
                nanoseconds_[run.run_name.function_name].push_back(
                    by_wall_clock_ ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime());
            }
        }
    }

    Timing timing(const std::string& name, double items) {
        std::vector<double>& times = nanoseconds_.at(name);
        std::sort(times.begin(), times.end());
        const std::size_t count = times.size();
        return {times[count / 4] / items, times[count / 2] / items, times[3 * count / 4] / items};
    }

  private:
    bool by_wall_clock_;
    std::map<std::string, std::vector<double>> nanoseconds_;
};

/// Google Benchmark takes this setting only as a command line.
void interleave() {
    static char program[] = "math-engine-bench";
    static char flag[] = "--benchmark_enable_random_interleaving=true";
    char* arguments[] = {program, flag};
    int count = 2;
    benchmark::Initialize(&count, arguments);
}

} // namespace

double Result::spread() const {
    return std::max((ours.high - ours.low) / ours.median,
                    (theirs.high - theirs.low) / theirs.median);
}

Result measure(const Race& race, int repetitions) {
    const Field field = race.prepare();
    require(!field.peers.empty(), "there is no peer");
    const auto enter = [&](const std::string& name, const Loop& loop) {
        benchmark::RegisterBenchmark(name.c_str(), loop)
            ->MinTime(seconds_per_repetition)
            ->Repetitions(std::min(repetitions, field.most_repetitions));
    };
    enter(race.id, field.ours);
    for (const Peer& peer : field.peers) {
        enter(peer.name, peer.loop);
    }
    interleave();
    Collector collector(field.by_wall_clock);
    benchmark::RunSpecifiedBenchmarks(&collector);
    benchmark::ClearRegisteredBenchmarks();

    const auto timing = [&](const std::string& name) {
        return collector.timing(name, field.items);
    };
    const Peer& fastest = *std::min_element(
        field.peers.begin(), field.peers.end(), [&](const Peer& a, const Peer& b) {
            return timing(a.name).median < timing(b.name).median;
        });
    return {race, fastest.name, field.note, timing(race.id), timing(fastest.name)};
}

} // namespace bench
