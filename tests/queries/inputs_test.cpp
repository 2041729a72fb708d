// The generators must reach what their regions are named for.
#include "verify/inputs/doubles.hpp"
#include "verify/inputs/queries.hpp"
#include "verify/oracles/motion/query.hpp"

#include <gtest/gtest.h>

namespace {

using namespace verify;

/// The share of a region's cases that meet a condition.
template <class Arguments, class Condition>
double share(Generator generator, Region region, const Condition& condition) {
    constexpr std::uint64_t count = 3000;
    int met = 0;
    for (std::uint64_t index = 0; index < count; ++index) {
        Random random(index);
        met += condition(unpack<Arguments>(draw_query(generator, region, random, index))) ? 1 : 0;
    }
    return met / static_cast<double>(count);
}

TEST(Inputs, ReachEveryExponent) {
    Random random(1);
    for (int exponent = lowest_exponent; exponent <= highest_exponent; ++exponent) {
        ASSERT_EQ(std::ilogb(with_exponent(random, exponent)), exponent);
    }
}

TEST(Inputs, ExtremeRegionsAreExtreme) {
    const auto is_subnormal = [](const Triple& v) { return std::fpclassify(v.x) == FP_SUBNORMAL; };
    const auto is_huge = [](const Triple& v) { return largest(v) > 1e300; };
    EXPECT_GT(share<Triple>(draw_linear, Region::subnormal, is_subnormal), 0.1);
    EXPECT_GT(share<Triple>(draw_linear, Region::near_overflow, is_huge), 0.1);
}

TEST(Inputs, TermsCancel) {
    const auto stops = [](const LinearArguments& a) {
        const auto& body = a.state.linear;
        return largest(body.velocity + a.interval * body.acceleration) <
               1e-9 * largest(body.velocity);
    };
    EXPECT_GT(share<LinearArguments>(draw_linear, Region::cancelling, stops), 0.2);

    const auto balances = [](const reference::BodyInFlow& body) {
        const auto load = reference::aerodynamic_load<double>(body, 0);
        return norm(load.force) < 1e-9 * load.lift_magnitude;
    };
    EXPECT_GT(share<reference::BodyInFlow>(draw_aerodynamic, Region::cancelling, balances), 0.03);
}

TEST(Inputs, ThresholdsAreMet) {
    const auto at_the_edge_of_lift = [](const reference::BodyInFlow& body) {
        const double sine = norm(cross(unit(body.flow), unit(body.lift_reference)));
        return std::abs(sine / 0x1p-39 - 1) < 1e-3;
    };
    EXPECT_GT(
        share<reference::BodyInFlow>(draw_aerodynamic, Region::threshold, at_the_edge_of_lift),
        0.03);

    const auto at_the_limit = [](const reference::Pursuit& p) {
        return std::abs(reference::spring<double>(p, 0).demand / p.acceleration_limit - 1) < 1e-14;
    };
    EXPECT_GT(share<reference::Pursuit>(draw_spring, Region::threshold, at_the_limit), 0.05);
}

} // namespace
