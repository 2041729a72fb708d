#include "verify/framework/engine.hpp"

#include <dlfcn.h>

namespace verify {

Engine::Engine() : handle_(dlopen(nullptr, RTLD_NOW)) {}

Engine::Engine(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) {
        throw std::runtime_error(std::string("cannot load the engine: ") + dlerror());
    }
}

const Engine& Engine::linked() {
    static const Engine engine;
    return engine;
}

bool Engine::has(const char* name) const {
    return dlsym(handle_, name) != nullptr;
}

std::string Engine::path() const {
    Dl_info library{};
    if (dladdr(dlsym(handle_, "math_engine_version_string"), &library) == 0) {
        throw MissingFunction("the library is no engine: it lacks math_engine_version_string");
    }
    return library.dli_fname;
}

std::size_t Engine::next_slot() {
    static std::atomic<std::size_t> used;
    const std::size_t slot = used++;
    if (slot >= slot_count) {
        throw std::length_error("the ABI has outgrown Engine::slot_count");
    }
    return slot;
}

void* Engine::bind(std::size_t slot, const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) {
        throw MissingFunction(std::string("the engine lacks ") + name);
    }
    addresses_[slot].store(address, std::memory_order_relaxed);
    return address;
}

} // namespace verify
