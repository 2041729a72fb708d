// Fixed steps of many rigid bodies. Their states are the columns of a matrix with 13 rows:
// position, velocity, orientation and angular velocity.
#include "batch_forces.hpp"
#include "rows.hpp"

#include <optional>

namespace native {
namespace {

/// The mass, the three principal moments, and the quaternion of the principal axes.
constexpr std::size_t mass_rows = 8;

/// From rows of the mass and the tensor's entries xx, yy, zz, xy, xz and yz.
py::tuple mass_properties(const py::list& arrays) {
    math_engine_mass_properties_f64_t body{};
    return for_each_row<7, mass_rows>(arrays, [&](Row& row) {
        const double mass = row.number();
        const math_engine_inertia_f64_t tensor{row.number(), row.number(), row.number(),
                                               row.number(), row.number(), row.number()};
        const auto status = math_engine_mass_properties_f64_from_tensor(mass, &tensor, &body);
        const auto& axes = body.principal_axes;
        row.write(body.mass_kg, body.principal_moments_kg_m2, axes.w, axes.x, axes.y, axes.z);
        return status;
    });
}

/// A matrix of `mass_rows` rows, with a column for each body.
class Masses {
  public:
    Masses(const py::object& matrix, std::size_t count) : rows_(matrix) {
        if (rows_.size() != mass_rows * count) {
            throw py::value_error("each body needs its mass properties");
        }
        const math_engine_inertia_f64_t sphere{1, 1, 1, 0, 0, 0};
        check(math_engine_mass_properties_f64_from_tensor(1, &sphere, &unused_));
        check(math_engine_batch_mass_properties_f64_init(&unused_, &each));
        const double* row = rows_.data();
        const auto next = [&] { return std::exchange(row, row + count); };
        each.mass_kg = next();
        each.principal_moments_kg_m2 = {next(), next(), next()};
        each.principal_axes = {next(), next(), next(), next()};
    }

    math_engine_batch_mass_properties_f64_t each{};

  private:
    Doubles<const double> rows_;
    math_engine_mass_properties_f64_t unused_{}; ///< The shared description must be valid.
};

math_engine_batch_state_f64_t describe_states(double* rows, std::size_t count) {
    const auto next = [&] { return std::exchange(rows, rows + count); };
    math_engine_batch_state_f64_t state;
    check(math_engine_batch_state_f64_init(batch_frame, &state));
    state.position_m = {next(), next(), next()};
    state.linear_velocity_mps = {next(), next(), next()};
    state.orientation = {next(), next(), next(), next()};
    state.angular_velocity_radps = {next(), next(), next()};
    return state;
}

/// Moves the states in place. Gives the status, message, body and time of the first failure.
/// With masses, the method is an inertial one.
py::tuple step_bodies(const py::object& states, const py::object& force,
                      const py::object& given_masses, std::uint32_t method, double start,
                      double length, std::uint64_t steps) {
    const Doubles<double> rows(states);
    const std::size_t count = rows.size() / state_rows;
    const auto state = describe_states(rows.data(), count);
    Interrupt interrupt;
    const auto context = interrupt.context(MATH_ENGINE_MODE_PC_PRECISION);
    PythonForce python_force{force, interrupt};
    std::optional<Projectiles> projectiles;
    if (py::isinstance<py::dict>(force)) {
        projectiles.emplace(force, count);
    }
    void* const data = projectiles ? static_cast<void*>(&projectiles->each) : &python_force;
    std::optional<Masses> masses;
    if (!given_masses.is_none()) {
        masses.emplace(given_masses, count);
    }
    math_engine_integrator_step_request_f64_t request;
    check(math_engine_integrator_step_request_f64_init(method, &request));
    request.requested_step_seconds = length;
    std::size_t room = 0;
    // Every batch step, the inertial one too, takes the same workspace.
    check(math_engine_batch_rigid_workspace_count_f64(MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64, &room));
    std::vector<double> workspace(room);
    std::vector<math_engine_status_t> statuses(count);

    const auto fails = [&](std::size_t first, std::size_t bodies) {
        math_engine_batch_range_t range;
        check(math_engine_batch_range_init(first, bodies, &range));
        std::size_t failed = 0;
        if (masses) {
            check(math_engine_batch_inertial_step_f64(
                projectiles ? math_engine_batch_projectile_load_f64 : PythonForce::load, data,
                &masses->each, &state, &range, &request, &context, workspace.data(), room, &state,
                statuses.data(), &failed));
        } else {
            check(math_engine_batch_rigid_step_f64(
                projectiles ? math_engine_batch_projectile_acceleration_f64 : PythonForce::call,
                data, &state, &range, &request, &context, workspace.data(), room, &state,
                statuses.data(), &failed));
        }
        interrupt.rethrow();
        return failed > 0;
    };
    std::size_t body = 0;
    math_engine_status_t status = MATH_ENGINE_STATUS_OK;
    {
        const Unlocked unlocked;
        request.local_start_seconds = start;
        for (std::uint64_t k = 0; k < steps && status == MATH_ENGINE_STATUS_OK; ++k) {
            if (fails(0, count)) {
                while ((status = statuses[body]) == MATH_ENGINE_STATUS_OK) {
                    ++body;
                }
                fails(body, 1); // The message was that of any one failure.
            } else {
                request.local_start_seconds += length;
            }
        }
    }
    return py::make_tuple(status, math_engine_last_error_message(), body,
                          request.local_start_seconds);
}

} // namespace

void bind_batch(py::module_& module) {
    module.attr("RIGID_METHODS") = std::map<std::string, int>{
        {"explicit_euler", MATH_ENGINE_RIGID_INTEGRATOR_EXPLICIT_EULER_F64},
        {"semi_implicit_euler", MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64},
        {"velocity_verlet", MATH_ENGINE_RIGID_INTEGRATOR_VELOCITY_VERLET_F64},
        {"rk4", MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64}};
    module.attr("INERTIAL_SPLITTING") = int{MATH_ENGINE_INERTIAL_SPLITTING_F64};
    module.def("mass_properties", mass_properties);
    module.def("step_bodies", step_bodies);
}

} // namespace native
