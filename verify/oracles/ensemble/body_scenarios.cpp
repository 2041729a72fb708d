#include "verify/oracles/ensemble/scenario.hpp"

namespace verify::ensemble {
namespace {

using abi::State;
using abi::Vec3;
using Projectile = math_engine_projectile_f64_t;
using RigidBody = math_engine_rigid_body_f64_t;

Vec3 draw_vector(Random& random, double size) {
    return {draw_between(random, -size, size), draw_between(random, -size, size),
            draw_between(random, -size, size)};
}

Vec3 draw_vector_or_none(Random& random, double size) {
    return random.chance(0.5) ? draw_vector(random, size) : Vec3{};
}

/// With no spin, a spin about an axis of the frame, or any. Some rest, and some are on the ground.
State draw_start(Random& random, double fastest_spin) {
    State state = abi::state_at_rest(abi::frame);
    state.position_m = {draw_between(random, -1, 1), 0, draw_between(random, 0, 4)};
    if (random.chance(0.9)) {
        state.linear_velocity_mps = draw_vector(random, random.chance(0.5) ? 8 : 32);
    }
    const double spin = fastest_spin * random.pick(std::array{1e-9, 0.1, 0.1, 1.0});
    const Vec3 any = draw_vector(random, spin);
    state.angular_velocity_radps = random.pick(std::array{Vec3{}, Vec3{0, spin, 0}, any, any});
    if (random.chance(0.5)) {
        const auto [x, y, z] = draw_vector(random, 1);
        const double length = std::sqrt(1 + x * x + y * y + z * z) +
                              random.pick(std::array{0.0, 0.0, 0.0, 5e-7, -5e-7});
        state.orientation = {1 / length, x / length, y / length, z / length};
    }
    if (random.chance(0.2)) {
        state.linear_acceleration_mps2 = state.angular_acceleration_radps2 = draw_vector(random, 1);
    }
    return state;
}

Bodies::Coefficients draw_coefficients(Random& random) {
    return {draw_between(random, 0, 0.8), random.chance(0.5) ? 0 : draw_between(random, 0, 0.4),
            draw_between(random, -0.5, 0.5)};
}

/// Some have a fault, which only the members that come upon it may notice.
const math_engine_aerodynamic_table_f64_t* draw_table(Random& random, Bodies& bodies) {
    Bodies::Table& table = bodies.tables.emplace_back();
    const auto fill = [&](std::vector<double>& axis, double reach) {
        axis.resize(random.pick(std::array<std::size_t, 6>{1, 2, 3, 3, 5, 70}));
        for (std::size_t i = 0; i < axis.size(); ++i) {
            axis[i] = reach * (static_cast<double>(i) + 0.5) / static_cast<double>(axis.size());
        }
    };
    fill(table.airspeeds, 40);
    fill(table.spin_ratios, 0.5);
    const Bodies::Coefficients usual = draw_coefficients(random);
    table.entries.resize(table.airspeeds.size() * table.spin_ratios.size(), usual);
    for (Bodies::Coefficients& entry : table.entries) {
        entry.drag += random.uniform(0, 0.3) / static_cast<double>(table.entries.size());
    }
    table.view = {table.airspeeds.data(), table.airspeeds.size(), table.spin_ratios.data(),
                  table.spin_ratios.size(), table.entries.data()};
    const double wrong = random.pick(std::array<double, 3>{NAN, -1, 1e308});
    switch (random.below(16)) {
    case 0:
    case 1:
        table.entries[random.index(table.entries.size())].drag = wrong;
        break;
    case 2:
        table.airspeeds[random.index(table.airspeeds.size())] = wrong;
        break;
    case 3:
        table.view.spin_ratio_count = 0;
        break;
    default:
        break;
    }
    return &table.view;
}

Status smooth_fit(double airspeed, double spin_ratio, void* /*user_data*/,
                  Bodies::Coefficients* out) {
    *out = {0.3 + 1 / (5 + airspeed), 0.3 - 0.3 / (1 + spin_ratio), 0.1};
    return ok;
}

/// Its drag is negative at a high speed, and it gives up at a low one.
Status partial_fit(double airspeed, double /*spin_ratio*/, void* /*user_data*/,
                   Bodies::Coefficients* out) {
    *out = {1 - airspeed / 32, 0, airspeed > 3 ? 0.2 : NAN};
    return airspeed > 2 ? ok : airspeed > 1 ? -1000 : 1;
}

enum class Source { constants, table, callback, mixture };

Projectile draw_projectile(Random& random, Bodies& bodies, Source source) {
    auto ball = abi::in_frame<Projectile>(abi::frame);
    ball.gravity_mps2 = {0, 0, random.chance(0.9) ? -9.81 : 0};
    ball.wind_mps = draw_vector_or_none(random, 4);
    ball.lift_reference_direction =
        random.chance(0.2) ? Vec3{0, 0, 1} : draw_vector_or_none(random, 1);
    ball.fluid_density_kg_per_m3 = random.chance(0.9) ? 1.2 : 0;
    ball.reference_area_m2 = 0.004;
    ball.characteristic_length_m = 0.037;
    ball.mass_kg = random.pick(std::array{0.145, 0.145, 0.045, 0.002});
    ball.spin_decay_per_second = random.pick(std::array{0.0, 0.04, 2.0});
    ball.coefficients = draw_coefficients(random);
    source = source == Source::mixture ? static_cast<Source>(random.below(3)) : source;
    if (source == Source::table) {
        const bool is_new =
            bodies.tables.empty() || (bodies.tables.size() < 4 && random.chance(0.1));
        ball.coefficients_table = is_new ? draw_table(random, bodies) : &bodies.tables.back().view;
    } else if (source == Source::callback) {
        ball.coefficients_callback = random.chance(0.8) ? smooth_fit : partial_fit;
    }
    return ball;
}

RigidBody draw_rigid_body(Random& random) {
    auto body = abi::in_frame<RigidBody>(abi::frame);
    body.gravity_mps2 = {0, 0, random.chance(0.8) ? -9.81 : 0};
    body.body_force_n = draw_vector_or_none(random, 8);
    body.body_torque_nm = draw_vector_or_none(random, 1);
    body.mass_kg = draw_between(random, 0.5, 4.5);
    body.inertia_kg_m2 = random.pick(std::array<math_engine_inertia_f64_t, 4>{
        {{1, 1, 1, 0, 0, 0}, {1, 2, 3, 0, 0, 0}, {2, 2, 0.5, 0, 0, 0}, {2, 3, 4, 0.5, -0.3, 0.2}}});
    return body;
}

/// The fields that are no reals, in a state or a force.
template <class Framed>
void spoil_heading(Random& random, Framed& framed) {
    switch (random.below(5)) {
    case 0:
        framed.frame_id = random.below(2);
        break;
    case 1:
        framed.struct_size -= 8;
        break;
    case 2:
        framed.struct_version = 0;
        break;
    case 3:
        framed.unit_system = 0;
        break;
    default:
        framed.reserved[1] = 1;
    }
}

template <class Force>
void spoil_headings(Random& random, Bodies& bodies, std::vector<Force>& forces) {
    const double share = random.chance(0.25) ? 0.1 : 0;
    for (std::size_t member = 0; member < bodies.size; ++member) {
        if (random.chance(share)) {
            spoil_heading(random, bodies.initial[member]);
        }
        if (member < forces.size() && random.chance(share)) {
            spoil_heading(random, forces[member]);
        }
        if (!bodies.shares_force && random.chance(share)) { // A frame of its own is no fault.
            bodies.initial[member].frame_id = forces[member].frame_id = 100 + member;
        }
    }
}

constexpr math_engine_stop_f64_fn users_stops[] = {
    [](double, const State* state, void*, double* out) {
        *out = state->position_m.z;
        return ok;
    },
    [](double, const State* state, void*, double* out) {
        *out = state->linear_velocity_mps.z;
        return ok;
    },
    [](double time, const State* state, void*, double* out) {
        *out = time - state->position_m.x / 16 - 0.5;
        return ok;
    },
    // It has no value far to one side, and fails far to the other.
    [](double, const State* state, void*, double* out) {
        *out = state->position_m.x < -12 ? NAN : state->position_m.z - 1;
        return state->position_m.x > 12 ? -1001 : ok;
    },
    // The last alone reads the orientation.
    [](double, const State* state, void*, double* out) {
        *out = state->orientation.y - 0.5;
        return ok;
    }};

void draw_conditions(Random& random, Bodies& bodies) {
    const bool only_planes = random.chance(0.6);
    for (int left = random.pick(std::array{0, 1, 1, 1, 2, 3}); left > 0; --left) {
        auto direction = static_cast<std::uint32_t>(random.pick(std::array{1, 2, 2, 3}));
        direction |= random.chance(0.25) ? std::uint32_t{MATH_ENGINE_STOP_RECORD_ONLY} : 0;
        if (only_planes || random.chance(0.3)) {
            const Vec3 slanted = draw_vector(random, 2);
            const Vec3 normal = random.chance(0.7)   ? Vec3{0, 0, 1}
                                : random.chance(0.8) ? slanted
                                                     : Vec3{0, 0, random.pick(odd_values())};
            bodies.stop_at({{0, 0, random.pick(std::array{0.0, 0.0, 2.0})}, normal}, direction);
        } else {
            const std::size_t which = random.index(std::size(users_stops));
            if (which + 1 < std::size(users_stops) && random.chance(0.6)) {
                direction |= MATH_ENGINE_STOP_IGNORES_ORIENTATION;
            }
            bodies.stop_when(users_stops[which], nullptr, direction);
        }
        bodies.conditions.back().surface_tolerance = random.pick(std::array{1e-9, 1e-9, 0.0, 0.5});
    }
}

void draw_request(Random& random, Bodies& bodies, std::size_t variant) {
    auto& request = bodies.request;
    request.method = variant % 2 == 0 ? MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64
                                      : MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_853_F64;
    // A far end makes the first substep too long.
    double duration = random.chance(0.7) ? draw_between(random, 0.5, 2.5)
                                         : random.pick(std::array{0.0, 1e-9, 60.0, 1e6, 1e300});
    Context& context = bodies.context;
    context.mode = static_cast<std::uint32_t>(random.integer(1, 3));
    draw_tolerances(random, context);
    if (random.chance(0.7)) { // Most runs should end within their budget.
        context.absolute_tolerance = std::max(context.absolute_tolerance, 1e-7);
    }
    context.max_evaluations = random.chance(0.1) ? 1 + random.below(80) : 800;
    context.maximum_step_seconds = random.pick(std::array{0.0, 0.0, 0.25, 4.0});
    context.unit_tolerance = random.pick(std::array{1e-6, 1e-6, 1e-6, 1e-12, 0.5});
    if (random.chance(0.2)) {
        request.absolute_tolerances = {1e-3, 0, random.pick(std::array{1e-9, 1.0}), 1e-5};
    }
    if (random.chance(0.15)) {
        request.flags |= MATH_ENGINE_TRAJECTORY_REQUEST_BACKWARD;
        duration = -duration;
    }
    if (random.chance(0.12)) {
        request.flags |= MATH_ENGINE_TRAJECTORY_REQUEST_ESTIMATE_GLOBAL_ERROR;
    }
    request.local_start_seconds = random.chance(0.8) ? 0 : random.pick(std::array{-1.0, 1e9, 1e15});
    request.local_end_seconds = request.local_start_seconds + duration;
    draw_conditions(random, bodies);
}

void draw_kept(Random& random, Bodies& bodies) {
    // Where one member ends, and where substeps of the longest length do.
    const std::size_t member = random.index(bodies.size);
    const double start = bodies.request.local_start_seconds;
    std::vector<double> notable{start + 0.25, start - 0.25, start + 0.5};
    if (Written written = bodies.blank(); bodies.solve_alone(member, written) != 0) {
        notable.push_back(written.at<Bodies::Result>(Array::results, member)->local_end_seconds);
        if (random.chance(0.1)) {
            bodies.request.local_end_seconds = notable.back();
        }
    }
    bodies.has_results = random.chance(0.9);
    if (random.chance(0.2)) {
        bodies.has_outputs = false;
        return;
    }
    if (random.chance(0.4)) {
        bodies.sample_times =
            draw_sample_times(random, start, bodies.request.local_end_seconds, notable);
    }
    if (random.chance(0.5)) {
        bodies.event_capacity = random.pick(std::array<std::size_t, 6>{0, 1, 2, 8, 8, 8});
        bodies.keeps_event_states = random.chance(0.7);
    }
    bodies.counts_events = random.chance(0.6);
}

template <class Force, class Draw>
void draw_bodies(Random& random, Bodies& bodies, std::size_t variant, double fastest_spin,
                 std::vector<Force>& forces, Draw draw_force) {
    bodies.shares_force = random.chance(0.4);
    const bool none_spins = random.chance(0.15);
    for (std::size_t member = 0; member < bodies.size; ++member) {
        bodies.initial.push_back(draw_start(random, none_spins ? 0 : fastest_spin));
        if (member == 0 || !bodies.shares_force) {
            forces.push_back(draw_force());
        }
    }
    const Force first = forces[0];
    spoil_members(random, bodies);
    spoil_headings(random, bodies, forces);
    if (bodies.shares_force && random.chance(0.9)) {
        forces[0] = first;
    }
    draw_request(random, bodies, variant);
    draw_kept(random, bodies);
}

} // namespace

std::unique_ptr<Ensemble> draw_projectiles(const Engine& engine, const Scenario& scenario) {
    Random random(scenario.seed);
    auto bodies = std::make_unique<Bodies>(engine, scenario.count);
    const auto source = static_cast<Source>(scenario.variant / 2 % 4);
    draw_bodies(random, *bodies, scenario.variant, 200, bodies->projectiles,
                [&] { return draw_projectile(random, *bodies, source); });
    return bodies;
}

std::unique_ptr<Ensemble> draw_rigid_bodies(const Engine& engine, const Scenario& scenario) {
    Random random(scenario.seed);
    auto bodies = std::make_unique<Bodies>(engine, scenario.count);
    draw_bodies(random, *bodies, scenario.variant, 6, bodies->rigid_bodies,
                [&] { return draw_rigid_body(random); });
    return bodies;
}

} // namespace verify::ensemble
