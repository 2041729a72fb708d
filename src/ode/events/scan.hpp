// Finds, one after another, the instants of a step at which events fire.
//
// The signs at a step's ends are not enough. One step follows a parabola exactly, however long, so
// it may hold a whole hop; and a spinning body's may hold a hundred turns. The scan cuts it into
// windows, and searches each for every event before it goes on to the next, so that no function is
// searched far past another's stop.
#pragma once

#include "ode/events/crossing.hpp"

#include <span>

namespace math_engine::ode {

/// How far a scan has come. It is part of a progress record.
struct ScanPosition {
    double length;   ///< Of the step that is partly scanned, or 0 if none is.
    double fraction; ///< Where the next window of that step begins.
};

/// An instant at which events fire. Their tracks say which, and the prober holds the state.
struct Firing {
    double fraction = never;
    double witness = never; ///< A fraction at or after it that is past the surface.
    std::size_t first = 0;  ///< The event that the search of the window put first.
    std::size_t count = 0;
    bool cuts_step = false;
};

/// A steepness keeps its top 16 bits, so that a progress record has room for 64 of them.
inline constexpr int dropped_steepness_bits = 47;

template <class Prober>
class Scan {
  public:
    Scan(Prober& prober, std::span<Track> tracks, ScanPosition& position)
        : prober_(prober), tracks_(tracks), position_(position) {}

    /// For a step that has just been found. After a failure it is found again, and the scan
    /// finishes the window in which it was broken off, so that every call makes progress.
    Status begin() {
        prober_.asks_cancel = position_.length != prober_.step.length;
        if (prober_.asks_cancel) {
            position_ = {prober_.step.length, 0};
        }
        return evaluate_all(position_.fraction, &Track::value);
    }

    /// The next instant, or `never`. The scan stays before it until `pass` is called.
    Status find(Firing& out) {
        out = {};
        for (std::uint64_t windows = 0; position_.fraction < 1; ++windows) {
            MATH_ENGINE_REQUIRE(windows / 4096 < 16 + tracks_.size(), STEP_UNDERFLOW,
                                too_many_dips);
            Finding first;
            window_end_ = next_window_end();
            MATH_ENGINE_TRY(evaluate_all(window_end_, &Track::next_value));
            for (std::size_t i = 0; i < tracks_.size(); ++i) {
                Finding found;
                MATH_ENGINE_TRY(search(i, first.at.fraction, found));
                if (found.at.fraction < first.at.fraction) {
                    first = found;
                    out.first = i;
                }
            }
            if (first.at.fraction != never) {
                std::size_t earliest = out.first;
                MATH_ENGINE_TRY(gather_ties(earliest, first, out));
                return settle(earliest, first);
            }
            pass();
        }
        return ok;
    }

    /// Moves to the end of the window. An event that fired in it is then on its surface.
    void pass() {
        for (Track& track : tracks_) {
            const std::uint64_t steepness = bits_of(track.next_watch.steepness);
            track.watch = track.heading == 0 ? track.next_watch : Watch{};
            track.watch.steepness = std::bit_cast<double>(
                steepness >> dropped_steepness_bits << dropped_steepness_bits);
            track.value = track.next_value;
        }
        position_.fraction = window_end_;
        prober_.asks_cancel = true;
    }

    /// In place of a scan, for a step in which every event is off its surface.
    void skip() {
        for (Track& track : tracks_) {
            track.watch = clear_watch;
        }
    }

    /// The step has been taken, or discarded.
    void end() { position_ = {}; }

  private:
    /// A window is at most a twelfth of the elapsed time, because the first step may be as long as
    /// the caller's guess at an end, which says nothing of a function's time scale.
    [[nodiscard]] double next_window_end() const {
        const double start = position_.fraction;
        if constexpr (Prober::may_have_polynomials) {
            if (prober_.has_polynomials()) {
                return prober_.simple_until(start);
            }
        }
        const double elapsed = prober_.in_steps(start);
        const double first = Prober::trusts_first_step ? 1.0 / 12 : 0x1p-30;
        const double widest = min(1 / prober_.least_windows(), max(elapsed / 12, first));
        // Windows of one width could keep step with a periodic function, and see it as constant.
        const std::uint64_t hash = bits_of(elapsed) * 0x9e3779b97f4a7c15;
        const double share = 1 - 0x1p-34 * static_cast<double>(hash >> 32); // In (3/4, 1].
        return start + widest >= 1 ? 1 : start + share * widest;
    }

    Status evaluate_all(double fraction, double Track::*value) {
        MATH_ENGINE_TRY(prober_.move_to(fraction));
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            MATH_ENGINE_TRY(prober_.evaluate(i, tracks_[i].*value));
        }
        return ok;
    }

    Status search(std::size_t i, double limit, Finding& out) {
        Track& track = tracks_[i];
        const Span window{{position_.fraction, track.value}, {window_end_, track.next_value}};
        track.next_watch = track.watch;
        MATH_ENGINE_TRY(CrossingSearch(prober_, i, window, track.next_watch).run(limit, out));
        track.heading = out.heading;
        track.by_guard = out.by_guard;
        return ok;
    }

    /// Ends the window just after the first event, and searches it again for the others. That finds
    /// the ties, and leaves every watch at one place. The new probes may show an earlier event.
    Status gather_ties(std::size_t& earliest, Finding& first, Firing& out) {
        for (bool is_first = false; !is_first;) {
            MATH_ENGINE_REQUIRE(first.why_it_gave_up == nullptr, STEP_UNDERFLOW,
                                first.why_it_gave_up);
            const double fraction = first.at.fraction;
            window_end_ = end_of_tie(fraction, prober_.in_steps(fraction));
            MATH_ENGINE_TRY(evaluate_all(window_end_, &Track::next_value));
            is_first = true;
            for (std::size_t i = 0; i < tracks_.size() && is_first; ++i) {
                Finding found;
                MATH_ENGINE_TRY(i == earliest ? ok : search(i, never, found));
                if (found.at.fraction < fraction) {
                    first = found;
                    earliest = i;
                    is_first = false;
                }
            }
        }
        out.fraction = first.at.fraction;
        out.witness = first.witness;
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            if (tracks_[i].heading != 0) {
                ++out.count;
                out.cuts_step = out.cuts_step || prober_.trigger(i).cuts_step;
            }
        }
        return ok;
    }

    /// Draws the state back towards the one a bit earlier, until it is within the surface
    /// tolerance. After 3e7 m in one step, neighbouring fractions are 4e-9 m apart, though a
    /// position near 0 could be far finer. A run that went on from there would cross again.
    Status settle(std::size_t index, const Finding& found) {
        const double fraction = found.at.fraction;
        const double before =
            found.by_guard ? fraction : std::bit_cast<double>(bits_of(fraction) - 1);
        MATH_ENGINE_TRY(prober_.bracket(before, fraction));
        const double tolerance = prober_.trigger(index).surface_tolerance;
        double past = found.at.value;
        for (int bit = 0; bit < DBL_MANT_DIG && abs(past) > tolerance && prober_.move_to_middle();
             ++bit) {
            double value = 0;
            MATH_ENGINE_TRY(prober_.evaluate(index, value));
            const bool is_past = crosses(-past, value);
            prober_.keep_middle(is_past);
            past = is_past ? value : past;
        }
        return ok;
    }

    Prober& prober_;
    std::span<Track> tracks_;
    ScanPosition& position_;
    double window_end_ = 0;
};

} // namespace math_engine::ode
