// The cyclic functions against exact arithmetic. A case starts in the world [0, 360].
#include "fuzz/subject.hpp"
#include "verify/oracles/cyclic.hpp"

using namespace verify;

namespace {

void ask(Cyclic function, fuzz::Reader reader) {
    constexpr double example[] = {45, 60, 120, 200, 330, 0, 360};
    Input values(std::end(example) - std::ssize(arguments_of(function)), std::end(example));
    reader.rewrite(values);

    Violations violations(cyclic_claims(function), fuzz::tiers());
    judge_cyclic(fuzz::engine(), function, values, violations);
    judge_cyclic_without_output(fuzz::engine(), function, values, violations);
    fuzz::require_none(violations,
                       [&] { return name_of(function) + " of" + fuzz::hexadecimal(values); });
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::attempt_one_of(cyclic_functions, {data, size}, ask);
    return 0;
}
