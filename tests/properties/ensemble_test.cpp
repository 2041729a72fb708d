// An ensemble equals its single calls, whatever bits some of its members hold.
#include "tests/properties/generators.hpp"
#include "verify/oracles/ensemble/judge.hpp"
#include "verify/oracles/ensemble/scenario.hpp"

namespace properties {
namespace {

using namespace verify;

RC_GTEST_PROP(Ensemble, EqualsItsSingleCalls, ()) {
    const ensemble::Family family = draw_from("family", ensemble::families());
    const ensemble::Scenario scenario{draw_index("variant", family.variant_count),
                                      draw_index("seed", 1U << 20),
                                      1 + draw_index("further members", 20)};
    const auto members = family.draw(Engine::linked(), scenario);
    const Reach reach = draw_reach(Reach::any_bits);
    for (std::size_t edits = draw_index("edits", 8); edits != 0; --edits) {
        const auto numbers = members->numbers_of(draw_index("member", scenario.count));
        if (!numbers.empty()) {
            double* const number = draw_from("number", numbers);
            *number = draw("value", reach);
        }
    }
    Violations violations;
    judge(*members, scenario.seed, violations);
    require_none(violations);
}

} // namespace
} // namespace properties
