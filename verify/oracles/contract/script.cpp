#include "verify/oracles/contract/script.hpp"

#include "verify/framework/random.hpp"
#include "verify/oracles/contract/call.hpp"
#include "verify/oracles/traps.hpp"

namespace verify::contract {
namespace {

constexpr Status out_of_patience = -2000;

thread_local struct {
    const Engine* engine = nullptr;
    Script script;
    Trace trace;
    Random noise{0};
    double first_evaluated = 0;
    double last_action = NAN;
} stage;

void expect(bool kept, const char* complaint) {
    if (!kept && stage.trace.complaint == nullptr) {
        stage.trace.complaint = complaint;
    }
}

void enter(const void* user_data, const char& expected) {
    stage.trace.lacked_traps |= traps::are_withheld();
    expect(user_data == &expected || user_data == nullptr, "a callback got the wrong user_data");
    expect(stage.trace.ending == ok, "a callback ran after one had ended the call");
}

Status end_with(Status code) {
    stage.trace.ending = code > 0 ? MATH_ENGINE_STATUS_CALLBACK_FAILED : code;
    return code;
}

/// Writes `proper(i)` to each `out(i)`, but for the mishap, and says whether all were finite.
template <class Out, class Proper>
bool answer(Mishap mishap, std::size_t count, Out out, Proper proper) {
    if (mishap == Mishap::calls_library) {
        stage.trace.called_library = true;
        fail_on_purpose(*stage.engine, 1);
    }
    bool finite = true;
    for (std::size_t i = 0; i < count; ++i) {
        const bool chosen = i == stage.script.component % count;
        const bool skipped = mishap == Mishap::silent || (mishap == Mishap::skips && chosen);
        if (mishap == Mishap::noise) {
            out(i) = std::ldexp(1, stage.noise.integer(-30, 0));
        } else if (!skipped) {
            out(i) = mishap == Mishap::writes && chosen ? stage.script.number : proper(i);
        }
        stage.trace.left_unwritten |= skipped;
        finite &= !skipped && std::isfinite(out(i));
    }
    return finite;
}

/// Counts a call of a callback, and makes it suffer the mishap if that is due.
template <class Out, class Proper>
Status play(Callback callback, double time, const void* user_data, std::size_t count, Out out,
            Proper proper) {
    const Script& script = stage.script;
    Trace& trace = stage.trace;
    enter(user_data, callback == Callback::force     ? force_data
                     : callback == Callback::on_step ? step_data
                                                     : stop_data);
    expect(std::isfinite(time), "a callback got a time that is not finite");
    trace.earliest = std::min(trace.earliest, time);
    trace.latest = std::max(trace.latest, time);
    const Word turn = ++trace.calls[static_cast<std::size_t>(callback)];
    // An action need not write.
    const bool harmless = callback == Callback::action &&
                          (script.mishap == Mishap::skips || script.mishap == Mishap::silent);
    const bool due = script.afflicts == callback && turn >= script.first && turn <= script.last;
    const Mishap mishap = due && !harmless ? script.mishap : Mishap::none;
    const bool poisoned = !answer(mishap, count, out, proper);
    if (callback != Callback::force) {
        trace.stop_poisoned |= poisoned;
    } else {
        stage.first_evaluated = turn == 1 ? time : stage.first_evaluated;
        trace.last_evaluated = time;
        if (poisoned && trace.first_poisoned == 0) {
            trace.first_poisoned = turn;
            trace.poisoned_time = time;
            trace.poisoned_at_start = time == stage.first_evaluated || time == stage.last_action;
        }
    }
    if (turn > script.patience) {
        return end_with(out_of_patience);
    }
    return mishap == Mishap::returns ? end_with(script.code) : ok;
}

auto elements(double* array) {
    return [array](std::size_t i) -> double& { return array[i]; };
}

Status give_value(double time, const void* user_data, double* out_value, double value) {
    return play(Callback::stop, time, user_data, 1, elements(out_value),
                [value](std::size_t) { return value; });
}

void expect_finite(const double* state, std::size_t count) {
    expect(std::all_of(state, state + count, [](double x) { return std::isfinite(x); }),
           "a callback got a state that is not finite");
}

double spring(double time, double position, double velocity) {
    const Script& script = stage.script;
    return script.drive / (1 + time * time) - script.stiffness * position - velocity / 8;
}

Status reverse(std::size_t velocity, double time, double* state, std::size_t count,
               void* user_data) {
    expect_finite(state, count);
    stage.last_action = time;
    return play(Callback::action, time, user_data, count, elements(state), [&](std::size_t i) {
        return i == velocity ? -stage.script.restitution * state[i] : state[i];
    });
}

} // namespace

char force_data, cancel_data, stop_data, step_data;

double distance_from_unit(const Quat& q) {
    long double squares = 0;
    for (const long double component : {q.w, q.x, q.y, q.z}) {
        squares += component * component;
    }
    return static_cast<double>(std::abs(std::sqrt(squares) - 1));
}

bool is_engine_made(const State& state) {
    static const Layout layout = layout_of("motion_state_f64");
    const auto holds = [bytes = std::as_bytes(std::span(&state, 1))](const Number& number) {
        return number.rule.verdict(read(bytes, number.offset, number.rule)) == ok;
    };
    return std::ranges::all_of(layout.numbers, holds) &&
           distance_from_unit(state.orientation) <= 4 * unit_roundoff;
}

bool are_enclosures(std::span<const math_engine_enclosure_f64_t> row) {
    return std::ranges::all_of(row, [](const math_engine_enclosure_f64_t& one) {
        return std::isfinite(one.value) && std::isfinite(one.correction) && one.fine_radius >= 0 &&
               one.fine_radius <= one.radius && (std::isfinite(one.radius) || one.value == 0);
    });
}

const Trace& start_script(const Engine& engine, const Script& script) {
    stage = {&engine, script, {}};
    return stage.trace;
}

std::int32_t scripted_cancel(void* user_data) {
    enter(user_data, cancel_data);
    if (++stage.trace.cancel_questions != stage.script.cancel_at) {
        return 0;
    }
    end_with(MATH_ENGINE_STATUS_CANCELLED);
    return stage.script.cancel_code;
}

Status scripted_second_order(double time, const double* position, const double* velocity,
                             std::size_t count, void* user_data, double* out_acceleration) {
    expect_finite(position, count);
    expect_finite(velocity, count);
    return play(Callback::force, time, user_data, count, elements(out_acceleration),
                [&](std::size_t i) { return spring(time, position[i], velocity[i]); });
}

Status scripted_rigid(double time, const State* state, void* user_data, Vec3* out_linear,
                      Vec3* out_angular) {
    expect(is_engine_made(*state), "the callback got an invalid state");
    const auto& [x, y, z] = state->position_m;
    const Quat& q = state->orientation;
    const Vec3& v = state->linear_velocity_mps;
    const Vec3& spin = state->angular_velocity_radps;
    const double places[] = {x, y, z, q.x, q.y, q.z};
    const double rates[] = {v.x, v.y, v.z, spin.x, spin.y, spin.z};
    double* const outputs[] = {&out_linear->x,  &out_linear->y,  &out_linear->z,
                               &out_angular->x, &out_angular->y, &out_angular->z};
    return play(
        Callback::force, time, user_data, std::size(outputs),
        [&](std::size_t i) -> double& { return *outputs[i]; },
        [&](std::size_t i) { return spring(time, places[i], rates[i]); });
}

Status scripted_stop(double time, const State* state, void* user_data, double* out_value) {
    expect(is_engine_made(*state), "a stop function got an invalid state");
    return give_value(time, user_data, out_value, state->position_m.z - 2);
}

Status scripted_coefficients(double airspeed, double spin_ratio, void* user_data,
                             math_engine_aerodynamic_coefficients_f64_t* out_coefficients) {
    expect(airspeed > 0 && spin_ratio >= 0 && std::isfinite(airspeed) && std::isfinite(spin_ratio),
           "the callback got an impossible airspeed or spin ratio");
    double* const outputs[] = {&out_coefficients->drag, &out_coefficients->lift,
                               &out_coefficients->magnus};
    return play(
        Callback::force, 0, user_data, std::size(outputs),
        [&](std::size_t i) -> double& { return *outputs[i]; },
        [&](std::size_t i) { return 1 / (static_cast<double>(i + 2) + spin_ratio); });
}

Status scripted_rate(double time, const double* state, std::size_t count, void* user_data,
                     double* out_rate) {
    expect_finite(state, count);
    return play(Callback::force, time, user_data, count, elements(out_rate), [&](std::size_t i) {
        return i % 2 != 0      ? spring(time, state[i - 1], state[i])
               : i + 1 < count ? state[i + 1]
                               : spring(time, state[i] / 8, 0);
    });
}

Status scripted_jacobian(double time, const double* state, std::size_t count, void* user_data,
                         double* out_jacobian) {
    enter(user_data, force_data);
    expect_finite(state, count);
    expect(std::all_of(out_jacobian, out_jacobian + count, [](double x) { return x == 0; }),
           "the Jacobian was not filled with zeros");
    stage.trace.earliest = std::min(stage.trace.earliest, time);
    stage.trace.latest = std::max(stage.trace.latest, time);
    return ok;
}

Status scripted_floor(double time, const double* state, std::size_t count, void* user_data,
                      double* out_value) {
    expect_finite(state, count);
    return give_value(time, user_data, out_value, state[0] - 0.75);
}

Status scripted_deadline(double time, const double* state, std::size_t count, void* user_data,
                         double* out_value) {
    expect_finite(state, count);
    return give_value(time, user_data, out_value, std::abs(time - 0.5) - 1.375);
}

Status scripted_bounce(double time, double* state, std::size_t count, void* user_data) {
    return reverse(1, time, state, count, user_data);
}

Status scripted_acceleration(double time, const double* position, std::size_t count,
                             void* user_data, double* out_acceleration) {
    expect_finite(position, count);
    return play(Callback::force, time, user_data, count, elements(out_acceleration),
                [&](std::size_t i) { return spring(time, position[i], 0); });
}

Status scripted_rebound(double time, double* state, std::size_t count, void* user_data) {
    return reverse(count / 2, time, state, count, user_data);
}

Status scripted_step(double time, const double* state, std::size_t count, void* user_data) {
    expect_finite(state, count);
    stage.trace.steps.push_back(time);
    stage.trace.steps.insert(stage.trace.steps.end(), state, state + count);
    return play(Callback::on_step, time, user_data, 0, elements(nullptr),
                [](std::size_t) { return 0.0; });
}

Status scripted_row(std::uint32_t event, const math_engine_enclosure_f64_t* row, std::size_t count,
                    void* user_data) {
    expect(count == 5 && are_enclosures({row, count}) &&
               (event < 3 || event == MATH_ENGINE_CERTIFIED_SAMPLE),
           "on_row got no row of the model");
    return scripted_step(row[0].value, &row[1].value, 1, user_data);
}

} // namespace verify::contract
