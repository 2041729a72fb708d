#include "bench/ensemble/landings.hpp"
#include "bench/models/solvers.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <memory>

namespace bench {
namespace {

const char* module_path() {
    return std::getenv("MATH_ENGINE_HEYOKA_MODULE");
}

template <class Function>
Function* from_module(const char* name) {
    static void* const module = dlopen(module_path(), RTLD_NOW);
    void* const function = module != nullptr ? dlsym(module, name) : nullptr;
    if (function == nullptr) {
        throw std::runtime_error(dlerror());
    }
    return reinterpret_cast<Function*>(function);
}

/// The tolerance sets the order, and so is compiled in. Copies of a solver share the code.
struct Compiled {
    double tolerance = 0;
    std::shared_ptr<void> integrator;
};

} // namespace

bool has_heyoka() {
    return module_path() != nullptr;
}

Solver heyoka(const std::string& name, const Task& task, Compiling compiling) {
    const auto make = from_module<void*(const char*, double)>("heyoka_compile");
    const auto solve = from_module<bool(void*, double, double*)>("heyoka_solve");
    const auto release = from_module<void(void*)>("heyoka_free");

    return [=, compiled = std::make_shared<Compiled>()](double tolerance) {
        if (compiling == Compiling::in_every_run || compiled->tolerance != tolerance) {
            *compiled = {tolerance, {make(name.c_str(), tolerance), release}};
        }
        Answer answer{task.start, 0};
        if (!solve(compiled->integrator.get(), task.duration, answer.end.data())) {
            throw std::runtime_error("heyoka failed");
        }
        return answer;
    };
}

Solver heyoka_landings(const Task& task) {
    const auto make = from_module<void*(double)>("heyoka_compile_landings");
    const auto land = from_module<bool(void*, const double*, std::size_t, double*)>("heyoka_land");
    const auto release = from_module<void(void*)>("heyoka_free_landings");
    return [=, compiled = std::make_shared<Compiled>()](double tolerance) {
        if (compiled->tolerance != tolerance) {
            *compiled = {tolerance, {make(tolerance), release}};
        }
        const std::size_t count = task.start.size() / ball_states;
        Answer answer{{}, 0};
        answer.end.resize(count * landing_width);
        if (!land(compiled->integrator.get(), task.start.data(), count, answer.end.data())) {
            throw std::runtime_error("heyoka failed");
        }
        return answer;
    };
}

} // namespace bench
