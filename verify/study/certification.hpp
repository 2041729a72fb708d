// One certified run on a user's model, held against the true solution. It is in a worker process,
// as the other runs are.
#pragma once

#include "verify/study/trials.hpp"

namespace verify::model_study {

/// How much of the interval was certified; `lost` after a crash or a hang.
enum class Extent { whole, part, none, lost };

/// It travels from the worker as bytes.
struct Certification {
    using Text = std::array<char, 320>;

    /// The largest so far of any state, relative to its scale.
    struct Reading {
        double time = 0;
        double radius = 0;
        double fine_radius = 0; ///< Before the rounding to a double.
        double error = 0;
    };

    Extent extent = Extent::lost;
    double reached = 0;
    Text cause{};           ///< Why it is not of the whole interval.
    Text falsehood{};       ///< The first thing in it that the reference contradicts.
    bool uncertain = false; ///< The radii cover a `+-` of the file.
    std::size_t count = 0;  ///< Of the readings: the checkpoints that it reached, and the end.
    std::array<Reading, checkpoint_count + 1> readings{};

    bool is_false() const { return falsehood.front() != '\0'; }
};

Certification try_certifying(const Task& task, const Truth& truth);

} // namespace verify::model_study
