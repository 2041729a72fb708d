// Cases with a closed-form answer, most of them where other libraries went wrong.
#include <math_engine/math_engine.h>

#include "reference/ball.hpp"

#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>

namespace {

class Query : public testing::TestWithParam<uint32_t> {
  protected:
    void SetUp() override {
        ASSERT_EQ(math_engine_context_init(GetParam(), &context), 0);
        ASSERT_EQ(math_engine_motion_state_f64_init(1, &state), 0);
        ASSERT_EQ(math_engine_motion_result_f64_init(&moved), 0);
        ASSERT_EQ(math_engine_motion_model_result_f64_init(&model), 0);
        ASSERT_EQ(math_engine_aerodynamic_input_f64_init(1, &body), 0);
        body.fluid_density_kg_per_m3 = 2;
        body.reference_area_m2 = 0.5;
        body.characteristic_length_m = 0.25;
        body.mass_kg = 4;
        body.drag_coefficient = 2;
        body.lift_coefficient = 4;
        body.magnus_coefficient = -8;
    }

    math_engine_status_t move(double seconds) {
        return math_engine_motion_linear_evaluate_f64(&state, seconds, &context, &moved);
    }

    math_engine_status_t load() {
        return math_engine_motion_aerodynamic_load_f64(&body, &context, &model);
    }

    math_engine_status_t decay(const math_engine_vec3_f64_t& spin, double rate, double seconds) {
        return math_engine_motion_spin_decay_f64(&spin, rate, seconds, 1, &context, &model);
    }

