// The methods of the general solver, by their numbers in the ABI.
#pragma once

#include "ode/array/trial.hpp"

namespace math_engine::ode::array {

enum class Implicit { never, always, where_stiff };

struct Method {
    std::uint32_t id;
    int order;
    bool adaptive;
    double widest_gap;
    std::size_t stages;
    std::size_t result_stage;
    std::size_t dense_rows;
    /// Sets the error, and the result and its slope if that is at most 1.
    Status (*attempt)(Trial& trial);
    /// After a successful attempt.
    Status (*make_dense)(Trial& trial);
    bool takes_series = false; ///< Of a model.
    bool splits = false;       ///< A phase, into kicks and drifts.
    Implicit implicit = Implicit::never;
};

/// The same method, or its form that makes use of a tape.
const Method* for_model(const Method* method);

/// NULL for an unknown number.
const Method* find_method(std::uint32_t id);

} // namespace math_engine::ode::array
