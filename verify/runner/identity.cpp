#include "verify/runner/identity.hpp"

#include "verify/results/files.hpp"
#include "verify/runner/worker.hpp"

#include <fmt/core.h>
#include <math_engine/math_engine_core.h>
#include <openssl/sha.h>
#include <sys/utsname.h>

#include <fstream>

namespace verify {
namespace {

std::string sha256(const std::string& bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    std::string text;
    for (const unsigned char byte : digest) {
        text += fmt::format("{:02x}", byte);
    }
    return text;
}

} // namespace

EngineIdentity identify(const std::string& path, double timeout_seconds, Tiers tiers) {
    const auto locate = [&] {
        const Engine engine(path);
        if (tiers == Tiers::both && !engine.has("math_engine_version_string")) {
            throw std::runtime_error(
                "the library is no engine: it lacks math_engine_version_string. "
                "--contract-only judges a library that has only some functions");
        }
        return engine.path();
    };
    const Outcome file = isolated(locate, timeout_seconds);
    if (!file.completed) {
        throw std::runtime_error(file.text.find(path) != path.npos ? file.text
                                                                   : path + ": " + file.text);
    }
    const auto ask = [&](const auto& question) {
        const Outcome answer = isolated([&] { return question(Engine(path)); }, timeout_seconds);
        return answer.completed ? answer.text : "unknown (" + answer.text + ')';
    };
    return {.file = file.text.substr(file.text.rfind('/') + 1),
            .sha256 = sha256(read_file(file.text)),
            .version = ask([](const Engine& engine) {
                return ENGINE_FUNCTION(engine, math_engine_version_string)();
            }),
            .build_info = ask([](const Engine& engine) {
                return ENGINE_FUNCTION(engine, math_engine_build_info)();
            })};
}

bool offers(const EngineIdentity& engine, const Study& study, Tiers tiers) {
    if (!study.only_in_version.empty()) {
        return engine.version == study.only_in_version;
    }
    if (tiers == Tiers::contract_only && !(Version{} < study.since)) {
        return true; // Another implementation may well call itself 0.1.
    }
    const std::optional<Version> own = version_of(engine);
    return !own || !(*own < study.since); // One that does not say is held to all.
}

std::string processor_name() {
    utsname system{};
    uname(&system);
    std::ifstream processors("/proc/cpuinfo");
    for (std::string line; std::getline(processors, line);) {
        if (const std::size_t colon = line.find(": ");
            line.starts_with("model name") && colon != line.npos) {
            return fmt::format("{} ({})", line.substr(colon + 2), &system.machine[0]);
        }
    }
    return system.machine;
}

} // namespace verify
