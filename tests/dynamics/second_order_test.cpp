#include <math_engine/math_engine_dynamics.h>

#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <vector>

namespace {

/// `count` copies of one particle under a = push - stiffness x. The default reaches both the wide
/// and the narrow part of a sweep.
struct Particles {
    double push = 0;
    double stiffness = 0;
    std::size_t written;
    std::vector<double> x, v, previous, new_x, new_v, new_previous;
    math_engine_integrator_step_request_f64_t request{};
    math_engine_integrator_step_result_f64_t result{};

    Particles(std::uint32_t method, double position, double velocity, double step,
              std::size_t count = 11)
        : written(count), x(count, position), v(count, velocity), previous(count), new_x(count),
          new_v(count), new_previous(count) {
        math_engine_integrator_step_request_f64_init(method, &request);
        math_engine_integrator_step_result_f64_init(&result);
        request.requested_step_seconds = step;
    }

    static math_engine_status_t force(double, const double* position, const double*, std::size_t,
                                      void* user_data, double* out) {
        const auto& self = *static_cast<Particles*>(user_data);
        for (std::size_t i = 0; i < self.written; ++i) {
            out[i] = self.push - self.stiffness * position[i];
        }
        return MATH_ENGINE_STATUS_OK;
    }

    math_engine_status_t run() {
        math_engine_context_t context;
        math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
        std::vector<double> workspace(4 * x.size());
        return math_engine_second_order_step_f64(force, this, x.data(), v.data(), previous.data(),
                                                 x.size(), &request, &context, workspace.data(),
                                                 workspace.size(), new_x.data(), new_v.data(),
                                                 new_previous.data(), &result);
    }

    void expect(double position, double velocity) {
        ASSERT_EQ(run(), MATH_ENGINE_STATUS_OK);
        EXPECT_EQ(new_x, std::vector(x.size(), position));
        EXPECT_EQ(new_v, std::vector(x.size(), velocity));
        EXPECT_EQ(new_previous, x);
        EXPECT_DOUBLE_EQ(result.final_state_norm,
                         std::sqrt(x.size()) * std::hypot(position, velocity));
    }
};

constexpr std::uint32_t position_verlet = MATH_ENGINE_SECOND_ORDER_POSITION_VERLET_F64;
constexpr std::uint32_t velocity_verlet = MATH_ENGINE_SECOND_ORDER_VELOCITY_VERLET_F64;

TEST(SecondOrder, EachMethodTakesItsOwnStepOfASpring) {
    const double expected[][2] = {{2.5, 2}, {2, 2}, {2.25, 1.375}, {2.25, 1.375}};
    for (std::uint32_t method = 1; method <= 4; ++method) {
        Particles spring(method, 1, 3, 0.5);
        spring.stiffness = 2;
        spring.previous.assign(11, 1 - 0.5 * 3 - 0.25);
        spring.expect(expected[method - 1][0], expected[method - 1][1]);
    }
}

TEST(SecondOrder, VelocityVerletIsExactForAConstantForce) {
    Particles falling(velocity_verlet, 0, 3, 0.5);
    falling.push = 2;
    falling.expect(1.75, 4);
}

TEST(SecondOrder, PositionVerletKeepsItsVelocityThroughACutStep) {
    Particles coasting(position_verlet, 0, 0, 0.1);
    coasting.previous.assign(11, -0.1);
    coasting.request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
    coasting.request.event_boundary_local_seconds = 0.05;
    coasting.expect(0.05, 1);
}

TEST(SecondOrder, ABoundaryAtTheStartCopiesTheState) {
    Particles still(velocity_verlet, 3, 4, 1);
    still.request.flags = MATH_ENGINE_INTEGRATOR_REQUEST_EVENT_BOUNDARY;
    still.expect(3, 4);
    EXPECT_EQ(still.result.evaluation_count, 0U);
}

TEST(SecondOrder, TheNormSurvivesSquaresOutOfRange) {
    Particles(velocity_verlet, 1e200, 0, 1).expect(1e200, 0);
    Particles(velocity_verlet, 1e-200, 0, 1).expect(1e-200, 0);
}

TEST(SecondOrder, TellsAnUnwrittenElementFromAnOverflow) {
    for (std::uint32_t method = 1; method <= 4; ++method) {
        Particles particles(method, 0, 0, 4);
        particles.push = DBL_MAX;
        EXPECT_EQ(particles.run(), MATH_ENGINE_STATUS_OVERFLOW);
        particles.push = 1;
        particles.written = 10;
        EXPECT_EQ(particles.run(), MATH_ENGINE_STATUS_NON_FINITE);
        EXPECT_EQ(particles.new_v, std::vector(11, 0.0));
    }
}

} // namespace
