// Many bodies in one call: beside the memory's own speed, a scalar peer, and itself at other sizes.
#include "bench/batch/swarm.hpp"
#include "bench/harness/race.hpp"
#include "bench/integrators/forces.hpp"
#include "bench/integrators/rates.hpp"

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

#include <cstring>
#include <memory>

namespace bench {
namespace {

constexpr std::size_t million = 1'000'000;
constexpr std::uint32_t rk4 = MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64;

std::string path_note(std::uint32_t flags) {
    return std::string("For each body, on ") + math_engine_batch_instruction_set(flags);
}

Field propagation(bool in_place) {
    const auto in = std::make_shared<Swarm>(million, false);
    const auto out = in_place ? in : std::make_shared<Swarm>(million, false);
    const auto bounds = std::make_shared<std::vector<double>>(million);
    const auto ours = [=] { return in->propagate(*out, bounds->data()); };
    require(ours() == 0, "a body failed");

    // A body has 9 doubles read, and 7 and a status written. A copy reads and writes each byte.
    constexpr std::size_t bytes =
        million * (16 * sizeof(double) + sizeof(math_engine_status_t)) / 2;
    const auto from = std::make_shared<std::vector<char>>(bytes, 1);
    const auto to = std::make_shared<std::vector<char>>(bytes);
    const auto copy = [=] { return std::memcpy(to->data(), from->data(), bytes); };
    return {repeat(ours), {{"memcpy", repeat(copy)}}, path_note(0), million};
}

Components components_of(const Swarm& swarm, std::size_t i) {
    const auto& p = swarm.state.position_m;
    const auto& v = swarm.state.linear_velocity_mps;
    const auto& q = swarm.state.orientation;
    const auto& w = swarm.state.angular_velocity_radps;
    return {p.x[i], p.y[i], p.z[i], v.x[i], v.y[i], v.z[i], q.w[i],
            q.x[i], q.y[i], q.z[i], w.x[i], w.y[i], w.z[i]};
}

[[gnu::flatten]] double step_each(std::vector<Components>& bodies) {
    boost::numeric::odeint::runge_kutta4<Components> stepper;
    const auto system = [](const Components& y, Components& rates, double /*time*/) {
        for_peers<ball>(y.data(), rates.data());
    };
    for (Components& body : bodies) {
        stepper.do_step(system, body, 0.0, Swarm::interval);
    }
    return bodies.back()[0];
}

Field balls(std::uint32_t flags) {
    constexpr std::size_t count = 10'000;
    const auto swarm = std::make_shared<Swarm>(count, true);
    swarm->range.flags = flags;
    const auto bodies = std::make_shared<std::vector<Components>>();
    for (std::size_t i = 0; i < count; ++i) {
        bodies->push_back(components_of(*swarm, i));
    }
    const auto ours = [=] { return swarm->step(rk4); };
    const auto theirs = [=] { return step_each(*bodies); };
    require(ours() == 0 && std::abs(theirs() - swarm->state.position_m.x[count - 1]) < 1e-12,
            "the two steps differ");
    return {repeat(ours), {{"Odeint, force inlined", repeat(theirs)}}, path_note(flags), count};
}

/// Out of place, or the Balls would all drift into one cell of the table as they are timed.
Field tabulated_balls() {
    constexpr std::size_t count = 50'000;
    const auto out = std::make_shared<Swarm>(count, true);
    const auto contender = [=](bool tabulated) {
        const auto swarm = std::make_shared<Swarm>(count, true);
        swarm->scatter(tabulated);
        require(swarm->step(rk4, *out) == 0, "a body failed");
        return repeat([=] { return swarm->step(rk4, *out); });
    };
    return {contender(true), {{"the same with constants", contender(false)}}, path_note(0), count};
}

/// `call(swarm)` on ten million bodies, beside ten such calls on the first million of them.
template <class Call>
Field growth(bool rigid, Call call) {
    const auto swarm = std::make_shared<Swarm>(10 * million, rigid);
    const auto in_calls = [=](std::size_t calls) {
        swarm->range.count = 10 * million / calls;
        std::size_t failed = 0;
        for (std::size_t i = 0; i < calls; ++i) {
            failed += call(*swarm);
        }
        return failed;
    };
    require(in_calls(1) == 0, "a body failed");
    return {repeat([=] { return in_calls(1); }),
            {{"the same at 1e6", repeat([=] { return in_calls(10); })}},
            path_note(0),
            10 * million};
}

std::vector<Race> races() {
    return {
        {"batch.linear", "Batch propagation, 1e6 bodies", 1.3, [] { return propagation(false); }},
        {"batch.linear_in_place", "Batch propagation in place, 1e6 bodies", 1.3,
         [] { return propagation(true); }},
        {"batch.linear_large", "Batch propagation in place, 1e7 bodies", std::nullopt,
         [] {
             return growth(false, [](Swarm& swarm) { return swarm.propagate(swarm, nullptr); });
         }},
        {"batch.rk4", "Batch RK4, 1e4 Balls", 0.45, [] { return balls(0); }},
        {"batch.rk4_baseline", "Batch RK4 on the baseline path, 1e4 Balls", std::nullopt,
         [] { return balls(MATH_ENGINE_BATCH_FLAG_BASELINE); }},
        {"batch.rk4_table", "Batch RK4 with a 6 × 4 table, 5e4 Balls", 2, tabulated_balls},
        {"batch.step_large", "Batch semi-implicit Euler, 1e7 Balls", std::nullopt, [] {
             return growth(true, [](Swarm& swarm) {
                 return swarm.step(MATH_ENGINE_RIGID_INTEGRATOR_SEMI_IMPLICIT_EULER_F64);
             });
         }}};
}

const Registration registration(races);

} // namespace
} // namespace bench
