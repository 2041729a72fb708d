// The ready-made projectile, against the reference's.
#include <algorithm>
#include <cmath>

#include "verify/oracles/trajectory.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::projectile_claims {
namespace {

using reference::dynamics::Coefficients;
using reference::dynamics::Projectile;
using AbiCoefficients = math_engine_aerodynamic_coefficients_f64_t;

/// A projectile in the ABI's terms, with the table that it borrows.
struct Described {
    explicit Described(const Projectile& model) : abi(abi::in_frame<decltype(abi)>(frame_id)) {
        abi.gravity_mps2 = to_vec3(model.gravity);
        abi.wind_mps = to_vec3(model.wind);
        abi.lift_reference_direction = to_vec3(model.lift_reference);
        abi.fluid_density_kg_per_m3 = model.density;
        abi.reference_area_m2 = model.area;
        abi.characteristic_length_m = model.reference_length;
        abi.mass_kg = model.mass;
        abi.spin_decay_per_second = model.spin_decay_rate;
        abi.coefficients = {model.coefficients.drag, model.coefficients.lift,
                            model.coefficients.magnus};
        for (const Coefficients& entry : model.table.entries) {
            entries.push_back({entry.drag, entry.lift, entry.magnus});
        }
        table = {model.table.airspeeds.data(), model.table.airspeeds.size(),
                 model.table.spin_ratios.data(), model.table.spin_ratios.size(), entries.data()};
        abi.coefficients_table = entries.empty() ? nullptr : &table;
    }
    Described(const Described&) = delete;

