#include "certified/run.hpp"

#include "certified/callbacks.hpp"
#include "ode/events/probe.hpp"

namespace math_engine::certified {
namespace {

Status undecided() {
    return fail(MATH_ENGINE_STATUS_DEGENERATE,
                "an event is undecided: its formula grazes zero, or is within its radius of zero "
                "at the start, at the end or at a stop; or the end's radius is wider than a step");
}

Status blown_up() {
    return fail(MATH_ENGINE_STATUS_OVERFLOW,
                "the radius has blown up: the solution is too sensitive, or its inputs too "
                "uncertain, to be certified further");
}

Status meets_global() {
    return fail(MATH_ENGINE_STATUS_UNSUPPORTED,
                "a global is about to fire, and a certified run cannot cross its assignments");
}

} // namespace

Run::Run(const Problem& problem, const Request& request, Allotment& memory)
    : last_row(memory.take<Enclosure>(problem.row_count())), problem_(problem), tape_(problem.tape),
      request_(request), inputs_(problem, memory), set_(problem, inputs_, memory),
      step_(problem, inputs_, memory), crossings_(problem, step_, set_, memory),
      rows_(problem, inputs_, memory),
      row_(memory.take<Enclosure>(problem.row_count())), gradient_{memory.take(Gradient::length(
                                                             problem.column_count()))},
      pending_(memory.take<Crossing>(tape_.event_count)),
      starts_on_surface_(memory.take<bool>(tape_.event_count)) {}

Status Run::to_the_end(Budget& budget) {
    MATH_ENGINE_TRY(start());
    if (is_zero(problem_.duration)) {
        for (Fine elapsed{}, time{}; next_sample(elapsed, time) && is_zero(elapsed);) {
            ++result.sample_count;
            MATH_ENGINE_TRY(show(MATH_ENGINE_CERTIFIED_SAMPLE, time));
        }
        return ok;
    }
    step_.start(set_);
    for (End end{End::goes_on, {}}; end.kind == End::goes_on;) {
        MATH_ENGINE_TRY(step_.find(set_, elapsed_, result.step_count, budget));
        MATH_ENGINE_TRY(step_.length > 0 ? ok : cannot_go_on());
        end = find_end();
        MATH_ENGINE_TRY(take_step(end, budget));
        ++result.step_count;
    }
    result.evaluation_count = budget.spent();
    return ok;
}

Status Run::start() {
    inputs_.apply_settings();
    rows_.start(problem_.start_time);
    for (std::size_t event = 0; event < tape_.event_count; ++event) {
        starts_on_surface_[event] = is_zero(rows_.value(tape_.events()[event].value));
    }
    rows_.write(problem_.start_time, last_row);
    MATH_ENGINE_TRY(inputs_.check_functions());
    MATH_ENGINE_REQUIRE(rows_.knows_states(), NON_FINITE,
                        "an initial value of the model cannot be enclosed");
    return ok;
}

Status Run::take_step(const End& end, const Budget& budget) {
    MATH_ENGINE_TRY(end.kind == End::gives_up ? undecided() : ok);
    MATH_ENGINE_TRY(show_samples(end, budget));
    MATH_ENGINE_TRY(show_events(end));
    Fine time = ball_of(request_.end_time);
    if (end.kind == End::arrives) {
        move_rows_to(end.x);
    } else if (end.kind == End::stops) {
        crossings_.states_at(end.event, end.crossing, rows_.states());
        time = time_at(end.x);
    } else {
        const Step::Point point = step_.at(end.x);
        set_.map([&](std::size_t i) { return step_.form(i, point, gradient_); });
        MATH_ENGINE_TRY(set_.has_blown_up() ? blown_up() : ok);
        move_rows_to_set();
        time = problem_.time_at(Fine::exactly(elapsed_ = end.elapsed));
    }
    MATH_ENGINE_TRY(rows_.knows_states() ? ok : cannot_go_on());
    rows_.write(time, last_row);
    if (end.kind != End::stops) {
        return ok;
    }
    MATH_ENGINE_TRY(
        tape_.events()[end.event].flags == MATH_ENGINE_MODEL_ITEM_STOPS ? ok : meets_global());
    result.flags = MATH_ENGINE_CERTIFIED_STOPPED;
    result.stop_index = static_cast<std::uint32_t>(end.event);
    ++result.event_count;
    return show(end.event, time);
}

/// It is at a double, so that the next step starts at an exact time.
Run::End Run::end_at(double x) const {
    const double elapsed = elapsed_ + x * step_.unit;
    return {elapsed > elapsed_ ? End::goes_on : End::gives_up, units_to(Fine::exactly(elapsed)),
            elapsed};
}

Run::End Run::find_end() const {
    const Fine remaining = units_to(problem_.duration);
    // Two even steps, lest a sliver be left that is shorter than the radius of the end.
    End end = remaining.most() <= step_.length
                  ? End{End::arrives, remaining}
                  : end_at(min(0.625 * remaining.least(), step_.length));
    // Events are searched only forward, so none may be near an end that could lie behind us.
    for (std::size_t event = 0; event < tape_.event_count && sign_of(remaining) <= 0; ++event) {
        if (sign_of(step_.value(tape_.state_count + event, coarse(remaining))) == 0) {
            return {End::gives_up, remaining};
        }
    }
    // An end holds once every event has been searched up to it.
    for (std::size_t event = 0, searched = 0;
         searched < tape_.event_count && end.kind != End::gives_up;) {
        searched = event != end.event && shorten(end, event) ? 0 : searched + 1;
        event = (event + 1) % tape_.event_count;
    }
    return end;
}

/// Whether this event makes the step end sooner.
bool Run::shorten(End& end, std::size_t event) const {
    Crossing crossing = next_crossing(event, 0, end.x);
    while (crossing.kind == Crossing::found && !cuts(event)) {
        crossing = next_crossing(event, crossing.resume, end.x);
    }
    if (crossing.kind == Crossing::found) {
        end = {End::stops, crossing.x, 0, event, crossing};
    } else if (crossing.kind == Crossing::undecided) {
        // The next step reaches further, and may decide it or meet a stop first.
        const End sooner =
            end_at(crossing.resume > 0x1p-20 * step_.length ? 0.75 * crossing.resume : 0);
        end = sign_of(sooner.x - end.x) < 0 ? sooner : end_at(0); // Its time has been rounded.
    }
    return crossing.kind != Crossing::none;
}

Crossing Run::next_crossing(std::size_t event, double from, const Fine& end) const {
    const bool is_on_surface = starts_on_surface_[event] && elapsed_ == 0 && from == 0;
    const std::uint32_t direction = tape_.events()[event].direction;
    // As in the general solver, one that cuts a step fires by leaving in its one direction.
    if (is_on_surface && cuts(event) && direction != MATH_ENGINE_EVENT_EITHER) {
        const int heading = sign_of(step_.slope(tape_.state_count + event, Coarse::exactly(0)));
        if (heading != 0 && direction == ode::direction_in_time(heading, problem_.direction)) {
            // If the step has no length, another has fired too.
            return {is_zero(end) ? Crossing::undecided : Crossing::found, 0, Fine::exactly(0), 0,
                    Coarse::exactly(0)};
        }
    }
    return crossings_.next(event, from, end, is_on_surface);
}

Status Run::show_events(const End& end) {
    for (std::size_t event = 0; event < tape_.event_count; ++event) {
        pending_[event] = cuts(event) ? Crossing{Crossing::none} : next_crossing(event, 0, end.x);
    }
    const auto is_sooner = [](const Crossing& a, const Crossing& b) {
        return a.kind == Crossing::found && (b.kind != Crossing::found || a.x.mid < b.x.mid);
    };
    for (Crossing* const last = pending_ + tape_.event_count;;) {
        Crossing* const first = std::min_element(pending_, last, is_sooner);
        if (first == last || first->kind != Crossing::found) {
            return ok;
        }
        const auto event = static_cast<std::size_t>(first - pending_);
        crossings_.states_at(event, *first, rows_.states());
        MATH_ENGINE_TRY(rows_.knows_states() ? ok : cannot_go_on());
        ++result.event_count;
        MATH_ENGINE_TRY(show(event, time_at(first->x)));
        *first = next_crossing(event, first->resume, end.x);
    }
}

Status Run::show_samples(const End& end, const Budget& budget) {
    for (Fine elapsed{}, time{}; next_sample(elapsed, time);) {
        const Fine x = units_to(elapsed);
        const int side = sign_of(x - end.x);
        if (end.kind == End::stops ? side >= 0 : side > 0) {
            break;
        }
        constexpr std::uint64_t samples_between_cancels = 1024;
        MATH_ENGINE_TRY(
            (result.sample_count + 1) % samples_between_cancels == 0 ? check_cancel(budget) : ok);
        move_rows_to(x);
        MATH_ENGINE_TRY(rows_.knows_states() ? ok : cannot_go_on());
        ++result.sample_count;
        MATH_ENGINE_TRY(show(MATH_ENGINE_CERTIFIED_SAMPLE, time));
    }
    return ok;
}

bool Run::next_sample(Fine& out_elapsed, Fine& out_time) const {
    const std::uint64_t index = result.sample_count;
    if (index < request_.sample_count) {
        out_time = ball_of(request_.sample_times[index]);
        out_elapsed = problem_.elapsed_at(out_time);
        return true;
    }
    out_elapsed =
        index == 0 ? Fine::exactly(0)
                   : Fine::exactly(static_cast<double>(index)) * ball_of(request_.sample_spacing);
    out_time = problem_.time_at(out_elapsed);
    return request_.sample_spacing.high > 0 && is_known(out_elapsed);
}

/// The rows' present states.
Status Run::show(std::size_t event, const Fine& time) {
    if (request_.on_row == nullptr) {
        return ok;
    }
    rows_.write(time, row_);
    return check_callback_status<"request.on_row">(
        call_back(request_.on_row, static_cast<std::uint32_t>(event), row_, problem_.row_count(),
                  request_.user_data));
}

Fine Run::units_to(const Fine& elapsed) const {
    return (elapsed - Fine::exactly(elapsed_)) * Fine::exactly(1 / step_.unit);
}

Fine Run::time_at(const Fine& x) const {
    return problem_.time_at(Fine::exactly(elapsed_) + x * Fine::exactly(step_.unit));
}

void Run::move_rows_to(const Fine& x) {
    const Step::Point point = step_.at(x);
    for (std::size_t i = 0; i < tape_.state_count; ++i) {
        rows_.states()[i] = set_.range(step_.form(i, point, gradient_));
    }
}

void Run::move_rows_to_set() {
    for (std::size_t i = 0; i < tape_.state_count; ++i) {
        rows_.states()[i] = set_.range(i);
    }
}

/// Tells the likelier cause, from the last row.
Status Run::cannot_go_on() const {
    double size = 0;
    double radius = 0;
    for (const Enclosure& state : std::span(last_row + 1, tape_.state_count)) {
        size = max(size, abs(state.value));
        radius = max(radius, state.radius);
    }
    MATH_ENGINE_TRY(radius > size / 4 + 0x1p100 * least_radius && elapsed_ > 0 ? blown_up() : ok);
    return fail(MATH_ENGINE_STATUS_STEP_UNDERFLOW,
                "the solution is within its radius of a singularity: a pole, a division by 0, a "
                "square root, logarithm or power at 0, or an overflow");
}

} // namespace math_engine::certified
