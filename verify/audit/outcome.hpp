// What an audit found. Its size does not grow with the rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reference/ode/flow.hpp"
#include "verify/audit/printing.hpp"
#include "verify/framework/command.hpp"
#include "verify/framework/exhibits.hpp"

namespace verify::audit {

/// The largest double if only one of the two is finite, and 0 if neither is.
double error_of(double value, const reference::ode::Wide& truth);

/// One cell, against the true solution.
struct Miss {
    std::size_t column = 0; ///< In Outcome::columns.
    std::size_t row = 0;
    double time = 0;
    double value = 0;
    double truth = 0;
    double error = 0;
    double rate = 0; ///< The size of the truth's rate of change.
};

/// The largest error of each stretch of rows. The stretches double in length as rows come.
class Envelope {
  public:
    void add(Point point);
    const std::vector<Point>& points() const { return points_; }

  private:
    std::vector<Point> points_;
    std::uint64_t count_ = 0;
    std::uint64_t stretch_ = 1;
};

struct ColumnOutcome {
    std::string name{};
    bool present = false;
    /// The time has one only where the file puts an event at another time than the solution does.
    std::optional<Miss> worst{};
    Printing printing{};
    Envelope envelope{};
};

/// A count of rows, and the first of them.
struct Rows {
    std::uint64_t count = 0;
    std::size_t first = 0;

    void add(std::size_t row) { first = count++ == 0 ? row : first; }
};

struct Outcome {
    std::optional<double> tolerance{};
    std::vector<ColumnOutcome> columns{}; ///< The time, the states and the outputs.
    PrintedTimes times{};
    std::optional<Miss> first_excess{};

    Rows judged{};
    double first_time = 0; ///< Of those that were judged.
    double last_time = 0;
    Rows unreadable{};
    Rows beyond{}; ///< Past `reach`.
    reference::ode::Reach reach{};
    std::string stop{}; ///< Its name, if the solution came to one.
    std::vector<std::string> notes{};

    std::optional<Miss> worst() const;
    /// Of the value alone.
    double rounding_of(const Miss& miss) const;
    /// Whether rounding the value, and perhaps its time, for printing can have made the error.
    bool digits_explain(const Miss& miss) const;

    bool has_non_finite_cell() const;
    bool runs_past_stop() const { return beyond.count > 0 && !reach.gave_up(); }
    /// A violation outranks rows that could not be judged.
    ExitCode status() const;
};

} // namespace verify::audit
