#include "ode/array/stepper.hpp"

#include "ode/array/taylor.hpp"
#include "ode/dense.hpp"
#include "ode/methods/dormand_prince_853.hpp"

#include <algorithm>

namespace math_engine::ode::array {
namespace {

/// The next double above `x`, which is below DBL_MAX.
double next_above(double x) {
    return x == 0 ? least_subnormal
                  : std::bit_cast<double>(x > 0 ? bits_of(x) + 1 : bits_of(x) - 1);
}

} // namespace

Stepper::Stepper(const Call& call, Workspace& workspace, const Fineness& fineness,
                 SolverState& state, Tally& tally)
    : step{{},
           {call.plan.rate, call.plan.user_data, call.plan.state_count, call.budget},
           call.plan.system != nullptr},
      plan_(call.plan), method_(plan_.method), order_(method_->order), state_(state),
      step_factor_(fineness.step),
      fixed_step_(min(fineness.step * plan_.limits.fixed_step, fineness.longest_step)),
      longest_rerun_step_(fineness.longest_step) {
    limit_steps(method_->widest_gap);

    const std::size_t count = plan_.state_count;
    step.padded = Workspace::padded(count);
    step.stride = workspace.stride;
    step.row_count = method_->dense_rows;
    step.has_power_rows = method_->dense_rows > most_nested_rows;
    for (double** array : {&step.absolute_tolerances, &step.relative_tolerances, &step.origin,
                           &step.result, &step.stage}) {
        *array = workspace.take();
    }
    std::generate_n(step.slopes, method_->stages, [&] { return workspace.take(); });
    step.rows = workspace.take(step.row_count);
    if (step.has_power_rows) {
        // They leave out the padding and the hidden states.
        std::fill_n(step.rows, step.row_count * step.stride, 0);
    }
    if (method_->splits) {
        step.coordinates = plan_.coordinates;
        step.carry = workspace.take();
        step.result_carry = workspace.take();
        std::copy(workspace.carry.begin(), workspace.carry.end(), step.carry);
    }

    for (std::size_t i = 0; i < step.padded; ++i) {
        const bool real = i < count;
        const bool shown = i < plan_.shown_count;
        step.absolute_tolerances[i] =
            shown ? max(fineness.tolerance * plan_.absolute[i], least_subnormal) : DBL_MAX;
        step.relative_tolerances[i] = shown ? fineness.tolerance * plan_.relative[i] : 0;
        step.origin[i] = real ? workspace.state[i] : 0;
        step.slopes[0][i] = real ? workspace.slope[i] : 0;
        step.unwritten_tail[i % block] = real ? unwritten : 0;
    }
    if (plan_.has_jacobian()) {
        step.radau = &radau_.emplace(plan_, workspace, step, tally.implicit);
        if (!is_implicit()) {
            stiffness_.emplace(plan_, step, *step.radau, tally.implicit);
            heeds_pulses_ = method_->takes_series && model::may_pulse(plan_.system->tape);
        }
    }
    checks_events_ = step.is_of_model && method_->adaptive && plan_.shown_event_count > 0;
    enter_segment();
}

void Stepper::limit_steps(double widest_gap) {
    caps_ = StepCaps::of(plan_, widest_gap);
    caps_.longest = min(caps_.longest, longest_rerun_step_);
}

void Stepper::enter_segment() {
    const Segment& whole = plan_.interval;
    const double start = state_.segment_start;
    const auto times = plan_.breakpoints;
    const auto [below, above] = std::equal_range(times.begin(), times.end(), start);
    const bool forward = whole.direction > 0;
    const bool has_next = forward ? above != times.end() : below != times.begin();
    const double next = has_next ? *(forward ? above : below - 1) : whole.end;
    const bool ends_at_next = has_next && whole.in_order(next, whole.end);
    step.segment = Segment::between(start, ends_at_next ? next : whole.end, whole.direction);
    earlier_segments = whole.elapsed_at(start);

    const auto inward = [](double time, double direction, bool is_breakpoint) {
        return is_breakpoint ? direction * next_above(direction * time) : time;
    };
    const double first = inward(start, whole.direction, below != above);
    const double last = inward(step.segment.end, -whole.direction, ends_at_next);
    step.rate.earliest = min(first, last);
    step.rate.latest = max(first, last);
}

Status Stepper::evaluate(double elapsed, const double* state, double* slope) const {
    std::fill_n(slope, step.rate.count, unwritten);
    return step.rate.evaluate(step.segment.time_at(elapsed), state, slope);
}

Status Stepper::start() {
    MATH_ENGINE_TRY(evaluate(state_.stepping.elapsed, step.origin, step.slopes[0]));
    MATH_ENGINE_TRY(is_finite(step.slopes[0], step.rate.count) ? ok : non_finite_rate(step));
    if (state_.lacks == Lacks::everything) {
        double length = method_->adaptive ? plan_.limits.first_step : plan_.limits.fixed_step;
        MATH_ENGINE_TRY(length > 0 ? ok : choose_first_step(length));
        state_.first_step = step_factor_ * length;
        state_.stepping.controller = Controller::starting_with(state_.first_step);
    }
    if (radau_) {
        radau_->memory.restart();
    }
    state_.lacks = state_.lacks == Lacks::slope ? Lacks::nothing : Lacks::watches;
    return ok;
}

Status Stepper::choose_method() {
    implicit::Radau& radau = *step.radau;
    if (stiffness_) {
        step.start = step.end = state_.stepping.elapsed;
        MATH_ENGINE_TRY(stiffness_->decide(state_.stepping.controller));
        method_ =
            radau.memory.is_stiff != 0 ? find_method(MATH_ENGINE_ODE_RADAU_F64) : plan_.method;
    }
    if (!is_implicit()) {
        order_ = method_->order;
        limit_steps(method_->widest_gap);
        return ok;
    }
    const implicit::Collocation& tableau = radau.choose_tableau();
    order_ = static_cast<int>(tableau.stages) + 1;
    limit_steps(tableau.widest_gap);
    step.unit = 0;
    step.row_count = most_nested_rows;
    return ok;
}

void Stepper::remember_step() {
    if (is_implicit()) {
        step.radau->accept();
    }
    if (stiffness_) {
        stiffness_->weigh(step.slopes[method_->result_stage], capped(DBL_MAX));
    }
}

Status Stepper::expand() {
    step.start = step.end = state_.stepping.elapsed;
    MATH_ENGINE_TRY(array::expand(
        step, *plan_.system, SeriesScale::of(state_, plan_.limits, caps_, step.segment, elapsed()),
        reach_));
    if (step.unit == 0 && plan_.limits.longest_step == 0) {
        // The step that stands in has wider gaps between its stages.
        reach_ = min(reach_, method_->widest_gap / DormandPrince853::widest_gap * capped(DBL_MAX));
    }
    return ok;
}

/// A step may end past a stop, where the formula of an event is outside its domain. That rules out
/// only the step.
Status Stepper::check_events() {
    const Status status = plan_.system->evaluate_events(step.time_at(1), step.result);
    has_refused_ = status != ok;
    return status;
}

/// The series of a stiff solution holds only for as long as its fastest mode lasts, so the formulas
/// are expanded along the implicit step's own polynomial.
double Stepper::find_length_before_pulse(bool has_dense) {
    if (!has_dense) {
        static_cast<void>(make_dense()); // It evaluates nothing, so it cannot fail.
    }
    model::System& system = *plan_.system;
    system.expand_along(
        {step.time_at(0), step.origin, step.origin + system.width(), step.h, most_nested_rows},
        step.rows, step.stride);
    const double share =
        model::reach_before_pulse(system.tape, system.formulas(most_nested_rows + 1), 1,
                                  0x1p-30 * (step.start / step.length));
    return share < 1 ? share * step.length : 0;
}

Status Stepper::choose_first_step(double& out_length) {
    const std::size_t count = step.rate.count;
    const double* const slope = step.slopes[0];
    const auto norm = [&](auto element) {
        double largest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            largest = max(largest, abs(element(i)) / step.allowance(i, abs(step.origin[i])));
        }
        return largest;
    };
    const auto first = FirstStep::of(plan_.interval, step.segment,
                                     norm([&](std::size_t i) { return step.origin[i]; }),
                                     norm([&](std::size_t i) { return slope[i]; }));
    out_length = first.shortest();
    for (std::size_t i = 0; i < count; ++i) {
        step.stage[i] = step.origin[i] + (step.segment.direction * first.probe) * slope[i];
    }
    double* const nearby = step.slopes[1];
    if (!is_finite(step.stage, count)) {
        return ok;
    }
    MATH_ENGINE_TRY(evaluate(first.probe, step.stage, nearby));
    if (is_finite(nearby, count)) {
        out_length =
            first.length(norm([&](std::size_t i) { return nearby[i] - slope[i]; }), method_->order);
    }
    return ok;
}

} // namespace math_engine::ode::array
