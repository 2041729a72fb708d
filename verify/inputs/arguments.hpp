// The arguments of each query as a plain run of doubles, which is how a case is stored and
// replayed.
#pragma once

#include "reference/motion/aerodynamic.hpp"
#include "reference/motion/legacy_scale.hpp"
#include "reference/motion/linear.hpp"
#include "reference/motion/spin_decay.hpp"
#include "reference/motion/steering.hpp"
#include "reference/quaternion.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

namespace verify {

using Triple = reference::Vector<double>;
using Rotation = reference::Quaternion<double>;

struct MotionState {
    reference::Kinematics<double> linear;
    Rotation orientation;
    Triple spin, spin_rate;
};

struct LinearArguments {
    MotionState state;
    double interval;
};

struct RelativeArguments {
    MotionState subject, origin;
    double interval;
};

/// The two members of the context that a query reads. They follow the query's own arguments.
struct Tolerances {
    double zero, unit;
};

inline constexpr Tolerances default_tolerances{1e-12, 1e-6};

template <class Arguments>
inline constexpr std::size_t doubles_in = sizeof(Arguments) / sizeof(double);

template <class... Parts>
std::vector<double> pack(const Parts&... parts) {
    std::vector<double> values;
    values.reserve((doubles_in<Parts> + ...));
    const auto append = [&](const auto& part) {
        values.insert(values.end(), part.begin(), part.end());
    };
    (append(std::bit_cast<std::array<double, doubles_in<Parts>>>(parts)), ...);
    return values;
}

/// Reads from the start of `values`.
template <class Arguments>
Arguments unpack(std::span<const double> values) {
    if (values.size() < doubles_in<Arguments>) {
        throw std::invalid_argument("the case has too few values for its query");
    }
    Arguments arguments{};
    std::memcpy(&arguments, values.data(), sizeof arguments);
    return arguments;
}

} // namespace verify
