// Every ensemble against its members' single calls. The bytes pick one, and rewrite its members.
#include "fuzz/subject.hpp"
#include "verify/oracles/ensemble/judge.hpp"
#include "verify/oracles/ensemble/scenario.hpp"

using namespace verify;

namespace {

void compare(const ensemble::Family& family, fuzz::Reader reader) {
    const ensemble::Scenario scenario{reader.below(family.variant_count),
                                      reader.take<std::uint32_t>(), 1 + reader.below(20)};
    const auto members = family.draw(fuzz::engine(), scenario);
    while (reader.has_more()) {
        const std::vector<double*> numbers = members->numbers_of(reader.below(scenario.count));
        if (!numbers.empty()) {
            double& number = *reader.pick(numbers);
            number = reader.real(number);
        }
    }

    Violations violations(ensemble::general_claims(), fuzz::tiers());
    judge(*members, scenario.seed, violations);
    fuzz::require_none(violations, [&] { return description_of(*members); });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::attempt_one_of(ensemble::families(), {data, size}, compare);
    return 0;
}
