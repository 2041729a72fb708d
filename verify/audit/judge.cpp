#include "verify/audit/judge.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "verify/audit/start.hpp"
#include "verify/program/publish.hpp"
#include "verify/report/wording.hpp"

namespace verify::audit {
namespace {

using reference::ode::Firing;
using reference::ode::Flow;
using reference::ode::Wide;

/// The states and outputs that a row is held against.
struct Target {
    std::vector<Wide> values;
    std::optional<Wide> event_time{}; ///< If the row is an event's, but is not at its time.
    bool at_event = false;
};

struct Neighbour {
    double distance;
    std::vector<Wide> values;
};

class Judge {
  public:
    Judge(const ModelFile& file, std::optional<double> tolerance, double work)
        : file_(file), work_(work), start_(file.problem) {
        outcome.tolerance = tolerance;
    }

    /// `next` is the time of the following row, or NaN.
    void judge(const sheets::Row& row, double next) {
        const double time = row.values[0];
        if (!layout_) {
            begin(row);
        }
        aim(row, next);
        require_in_order(row, next);
        const bool is_repeated = time == next || time == last_time_;
        gap_ = time == last_time_ || std::isnan(last_time_) ? gap_ : std::abs(time - last_time_);
        last_time_ = time;

        // A program records an event by the rows before and after it, at its own idea of the time.
        const double rounding = start_.rounding_of(row);
        const double reach = is_repeated ? std::max(rounding, gap_ / 2) : rounding;
        flow_->forget_before(time - direction_ * reach);
        std::optional<Target> target = target_of(row, rounding, reach);
        if (!target && outcome.beyond.count == 0 && !flow_->reach().gave_up() &&
            (std::isnan(next) || next == time)) {
            const Wide& stop = flow_->reach().time; // The program's own stop has come late.
            target = {flow_->at(stop).value_or(std::vector<Wide>{}), stop, true};
        }
        if (target && !target->values.empty()) {
            record(row, *target);
        } else {
            outcome.beyond.add(row.number);
        }
    }

    void finish() {
        outcome.reach = flow_->reach();
        for (const Firing& firing : flow_->firings()) {
            if (outcome.stop.empty() && file_.problem.events[firing.event].stops) {
                outcome.stop = file_.model.events()[firing.event].name;
            }
        }
    }

    Outcome outcome;

  private:
    void begin(const sheets::Row& row) {
        layout_ = row.layout;
        for (std::size_t i = 0; i < layout_->names.size(); ++i) {
            outcome.columns.push_back({layout_->names[i], layout_->positions[i].has_value()});
        }
        if (const std::string advice = start_.advice_on(row); !advice.empty()) {
            outcome.notes.push_back(advice);
        }
    }

    /// Rows at the start leave the direction open.
    void aim(const sheets::Row& row, double next) {
        const double past = start_.distance_to(row);
        const double way = past != 0 ? past : next - row.values[0];
        if (flow_ && (is_aimed_ || !(direction_ * way < 0))) {
            is_aimed_ = is_aimed_ || past != 0;
            return;
        }
        is_aimed_ = past != 0;
        direction_ = way > 0   ? 1
                     : way < 0 ? -1
                               : std::copysign(1, value_of(file_.model.duration()).nearest);

        reference::ode::Problem problem = file_.problem;
        problem.end_time = direction_ * HUGE_VAL;
        for (std::size_t i = 0; i < problem.outputs.size(); ++i) {
            if (!outcome.columns[1 + problem.rates.size() + i].present) {
                problem.outputs[i] = 0;
            }
        }
        const double needed = 3 - std::log10(outcome.tolerance.value_or(0));
        const double digits = std::isinf(needed) ? 20 : std::clamp(std::ceil(needed), 20.0, 60.0);
        flow_.emplace(std::move(problem),
                      reference::ode::Effort{static_cast<unsigned>(digits), work_});
    }

    void require_in_order(const sheets::Row& row, double next) const {
        const auto is_present = [](const auto& position) { return position.has_value(); };
        if (!std::ranges::equal(row.layout->positions, layout_->positions, {}, is_present,
                                is_present)) {
            throw sheets::BadFile(fmt::format(
                "row {} is under a header with other columns than the first", row.number));
        }
        if (direction_ * (next - row.values[0]) < 0) {
            throw sheets::BadFile(fmt::format(
                "after row {} the time goes from {} back to {}. The rows must lead away from the "
                "start, t = {}: sort them, keep one run in a file, or give the start with --from",
                row.number, row.values[0], next, start_.time().nearest));
        }
    }

    double largest_error(const sheets::Row& row, const Target& target) const {
        double largest = target.event_time ? error_of(row.values[0], *target.event_time) : 0;
        for (std::size_t i = 1; i < row.values.size(); ++i) {
            if (outcome.columns[i].present) {
                largest = std::max(largest, error_of(row.values[i], target.values[i - 1]));
            }
        }
        return largest;
    }

