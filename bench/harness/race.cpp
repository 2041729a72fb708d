#include "bench/harness/race.hpp"

#include <map>

namespace bench {
namespace {

std::vector<std::vector<Race> (*)()>& files() {
    static std::vector<std::vector<Race> (*)()> all;
    return all;
}

} // namespace

Registration::Registration(std::vector<Race> (*races)()) {
    files().push_back(races);
}

std::vector<Race> registered_races() {
    std::map<std::string, Race> by_id;
    for (const auto file : files()) {
        for (const Race& race : file()) {
            require(by_id.emplace(race.id, race).second, "two races are named " + race.id);
        }
    }
    std::vector<Race> races;
    races.reserve(by_id.size());
    for (const auto& entry : by_id) {
        races.push_back(entry.second);
    }
    return races;
}

} // namespace bench
