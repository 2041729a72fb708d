#include "verify/framework/engine.hpp"

#include <dlfcn.h>
#include <link.h>

namespace verify {
namespace {

constexpr std::string_view lacks = "the engine lacks ";

} // namespace

MissingFunction::MissingFunction(std::string_view function)
    : std::runtime_error(std::string(lacks).append(function)) {}

std::string_view MissingFunction::function() const {
    return std::string_view(what()).substr(lacks.size());
}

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

std::vector<std::string> Engine::functions_used() const {
    std::vector<std::string> used;
    for (const char* name : names_) {
        if (name != nullptr) {
            used.emplace_back(name);
        }
    }
    return used;
}

std::string Engine::path() const {
    link_map* library = nullptr;
    if (dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&library)) != 0) {
        throw std::runtime_error(std::string("cannot locate the engine: ") + dlerror());
    }
    return library->l_name;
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
        throw MissingFunction(name);
    }
    names_[slot].store(name, std::memory_order_relaxed);
    addresses_[slot].store(address, std::memory_order_relaxed);
    return address;
}

} // namespace verify
