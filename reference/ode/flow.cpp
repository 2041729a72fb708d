#include "reference/ode/flow.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "reference/ode/stepper.hpp"

namespace reference::ode {
namespace {

/// The digits of each pass beyond those that were asked for.
constexpr std::array<unsigned, 7> guard_digits{3, 7, 14, 25, 42, 68, 100};
/// Multiplications in one unit of Effort::work.
constexpr double unit_of_work = 1e8;

} // namespace

class Flow::Passes {
  public:
    Passes(Problem problem, Effort effort)
        : problem_(std::move(problem)), digits_(effort.digits),
          agreement_(std::pow(Size{10}, -static_cast<Size>(digits_))),
          work_left_(effort.work * unit_of_work) {
        const WorkingPrecision precision(Stepper::bits(digits_ + guard_digits.back()));
        origin_ = number_of(problem_.start_time);
        const Number interval = number_of(problem_.end_time) - origin_;
        if (!origin_.is_finite() || std::isnan(interval.nearest())) {
            throw std::invalid_argument("a solution needs a finite start time and an end time");
        }
        direction_ = interval < 0 ? -1 : 1;
        length_ = abs(interval);
        coarse_ = make_pass(0);
        fine_ = make_pass(1);
        reach.time = widen(origin_);

        const WorkingPrecision fine_precision(bits());
        kept_.push_back(fine_->stepper.beginning());
        coarse_->piece = kept_.back();
        if (!is_finite(kept_.back().after)) {
            kept_.clear();
            reach.ending = Ending::singular;
        } else if (length_ == 0) {
            reach.ending = Ending::completed;
        }
    }

    int bits() const { return fine_->bits; }

    std::optional<Numbers> at(const Number& time) {
        const Number elapsed = elapsed_at(time);
        // The time may have been rounded to a Wide.
        const Size relative = std::max(agreement_, 0x1p-100L);
        const Number slack = static_cast<double>(relative * clock_size(elapsed));
        const Number earliest = elapsed - slack;
        const Number latest = elapsed + slack;
        if (!(latest >= forgotten_)) {
            throw std::out_of_range("the time is before the solution, or was forgotten");
        }
        while (reach.ending == Ending::none && confirmed_ <= latest) {
            extend();
        }
        if (kept_.empty() || !elapsed.is_finite() || earliest > confirmed_) {
            return std::nullopt;
        }
        const WorkingPrecision precision(bits());
        const auto first_to_reach = [&](const Number& bound) {
            return std::partition_point(kept_.begin(), kept_.end() - 1,
                                        [&](const Piece& piece) { return piece.end < bound; });
        };
        const Piece* firing = nullptr;
        for (auto piece = first_to_reach(earliest); piece != kept_.end() && piece->end <= latest;
             ++piece) {
            firing = piece->fired.empty() ? firing : &*piece;
        }
        if (firing != nullptr) {
            return with_outputs(*fine_, *firing, elapsed, firing->after);
        }
        const Piece& piece = *first_to_reach(elapsed);
        return with_outputs(*fine_, piece, elapsed, piece.at(elapsed));
    }

    void forget_before(double time) {
        const Number wanted = elapsed_at(time);
        for (;; extend()) {
            forgotten_ = std::max(forgotten_, std::min(wanted, confirmed_));
            const Number bound = forgotten_ - 0x1p-60 * static_cast<double>(clock_size(forgotten_));
            while (kept_.size() > 1 && kept_.front().end < bound) {
                kept_.pop_front();
            }
            while (!firings.empty() && elapsed_at(number_of(firings.front().time)) < bound) {
                firings.pop_front();
            }
            if (reach.ending != Ending::none || confirmed_ >= wanted) {
                return;
            }
        }
    }

    /// Confirms one more piece, or raises the precision, or sets the ending.
    void extend() {
        try {
            if (Piece piece = next_unconfirmed(); coarse_agrees_with(piece)) {
                keep(std::move(piece));
            } else if (fine_->level + 1 < guard_digits.size()) {
                fine_->piece = std::move(piece);
                fine_->firings_matched = false;
                coarse_ = std::exchange(fine_, make_pass(fine_->level + 1));
            } else {
                reach.ending = Ending::sensitive;
            }
        } catch (const Impasse& impasse) {
            reach.ending = impasse.ending;
            if (!is_before(confirmed_, length_)) {
                complete();
            }
        }
    }