    /// The solution at the row's time, or a side of a jump or a stop within `reach` if that is
    /// nearer.
    std::optional<Target> target_of(const sheets::Row& row, double rounding, double reach) {
        const double time = row.values[0];
        std::optional<Target> best;
        if (auto values = flow_->at(is_before_start(time) ? start_.time() : Wide{time})) {
            best = {std::move(*values)};
        }
        if (!file_.problem.events.empty() && !is_before_start(time + direction_ * reach)) {
            flow_->at(time + direction_ * reach);
        }
        for (const Firing& firing : flow_->firings()) {
            const reference::ode::Event& event = file_.problem.events[firing.event];
            const double offset = error_of(time, firing.time);
            if (offset > reach || (event.assignments.empty() && (best || !event.stops))) {
                continue;
            }
            for (const auto* side : {&firing.before, &firing.after}) {
                Target other{*side, offset > rounding ? std::optional(firing.time) : std::nullopt,
                             true};
                if (!best || largest_error(row, other) < largest_error(row, *best)) {
                    best = std::move(other);
                }
            }
        }
        return best;
    }

    bool is_before_start(double time) const {
        return direction_ * start_.time().error_of(time) < 0;
    }

    /// The solution a few ulps to each side of a time, where there is one.
    std::vector<Neighbour> neighbours_of(double time) {
        const double instant = 0x1p-50 * std::max(std::abs(time), std::abs(start_.time().nearest));
        std::vector<Neighbour> found;
        for (const double other : {time - instant, time + instant}) {
            if (auto values =
                    other == time || is_before_start(other) ? std::nullopt : flow_->at(other)) {
                found.push_back({std::abs(other - time), std::move(*values)});
            }
        }
        return found;
    }

    /// An output may jump at the row's very time, and then either side is right.
    void refine(Miss& miss, const Wide& truth, const std::vector<Neighbour>& neighbours) const {
        miss.rate = neighbours.empty() ? 0 : HUGE_VAL;
        for (const auto& [distance, values] : neighbours) {
            const Wide& other = values[miss.column - 1];
            const double change = std::abs(truth.error_of(other.nearest) + other.remainder);
            miss.rate = std::min(miss.rate, std::isfinite(change) ? change / distance : 0);
            if (miss.column > file_.problem.rates.size() &&
                !(change < 1e-6 * std::abs(truth.nearest)) &&
                error_of(miss.value, other) < miss.error) {
                miss.truth = other.nearest;
                miss.error = error_of(miss.value, other);
            }
        }
    }

    void record(const sheets::Row& row, const Target& target) {
        const double time = row.values[0];
        outcome.first_time = outcome.judged.count == 0 ? time : outcome.first_time;
        outcome.last_time = time;
        outcome.judged.add(row.number);
        outcome.times.see(time, row.digits[0]);

        std::optional<std::vector<Neighbour>> neighbours;
        std::optional<Miss> excess;
        for (std::size_t i = target.event_time ? 0 : 1; i < row.values.size(); ++i) {
            ColumnOutcome& column = outcome.columns[i];
            if (!column.present) {
                continue;
            }
            const Wide truth = i == 0 ? target.event_time.value_or(Wide{}) : target.values[i - 1];
            Miss miss{
                i, row.number, time, row.values[i], truth.nearest, error_of(row.values[i], truth),
                1};
            const auto is_worst = [&] { return !column.worst || miss.error > column.worst->error; };
            if (i > 0 && is_worst()) {
                if (!neighbours) {
                    neighbours = target.at_event ? std::vector<Neighbour>{} : neighbours_of(time);
                }
                refine(miss, truth, *neighbours);
            }
            if (is_worst()) {
                column.worst = miss;
            }
            if (miss.error > (excess ? excess->error : outcome.tolerance.value_or(HUGE_VAL))) {
                excess = miss;
            }
            column.printing.see(miss.value, row.digits[i]);
            column.envelope.add({time, miss.error < DBL_MAX ? miss.error : 0});
        }
        outcome.first_excess = outcome.first_excess ? outcome.first_excess : excess;
    }

    const ModelFile& file_;
    double work_;
    Start start_;
    std::shared_ptr<const sheets::Layout> layout_;
    double direction_ = 1;
    bool is_aimed_ = false;
    std::optional<Flow> flow_;
    double last_time_ = NAN;
    double gap_ = 0; ///< From the last time that was another.
};

/// The next row that can be read.
std::optional<sheets::Row> next_row(sheets::Sheet& sheet, Rows& unreadable,
                                    const sheets::Sheet::Notify& complain) {
    while (std::optional<sheets::Row> row = sheet.next()) {
        if (row->problem.empty() && std::isfinite(row->values[0])) {
            return row;
        }
        unreadable.add(row->number);
        complain(row->problem.empty() ? row->layout->place(row->number, 0) + " is not finite"
                                      : row->problem);
    }
    return std::nullopt;
}

} // namespace

Outcome judge_trajectory(sheets::Sheet& sheet, const ModelFile& file,
                         std::optional<double> tolerance, double work,
                         const sheets::Sheet::Notify& complain) {
    Judge judge(file, tolerance, work);
    Rows& unreadable = judge.outcome.unreadable;
    std::optional<sheets::Row> row = next_row(sheet, unreadable, complain);
    if (!row) {
        throw sheets::BadFile(unreadable.count == 0 ? "there is a header, but no row under it"
                                                    : "no row could be read");
    }
    while (row) {
        std::optional<sheets::Row> next = next_row(sheet, unreadable, complain);
        judge.judge(*row, next ? next->values[0] : NAN);
        if (row->number % 16384 == 0) {
            show_progress(
                fmt::format("Row {}, at t = {:.6g}", grouped(row->number), row->values[0]));
        }
        row = std::move(next);
    }
    show_progress("");
    judge.finish();
    return std::move(judge.outcome);
}

} // namespace verify::audit
