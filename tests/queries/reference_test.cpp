// The motion models against closed forms.
#include "reference/ball.hpp"
#include "reference/real.hpp"
#include "verify/inputs/arguments.hpp"

#include <gtest/gtest.h>

namespace {

using namespace reference;

template <class T>
class Models : public testing::Test {
  protected:
    /// Equal to 30 digits.
    static bool is(const T& value, const T& expected) {
        return abs(value - expected) <= T(1e-30) * (T(1) + abs(expected));
    }
    static bool is(const Vector<T>& v, const Vector<T>& expected) {
        return is(v.x, expected.x) && is(v.y, expected.y) && is(v.z, expected.z);
    }
};

using Numbers = testing::Types<Ball, Real128>;
TYPED_TEST_SUITE(Models, Numbers);

TYPED_TEST(Models, LinearAndRelativeMotion) {
    const Kinematics<double> body{{1, 2, 3}, {3, 0, -1}, {2, -4, 0}};
    const auto later = linear_motion<TypeParam>(body, 0.5);
    EXPECT_TRUE(this->is(later.position, {2.75, 1.5, 2.5}));
    EXPECT_TRUE(this->is(later.velocity, {4, -2, -1}));

    const auto seen = relative_motion<TypeParam>(body, {{1, 0, 0}, {0, 1, 0}, {2, 0, 8}}, 0.5);
    EXPECT_TRUE(this->is(seen.position, {1.5, 1, 1.5}));
    EXPECT_TRUE(this->is(seen.velocity, {3, -3, -5}));
    EXPECT_TRUE(this->is(seen.acceleration, {0, -4, -8}));
}

// Half of density times area is 3, the speed is 5, and the lift points along (-4, 3, 0)/5.
TYPED_TEST(Models, AerodynamicLoad) {
    const BodyInFlow body{{3, 4, 0}, {1, 0, 0}, {0, 7, 0}, 2, 3, 0.5, 4, 1, 2, -0.25};
    const auto load = aerodynamic_load<TypeParam>(body, 0);
    EXPECT_TRUE(this->is(load.drag_magnitude, 75));
    EXPECT_TRUE(this->is(load.lift_magnitude, 150));
    EXPECT_TRUE(this->is(load.magnus, {0, 0, -3}));
    EXPECT_TRUE(this->is(load.force, {-45 - 120, -60 + 90, -3}));
    EXPECT_TRUE(this->is(load.acceleration, {-41.25, 7.5, -0.75}));
    EXPECT_TRUE(this->is(aerodynamic_load<TypeParam>(body, 4).force, {0, 0, 0}));
}

TYPED_TEST(Models, SpinDecay) {
    // 1/e = 0.36787944117144232159552377016146087
    const TypeParam retention = TypeParam(0.36787944117144233) + -1.2428753672788363e-17;
    const auto decayed = spin_decay<TypeParam>({{2, 0, -1}, 4, 0.25});
    EXPECT_TRUE(this->is(decayed.retention, retention));
    EXPECT_TRUE(this->is(decayed.spin, {2 * retention, 0, -retention}));
}

// The spin is half of its maximum, and the cosine is 3/5 or its opposite.
TYPED_TEST(Models, LegacyScale) {
    LegacyCurve curve{{3, 4, 0}, {2, 0, 0}, 10, 0.625, 2.5, 0, 1.5};
    EXPECT_TRUE(this->is(legacy_scale<TypeParam>(curve, 0).clamped, 0.8125));
    EXPECT_TRUE(this->is(legacy_scale<TypeParam>(curve, 2).raw, 1));
    curve.velocity.x = -2;
    EXPECT_TRUE(this->is(legacy_scale<TypeParam>(curve, 0).raw, 1.75));
    EXPECT_TRUE(this->is(legacy_scale<TypeParam>(curve, 0).clamped, 1.5));
    curve.max_spin = 1;
    EXPECT_TRUE(this->is(legacy_scale<TypeParam>(curve, 0).raw, 2.5));
}

// The target is 5 m away along (3, 4, 0)/5, and closing at 5 m/s.
TYPED_TEST(Models, SpringAndAvoidance) {
    Pursuit pursuit{{3, 4, 0}, {-3, -4, 9}, 2, 3, 10, 100};
    EXPECT_TRUE(this->is(spring<TypeParam>(pursuit, 0).acceleration, {-15, -20, 0}));
    EXPECT_TRUE(this->is(spring<TypeParam>(pursuit, 0).score, 5));
    EXPECT_TRUE(this->is(spring<TypeParam>(pursuit, 4).acceleration, {-19, 0, 0}));
    EXPECT_TRUE(this->is(avoidance<TypeParam>(pursuit, 0).acceleration, {-10.5, -14, 0}));
    pursuit.acceleration_limit = 5;
    EXPECT_TRUE(this->is(spring<TypeParam>(pursuit, 0).acceleration, {-3, -4, 0}));
    EXPECT_TRUE(this->is(spring<TypeParam>(pursuit, 0).demand, 25));
    pursuit.velocity = {30, 40, 0};
    EXPECT_TRUE(this->is(avoidance<TypeParam>(pursuit, 0).acceleration, {0, 0, 0}));
    pursuit.desired_distance = 4;
    EXPECT_TRUE(this->is(avoidance<TypeParam>(pursuit, 0).score, 0));
}

TYPED_TEST(Models, Encirclement) {
    const auto acceleration = [](const Pursuit& pursuit, Tangent tangent) {
        return encirclement<TypeParam>(pursuit, 0, tangent).acceleration;
    };
    // On its circle at its speed, the body needs the centripetal acceleration alone.
    EXPECT_TRUE(this->is(acceleration({{3, 4, 0}, {0, 0, 10}, 4, 7, 5, 100}, Tangent::of_motion),
                         {12, 16, 0}));
    EXPECT_TRUE(this->is(acceleration({{3, 4, 0}, {0, 0, 0}, 4, 1, 5, 100}, Tangent::fallback),
                         {12 + 8, 16 - 6, 0}));
    EXPECT_TRUE(this->is(acceleration({{0, 0, 5}, {0, 0, 0}, 4, 1, 5, 100}, Tangent::fallback),
                         {0, 10, 20}));
    EXPECT_TRUE(this->is(acceleration({{0, 0, 0}, {0, 0, 0}, 4, 1, 5, 100}, Tangent::fallback),
                         {0, -10, 0}));
}

TEST(Reference, KeepsATinyTermBetweenHugeOnesThatCancel) {
    const Kinematics<double> body{{1e300, 0, 0}, {1e-300, 0, 0}, {-2e300, 0, 0}};
    EXPECT_TRUE(
        with_rising_precision([&] { return linear_motion<Ball>(body, 1).position.x == 1e-300; }));
    EXPECT_EQ(linear_motion<Real128>(body, 1).position.x, 0);
}

TEST(Reference, NormalisesTheSmallestQuaternion) {
    const auto q = unit(Quaternion<Ball>{0x1p-1074, {0x1p-1074, -0x1p-1074, 0x1p-1074}});
    EXPECT_TRUE(q.w == 0.5 && q.v.y == -0.5);
}

} // namespace