    Reach reach;
    std::deque<Firing> firings;

  private:
    struct Pass {
        std::size_t level;
        int bits;
        Stepper stepper;
        Series outputs;
        std::size_t instants = 0; ///< At which events have fired.
        Piece piece{};            ///< The coarse pass's last.
        bool firings_matched = true;
    };

    std::unique_ptr<Pass> make_pass(std::size_t level) const {
        const unsigned digits = digits_ + guard_digits.at(level);
        const WorkingPrecision precision(Stepper::bits(digits));
        return std::make_unique<Pass>(Pass{level, Stepper::bits(digits),
                                           Stepper(problem_, direction_, digits),
                                           Series(problem_.outputs)});
    }

    Number elapsed_at(const Number& time) const {
        const WorkingPrecision precision(bits());
        return direction_ > 0 ? time - origin_ : origin_ - time;
    }
    Number time_at(const Number& elapsed) const { return origin_ + direction_ * elapsed; }
    Size clock_size(const Number& elapsed) const { return origin_.size() + elapsed.size(); }

    /// By more than two passes may differ.
    bool is_before(const Number& a, const Number& b) const {
        return a < b && (b - a).size() > agreement_ * clock_size(a);
    }

    Piece step(Pass& pass) {
        if (work_left_ < 0) {
            throw Impasse{coarse_->stepper.looks_stiff() ? Ending::stiff
                          : fine_->level > 3             ? Ending::sensitive
                                                         : Ending::laborious};
        }
        const WorkingPrecision precision(pass.bits);
        Piece piece = pass.stepper.step();
        work_left_ -= pass.stepper.take_work();
        pass.instants += piece.fired.empty() ? 0U : 1U;
        return piece;
    }

    /// A new fine pass has first to catch up.
    Piece next_unconfirmed() {
        for (;;) {
            const bool is_behind = fine_->instants < confirmed_instants_;
            if (Piece piece = step(*fine_);
                !is_behind && (piece.end > confirmed_ || !piece.fired.empty())) {
                return piece;
            }
        }
    }

    Numbers with_outputs(Pass& pass, const Piece& piece, const Number& elapsed, Numbers y) const {
        if (!problem_.outputs.empty()) {
            const WorkingPrecision precision(pass.bits);
            pass.outputs.set_noise(piece.noise);
            for (Number& output : pass.outputs.values(time_at(elapsed), y)) {
                y.push_back(std::move(output));
            }
        }
        return y;
    }

    /// An output may be outside its domain in both.
    bool agree(const Numbers& a, const Numbers& b) const {
        // From a state of zeros, the first digits are no better than absolute.
        const Size unit = starts_at_zero_ ? 1 : fine_->stepper.unit();
        for (std::size_t i = 0; i < a.size(); ++i) {
            const Size scale = std::max(i < problem_.rates.size() ? unit : 1, a[i].size());
            if ((a[i].is_finite() || b[i].is_finite()) &&
                !((a[i] - b[i]).size() <= agreement_ * scale && a[i].is_finite())) {
                return false;
            }
        }
        return true;
    }

    bool coarse_has_fired() const {
        return !coarse_->firings_matched && !coarse_->piece.fired.empty();
    }

    void step_coarse_while(const auto& is_short) {
        while (!coarse_has_fired() && is_short(coarse_->piece)) {
            coarse_->piece = step(*coarse_);
            coarse_->firings_matched = false;
        }
    }

    bool coarse_agrees_with(const Piece& piece) {
        const WorkingPrecision precision(bits());
        const Piece& other = coarse_->piece;
        const auto agree_at = [&](const Number& elapsed, bool outputs_too) {
            step_coarse_while([&](const Piece& last) { return last.end < elapsed; });
            return !is_before(other.end, elapsed) &&
                   (outputs_too ? agree(with_outputs(*fine_, piece, elapsed, piece.at(elapsed)),
                                        with_outputs(*coarse_, other, elapsed, other.at(elapsed)))
                                : agree(piece.at(elapsed), other.at(elapsed)));
        };
        // Outputs may jump where a piece ends, so they are compared well inside it.
        const Number span = piece.end - confirmed_;
        if (!problem_.outputs.empty() && span > 1e-9 * piece.end &&
            !agree_at(confirmed_ + 0.381966 * span, true)) {
            return false;
        }
        if (piece.fired.empty()) {
            return agree_at(piece.end, false);
        }
        step_coarse_while([&](const Piece& last) { return !is_before(piece.end, last.end); });
        const bool same = coarse_has_fired() && other.fired == piece.fired &&
                          !is_before(other.end, piece.end) && !is_before(piece.end, other.end) &&
                          agree(piece.at(piece.end), other.at(other.end)) &&
                          agree(piece.after, other.after);
        coarse_->firings_matched = true;
        return same;
    }

