// A status of the engine on its way to becoming a Python exception.
#pragma once

#include <math_engine/math_engine_core.h>

#include <stdexcept>
#include <string>

namespace native {

struct Failure : std::runtime_error {
    explicit Failure(math_engine_status_t code,
                     const std::string& message = math_engine_last_error_message())
        : std::runtime_error(message), status(code) {}

    math_engine_status_t status;
};

inline void check(math_engine_status_t status) {
    if (status != MATH_ENGINE_STATUS_OK) {
        throw Failure(status);
    }
}

} // namespace native
