// A whole certified run: steps, their events, and their samples.
#pragma once

#include "certified/crossings.hpp"
#include "certified/rows.hpp"

namespace math_engine::certified {

using Result = math_engine_certified_result_f64_t;

class Run {
  public:
    Run(const Problem& problem, const Request& request, Allotment& memory);

    Status to_the_end(Budget& budget);

    Enclosure* const last_row;
    Result result = versioned<Result>();

  private:
    static constexpr std::size_t no_event = SIZE_MAX;

    /// Where a step ends, and what follows.
    struct End {
        enum Kind { goes_on, arrives, stops, gives_up };

        Kind kind;
        Fine x;
        double elapsed = 0;           ///< If it goes on.
        std::size_t event = no_event; ///< That stops it,
        Crossing crossing{};          ///< and where.
    };

    Status start();
    Status take_step(const End& end, const Budget& budget);
    [[nodiscard]] End end_at(double x) const;
    [[nodiscard]] End find_end() const;
    bool shorten(End& end, std::size_t event) const;
    [[nodiscard]] Crossing next_crossing(std::size_t event, double from, const Fine& end) const;
    [[nodiscard]] bool cuts(std::size_t event) const { return tape_.events()[event].flags != 0; }

    Status show_events(const End& end);
    Status show_event(std::size_t event, const Crossing& crossing);
    Status show_samples(const End& end, const Budget& budget);
    [[nodiscard]] bool next_sample(Fine& out_elapsed, Fine& out_time) const;
    Status show(std::size_t event, const Fine& time);

    [[nodiscard]] Fine units_to(const Fine& elapsed) const;
    [[nodiscard]] Fine time_at(const Fine& x) const;
    void move_rows_to(const Fine& x);
    void move_rows_to_set();
    [[nodiscard]] Status cannot_go_on() const;

    const Problem& problem_;
    const Tape& tape_;
    const Request& request_;
    Inputs inputs_;
    StateSet set_;
    Step step_;
    Crossings crossings_;
    Rows rows_;
    Enclosure* row_;
    Gradient gradient_;
    Crossing* pending_;
    bool* starts_on_surface_;
    double elapsed_ = 0;
};

} // namespace math_engine::certified