    void keep(Piece piece) {
        const WorkingPrecision precision(bits());
        confirmed_ = std::max(confirmed_, piece.end);
        reach.time = widen(time_at(confirmed_));
        if (is_before(length_, piece.end)) {
            piece.fired.clear();
            complete();
        }
        confirmed_instants_ += piece.fired.empty() ? 0U : 1U;
        for (const auto& [event, rising] : piece.fired) {
            firings.push_back({event, reach.time, rising,
                               widen(with_outputs(*fine_, piece, piece.end, piece.at(piece.end))),
                               widen(with_outputs(*fine_, piece, piece.end, piece.after))});
            reach.ending = problem_.events[event].stops ? Ending::stopped : reach.ending;
        }
        kept_.push_back(std::move(piece));
    }

    void complete() {
        const WorkingPrecision precision(bits());
        confirmed_ = length_;
        reach = {widen(time_at(length_)), Ending::completed};
    }

    Problem problem_;
    unsigned digits_;
    Size agreement_;
    double work_left_;
    bool starts_at_zero_ =
        std::ranges::all_of(numbers_of(problem_.start), [](const Number& x) { return x == 0; });
    Number origin_;
    int direction_ = 1;
    Number length_;
    std::unique_ptr<Pass> coarse_;
    std::unique_ptr<Pass> fine_;
    std::deque<Piece> kept_;
    Number forgotten_;
    Number confirmed_;
    std::size_t confirmed_instants_ = 0;
};

std::string Reach::cause() const {
    switch (ending) {
    case Ending::none:
        return "no more was asked for";
    case Ending::completed:
        return "the run ends there";
    case Ending::stopped:
        return "the model stops there";
    case Ending::sensitive:
        return "the solution is too sensitive to rounding, as a chaotic one is";
    case Ending::singular:
        return "the solution runs into a singularity, or a formula leaves its domain";
    case Ending::accumulating:
        return "events accumulate there, as the bounces of a ball do";
    case Ending::sliding:
        return "both sides push the solution into a switch, and the value on it does not hold it";
    case Ending::stiff:
        return "the model is stiff, and the work allowed ran out in short steps";
    default:
        return "the work allowed ran out";
    }
}

Flow::Flow(Problem problem, Effort effort) {
    if (problem.rates.empty() || problem.start.size() != problem.rates.size() ||
        effort.digits < 1 || effort.digits > Effort::most_digits) {
        throw std::invalid_argument(
            "a solution needs a start for each equation and 1 to 200 digits");
    }
    passes_ = std::make_unique<Passes>(std::move(problem), effort);
}

Flow::Flow(Flow&&) noexcept = default;
Flow& Flow::operator=(Flow&&) noexcept = default;
Flow::~Flow() = default;

std::optional<std::vector<Wide>> Flow::at(Wide time) {
    const WorkingPrecision precision(std::max(128, passes_->bits()));
    const std::optional<Numbers> values = passes_->at(number_of(time));
    return values ? std::optional(widen(*values)) : std::nullopt;
}

std::optional<Numbers> Flow::numbers_at(const Number& time) {
    const WorkingPrecision precision(passes_->bits());
    return passes_->at(time);
}

void Flow::forget_before(double time) {
    const WorkingPrecision precision(passes_->bits());
    passes_->forget_before(time);
}

const Reach& Flow::finish() {
    while (passes_->reach.ending == Ending::none) {
        passes_->extend();
    }
    return passes_->reach;
}

const Reach& Flow::reach() const {
    return passes_->reach;
}

const std::deque<Firing>& Flow::firings() const {
    return passes_->firings;
}

} // namespace reference::ode
