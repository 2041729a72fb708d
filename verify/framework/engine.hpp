#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// An engine's own copy of an ABI function, typed by its declaration in the public header:
/// `ENGINE_FUNCTION(engine, math_engine_context_init)(mode, &context)`. It is looked up once.
#define ENGINE_FUNCTION(engine, name) (engine).template function<decltype(name), #name>()

namespace verify {

/// Thrown by a look-up; the runner reports it against the study that asked.
class MissingFunction : public std::runtime_error {
  public:
    explicit MissingFunction(std::string_view function);
    std::string_view function() const;
};

/// One build of the C ABI. It stays loaded until the process ends.
class Engine {
    template <std::size_t size>
    struct Name {
        constexpr Name(const char (&literal)[size]) {
            for (std::size_t i = 0; i < size; ++i) {
                text[i] = literal[i];
            }
        }
        char text[size]{};
    };

  public:
    /// Loads a shared library, or throws std::runtime_error with the loader's reason.
    explicit Engine(const std::string& path);

    /// The engine that this program was linked with (CMake target `math_engine_linked_claims`).
    static const Engine& linked();

    template <class Function, Name name>
    Function* function() const {
        static const std::size_t slot = next_slot();
        void* address = addresses_[slot].load(std::memory_order_relaxed);
        return reinterpret_cast<Function*>(address != nullptr ? address : bind(slot, name.text));
    }

    /// Whether the library exports a function of this name.
    bool has(const char* name) const;

    /// The functions that ENGINE_FUNCTION has found through this object, in no set order.
    std::vector<std::string> functions_used() const;

    /// The file that the loader chose; empty for the linked engine.
    std::string path() const;

  private:
    static constexpr std::size_t slot_count = 256;

    Engine();
    static std::size_t next_slot();
    void* bind(std::size_t slot, const char* name) const;

    void* handle_;
    mutable std::array<std::atomic<void*>, slot_count> addresses_{};
    mutable std::array<std::atomic<const char*>, slot_count> names_{};
};

} // namespace verify
