#include "reference/ode/stepper.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "reference/ode/operations.hpp"

namespace reference::ode {
namespace {

/// At some 60 bytes each.
constexpr std::size_t most_coefficients = std::size_t{1} << 23;
/// In a row, of steps that are hops or last only an instant.
constexpr std::size_t most_idle_steps = 200;

std::vector<Term> rates_and_events(const Problem& problem) {
    std::vector<Term> terms = problem.rates;
    for (const Event& event : problem.events) {
        terms.push_back(event.formula);
    }
    return terms;
}

} // namespace

Numbers Piece::at(const Number& elapsed) const {
    return evaluate(y, std::clamp(elapsed, start, end) - start);
}

int Stepper::bits(unsigned digits) {
    return std::max(64, static_cast<int>(digits + 6) * 10 / 3);
}

// Work is least near order -ln(tolerance) / 2 (Jorba and Zou, 2005).
Stepper::Stepper(const Problem& problem, int direction, unsigned digits)
    : problem_(problem), direction_(direction), order_(std::max(12U, digits * 6 / 5)),
      tolerance_(std::pow(Size{10}, -static_cast<Size>(digits))), f_(rates_and_events(problem)),
      strides_(order_ * 2 / 3, tolerance_), last_firings_(problem.events.size()),
      origin_(number_of(problem.start_time)),
      y_(numbers_of(problem.start)), noise_{16 * tolerance_ * origin_.size()} {
    for (const Event& event : problem.events) {
        std::vector<Term> values;
        for (const Assignment& assignment : event.assignments) {
            values.push_back(assignment.value);
        }
        assignments_.emplace_back(values);
        watches_.emplace_back(event, direction);
    }
    for (const Number& component : y_) {
        noise_.push_back(tolerance_ * component.size());
        peak_ = std::max(peak_, component.size());
    }
}

Piece Stepper::beginning() const {
    Piece piece{.noise = noise_, .after = y_};
    for (const Number& component : y_) {
        piece.y.push_back({component});
    }
    return piece;
}

Size Stepper::unit() const {
    return peak_ == 0 ? 1 : std::min<Size>(1, peak_);
}

double Stepper::take_work() {
    const double total =
        (work_ + f_.work() + strides_.work()) * std::max(1.0, WorkingPrecision::bits() / 110.0);
    return total - std::exchange(work_taken_, total);
}

/// What a step adds to the noise of one series.
Size Stepper::error_of(const Polynomial& p, const Number& step) const {
    return 4 * (tolerance_ * largest_term(p, step) + largest_term(p, step, order_ - 2));
}

/// Of a guard, an event or a limit; else the trial step, which the limits may shorten.
Number Stepper::first_zero(Plan& plan) {
    const std::vector<Polynomial> limits = plan.hops ? std::vector<Polynomial>{} : f_.limits();
    for (const Polynomial& limit : limits) {
        if (is_finite(limit)) {
            // Short of its radius of convergence, where there may be a pole.
            const Size own = std::max(noise_[0], 0.75L * convergent_step(limit, 0, 1));
            plan.trial = std::min(plan.trial, number_of_size(own));
        }
    }
    Number step = plan.trial;
    const auto end_at = [&](const Number& zero) { step = std::min(step, zero); };
    for (const Polynomial& limit : limits) {
        if (const Numbers zeros = is_finite(limit) ? sign_changes(limit, step) : Numbers{};
            !zeros.empty()) {
            end_at(zeros[0] + number_of_size(noise_[0]));
        }
    }
    for (const Guard& guard : plan.guards) {
        if (guard.way.crossing) {
            end_at(*guard.way.crossing);
        }
    }
    for (std::size_t i = 0; i < watches_.size(); ++i) {
        Watch& watch = watches_[i];
        const Size band = band_of(f_.noise(y_.size() + i), watch.slack());
        if (const auto& zero = watch.begin(std::move(plan.events[i]), band, plan.trial, fresh_)) {
            end_at(*zero);
        }
        if (watch.falls_through()) {
            throw Impasse{Ending::accumulating};
        }
    }
    return step;
}

// Small last terms do not prove that a series holds: those of t^100 at 0 all vanish. So the
// polynomials are put into the equations, at two points that no round period hits.
bool Stepper::satisfies_equations(const Plan& plan, const Number& step) {
    Expansion slopes;
    for (const Polynomial& p : plan.y) {
        slopes.push_back(derivative(p));
    }
    const Size allowed = tolerance_ * static_cast<Size>(plan.hops ? 1 : 4 * order_) / step.size();
    for (const double share : {0.9710963, 0.381966}) {
        const Number offset = share * step;
        const Numbers y = evaluate(plan.y, offset);
        const Numbers rates = f_.held_values(time_at(elapsed_ + offset), y);
        for (std::size_t i = 0; i < y.size(); ++i) {
            const Number defect = evaluate(slopes[i], offset) - direction_ * rates[i];
            const Size scale = std::max({unit(), y_[i].size(), y[i].size()});
            if (!(defect.size() <= allowed * scale + f_.noise(i))) {
                return false;
            }
        }
    }
    return true;
}

Piece Stepper::step() {
    if (f_.operation_count() * order_ > most_coefficients) {
        throw Impasse{Ending::laborious};
    }
    if (!is_finite(y_) || peak_ > std::numeric_limits<double>::max()) {
        throw Impasse{Ending::singular};
    }
    f_.set_noise(noise_);
    if (!just_past_.empty() && !is_finite(f_.values(time_at(elapsed_), y_))) {
        y_ = just_past_; // v / abs(v) has a value on both sides of 0.
    }
    const double polynomial_work_before = polynomial_work();
    const double work_before = work_ + f_.work();
    Plan plan = settle();
    plan = stride_or(std::move(plan), 1.5 * (work_ + f_.work() - work_before));
    Number step = first_zero(plan);
    bool at_zero = step < plan.trial;
    const Size shortest = rounding() * std::max(elapsed_.size(), tolerance_ * step.size());
    while (step > 0 && plan.stride_errors.empty() && !satisfies_equations(plan, step)) {
        step = step / (stagger() * (plan.hops ? 8 : 2));
        at_zero = false;
        if (step.size() < shortest) {
            throw Impasse{Ending::singular};
        }
    }
    if (!plan.stride_errors.empty() && !at_zero) {
        strides_.cut_short(2 * step.size());
    }
    idle_steps_ = plan.hops || step.size() <= 4 * noise_[0] ? idle_steps_ + 1 : 0;
    if (idle_steps_ > most_idle_steps) {
        throw Impasse{at_zero ? Ending::accumulating : Ending::singular};
    }
    Piece piece = advance(std::move(plan), step, at_zero);
    fire(piece, step);
    work_ += polynomial_work() - polynomial_work_before;
    return piece;
}

Piece Stepper::advance(Plan plan, const Number& step, bool at_zero) {
    for (const auto& [of, series, way] : plan.guards) {
        const Size error = error_of(series, step);
        const bool is_near = evaluate(series, step).size() <= of->band + error;
        at_zero = at_zero || (is_near && !of->on_surface);
        of->slack = is_near ? std::max(of->slack, error) : 0;
        of->wanted = way.crossing && *way.crossing <= step ? -way.side : of->side;
    }
    Piece piece{.start = elapsed_, .end = elapsed_ + step, .y = std::move(plan.y)};
    elapsed_ = piece.end;
    y_ = evaluate(piece.y, step);
    noise_[0] = 16 * tolerance_ * std::max(elapsed_.size(), time_at(elapsed_).size());
    for (std::size_t i = 0; i < y_.size(); ++i) {
        noise_[i + 1] +=
            error_of(piece.y[i], step) + (plan.stride_errors.empty() ? 0 : plan.stride_errors[i]);
        peak_ = std::max(peak_, y_[i].size());
        if (at_zero && y_[i].size() <= tolerance_ * largest_term(piece.y[i], step)) {
            y_[i] = 0; // So what has come to rest is exactly at rest.
        }
    }
    piece.noise = noise_;
    just_past_ = at_zero && step.size() > 64 * noise_[0]
                     ? evaluate(piece.y, step + number_of_size(noise_[0]))
                     : Numbers{};
    return piece;
}

void Stepper::fire(Piece& piece, const Number& step) {
    fresh_ = false;
    for (std::size_t i = 0; i < watches_.size(); ++i) {
        Watch& watch = watches_[i];
        const int side =
            watch.end(step, error_of(watch.formula(), step), noise_[0] / std::sqrt(tolerance_));
        if (side == 0) {
            continue;
        }
        if (last_firings_[i] && (elapsed_ - *last_firings_[i]).size() <= noise_[0]) {
            throw Impasse{Ending::accumulating};
        }
        last_firings_[i] = elapsed_;
        piece.fired.push_back({i, side * direction_ > 0});

        const std::vector<Assignment>& assignments = problem_.events[i].assignments;
        assignments_[i].set_noise(noise_);
        const Numbers values = assignments_[i].values(time_at(elapsed_), y_);
        if (!is_finite(values)) {
            throw Impasse{Ending::singular};
        }
        for (std::size_t j = 0; j < assignments.size(); ++j) {
            y_[assignments[j].component] = values[j];
            noise_[assignments[j].component + 1] = assignments_[i].noise(j);
            peak_ = std::max(peak_, values[j].size());
            fresh_ = true;
            just_past_.clear();
        }
        work_ += 8 * static_cast<double>(assignments_[i].operation_count());
    }
    piece.after = y_;
}

} // namespace reference::ode
