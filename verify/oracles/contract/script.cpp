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

Mishap mishap_at(Word turn, bool of_stop) {
    const Script& script = stage.script;
    const bool due =
        script.afflicts_stops == of_stop && turn >= script.first && turn <= script.last;
    return due ? script.mishap : Mishap::none;
}

Status code_of(Mishap mishap, Word turn) {
    if (turn > stage.script.patience) {
        return end_with(out_of_patience);
    }
    return mishap == Mishap::returns ? end_with(stage.script.code) : ok;
}

void note_time(double time) {
    expect(std::isfinite(time), "a callback got a time that is not finite");
    stage.trace.earliest = std::min(stage.trace.earliest, time);
    stage.trace.latest = std::max(stage.trace.latest, time);
}

template <class Out, class Proper>
Status evaluate(double time, const void* user_data, std::size_t count, Out out, Proper proper) {
    enter(user_data, force_data);
    note_time(time);
    stage.trace.last_evaluated = time;
    const Word turn = ++stage.trace.evaluations;
    const Mishap mishap = mishap_at(turn, false);
    if (!answer(mishap, count, out, proper) && stage.trace.first_poisoned == 0) {
        stage.trace.first_poisoned = turn;
        stage.trace.poisoned_at_start = time == stage.trace.earliest;
    }
    return code_of(mishap, turn);
}

double spring(double time, double position, double velocity) {
    const Script& script = stage.script;
    return script.drive / (1 + time * time) - script.stiffness * position - velocity / 8;
}

} // namespace

char force_data, cancel_data, stop_data;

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
    for (std::size_t i = 0; i < count; ++i) {
        expect(std::isfinite(position[i]) && std::isfinite(velocity[i]),
               "the callback got a state that is not finite");
    }
    return evaluate(
        time, user_data, count, [&](std::size_t i) -> double& { return out_acceleration[i]; },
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
    return evaluate(
        time, user_data, std::size(outputs), [&](std::size_t i) -> double& { return *outputs[i]; },
        [&](std::size_t i) { return spring(time, places[i], rates[i]); });
}

Status scripted_stop(double time, const State* state, void* user_data, double* out_value) {
    enter(user_data, stop_data);
    note_time(time);
    expect(is_engine_made(*state), "a stop function got an invalid state");
    const Word turn = ++stage.trace.stop_questions;
    const Mishap mishap = mishap_at(turn, true);
    stage.trace.stop_poisoned |= !answer(
        mishap, 1, [&](std::size_t) -> double& { return *out_value; },
        [&](std::size_t) { return state->position_m.z - 2; });
    return code_of(mishap, turn);
}

Status scripted_coefficients(double airspeed, double spin_ratio, void* user_data,
                             math_engine_aerodynamic_coefficients_f64_t* out_coefficients) {
    expect(airspeed > 0 && spin_ratio >= 0 && std::isfinite(airspeed) && std::isfinite(spin_ratio),
           "the callback got an impossible airspeed or spin ratio");
    double* const outputs[] = {&out_coefficients->drag, &out_coefficients->lift,
                               &out_coefficients->magnus};
    return evaluate(
        0, user_data, std::size(outputs), [&](std::size_t i) -> double& { return *outputs[i]; },
        [&](std::size_t i) { return 1 / (static_cast<double>(i + 2) + spin_ratio); });
}

} // namespace verify::contract
