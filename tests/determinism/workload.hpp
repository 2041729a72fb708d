// A fixed workload over every exported function. It needs only the standard library, so that it
// can be cross-compiled, and no libm function that rounds.
//
// Compilers evaluate arguments in different orders. Draw at most one number in an expression,
// unless braces fix the order.
#pragma once

#include "verify/framework/hash.hpp"
#include "verify/oracles/float_settings.hpp"

#include <math_engine/math_engine.h>

#include <cmath>
#include <map>
#include <optional>

/// Calls a function of the engine and enters its status, and its message if it fails.
#define CALL(function, ...) ledger.call(#function, nullptr, function, __VA_ARGS__)
/// The same for a function that promises to ignore the caller's floating-point settings.
#define QUERY(function, ...) ledger.call(#function, ledger.setting, function, __VA_ARGS__)

namespace workload {

inline constexpr std::uint64_t frame = 7;

/// A hash for each function of all that it returned, so that a difference shows where it arose.
class Ledger {
  public:
    struct Entry {
        std::uint64_t hash = 0;
        std::uint64_t calls = 0;
        std::uint64_t successes = 0;

        bool operator==(const Entry&) const = default;
    };

    const verify::FloatSetting* setting = nullptr;
    std::map<std::string_view, Entry> entries;

    template <class Function, class... Arguments>
    math_engine_status_t call(const char* name, const verify::FloatSetting* in_force,
                              Function function, Arguments... arguments) {
        std::optional<verify::ScopedFloatSetting> scope;
        if (in_force != nullptr) {
            scope.emplace(*in_force);
        }
        const math_engine_status_t status = function(arguments...);
        scope.reset();
        if (status != MATH_ENGINE_STATUS_OK) {
            enter_text("math_engine_last_error_message", math_engine_last_error_message());
            enter_text("math_engine_status_name", math_engine_status_name(status));
        }
        open(name, status == MATH_ENGINE_STATUS_OK);
        add(status);
        return status;
    }

    void enter_text(const char* name, std::string_view text) {
        open(name, true);
        add(verify::hash_of(text));
    }

    /// Adds outputs, which must hold no padding and no address, to the latest call's entry.
    template <class... Outputs>
    void add(const Outputs&... outputs) {
        ((latest_->hash = verify::hash_bytes(latest_->hash, &outputs, sizeof outputs)), ...);
    }

  private:
    void open(const char* name, bool succeeded) {
        latest_ = &entries[name];
        latest_->calls += 1;
        latest_->successes += succeeded ? 1 : 0;
    }

    Entry* latest_ = nullptr;
};

/// The numbers of one case. Most cases are everyday; the rest reach both ends of binary64.
class Numbers : public verify::Random {
  public:
    explicit Numbers(int index) : Random(verify::mix(static_cast<std::uint64_t>(index))) {
        constexpr Exponents ranges[] = {{-3, 3},     {-3, 3},      {-3, 3},        {-3, 3},
                                        {-100, 100}, {-540, -500}, {-1074, -1000}, {-1074, 1023}};
        exponents_ = pick(ranges);
    }

    double positive() {
        const double significand = uniform(1, 2);
        return chance(0.001) ? NAN
                             : std::ldexp(significand, integer(exponents_.low, exponents_.high));
    }

    double any() {
        const double magnitude = chance(0.05) ? 0 : positive();
        return sign() * magnitude;
    }

    math_engine_vec3_f64_t vector() { return {any(), any(), any()}; }

  private:
    struct Exponents {
        int low;
        int high;
    };

    Exponents exponents_{};
};

math_engine_motion_state_f64_t draw_state(Ledger& ledger, Numbers& numbers);

/// Each runs one case.
void run_cyclic(Ledger& ledger, Numbers& numbers);
void run_queries(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context);
void run_steps(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context);
void run_batch(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context);
void run_trajectory(Ledger& ledger, Numbers& numbers, const math_engine_context_t& context);

} // namespace workload
