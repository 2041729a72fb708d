// The cyclic functions against exact arithmetic. A case starts in the world [0, 360].
#include "fuzz/reader.hpp"
#include "verify/oracles/cyclic.hpp"

using namespace verify;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr double example[] = {45, 60, 120, 200, 330, 0, 360};
    fuzz::Reader reader(data, size);
    const Cyclic function = reader.pick(cyclic_functions);
    Input values(std::end(example) - std::ssize(arguments_of(function)), std::end(example));
    reader.rewrite(values);

    Violations violations;
    judge_cyclic(Engine::linked(), function, values, violations);
    judge_cyclic_without_output(Engine::linked(), function, values, violations);
    fuzz::require_none(violations,
                       [&] { return name_of(function) + " of" + fuzz::hexadecimal(values); });
    return 0;
}
