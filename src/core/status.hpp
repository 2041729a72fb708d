// How a function fails: one status for the program, one sentence for its author.
#pragma once

#include <math_engine/math_engine_core.h>

#include <cstddef>

namespace math_engine {

using Status = math_engine_status_t;
inline constexpr Status ok = MATH_ENGINE_STATUS_OK;

/// Keeps `message`, a static string, as this thread's last failure.
[[gnu::cold]] void remember_failure(const char* message);

[[nodiscard]] inline Status fail(Status status, const char* message) {
    remember_failure(message);
    return status;
}

/// A string as a template argument, so that a shared check can name its caller's argument.
template <std::size_t Size>
struct Text {
    char letters[Size]{};

    consteval Text() = default;
    consteval Text(const char (&literal)[Size]) {
        for (std::size_t i = 0; i < Size; ++i) {
            letters[i] = literal[i];
        }
    }

    template <std::size_t TailSize>
    consteval Text<Size + TailSize - 1> operator+(const char (&tail)[TailSize]) const {
        Text<Size + TailSize - 1> joined;
        for (std::size_t i = 0; i < Size + TailSize - 1; ++i) {
            joined.letters[i] = i < Size - 1 ? letters[i] : tail[i - (Size - 1)];
        }
        return joined;
    }
};

/// The static string of a Text: `message<Name + " must not be NULL">`.
template <Text Sentence>
inline constexpr const char* message = Sentence.letters;

} // namespace math_engine

/// Returns MATH_ENGINE_STATUS_<status> with `sentence` unless `condition` holds.
#define MATH_ENGINE_REQUIRE(condition, status, sentence)                                           \
    do {                                                                                           \
        if (!(condition)) [[unlikely]] {                                                           \
            return ::math_engine::fail(MATH_ENGINE_STATUS_##status, sentence);                     \
        }                                                                                          \
    } while (false)

/// Returns the status of a call that failed. The call is variadic for its template arguments.
#define MATH_ENGINE_TRY(...)                                                                       \
    do {                                                                                           \
        if (const ::math_engine::Status tried = (__VA_ARGS__); tried != ::math_engine::ok)         \
            [[unlikely]] {                                                                         \
            return tried;                                                                          \
        }                                                                                          \
    } while (false)
