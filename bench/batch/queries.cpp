// The batch queries, with every output and bound, beside a loop of the bare formula.
#include <math_engine/math_engine_batch.h>

#include "bench/harness/race.hpp"
#include "bench/queries/bare.hpp"

#include <memory>
#include <random>

namespace bench {
namespace {

using Vector = math_engine_vec3_f64_t;

constexpr std::size_t count = 1'000;
constexpr std::uint64_t frame = 1;

/// The same bodies as an array of structs and as a structure of arrays.
template <class Body>
struct Crowd {
    std::vector<Body> bodies = std::vector<Body>(count);
    std::vector<math_engine_status_t> statuses = std::vector<math_engine_status_t>(count);
    std::vector<std::uint32_t> flags = std::vector<std::uint32_t>(count);
    math_engine_context_t context;
    math_engine_batch_range_t range;

    Crowd() {
        math_engine_context_init(MATH_ENGINE_MODE_PC_PRECISION, &context);
        math_engine_batch_range_init(0, count, &range);
    }

    double* blank() { return arrays_.emplace_back(count).data(); }
    math_engine_batch_vec3_f64_t blanks() { return {blank(), blank(), blank()}; }

    /// Gives each body a number within a tenth of `usual`.
    double* draw(double Body::*field, double usual) {
        return draw([=](Body& body) -> double& { return body.*field; }, usual, usual / 10);
    }

    template <class Arrays>
    void draw(Vector Body::*field, double size, Arrays& out) {
        const auto axis = [&](double Vector::*part) {
            return draw([=](Body& body) -> double& { return body.*field.*part; }, 0, size);
        };
        out = {axis(&Vector::x), axis(&Vector::y), axis(&Vector::z)};
    }

  private:
    template <class Number>
    double* draw(Number number, double middle, double spread) {
        std::uniform_real_distribution<double> values(middle - spread, middle + spread);
        double* const array = blank();
        for (std::size_t i = 0; i < count; ++i) {
            array[i] = number(bodies[i]) = values(bits_);
        }
        return array;
    }

    std::vector<std::vector<double>> arrays_;
    std::mt19937_64 bits_{1};
};

/// Each contender gives one output of the last body. The bare formula writes all its results to one
/// struct, which stays in the first-level cache.
template <class Ours, class Theirs>
Field beside_bare(Ours ours, Theirs theirs) {
    require(std::abs(ours() / theirs() - 1) < 1e-9, "the answers differ");
    return {repeat(ours),
            {{"a loop of the bare formula", repeat(theirs)}},
            std::string("For each body, on ") + math_engine_batch_instruction_set(0),
            count};
}

Field linear() {
    using State = math_engine_motion_state_f64_t;
    constexpr double interval = 2;
    const auto crowd = std::make_shared<Crowd<State>>();
    math_engine_batch_state_f64_t in;
    math_engine_batch_state_f64_init(frame, &in);
    math_engine_batch_state_f64_t out = in;
    crowd->draw(&State::position_m, 100, in.position_m);
    crowd->draw(&State::linear_velocity_mps, 40, in.linear_velocity_mps);
    crowd->draw(&State::linear_acceleration_mps2, 10, in.linear_acceleration_mps2);
    out.position_m = crowd->blanks();
    out.linear_velocity_mps = crowd->blanks();
    double* const bounds = crowd->blank();
    return beside_bare(
        [=] {
            std::size_t failed = count;
            math_engine_batch_linear_evaluate_f64(&in, interval, &crowd->range, &crowd->context,
                                                  &out, bounds, crowd->statuses.data(), &failed);
            return failed == 0 ? out.position_m.x[count - 1] : 0;
        },
        [=] {
            State next{};
            for (const State& state : crowd->bodies) {
                bare_linear(state, interval, next);
            }
            return next.position_m.x;
        });
}

Field aerodynamic() {
    using Body = math_engine_aerodynamic_input_f64_t;
    const auto crowd = std::make_shared<Crowd<Body>>();
    for (Body& body : crowd->bodies) {
        math_engine_aerodynamic_input_f64_init(frame, &body);
    }
    math_engine_batch_aerodynamic_input_f64_t in;
    math_engine_batch_aerodynamic_input_f64_init(crowd->bodies.data(), &in);
    crowd->draw(&Body::relative_flow_velocity_mps, 40, in.relative_flow_velocity_mps);
    crowd->draw(&Body::spin_radps, 260, in.spin_radps);
    crowd->draw(&Body::lift_reference_direction, 1, in.lift_reference_direction);
    in.fluid_density_kg_per_m3 = crowd->draw(&Body::fluid_density_kg_per_m3, 1.2);
    in.reference_area_m2 = crowd->draw(&Body::reference_area_m2, 0.00426);
    in.characteristic_length_m = crowd->draw(&Body::characteristic_length_m, 0.0369);
    in.mass_kg = crowd->draw(&Body::mass_kg, 0.145);
    in.drag_coefficient = crowd->draw(&Body::drag_coefficient, 0.35);
    in.lift_coefficient = crowd->draw(&Body::lift_coefficient, 0.2);
    in.magnus_coefficient = crowd->draw(&Body::magnus_coefficient, 0.4);
    math_engine_batch_aerodynamic_output_f64_t out;
    math_engine_batch_aerodynamic_output_f64_init(&out);
    for (auto* const vector : {&out.force_n, &out.acceleration_mps2, &out.magnus_force_n}) {
        *vector = crowd->blanks();
    }
    for (double** const array : {&out.drag_n, &out.lift_n, &out.residual_n, &out.error_bound}) {
        *array = crowd->blank();
    }
    out.flags = crowd->flags.data();
    return beside_bare(
        [=] {
            std::size_t failed = count;
            math_engine_batch_aerodynamic_load_f64(&in, &crowd->range, &crowd->context, &out,
                                                   crowd->statuses.data(), &failed);
            return failed == 0 ? out.acceleration_mps2.x[count - 1] : 0;
        },
        [=] {
            math_engine_motion_model_result_f64_t result{};
            for (const Body& body : crowd->bodies) {
                bare_aerodynamic_load(body, result);
            }
            return result.secondary_vector.x;
        });
}

std::vector<Race> races() {
    return {{"batch.bare.aerodynamic", "Batch aerodynamic load, 1e3 bodies", 1.5, aerodynamic},
            {"batch.bare.linear", "Batch propagation, 1e3 bodies", 1.5, linear}};
}

const Registration registration(races);

} // namespace
} // namespace bench
