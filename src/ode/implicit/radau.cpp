#include "ode/implicit/radau.hpp"

#include "numeric/lanes_dispatch.hpp"
#include "ode/implicit/newton.hpp"

namespace math_engine::ode::implicit {
namespace {

/// The most that a step's polynomial errs by, over the error of its slope at the start.
constexpr double error_by_slope = 0.183;
/// The same, over its error in the middle.
constexpr double error_by_middle = 1.6;

/// The more digits are asked for, the higher is the best order.
std::size_t stages_for(double sharpness) {
    return sharpness < 0x1p9 ? 3 : sharpness < 0x1p17 ? 5 : 7;
}

} // namespace

Radau::Radau(const array::Plan& plan, array::Workspace& workspace, array::Trial& trial,
             Counts& counts)
    : Radau(plan, workspace, trial, counts, workspace.implicit_part(plan)) {}

Radau::Radau(const array::Plan& plan, array::Workspace& workspace, array::Trial& trial,
             Counts& counts, const Lasting& lasting)
    : memory(lasting.memory), jacobian(plan, trial, lasting, counts), plan_(plan), trial_(trial),
      counts_(counts), last_increments_(lasting.last_increments.data()),
      arrays_{workspace.take(octet), workspace.take(octet), workspace.take(Tableau::most_stages),
              workspace.take()},
      factors_(plan.pattern.band, workspace.take_doubles(factor_count(plan.pattern.band))) {}

const Collocation& Radau::choose_tableau() {
    if (memory.stages == 0) {
        double sharpness = 0;
        for (std::size_t i = 0; i < plan_.shown_count; ++i) {
            const double size = abs(trial_.origin[i]);
            sharpness = max(sharpness, size / allowance(trial_, i, size));
        }
        memory.stages = stages_for(sharpness);
    }
    tableau_ = &with_stages(memory.stages);
    return *tableau_;
}

/// A step that could be only a little longer keeps its length, and so its factors.
double Radau::longest_step(double proposal) const {
    const double length = min(proposal, memory.longest_step);
    const double factored = memory.factored_length;
    const bool keeps = memory.age == Age::old && length >= factored &&
                       length <= min(1.15 + memory.price() / 8, 2) * factored;
    return keeps ? factored : length;
}

Status Radau::attempt(double* result_slope) {
    MATH_ENGINE_TRY(memory.age == Age::missing ? jacobian.evaluate(trial_.length) : ok);
    const Status status = on_lanes(false, [&]<class L>() { return attempt_on<L>(result_slope); });
    const bool has_failed = status == invalid_stage || (status == ok && !convergence_.is_reached);
    if (has_failed) {
        // The controller then halves the step.
        trial_.error = power_of_two(static_cast<int>(tableau_->stages));
        memory.age = memory.age == Age::old ? Age::missing : memory.age;
    }
    return status;
}

template <class L>
Status Radau::attempt_on(double* result_slope) {
    convergence_.is_reached = false;
    MATH_ENGINE_TRY(factorise<L>() ? find_stages<L>() : ok);
    if (!convergence_.is_reached) {
        return ok;
    }
    estimate_error<L>(result_slope);
    MATH_ENGINE_TRY(is_finite(result_slope, plan_.shown_count) ? ok : invalid_stage);
    MATH_ENGINE_TRY(trial_.error > 1 && memory.last_stages == 0 ? estimate_damped_error<L>() : ok);
    // The last correction may have left the rate's domain, and no step could start from there.
    MATH_ENGINE_TRY(trial_.error <= 1 ? evaluate_rate(1, trial_.result) : ok);
    return trial_.error <= 1 ? confirm_convergence<L>(result_slope) : ok;
}

/// Small corrections mean a small error only if the Jacobian is not far too large. Suspect a state
/// whose rate is off its slope by over a tolerance, and hardly moved with the last correction.
/// Rounding does that to a very stiff one too, so move the suspects, and see if a correction would
/// take them back.
template <class L>
Status Radau::confirm_convergence(const double* result_slope) {
    const std::size_t size = plan_.pattern.band.size;
    const double* const result = trial_.result;
    const double* const rate = trial_.slopes[1];
    double* const last_rate = trial_.slopes[last_rate_slot];
    double* const moved = trial_.stage;
    bool has_suspect = false;
    std::copy_n(result, trial_.rate.count, moved);
    for (std::size_t i = 0; i < size; ++i) {
        const double defect = rate[i] - result_slope[i];
        const double progress = rate[i] - std::exchange(last_rate[i], rate[i]);
        if (abs(progress) < abs(defect) && abs(trial_.h * defect) > allowed_at(i)) {
            const double move = max(0x1p-26 * abs(result[i]), 0x1p-10 * allowed_at(i));
            moved[i] += trial_.h * defect > 0 ? move : -move;
            has_suspect = true;
        }
    }
    if (!has_suspect) {
        return ok;
    }
    MATH_ENGINE_TRY(evaluate_rate(1, moved));
    for (std::size_t i = 0; i < size; ++i) {
        const double residual =
            tableau_->shifts[0] * (moved[i] - result[i]) - trial_.h * (rate[i] - last_rate[i]);
        Octet<L>{residual, 0.0}.store(arrays_.modes + octet * i);
    }
    factors_.solve<L>(arrays_.modes, size);
    for (std::size_t i = 0; i < size; ++i) {
        const double move = moved[i] - result[i];
        convergence_.is_reached &= move == 0 || arrays_.modes[octet * i] / move >= 0.25;
    }
    return ok;
}

Status Radau::evaluate_rate(double fraction, const double* state) const {
    const std::size_t count = trial_.rate.count;
    double* const rate = trial_.slopes[1];
    std::fill_n(rate, count, unwritten);
    MATH_ENGINE_TRY(
        is_finite(state, count) ? trial_.rate.evaluate(trial_.time_at(fraction), state, rate) : ok);
    return is_finite(rate, count) ? ok : invalid_stage;
}

/// Lengths that are meant to be equal differ by the rounding of the time.
template <class L>
bool Radau::factorise() {
    if (abs(trial_.length - memory.factored_length) > 0x1p-20 * trial_.length) {
        memory.factored_length = trial_.length;
        has_factors_ = false;
    }
    if (!has_factors_) {
        ++counts_.factorisations;
        has_factors_ = factors_.make<L>(jacobian, trial_.segment.direction * memory.factored_length,
                                        tableau_->shifts);
    }
    return has_factors_;
}

template <class L>
Status Radau::find_stages() {
    Column ahead[Tableau::most_stages];
    const auto known = static_cast<std::size_t>(memory.last_stages);
    if (known != 0) {
        with_stages(known).extrapolate<L>(tableau_->c, trial_.length / memory.last_length, ahead);
    }
    const auto guess = [&](std::size_t i) {
        return known != 0 ? times<L>(ahead, known, last_increments_ + octet * i) : Octet<L>::all(0);
    };
    // Extrapolation magnifies what an iteration leaves. From guess to guess, that could slow every
    // iteration and keep the steps short for the rest of the run.
    const double share = known != 0 ? 0x1p-7 : 1;
    return Newton<L>(trial_, plan_, *tableau_, factors_, arrays_)
        .iterate(guess, share, convergence_);
}

template <class L>
void Radau::probe(std::size_t i, Column& out) const {
    times<L>(tableau_->probes, tableau_->stages, arrays_.increments + octet * i).store(out);
}

double Radau::allowed_at(std::size_t i) const {
    return allowance(trial_, i, max(abs(trial_.origin[i]), abs(trial_.result[i])));
}

/// The estimate is the kink between the last step's polynomial and this one's. The usual one is
/// damped in the stiff modes, and then passes steps that are right at their ends alone; this one
/// holds samples and events to the tolerance too. The last polynomial's slope is the rate there,
/// but without the error of the state, which a stiff rate would magnify.
template <class L>
void Radau::estimate_error(double* result_slope) {
    const double* const result = arrays_.stages + (tableau_->stages - 1) * trial_.stride;
    double largest = 0;
    for (std::size_t i = 0; i < plan_.shown_count; ++i) {
        Column probed;
        probe<L>(i, probed);
        trial_.result[i] = result[i];
        result_slope[i] = probed[Collocation::end_slope] / trial_.h;
        const double kink = trial_.h * trial_.slopes[0][i] - probed[Collocation::start_slope];
        largest = max(largest, min(abs(kink), DBL_MAX) / allowed_at(i));
    }
    for (std::size_t i = plan_.shown_count; i < trial_.padded; ++i) {
        trial_.result[i] = trial_.origin[i];
        result_slope[i] = 0;
    }
    trial_.error = error_by_slope * largest;
}

/// After a start there is only the rate, whose stiff modes must be damped. What that hides shows in
/// the defect in the middle of the step. The first shift is real, so one solution serves for both.
template <class L>
Status Radau::estimate_damped_error() {
    const std::size_t width = plan_.shown_count;
    const double* const rate = trial_.slopes[1];
    std::copy_n(trial_.origin, trial_.rate.count, trial_.stage);
    for (std::size_t i = 0; i < width; ++i) {
        Column probed;
        probe<L>(i, probed);
        trial_.stage[i] += probed[Collocation::middle];
    }
    MATH_ENGINE_TRY(evaluate_rate(0.5, trial_.stage));
    for (std::size_t i = 0; i < width; ++i) {
        Column probed;
        probe<L>(i, probed);
        Octet<L>{trial_.h * trial_.slopes[0][i] - probed[Collocation::start_slope],
                 error_by_middle * (trial_.h * rate[i] - probed[Collocation::middle_slope])}
            .store(arrays_.modes + octet * i);
    }
    factors_.solve<L>(arrays_.modes, width);
    double largest = 0;
    for (std::size_t i = 0; i < width; ++i) {
        const double* const damped = arrays_.modes + octet * i;
        const double error = abs(damped[0]) + abs(damped[octet / 2]);
        largest = max(largest, min(error, DBL_MAX) / allowed_at(i));
    }
    trial_.error = min(largest, trial_.error);
    return ok;
}

/// The weights are large, so the chord is taken out of the increments first. The kink is then
/// ironed out, lest a state that leaves an event's surface slowly should seem to dip through it. A
/// kink that is past the tolerance is a stiff mode's, and stays.
void Radau::make_dense() const {
    const Collocation& tableau = *tableau_;
    on_lanes(false, [&]<class L>() {
        for (std::size_t i = 0; i < trial_.padded; ++i) {
            Column rows{};
            if (i < plan_.shown_count) {
                const double* const increments = arrays_.increments + octet * i;
                const double chord = increments[tableau.stages - 1];
                (Octet<L>::load(increments) - chord * Octet<L>::load(tableau.c)).store(rows);
                times<L>(tableau.rows, tableau.stages - 1, rows).store(rows);
                rows[0] += chord;
                const double rise = trial_.h * trial_.slopes[0][i];
                if (const double kink = rise - rows[0];
                    error_by_slope * abs(kink) <= allowed_at(i)) {
                    (Octet<L>::load(rows) + kink * Octet<L>::load(tableau.tilt)).store(rows);
                    rows[0] = rise;
                }
            }
            for (std::size_t r = 0; r < most_nested_rows; ++r) {
                trial_.rows[r * trial_.stride + i] = rows[r] / trial_.h;
            }
        }
        return true;
    });
}

/// Between the ends of a step, a stiff state is off its course by up to the tolerance. A run that
/// went on from there would fall back at once, perhaps through the surface that it had just passed.
/// That error shrinks with the distance from an end.
double Radau::length_to_cut(double fraction) const {
    const double distance = min(fraction, 1 - fraction) * trial_.length;
    const bool is_far = distance > 0x1p-44 * trial_.end && distance * jacobian.spectral_radius() >
                                                               sqrt(max(convergence_.sharpness, 1));
    return is_far ? fraction * trial_.length : 0;
}

void Radau::accept() {
    const double contraction = convergence_.contraction;
    const std::size_t stages = tableau_->stages;
    std::copy_n(arrays_.increments, octet * plan_.shown_count, last_increments_);
    memory.last_stages = stages;
    memory.last_length = trial_.length;

    // The next first guess is an extrapolation, which carries less far the higher its degree is.
    // With a fresh Jacobian, the contraction grows as the square of the step.
    const double room = memory.age == Age::fresh ? sqrt(0.1 / max(contraction, DBL_MIN)) : DBL_MAX;
    memory.longest_step = trial_.length * min(max(room, 0.5), 20 / static_cast<double>(stages));

    const double cost = 1 + memory.price();
    memory.age = contraction <= min(0.002 * cost * cost, 0.2) ? Age::old : Age::missing;

    // A margin keeps the order from changing back and forth.
    memory.stages = std::clamp(stages, stages_for(convergence_.sharpness),
                               stages_for(4 * convergence_.sharpness));
    memory.factored_length = memory.stages == stages ? memory.factored_length : 0;
    ++counts_.steps;
    counts_.order = tableau_->order();
}

} // namespace math_engine::ode::implicit