    math_engine_projectile_f64_t abi{};
    std::vector<AbiCoefficients> entries;
    math_engine_aerodynamic_table_f64_t table{};
};

enum Field {
    source,
    rows,
    columns,
    mass,
    area,
    length,
    density,
    decay,
    drag,
    lift,
    magnus,
    gravity,
    wind = gravity + 3,
    lift_reference = wind + 3
};
constexpr double from_table = 1; ///< A source of 0 is the constants.
constexpr double from_callback = 2;

Vector<double> vector_at(const Input& in, std::size_t first) {
    return {in[first], in[first + 1], in[first + 2]};
}

Input draw(Random& random, std::uint64_t index) {
    const auto size = [&] { return std::ldexp(random.uniform(1, 2), random.integer(-6, 4)); };
    const auto vector = [&](double scale) {
        return scale *
               Vector<double>{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    };
    const auto any_scale = [&] { return std::ldexp(1.0, random.integer(-900, 900)); };
    const Vector<double> none{};
    const Vector<double> air = random.chance(0.5) ? none : vector(10);
    const Vector<double> flow =
        random.pick(std::array{none, Vector<double>{0, 0, size()}, vector(80), vector(80),
                               vector(size()), vector(1e-200)});
    const Vector<double> along = flow + vector(std::ldexp(norm(flow), random.integer(-16, -6)));
    const Vector<double> reference =
        random.pick(std::array{none, none, none, flow, along, vector(1), vector(any_scale())});
    const Vector<double> spin =
        random.pick(std::array{none, flow, vector(300), vector(size()), vector(1e-200)});
    Input in{static_cast<double>(index % 3),
             static_cast<double>(random.integer(1, 5)),
             static_cast<double>(random.integer(1, 4)),
             size(),
             size(),
             size() / 16,
             random.chance(0.1) ? 0 : size(),
             size(),
             random.uniform(),
             random.uniform(),
             random.uniform(-1, 1)};
    for (const Vector<double>& v : {vector(10), air, reference}) {
        in.insert(in.end(), {v.x, v.y, v.z});
    }
    const auto state = RigidState<double>{.velocity = air + flow, .spin = spin}.components();
    in.insert(in.end(), state.begin(), state.end());
    return in;
}

/// What the coefficients' callback was asked.
struct Question {
    AbiCoefficients answer;
    std::vector<double> arguments{};
};

void judge_question(const Question& question, const Projectile& model,
                    const RigidState<double>& state, Findings& findings) {
    const Term airspeed = norm(Vector<Term>::from(state.velocity) - Vector<Term>::from(model.wind));
    // An airspeed whose square underflows may count as zero.
    const double speed = value_of(airspeed).nearest;
    const bool asked = !question.arguments.empty();
    if (!findings.holds("callback",
                        asked ? speed > 0 && question.arguments.size() == 2 : speed < 0x1p-511,
                        "how often it is called") ||
        !asked) {
        return;
    }
    const auto exact = values_of(
        {{airspeed, model.reference_length * norm(Vector<Term>::from(state.spin)) / airspeed}});
    for (std::size_t i = 0; i < exact.size(); ++i) {
        findings.within("callback", std::abs(exact[i].error_of(question.arguments[i])),
                        16 * unit_roundoff * exact[i].nearest, i == 0 ? "airspeed" : "spin ratio");
    }
}

/// The size of the terms of the linear acceleration, with each coefficient at its largest, 1.
double scale_of(const Projectile& model, const RigidState<double>& state) {
    const Vector<Term> flow = Vector<Term>::from(state.velocity) - Vector<Term>::from(model.wind);
    const double sine =
        value_of(norm(cross(unit(flow), unit(Vector<Term>::from(model.lift_reference))))).nearest;
    const double airspeed = value_of(norm(flow)).nearest;
    const double lift_factor = std::isnan(sine) ? 1 : 1 / std::max(sine, 1e-3);
    return norm(model.gravity) +
           model.density * model.area / model.mass * airspeed *
               (airspeed * (1 + lift_factor) / 2 + model.reference_length * norm(state.spin));
}

void judge_force(const Engine& engine, const Input& in, Findings& findings) {
    static constexpr std::array airspeeds{0.5, 3.0, 20.0, 45.0, 90.0};
    static constexpr std::array spin_ratios{0.0625, 0.25, 1.0, 5.0};
    Projectile model{in[mass],
                     in[area],
                     in[length],
                     in[density],
                     in[decay],
                     {in[drag], in[lift], in[magnus]},
                     {},
                     vector_at(in, gravity),
                     vector_at(in, wind),
                     vector_at(in, lift_reference)};
    std::vector<Coefficients> entries(static_cast<std::size_t>(in[rows] * in[columns]));
    if (in[source] == from_table) {
        Random random(std::bit_cast<std::uint64_t>(in[drag]));
        std::generate(entries.begin(), entries.end(), [&] {
            return Coefficients{random.uniform(), random.uniform(), random.uniform(-1, 1)};
        });
        model.table = {std::span(airspeeds).first(static_cast<std::size_t>(in[rows])),
                       std::span(spin_ratios).first(static_cast<std::size_t>(in[columns])),
                       entries};
    }
    Described described(model);
    Question question{described.abi.coefficients};
    if (in[source] == from_callback) {
        described.abi.coefficients = {};
        described.abi.coefficients_user_data = &question;
        described.abi.coefficients_callback = [](double airspeed, double spin_ratio, void* data,
                                                 AbiCoefficients* out) -> math_engine_status_t {
            Question& asked = *static_cast<Question*>(data);
            asked.arguments.insert(asked.arguments.end(), {airspeed, spin_ratio});
            *out = asked.answer;
            return MATH_ENGINE_STATUS_OK;
        };
    }
    const Problem problem = started_from(Problem::rigid("Projectile", model, {}, 0), in);
    if (engine.has("math_engine_projectile_f64_validate") &&
        !findings.holds("status", ENGINE_FUNCTION(engine, math_engine_projectile_f64_validate)(
                                      &described.abi) == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    const auto state = RigidState<double>::from(problem.start);
    const double spin = value_of(norm(Vector<Term>::from(state.spin))).nearest;
    judge_accelerations(ENGINE_FUNCTION(engine, math_engine_projectile_acceleration_f64),
                        &described.abi, problem, 16 * unit_roundoff * scale_of(model, state),
                        unit_roundoff * model.spin_decay_rate * spin, findings);
    if (in[source] == from_callback) {
        judge_question(question, model, state, findings);
    }
}

/// Whole flights to the ground under the engine's force, against the reference's own.
void judge_flight(const Engine& engine, const Input& in, Findings& findings) {
    Projectile model = baseball;
    auto start = RigidState<double>::from(ball().start);
    const char* name = "no spin";
    if (in[0] == 0) {
        start.spin = {};
    } else if (in[0] == 1) {
        name = "backspin";
    } else {
        name = "backspin as lift, into a wind";
        model.coefficients = {.drag = 0.35, .lift = 0.2};
        model.wind = {-6, 2, 0};
    }
    // Orientation has no part in the flight, and would be most of the reference's work.
    Problem problem = Problem::rigid(name, model, start, 7);
    std::fill_n(problem.system.begin() + 6, 4, Term(0));
    const Solution truth = problem.solve();
    const double landing = truth.crossings(Term::component(2)).at(0).time.nearest;

    Described described(model);
    Trajectory trajectory(engine, dormand_prince_853, problem, 1e-11);
    trajectory.use_force(ENGINE_FUNCTION(engine, math_engine_projectile_acceleration_f64),
                         &described.abi);
    trajectory.stop_when([](double, const RigidState<double>& y) { return y.position.z; },
                         MATH_ENGINE_STOP_FALLING);
    trajectory.sample_evenly(70);
    if (!findings.holds("status", trajectory.run() == MATH_ENGINE_STATUS_OK)) {
        return;
    }
    findings.within("landing", std::abs(trajectory.result.local_end_seconds - landing), 1e-9,
                    "time");
    findings.within("landing", errors_of(trajectory.state(), truth.at(landing)).position, 1e-7,
                    "place");
    Series path{name, {{0, 1}}};
    for (std::size_t i = 0; i < trajectory.result.sample_count; ++i) {
        path.points.push_back(
            {trajectory.samples[i].position_m.x, trajectory.samples[i].position_m.z});
    }
    path.points.push_back({trajectory.end.position_m.x, trajectory.end.position_m.z});
    findings.plot({"Trajectories",
                   "A batted ball, to the ground",
                   "The ready-made projectile, sampled every 0.1 s. A stop condition ends each "
                   "flight at height 0.",
                   {"distance (m)"},
                   {"height (m)"},
                   true},
                  path);
}

void add_studies(std::vector<Study>& studies) {
    const char* subject = "Ready-made projectile";
    const Claim status{
        "status",
        "A valid projectile is accepted, with no spin, no airspeed or in vertical flight too."};
    studies.push_back(
        {.id = "forces.projectile.value",
         .subject = subject,
         .claims = {status,
                    {"linear", "With constant, tabulated or called coefficients, the acceleration "
                               "is the reference's within 16 roundings of its terms."},
                    {"angular", "The decay of spin is correctly rounded."},
                    {"callback", "The coefficients' callback is given the true airspeed and spin "
                                 "ratio, once, unless the airspeed squared is 0."}},
         .cases = {.quick = 600, .standard = 12'000, .deep = 60'000},
         .fields = with_state_fields({"source", "rows",      "columns",   "mass",      "area",
                                      "length", "density",   "decay",     "drag",      "lift",
                                      "magnus", "gravity_x", "gravity_y", "gravity_z", "wind_x",
                                      "wind_y", "wind_z",    "lift_x",    "lift_y",    "lift_z"}),
         .draw = draw,
         .judge = judge_force});
    studies.push_back({.id = "forces.projectile.flight",
                       .subject = subject,
                       .claims = {status,
                                  {"landing", "At a tolerance of 1e-11, a batted ball lands within "
                                              "1e-9 s and 1e-7 m of where MPFR lands it."}},
                       .cases = {.quick = 1, .standard = 3, .deep = 3},
                       .judge = judge_flight});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::projectile_claims
