#include "verify/claims/certified/containment.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reference/ode/series.hpp"

namespace verify::model::certified {
namespace {

using reference::ode::number_of;

constexpr unsigned digits = 34;
constexpr double solution_doubt = 1e-34;
/// The reference gives its events in two doubles.
constexpr double event_doubt = 0x1p-104;

Number sum_of(const reference::ode::Wide& x) {
    return Number(x.nearest) + x.remainder;
}

/// So that the reference's rounding of the end does not leave that outside.
reference::ode::Problem lengthened(reference::ode::Problem problem) {
    problem.end_time = problem.end_time + (problem.end_time - problem.start_time) * 0x1p-40;
    return problem;
}

} // namespace

std::vector<Claim> containment_claims() {
    return {{"contains", "Every certified time, state and output is within its radius of the exact "
                         "one, for every value of the uncertain numbers."},
            {"events", "The certified events are all that there are."}};
}

bool check_contains(const Enclosure& enclosure, const Number& exact, const Number& doubt,
                    const char* what, Findings& findings) {
    const auto& [value, radius, correction, fine_radius] = enclosure;
    if (std::isinf(radius) && std::isinf(fine_radius)) {
        return true;
    }
    const auto reaches = [&](const Number& error, double limit) {
        const Number least = error <= doubt ? Number(0) : error - doubt;
        return findings.within("contains", mpfr_get_d(least.raw(), MPFR_RNDU), limit, what);
    };
    const bool holds = reaches(abs(exact - value), radius) &&
                       reaches(abs(exact - value - correction), fine_radius) &&
                       findings.holds("contains", fine_radius <= radius, "the finer radius");
    findings.result(enclosure);
    if (!holds && findings.explaining()) {
        findings.note(fmt::format("{} is {} {:+} +- {}, but truly {}", what, value, correction,
                                  fine_radius, exact.text(digits)));
    }
    return holds;
}

Solution::Solution(const reference::ode::Problem& problem, Units units)
    : state_count_(problem.rates.size()), event_count_(problem.events.size()),
      end_(number_of(problem.end_time)), direction_(end_ < number_of(problem.start_time) ? -1 : 1),
      units_(units), flow_(lengthened(problem), {.digits = digits, .work = 20}) {}

double Solution::judge(const Certificate& certificate, Findings& findings,
                       const std::vector<Number>& sample_times) {
    for (std::size_t k = 0; k < certificate.samples.size(); ++k) {
        const CertifiedRow& row = certificate.samples[k];
        judge_row(row, k < sample_times.size() ? sample_times[k] : time_of(row), findings);
    }
    const bool has_stopped = certificate.status == abi::ok &&
                             (certificate.result.flags & MATH_ENGINE_CERTIFIED_STOPPED) != 0;
    const Number end = certificate.status == abi::ok ? end_ : time_of(certificate.last);
    if (event_count_ > 0) {
        judge_events(certificate, end, findings);
    }
    if (!has_stopped) {
        return judge_row(certificate.last, end, findings);
    }
    if (!findings.holds("events", flow_.finish().ending == reference::ode::Ending::stopped,
                        "a stop")) {
        return NAN;
    }
    const reference::ode::Firing& stop = flow_.firings().back();
    findings.holds("events", certificate.result.stop_index == stop.event, "which stop");
    return judge_firing(certificate.last, stop, findings);
}

double Solution::judge_row(const CertifiedRow& row, const Number& time, Findings& findings) {
    check_contains(row[0], time * units_.time, 0x1p-180 * abs(time) * units_.time, "a time",
                   findings);
    const auto exact = flow_.numbers_at(time);
    if (!exact) {
        findings.holds("contains", false, "the reference finds no solution at a certified time");
        findings.note(fmt::format("At {}, {}", flow_.reach().time.nearest, flow_.reach().cause()));
        return NAN;
    }
    return judge_values(row, *exact, solution_doubt, findings);
}

double Solution::judge_firing(const CertifiedRow& row, const reference::ode::Firing& firing,
                              Findings& findings) const {
    const Number time = sum_of(firing.time) * units_.time;
    check_contains(row[0], time, event_doubt * abs(time), "an event's time", findings);
    std::vector<Number> exact;
    std::ranges::transform(firing.before, std::back_inserter(exact), sum_of);
    return judge_values(row, exact, event_doubt, findings);
}

double Solution::judge_values(const CertifiedRow& row, const std::vector<Number>& exact,
                              double doubt, Findings& findings) const {
    double largest = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
        const bool is_state = i < state_count_;
        const Number unit = is_state ? units_.state : 1;
        const Enclosure& enclosure = row.at(1 + i);
        check_contains(enclosure, exact[i] * unit, doubt * (1 + abs(exact[i])) * unit,
                       is_state ? "a state" : "an output", findings);
        if (is_state) {
            const Number error = exact[i] * unit - enclosure.value - enclosure.correction;
            largest = std::max(largest, abs(error).nearest());
        }
    }
    return largest;
}

/// Events of two formulas may come in either order, where their times overlap. A run that fails may
/// have shown some that lie after its last row.
void Solution::judge_events(const Certificate& certificate, const Number& end, Findings& findings) {
    flow_.numbers_at(end);
    for (const CertifiedEvent& event : certificate.events) {
        flow_.numbers_at(time_of(event.row) +
                         direction_ * 2 * (event.row[0].fine_radius / units_.time + 1e-30));
    }
    for (std::size_t index = 0; index < event_count_; ++index) {
        std::deque<reference::ode::Firing> exact = flow_.firings();
        std::erase_if(exact, [&](const auto& firing) { return firing.event != index; });
        for (const CertifiedEvent& event : certificate.events) {
            if (event.index == index && findings.holds("events", !exact.empty(), "one too many")) {
                judge_firing(event.row, exact.front(), findings);
                exact.pop_front();
            }
        }
        findings.holds("events", exact.empty() || direction_ * (sum_of(exact[0].time) - end) > 0,
                       "one is missed");
    }
}

Number Solution::time_of(const CertifiedRow& row) const {
    return (Number(row[0].value) + row[0].correction) / units_.time;
}

} // namespace verify::model::certified
