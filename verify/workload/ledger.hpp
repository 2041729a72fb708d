// Calls the engine, and keeps a hash for each function, so that a difference shows where it arose.
#pragma once

#include "verify/framework/engine.hpp"
#include "verify/oracles/float_settings.hpp"
#include "verify/oracles/traps.hpp"
#include "verify/workload/layout.hpp"

#include <math_engine/math_engine.h>

#include <map>
#include <optional>

// The verifier loads its engine by path. A program for another platform is linked with one.
#ifdef WORKLOAD_LINKS_ENGINE
#define FUNCTION(name) name
#else
#define FUNCTION(name) ENGINE_FUNCTION(*ledger.engine, name)
#endif

/// Calls a function of the engine and enters its status, and its message if it fails.
#define CALL(name, ...) ledger.call(#name, nullptr, FUNCTION(name), __VA_ARGS__)
/// The same for a function that promises to ignore the caller's floating-point settings.
#define QUERY(name, ...) ledger.call(#name, ledger.setting, FUNCTION(name), __VA_ARGS__)

namespace verify::workload {

class Ledger {
  public:
    struct Entry {
        std::uint64_t hash = 0;
        std::uint64_t calls = 0;
        std::uint64_t successes = 0;

        bool operator==(const Entry&) const = default;
    };

    const Engine* engine = nullptr;
    const FloatSetting* setting = nullptr;
    bool has_traps_on = false; ///< A call that does not respect them then enters another status.
    std::map<std::string_view, Entry> entries;

    template <class Function, class... Arguments>
    math_engine_status_t call(const char* name, const FloatSetting* in_force, Function function,
                              Arguments... arguments) {
        open(name);
        std::optional<ScopedFloatSetting> scope;
        if (in_force != nullptr) {
            scope.emplace(*in_force);
        }
        math_engine_status_t status = MATH_ENGINE_STATUS_OK;
        const auto invoke = [&] { status = function(arguments...); };
        if (!has_traps_on) {
            invoke();
        } else if (!traps::are_respected_by(invoke)) {
            status = INT32_MAX;
        }
        scope.reset();
        close(status);
        return status;
    }

    void enter_text(const char* name, std::string_view text);

    /// Adds to the latest call's entry: its outputs, or from inside a callback what that is shown.
    /// They must hold no padding and no address. Widen a size_t, and list a struct that has one in
    /// layout.hpp.
    template <class... Values>
    void add(const Values&... values) {
        ((latest_->hash = hash_value(latest_->hash, values)), ...);
    }

  private:
    void open(const char* name);
    void close(math_engine_status_t status);

    Entry* latest_ = nullptr;
};

} // namespace verify::workload
