// How a function checks its arguments and gives up.
#pragma once

#include <math_engine/math_engine_motion.h>

#include <cfenv>
#include <cmath>
#include <cstddef>
#include <initializer_list>

namespace plain {

using Status = math_engine_status_t;
using Context = math_engine_context_t;
using State = math_engine_motion_state_f64_t;

constexpr Status ok = MATH_ENGINE_STATUS_OK;

/// Returns `status`, and keeps `message` for this thread unless the condition holds.
Status require(bool condition, Status status, const char* message);

/// Passes a failure on to the caller.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        if (const ::plain::Status tried = (call); tried != ::plain::ok) {                          \
            return tried;                                                                          \
        }                                                                                          \
    } while (false)

/// Fails with a message that quotes the condition, such as "expected input->mass_kg > 0".
#define REQUIRE(condition, status)                                                                 \
    TRY(::plain::require(condition, MATH_ENGINE_STATUS_##status, "expected " #condition))

// Parentheses round these arguments would show in the messages.
// NOLINTBEGIN(bugprone-macro-parentheses)

/// A number that must be finite, and then in a range.
#define REQUIRE_NUMBER(value, range)                                                               \
    REQUIRE(::plain::is_finite(value), NON_FINITE);                                                \
    REQUIRE(value range, INVALID_ARGUMENT)

/// A versioned struct. The size comes first, since a shorter struct may end after it.
#define REQUIRE_STRUCT(pointer)                                                                    \
    REQUIRE(pointer != nullptr, INVALID_ARGUMENT);                                                 \
    REQUIRE(pointer->struct_size == sizeof *pointer, INVALID_SIZE);                                \
    REQUIRE(pointer->struct_version == 1, UNSUPPORTED_VERSION)

// NOLINTEND(bugprone-macro-parentheses)

inline bool is_finite(double x) {
    return std::isfinite(x);
}

inline bool is_finite(const math_engine_vec3_f64_t& v) {
    return is_finite(v.x) && is_finite(v.y) && is_finite(v.z);
}

inline bool is_finite(const math_engine_quat_f64_t& q) {
    return is_finite(q.w) && is_finite(q.x) && is_finite(q.y) && is_finite(q.z);
}

template <std::size_t count>
bool all_zero(const uint64_t (&words)[count]) {
    uint64_t bits = 0;
    for (const uint64_t word : words) {
        bits |= word;
    }
    return bits == 0;
}

/// A struct of version 1 with zero in every other field.
template <class Struct>
Struct blank() {
    Struct value{};
    value.struct_size = sizeof value;
    value.struct_version = 1;
    return value;
}

/// `count` objects of `size` bytes. A null address stands for no storage.
struct Storage {
    const void* address;
    std::size_t count;
    std::size_t size;
};

bool disjoint(std::initializer_list<Storage> arguments);

Status check_context(const Context* context);

/// A valid context, in a mode that has queries and steps.
Status check_computing_context(const Context* context);

/// The context must be valid.
Status check_state(const State* state, const Context& context);

/// Rounds to nearest and keeps subnormals while it lives, then restores the caller's settings.
class DefaultFloatSettings {
  public:
    DefaultFloatSettings() {
        std::fegetenv(&callers_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultFloatSettings() { std::fesetenv(&callers_); }
    DefaultFloatSettings(const DefaultFloatSettings&) = delete;
    DefaultFloatSettings& operator=(const DefaultFloatSettings&) = delete;

  private:
    std::fenv_t callers_{};
};

} // namespace plain