    math_engine_context_t context{};
    math_engine_motion_state_f64_t state{};
    math_engine_motion_result_f64_t moved{};
    math_engine_aerodynamic_input_f64_t body{};
    math_engine_motion_model_result_f64_t model{};
};

INSTANTIATE_TEST_SUITE_P(InEachMode, Query,
                         testing::Values(MATH_ENGINE_MODE_GAME_FAST, MATH_ENGINE_MODE_PC_PRECISION,
                                         MATH_ENGINE_MODE_FULL));

TEST_P(Query, TheLeastAccelerationIsNotHalvedToNothing) {
    state.linear_acceleration_mps2.x = 0x1p-1074;
    ASSERT_EQ(move(0x1p500), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(moved.state.position_m.x, 0x1p-75);
}

TEST_P(Query, ATermMayOverflowWhereTheSumDoesNot) {
    state.position_m.x = -0x1.8p1023;
    state.linear_velocity_mps.x = 0x1p1023;
    ASSERT_EQ(move(2), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(moved.state.position_m.x, 0x1p1022);
    EXPECT_EQ(move(4), MATH_ENGINE_STATUS_OVERFLOW);
    EXPECT_EQ(moved.local_interval_seconds, 2);
}

TEST_P(Query, CloseBodiesFarFromTheOriginLoseNothing) {
    state.position_m.x = 0x1p52;
    math_engine_motion_state_f64_t subject = state;
    subject.position_m.x += 1;
    subject.linear_velocity_mps.x = 0x1p-30;
    ASSERT_EQ(math_engine_motion_relative_linear_f64(&subject, &state, 1, &context, &moved), 0);
    EXPECT_EQ(moved.state.position_m.x, 1 + 0x1p-30);
    EXPECT_LT(moved.error_bound, 1e-15);
}

TEST_P(Query, TheThreeLoadsPointAsTheirFormulasSay) {
    body.relative_flow_velocity_mps = {4, 0, 0};
    body.spin_radps = {0, 0, 3};
    body.lift_reference_direction = {7, 0, 2};
    ASSERT_EQ(load(), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(model.vector_value.x, -16);
    EXPECT_EQ(model.vector_value.y, -24);
    EXPECT_EQ(model.vector_value.z, 32);
    EXPECT_EQ(model.secondary_vector.z, 8);
}

TEST_P(Query, StillAirGivesNoLoad) {
    body.spin_radps = {1, 2, 3};
    ASSERT_EQ(load(), MATH_ENGINE_STATUS_OK);
    EXPECT_NE(model.flags & MATH_ENGINE_RESULT_FLAG_DEGENERATE, 0U);
    EXPECT_EQ(model.vector_value.x, 0);
}

TEST_P(Query, ALiftReferenceOfAnyLengthWillDo) {
    body.relative_flow_velocity_mps = {4, 0, 0};
    for (const double length : {0x1p-1074, DBL_MAX}) {
        body.lift_reference_direction = {0, length, 0};
        ASSERT_EQ(load(), MATH_ENGINE_STATUS_OK);
        EXPECT_EQ(model.vector_value.y, 32);
        body.lift_reference_direction = {length, 0, 0};
        EXPECT_EQ(load(), MATH_ENGINE_STATUS_DEGENERATE);
    }
}

TEST_P(Query, DecayComposesWithinItsSummedBounds) {
    using reference::Ball;
    const reference::WorkingPrecision precision(191);
    for (const int calls : {1, 3, 20}) {
        const double seconds = 0.1 / calls;
        Ball bounds;
        model.vector_value = {100, 0, 0};
        for (int i = 0; i < calls; ++i) {
            ASSERT_EQ(decay(model.vector_value, 30, seconds), MATH_ENGINE_STATUS_OK);
            bounds = bounds + model.error_bound;
        }
        // The intervals are doubles, and do not add up to exactly a tenth.
        const Ball exact = 100 * exp(Ball(-30.0 * calls) * seconds);
        EXPECT_NEAR(exact.to_double(), 4.978706836786394, 2e-15);
        EXPECT_TRUE(abs(model.vector_value.x - exact) <= bounds) << calls;
    }
}

TEST_P(Query, AHugeSpinOutlivesItsRetention) {
    ASSERT_EQ(decay({0x1p1000, 0, 0}, 1, 1000), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(model.scalar_value, 0);
    EXPECT_NEAR(std::log(model.vector_value.x), 1000 * std::log(2.0) - 1000, 1e-12);
    ASSERT_EQ(decay({DBL_MAX, 0, 0}, DBL_MAX, DBL_MAX), MATH_ENGINE_STATUS_OK);
    EXPECT_EQ(model.vector_value.x, 0);
    EXPECT_GT(model.error_bound, 0);
}

TEST_P(Query, BodiesAtOnePointAreSteeredAlongAnAxis) {
    // With k1 = 4, k2 = 3 and d0 = 2: −k1·d0 along x twice, then k2·√k1·d0 along x̂ × ẑ.
    for (const auto kind :
         {MATH_ENGINE_MOTION_CANDIDATE_SPRING, MATH_ENGINE_MOTION_CANDIDATE_AVOIDANCE,
          MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT}) {
        math_engine_motion_candidate_input_f64_t input;
        math_engine_motion_candidate_output_f64_t output;
        ASSERT_EQ(math_engine_motion_candidate_input_f64_init(kind, 1, &input), 0);
        ASSERT_EQ(math_engine_motion_candidate_output_f64_init(kind, 1, &output), 0);
        input.primary_gain = 4;
        input.secondary_gain = 3;
        input.desired_distance_m = 2;
        input.acceleration_limit_mps2 = 100;
        ASSERT_EQ(math_engine_motion_candidate_evaluate_f64(&input, &context, &output), 0);
        const bool circles = kind == MATH_ENGINE_MOTION_CANDIDATE_ENCIRCLEMENT;
        EXPECT_NE(output.flags & MATH_ENGINE_RESULT_FLAG_DEGENERATE, 0U);
        EXPECT_EQ(output.acceleration_mps2.x, circles ? 0 : -8);
        EXPECT_EQ(output.acceleration_mps2.y, circles ? -12 : 0);
    }
}

} // namespace
