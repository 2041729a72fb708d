// For a library that stands in front of our engine.
#pragma once

#include <dlfcn.h>
#include <math_engine/math_engine.h>

#include <cstdlib>
#include <string_view>

/// Our engine's own copy of a function.
#define REAL(name)                                                                                 \
    ([] {                                                                                          \
        static void* const address = dlsym(dlopen(REAL_ENGINE, RTLD_NOW | RTLD_LOCAL), #name);     \
        return reinterpret_cast<decltype(&(name))>(address);                                       \
    }())

using Status = math_engine_status_t;
using Context = math_engine_context_t;
using State = math_engine_motion_state_f64_t;
using Request = math_engine_integrator_step_request_f64_t;
using StepResult = math_engine_integrator_step_result_f64_t;

constexpr Status ok = MATH_ENGINE_STATUS_OK;

inline bool planted(std::string_view fault) {
    static const char* const setting = std::getenv("PLANTED_FAULT");
    return setting != nullptr && fault == setting;
}

template <class Struct>
bool is_readable(const Struct* argument) {
    return argument != nullptr && argument->struct_size == sizeof *argument;
}

/// Points an argument at a copy that may be changed. One that cannot be read is left for the engine
/// to refuse.
template <class Struct>
void redirect(const Struct*& argument, Struct& copy) {
    if (is_readable(argument)) {
        copy = *argument;
        argument = &copy;
    }
}
