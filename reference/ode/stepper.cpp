#include "reference/ode/stepper.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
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

std::size_t finite_length(const Polynomial& p) {
    return static_cast<std::size_t>(std::ranges::find_if_not(p, &Number::is_finite) - p.begin());
}

Number from_size(Size size) {
    Number x;
    mpfr_set_ld(x.raw(), size, MPFR_RNDN);
    return x;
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
      last_firings_(problem.events.size()), origin_(number_of(problem.start_time)),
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
    const double total = (work_ + f_.work()) * std::max(1.0, WorkingPrecision::bits() / 110.0);
    return total - std::exchange(work_taken_, total);
}

/// What a step adds to the noise of one series.
Size Stepper::error_of(const Polynomial& p, const Number& step) const {
    return 4 * (tolerance_ * largest_term(p, step) + largest_term(p, step, order_ - 2));
}

Size Stepper::convergent_step(const Plan& plan) {
    Size step = std::max<Size>(1, 2 * elapsed_.size()); // A polynomial would allow any.
    const Polynomial* slowest = nullptr;
    for (const Polynomial& p : plan.y) {
        const Size own = ode::convergent_step(p, tolerance_ * std::max(unit(), p[0].size()));
        slowest = own < step ? &p : slowest;
        step = std::min(step, own);
    }
    if (slowest != nullptr) {
        const Size scale = std::max(unit(), (*slowest)[0].size());
        const auto is_steep = [&](const Polynomial& p) {
            return p[1].size() * elapsed_.size() > 1e6L * std::max(unit(), p[0].size());
        };
        if (step < 0x1p-50L * elapsed_.size() && std::ranges::any_of(plan.y, is_steep)) {
            throw Impasse{Ending::singular};
        }
        // Terms fall evenly when accuracy sets the step. A stiff mode shows in the last ones alone.
        ++steps_;
        stiff_steps_ += largest_term(*slowest, from_size(step), order_ / 2) <
                        std::pow(tolerance_, 0.75L) * scale;
    }
    for (const Guard& guard : plan.guards) {
        step = std::min(step, ode::convergent_step(guard.series, guard.of->band, tolerance_));
    }
    for (std::size_t i = 0; i < plan.events.size(); ++i) {
        step = std::min(step,
                        ode::convergent_step(plan.events[i], f_.noise(y_.size() + i), tolerance_));
    }
    return step;
}

Stepper::Plan Stepper::expand() {
    f_.set_noise(noise_);
    Plan plan{.y = f_.solution(time_at(elapsed_), y_, direction_, order_)};
    for (Switch* one : f_.live_switches()) {
        plan.guards.push_back({one, f_.guard(*one)});
    }
    for (std::size_t i = 0; i < watches_.size(); ++i) {
        plan.events.push_back(f_.output(y_.size() + i));
    }
    const auto for_each_series = [&](const auto& visit) {
        std::ranges::for_each(plan.y, visit);
        std::ranges::for_each(plan.guards, visit, &Guard::series);
        std::ranges::for_each(plan.events, visit);
    };
    std::size_t length = order_ + 1;
    for_each_series([&](const Polynomial& p) {
        length = std::min(length, finite_length(p));
        work_ += 16 * static_cast<double>(order_);
    });
    if (length == 0 || std::ranges::any_of(plan.y, [](auto& p) { return !p[1].is_finite(); })) {
        throw Impasse{Ending::singular};
    }

    Size trial = std::sqrt(tolerance_) * std::max<Size>(1, elapsed_.size());
    if (length > order_) {
        trial = convergent_step(plan);
        length = trial < noise_[0] ? 2 : length;
        trial = std::max(trial, noise_[0]);
    }
    plan.trial = from_size(trial);
    plan.hops = length <= order_;
    if (plan.hops) {
        for_each_series([&](Polynomial& p) {
            p.resize(std::min(finite_length(p), std::max<std::size_t>(length, 2)));
        });
    }
    return plan;
}

// A switch on its surface must be on the side to which the solution then goes, and on neither if it
// stays exactly there. If no such sides are found, the values on the switches get their chance.
Stepper::Plan Stepper::settle() {
    std::set<std::vector<int>> tried;
    bool last_chance = false;
    for (std::size_t round = 0; round < 8 * order_; ++round) {
        Plan plan = expand();
        std::vector<int> sides;
        std::vector<Switch*> unsettled;
        for (auto& [of, series, way] : plan.guards) {
            way = passage(series, plan.trial, of->band, of->on_surface ? 0 : of->side);
            const bool stays = !plan.hops && !last_chance && largest_term(series, 1, 1) == 0;
            sides.push_back(of->side);
            of->wanted = way.side != 0 || stays ? way.side : of->side;
            if (of->wanted != of->side) {
                unsettled.push_back(of);
            }
        }
        if (unsettled.empty()) {
            return plan;
        }
        if (!tried.insert(sides).second) {
            if (std::exchange(last_chance, true)) {
                break;
            }
            tried.clear();
            for (Switch* one : unsettled) {
                one->wanted = 0;
            }
        }
    }
    throw Impasse{Ending::sliding};
}

/// Of a guard, an event or a limit; else the trial step, which the limits may shorten.
Number Stepper::first_zero(Plan& plan) {
    const std::vector<Polynomial> limits = plan.hops ? std::vector<Polynomial>{} : f_.limits();
    for (const Polynomial& limit : limits) {
        if (is_finite(limit)) {
            const Size own = std::max(noise_[0], ode::convergent_step(limit, 0, 1));
            plan.trial = std::min(plan.trial, from_size(own));
        }
    }
    Number step = plan.trial;
    const auto end_at = [&](const Number& zero) {
        step = std::min(step, zero);
        work_ += 4 * static_cast<double>(order_ * order_);
    };
    for (const Polynomial& limit : limits) {
        if (const Numbers zeros = is_finite(limit) ? sign_changes(limit, step) : Numbers{};
            !zeros.empty()) {
            end_at(zeros[0] + from_size(noise_[0]));
        }
    }
    for (const Guard& guard : plan.guards) {
        if (guard.way.crossing) {
            end_at(*guard.way.crossing);
        }
    }
    for (std::size_t i = 0; i < watches_.size(); ++i) {
        Watch& watch = watches_[i];
        const Size band = f_.noise(y_.size() + i) + watch.slack();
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
    Plan plan = settle();
    Number step = first_zero(plan);
    bool at_zero = step < plan.trial;
    const Size shortest = rounding() * std::max(elapsed_.size(), tolerance_ * step.size());
    while (step > 0 && !satisfies_equations(plan, step)) {
        step = step / (plan.hops ? 8 : 2);
        at_zero = false;
        if (step.size() < shortest) {
            throw Impasse{Ending::singular};
        }
    }
    idle_steps_ = plan.hops || step.size() <= 4 * noise_[0] ? idle_steps_ + 1 : 0;
    if (idle_steps_ > most_idle_steps) {
        throw Impasse{at_zero ? Ending::accumulating : Ending::singular};
    }
    Piece piece = advance(std::move(plan), step, at_zero);
    fire(piece, step);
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
        const Size error = error_of(piece.y[i], step);
        noise_[i + 1] += error;
        peak_ = std::max(peak_, y_[i].size());
        if (at_zero && y_[i].size() <= tolerance_ * largest_term(piece.y[i], step)) {
            y_[i] = 0; // So what has come to rest is exactly at rest.
        }
    }
    piece.noise = noise_;
    just_past_ = at_zero && step.size() > 64 * noise_[0]
                     ? evaluate(piece.y, step + from_size(noise_[0]))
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
