// Callbacks that misbehave on cue, and keep a record of how the engine treated them.
#pragma once

#include "verify/abi/fresh.hpp"
#include "verify/framework/engine.hpp"
#include "verify/oracles/bits.hpp"

#include <span>
#include <vector>

namespace verify::contract {

using namespace abi;

/// | |q| - 1 |, to a small fraction of the unit roundoff.
double distance_from_unit(const Quat& q);

/// Whether a state is valid, with an orientation as near to unit length as normalising leaves it.
bool is_engine_made(const State& state);

/// Whether each is finite with its fine radius the smaller, or else 0 with an infinite radius.
bool are_enclosures(std::span<const math_engine_enclosure_f64_t> row);

/// A rate counts as the force, an event's function as a stop function, and `on_row` as `on_step`.
enum class Callback { force, stop, action, on_step };

inline constexpr std::pair<Callback, std::string_view> callbacks[] = {
    {Callback::force, "an evaluation"},
    {Callback::stop, "a stop function"},
    {Callback::action, "an action"},
    {Callback::on_step, "on_step"}};

enum class Mishap {
    none,
    returns,       ///< Returns `code`.
    writes,        ///< Puts `number` in one component.
    skips,         ///< Leaves one component unwritten.
    silent,        ///< Writes nothing.
    noise,         ///< Writes positive numbers that have nothing to do with the state.
    calls_library, ///< Makes a call of its own, which fails, and then does its work.
};

/// The force is a driven, damped spring. Calls are counted from 1.
struct Script {
    double stiffness = 4;
    double drive = 1;
    double restitution = 0.875; ///< Of a bounce.
    Callback afflicts = Callback::force;
    Mishap mishap = Mishap::none;
    Word first = 0; ///< The first evaluation to suffer the mishap.
    Word last = 0;
    Status code = ok;
    double number = 0;
    Word component = 0; ///< Taken modulo the number that there are.
    Word cancel_at = 0;
    std::int32_t cancel_code = 1;
    Word patience = 20'000; ///< A later call fails, lest a large budget keep the caller waiting.
};

struct Trace {
    std::array<Word, 4> calls{}; ///< Of each Callback.
    Word cancel_questions = 0;
    Word first_poisoned = 0;        ///< The first evaluation that gave no finite answer.
    double poisoned_time = 0;       ///< Its time.
    bool poisoned_at_start = false; ///< That was the time of the first, or of the last action.
    bool stop_poisoned = false;     ///< A stop function or an action gave no finite answer.
    Status ending = ok;             ///< The status that a callback has demanded.
    bool left_unwritten = false;
    bool called_library = false;
    bool lacked_traps = false; ///< The caller had traps on, and a callback ran without them.
    double earliest = HUGE_VAL;
    double latest = -HUGE_VAL;
    std::vector<double> steps{};     ///< The time and the state that each call of `on_step` saw.
    double last_evaluated = 0;       ///< The time of the last evaluation.
    const char* complaint = nullptr; ///< A promise to callbacks that the engine broke.

    Word calls_of(Callback callback) const { return calls[static_cast<std::size_t>(callback)]; }
    Word evaluations() const { return calls_of(Callback::force); }
};

/// Makes this thread's callbacks follow a script. The trace grows until the next one starts.
const Trace& start_script(const Engine& engine, const Script& script);

/// The `user_data` that the callbacks insist on.
extern char force_data, cancel_data, stop_data, step_data;

std::int32_t scripted_cancel(void* user_data);
Status scripted_second_order(double time, const double* position, const double* velocity,
                             std::size_t count, void* user_data, double* out_acceleration);
Status scripted_rigid(double time, const State* state, void* user_data, Vec3* out_linear,
                      Vec3* out_angular);

/// The height above z = 2.
Status scripted_stop(double time, const State* state, void* user_data, double* out_value);
/// It counts as the force.
Status scripted_coefficients(double airspeed, double spin_ratio, void* user_data,
                             math_engine_aerodynamic_coefficients_f64_t* out_coefficients);

/// Each pair of states is a spring's position and velocity, and one left over decays.
Status scripted_rate(double time, const double* state, std::size_t count, void* user_data,
                     double* out_rate);
/// Springs, for a state of positions and then velocities, and their bounce.
Status scripted_acceleration(double time, const double* position, std::size_t count,
                             void* user_data, double* out_acceleration);
Status scripted_rebound(double time, double* state, std::size_t count, void* user_data);
/// It leaves the zeros, which suit any layout and will do for a problem that is not stiff.
Status scripted_jacobian(double time, const double* state, std::size_t count, void* user_data,
                         double* out_jacobian);
/// The height of the first state above 0.75.
Status scripted_floor(double time, const double* state, std::size_t count, void* user_data,
                      double* out_value);
/// Zero at times -0.875 and 1.875.
Status scripted_deadline(double time, const double* state, std::size_t count, void* user_data,
                         double* out_value);
Status scripted_bounce(double time, double* state, std::size_t count, void* user_data);
Status scripted_step(double time, const double* state, std::size_t count, void* user_data);
Status scripted_row(std::uint32_t event, const math_engine_enclosure_f64_t* row, std::size_t count,
                    void* user_data);

} // namespace verify::contract
