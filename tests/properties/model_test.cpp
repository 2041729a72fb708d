// The engine's parser against the reference's, on random formulas.
#include "tests/properties/generators.hpp"
#include "verify/framework/study.hpp"

namespace properties {
namespace {

RC_GTEST_PROP(Model, BothParsersReadAnySpellingAlike, ()) {
    const auto seed = static_cast<double>(
        *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>())));
    RC_ASSERT(violations(verify::find_study("model.formulas"), verify::Engine::linked(), {seed}) ==
              "");
}

} // namespace
} // namespace properties
