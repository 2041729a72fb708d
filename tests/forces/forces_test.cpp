#include "tests/trajectory/trajectory_call.hpp"

namespace tests {
namespace {

using Coefficients = math_engine_aerodynamic_coefficients_f64_t;

/// rho A / 2m is 1.
class Projectile : public testing::Test, protected Scene {
  protected:
    Projectile() {
        math_engine_projectile_f64_init(1, &ball);
        ball.fluid_density_kg_per_m3 = ball.reference_area_m2 = ball.mass_kg = 2;
        ball.characteristic_length_m = 0.5;
    }

    math_engine_status_t evaluate() {
        return math_engine_projectile_acceleration_f64(0, &state, &ball, &linear, &angular);
    }

    void expect(const Vector& exact) {
        ASSERT_EQ(evaluate(), MATH_ENGINE_STATUS_OK) << math_engine_last_error_message();
        EXPECT_LT(distance(linear, exact), 1e-13);
    }

    math_engine_projectile_f64_t ball{};
    Vector linear{}, angular{};
};

TEST_F(Projectile, AddsGravityDragMagnusAndLiftInTheWind) {
    ball.gravity_mps2.z = -10;
    ball.wind_mps.x = -1;
    ball.coefficients = {.drag = 0.5, .lift = 0.25, .magnus = 0.1};
    ball.lift_reference_direction = {7, 0, 7};
    ball.spin_decay_per_second = 0.5;
    state.linear_velocity_mps.x = 3;
    state.angular_velocity_radps.z = 20;
    expect({-8, 8, -6});
    EXPECT_EQ(angular.z, -10);
}

TEST_F(Projectile, LiftsAlongBackspinWithoutAReference) {
    ball.coefficients.lift = 0.25;
    state.linear_velocity_mps.x = 4;
    expect({});
    for (const double backspin : {1e-200, 300.0, 1e200}) {
        state.angular_velocity_radps.y = -backspin;
        expect({0, 0, 4});
    }
}

TEST_F(Projectile, FliesOnWhenLiftPullsItIntoTheVertical) {
    ball.gravity_mps2.z = -10;
    ball.lift_reference_direction.z = 1;
    ball.coefficients.lift = 0.01;
    expect({0, 0, -10});

    TrajectoryCall call(fifth_order, 4);
    call.state.linear_velocity_mps = {5, 0, 50};
    call.force = [&](double time, const State& at, Vector& out_linear, Vector& out_angular) {
        math_engine_projectile_acceleration_f64(time, &at, &ball, &out_linear, &out_angular);
    };
    ASSERT_EQ(call.run(), MATH_ENGINE_STATUS_OK);
    EXPECT_NEAR(call.out.linear_velocity_mps.x, 0, 1e-6);
    EXPECT_LT(call.result.evaluation_count, 10'000U);
}

TEST_F(Projectile, InterpolatesATableAndHoldsItsEdges) {
    double speeds[] = {2, 6};
    const double ratios[] = {0.5, 1.5};
    Coefficients entries[] = {{1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {8, 0, 0}};
    const math_engine_aerodynamic_table_f64_t table{speeds, 2, ratios, 2, entries};
    ball.coefficients_table = &table;
    const auto expect_drag = [&](double speed, double ratio, double drag) {
        state.linear_velocity_mps.x = speed;
        state.angular_velocity_radps.z = 2 * ratio * speed;
        expect({-drag * speed * speed, 0, 0});
    };
    expect_drag(3, 1, 2.5);
    expect_drag(1, 9, 2);
    expect_drag(8, 0, 3);

    entries[1].lift = -1;
    EXPECT_EQ(math_engine_projectile_f64_validate(&ball), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
    speeds[1] = 2;
    EXPECT_EQ(evaluate(), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
}

TEST_F(Projectile, AsksItsCallbackOnlyWhenItMoves) {
    ball.coefficients_callback = [](double speed, double ratio, void*, Coefficients* result) {
        *result = {speed, ratio, 0};
        return math_engine_status_t{speed == 2 ? MATH_ENGINE_STATUS_OK : -1234};
    };
    state.angular_velocity_radps.z = 12;
    expect({});
    state.linear_velocity_mps.x = 2;
    expect({-8, 12, 0});
    state.linear_velocity_mps.x = 3;
    EXPECT_EQ(evaluate(), -1234);
}

TEST_F(Projectile, SurvivesTrialsThatLeaveItsDomainAndExplainsItsOwnFailures) {
    ball.gravity_mps2.z = -10;
    for (const std::uint32_t method : {fifth_order, eighth_order}) {
        TrajectoryCall call(method, std::numeric_limits<double>::max());
        call.state.linear_velocity_mps = {30, 0, 30};
        call.stop_when(MATH_ENGINE_STOP_FALLING,
                       [](double, const State& at) { return at.position_m.z; });
        const auto fly = [&] { return call.run(math_engine_projectile_acceleration_f64, &ball); };
        ball.coefficients_callback = nullptr;
        ASSERT_EQ(fly(), MATH_ENGINE_STATUS_OK) << math_engine_last_error_message();
        EXPECT_NEAR(call.result.local_end_seconds, 6, 1e-9);

        ball.coefficients_callback = [](double speed, double, void*, Coefficients* result) {
            *result = {0.01 - 1e-4 * speed, 0, 0};
            return math_engine_status_t{MATH_ENGINE_STATUS_OK};
        };
        call.request.local_end_seconds = 100;
        math_engine_projectile_f64_validate(nullptr);
        const std::string earlier = math_engine_last_error_message();
        EXPECT_EQ(fly(), MATH_ENGINE_STATUS_OK);
        EXPECT_EQ(math_engine_last_error_message(), earlier);

        // With nothing to stop it, the fall does pass 100 m/s, where the drag turns negative.
        call.conditions.clear();
        call.state.linear_velocity_mps = {0, 0, -99};
        EXPECT_EQ(fly(), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
        EXPECT_NE(std::string(math_engine_last_error_message()).find("drag"), std::string::npos);
    }
}

TEST(RigidBody, SolvesEulersEquationsInTheWorldsFrame) {
    math_engine_rigid_body_f64_t body;
    math_engine_rigid_body_f64_init(1, &body);
    body.mass_kg = 2;
    body.gravity_mps2.z = -10;
    body.body_force_n.x = 6;
    body.inertia_kg_m2 = {.xx = 4, .yy = 5, .zz = 6, .xy = 1, .xz = -1, .yz = 2};
    // In the body, w = (1, 0, 0) has w x I w = (0, 1, 1), and I (1, 2, 3) = (3, 17, 21).
    body.body_torque_nm = {3, 18, 22};
    Scene scene;
    scene.state.orientation = {0.5, 0.5, 0.5, 0.5}; // x to y, y to z, z to x
    scene.state.angular_velocity_radps.y = 1;

    Vector linear{};
    Vector angular{};
    ASSERT_EQ(math_engine_rigid_body_acceleration_f64(0, &scene.state, &body, &linear, &angular),
              MATH_ENGINE_STATUS_OK);
    EXPECT_LT(distance(linear, {0, 3, -10}), 1e-14);
    EXPECT_LT(distance(angular, {3, 1, 2}), 1e-14);

    body.inertia_kg_m2.yz = 5.5;
    EXPECT_EQ(math_engine_rigid_body_f64_validate(&body), MATH_ENGINE_STATUS_INVALID_ARGUMENT);
}

} // namespace
} // namespace tests
