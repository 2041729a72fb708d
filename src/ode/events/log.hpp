// The caller's list of the events that have fired.
#pragma once

#include "ode/events/scan.hpp"
#include "ode/step.hpp"

namespace math_engine::ode {

using EventRecord = math_engine_event_record_f64_t;

template <class Outputs>
inline Status check_event_arrays(const Outputs& outputs) {
    MATH_ENGINE_REQUIRE(outputs.event_records != nullptr ||
                            (outputs.event_states == nullptr && outputs.event_capacity == 0),
                        INVALID_ARGUMENT,
                        "outputs.event_records must not be NULL if there are outputs.event_states "
                        "or an outputs.event_capacity");
    return ok;
}

struct EventLog {
    EventRecord* records; ///< If NULL, events are only counted.
    std::size_t capacity;
    std::uint64_t& count;

    /// An instant is listed whole or not at all, so that a resumed run can find it again.
    [[nodiscard]] Status check_room(std::span<const Track> tracks) const {
        std::uint64_t needed = count;
        for (const Track& track : tracks) {
            needed += track.heading != 0 ? 1 : 0;
        }
        MATH_ENGINE_REQUIRE(records == nullptr || needed <= capacity, OUTPUT_FULL,
                            "the capacity for event records is spent; give more, and resume");
        return ok;
    }

    /// Calls `write_state(position)` for each record.
    template <class WriteState>
    void add(const Firing& firing, const Step& step, std::span<const Track> tracks,
             WriteState write_state) const {
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            if (tracks[i].heading == 0) {
                continue;
            }
            if (records != nullptr) {
                records[count] = {step.time_at(firing.fraction), static_cast<std::uint32_t>(i),
                                  direction_in_time(tracks[i].heading, step.segment.direction)};
                write_state(static_cast<std::size_t>(count));
            }
            ++count;
        }
    }
};

} // namespace math_engine::ode
