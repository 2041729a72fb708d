// What an implicit method carries from step to step, and so from call to call.
//
// A trial can be broken off and begun again, even one that has passed. So all this changes only
// when a trial is rejected or accepted, or in a way that a second try repeats. The LU factors are
// not kept: they follow from the Jacobian, the order and `factored_length`.
#pragma once

#include "numeric/binary64.hpp"
#include "ode/implicit/band.hpp"
#include "ode/seal.hpp"
#include "ode/tableaux/radau.hpp"

namespace math_engine::ode::implicit {

/// Of the Jacobian. A fresh one is that of the accepted state.
enum class Age : std::uint64_t { missing, fresh, old };

/// Whole words with no padding, so that its bytes can be sealed. A run starts with zeros.
struct alignas(8) Memory {
    Age age;
    std::uint64_t size, lower, upper; ///< The band of the Jacobian's nonzeros, within its pattern.
    double factored_length;           ///< Of the step for which it is factorised, or 0.

    std::uint64_t stages;      ///< Of the next step; 0 if they have yet to be chosen.
    std::uint64_t last_stages; ///< Of the last one; 0 if it does not lead smoothly to this.
    double last_length;
    double longest_step; ///< For which the iteration should converge.

    std::uint64_t events; ///< That had fired when the step began.

    // For the automatic choice.
    std::uint64_t is_stiff;
    std::uint64_t evidence; ///< Steps that speak for a change of method.
    std::uint64_t doubt;    ///< Further steps to wait, since earlier evidence has misled.
    std::uint64_t stint;    ///< Implicit steps since the last change.
    std::uint64_t has_faint_state;
    double looked_length;   ///< The longest explicit step at which the Jacobian was asked.
    double needed_reach;    ///< For a change before this step; 0 once it has been looked into.
    double explicit_reach;  ///< The last explicit step's length, times the spectral radius.
    double explicit_length; ///< To go back with.

    /// Forgets the last step and the Jacobian, since the state or the rate has jumped.
    void restart() {
        age = Age::missing;
        last_stages = 0;
        longest_step = DBL_MAX;
    }

    /// About how many of Newton's iterations cost as much as a factorisation, beyond the first.
    [[nodiscard]] double price() const {
        const auto below = static_cast<double>(lower);
        const auto above = static_cast<double>(upper);
        return below * above / (1.5 * (below + above) + 24);
    }
};

/// Without the rerun.
struct Counts {
    std::uint64_t steps;
    std::uint64_t changes;
    std::uint64_t jacobians;
    std::uint64_t factorisations;
    std::uint64_t order; ///< Of the last step, or 0 if that was explicit.
};

/// Doubles for the LU factors: eight for each element, and one for each row.
inline std::size_t factor_count(const Band& band) {
    return band.size * (tableaux::Radau::lanes * Storage::smallest(band.filled()).row_length + 1);
}

/// The lasting part of the workspace.
struct Lasting {
    static constexpr std::size_t words = sizeof(Memory) / sizeof(double);

    Lasting(const Pattern& pattern, std::size_t width, double* start)
        : memory(*reinterpret_cast<Memory*>(start)),
          last_increments(start + words, tableaux::Radau::lanes * width),
          jacobian(last_increments.data() + last_increments.size(), pattern.count()) {}

    static std::size_t count_for(const Pattern& pattern, std::size_t width) {
        return words + tableaux::Radau::lanes * width + pattern.count();
    }

    /// It leaves out what has not been written.
    void mix_into(Seal& seal) const {
        seal.mix(&memory, sizeof memory);
        seal.mix(last_increments.first(memory.last_stages != 0 ? last_increments.size() : 0));
        seal.mix(jacobian.first(memory.age != Age::missing ? jacobian.size() : 0));
    }

    Memory& memory;
    std::span<double> last_increments; ///< The last step's stages, less its origin.
    std::span<double> jacobian;
};

} // namespace math_engine::ode::implicit
