// Chooses the length of the next step from the errors of the last two.
#pragma once

#include "numeric/binary64.hpp"

namespace math_engine::ode {

/// x^(-1/n) within 7%, for x from 0 to infinity. A double's bits are nearly its logarithm, which is
/// all that a controller needs; `pow` is slower, and differs between processors.
inline double inverse_root(double x, int n) {
    constexpr auto one = static_cast<std::int64_t>(bits_of(1.0));
    return std::bit_cast<double>(one + (one - static_cast<std::int64_t>(bits_of(x))) / n);
}

inline constexpr double safety = 0.85;

struct Controller {
    static constexpr double most_growth = 10;
    static constexpr double most_shrinkage = 0.1;

    double proposal;
    /// The length at which the last accepted step would just have passed; 0 if there is none.
    double last_ideal;
    /// A step that follows a rejection does not grow.
    double allowed_growth;

    static Controller starting_with(double length) { return {length, 0, most_growth}; }

    [[nodiscard]] bool has_rejected() const { return allowed_growth == 1; }

    void accept(double length, double error, int order) {
        const double room = inverse_root(error, order);
        const double ideal = length * room;
        // Where the ideal length is falling, as on the way into a close encounter, expect it to go
        // on falling (Gustafsson). This saves most rejections.
        const double trend = ideal < last_ideal ? max(ideal / last_ideal, 0.5) : 1;
        const double factor = min(safety * room * trend, allowed_growth);
        // A length that nearly suits is kept. The processor then guesses the branch, and starts
        // the next step without waiting for this one's error.
        proposal = length;
        if (factor < 0.97 || factor > 1.08) [[unlikely]] {
            proposal = length * factor;
        }
        last_ideal = length * min(room, 2); // A tiny error says little.
        allowed_growth = most_growth;
    }

    /// The error may be infinite or NaN.
    void reject(double length, double error, int order) {
        proposal = length * max(safety * inverse_root(min(error, DBL_MAX), order), most_shrinkage);
        allowed_growth = 1;
    }
};

} // namespace math_engine::ode
