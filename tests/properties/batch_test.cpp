// A batch equals its single calls, whatever bits some of its bodies hold.
#include "tests/properties/generators.hpp"
#include "verify/oracles/batch/judge.hpp"

namespace properties {
namespace {

using namespace verify;

RC_GTEST_PROP(Batch, EqualsItsSingleCalls, ()) {
    const auto& functions = batch::all_functions();
    const batch::Function& function = functions[draw_index("function", functions.size())];
    batch::Scenario scenario{draw_index("seed", 1U << 20), 1 + draw_index("further bodies", 140),
                             0};
    const std::size_t numbers = batch::numbers_of(function.inputs).size();
    const Reach reach = draw_reach(Reach::any_bits);
    for (std::size_t edits = draw_index("edits", 12); edits != 0; --edits) {
        scenario.edits.push_back({draw_index("body", scenario.count), draw_index("number", numbers),
                                  draw("value", reach)});
    }
    Violations violations;
    judge(Engine::linked(), function, scenario, violations);
    require_none(violations);
}

} // namespace
} // namespace properties
