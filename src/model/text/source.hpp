// A model's text, and how a place in it is refused.
#pragma once

#include <math_engine/math_engine_model.h>

#include "core/checks.hpp"
#include "model/text/name.hpp"

#include <initializer_list>

namespace math_engine::model {

using Diagnostic = math_engine_model_diagnostic_t;

/// Part of a sentence: words, or a name that goes in quotes.
struct Phrase {
    Name text;
    bool is_quoted;

    Phrase(const char* words) : text(Name::of(words)), is_quoted(false) {}
    Phrase(const Name& name) : text(name), is_quoted(true) {}
};

using Sentence = std::initializer_list<Phrase>;

struct Source {
    const char* begin;
    const char* end;
    Diagnostic* diagnostic; ///< May be NULL.

    [[nodiscard]] Status mistake(const char* at, Sentence cause) const {
        describe(at, cause);
        return fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT,
                    "text has a mistake; the diagnostic gives its place and cause");
    }

    /// `features` are parts of XPPAUT, in the plural.
    [[nodiscard]] Status unsupported(const char* at, const char* features) const {
        describe(at, {features, " are not supported"});
        return fail(MATH_ENGINE_STATUS_UNSUPPORTED,
                    "text is no plain system of differential equations; the diagnostic says why");
    }

    [[nodiscard]] Status past_limit(const char* at, const char* cause) const {
        describe(at, {cause});
        return fail(MATH_ENGINE_STATUS_INVALID_SIZE,
                    "text is past a limit; the diagnostic names it");
    }

    [[gnu::cold]] void describe(const char* at, Sentence cause) const;
};

template <Text Name>
inline Status check_text(const char* text, std::size_t length) {
    MATH_ENGINE_TRY(check_pointer<Name>(text));
    MATH_ENGINE_REQUIRE(
        length <= MATH_ENGINE_MODEL_MAX_TEXT_LENGTH, INVALID_SIZE,
        message<Name + "_length must be at most MATH_ENGINE_MODEL_MAX_TEXT_LENGTH, 16 MiB">);
    return ok;
}

namespace features {

inline constexpr const char* algebraic = "algebraic equations";
inline constexpr const char* arrays = "arrays";
inline constexpr const char* maps = "maps (difference equations)";
inline constexpr const char* noise = "noise and random numbers";
inline constexpr const char* volterra = "Volterra integral equations";

} // namespace features

} // namespace math_engine::model
