// The functions that return a string and cannot fail.
#include "verify/oracles/contract/call.hpp"

#include <thread>

namespace verify::contract {
namespace {

constexpr std::pair<Status, std::string_view> status_names[] = {{0, "OK"},
                                                                {-1, "INVALID_ARGUMENT"},
                                                                {-2, "INVALID_SIZE"},
                                                                {-3, "UNSUPPORTED_VERSION"},
                                                                {-4, "UNSUPPORTED"},
                                                                {-5, "NON_FINITE"},
                                                                {-6, "OVERFLOW"},
                                                                {-7, "DEGENERATE"},
                                                                {-8, "WORKSPACE_TOO_SMALL"},
                                                                {-9, "CANCELLED"},
                                                                {-10, "BUDGET_EXHAUSTED"},
                                                                {-11, "STEP_UNDERFLOW"},
                                                                {-12, "CALLBACK_FAILED"},
                                                                {-13, "UNKNOWN"},
                                                                {-999, "UNKNOWN"},
                                                                {1, "UNKNOWN"},
                                                                {INT32_MAX, "UNKNOWN"},
                                                                {-1000, "CALLER_DEFINED"},
                                                                {-1001, "CALLER_DEFINED"},
                                                                {INT32_MIN, "CALLER_DEFINED"}};

void judge_strings(const Engine& engine, const Input& /*input*/, Findings& findings) {
    for (const auto& [status, name] : status_names) {
        findings.holds("status_name",
                       ENGINE_FUNCTION(engine, math_engine_status_name)(status) == name, name);
    }

    const std::string_view version = ENGINE_FUNCTION(engine, math_engine_version_string)();
    findings.holds("identity",
                   std::ranges::count(version, '.') == 2 &&
                       version.find_first_not_of("0123456789.") == version.npos,
                   version);
    const std::string_view build = ENGINE_FUNCTION(engine, math_engine_build_info)();
    for (const char* key : {"commit=", " sources=", " compiler=", " target=", " flags="}) {
        findings.holds("identity", build.find(key) != build.npos, key);
    }

    const auto last_message = ENGINE_FUNCTION(engine, math_engine_last_error_message);
    const auto init = ENGINE_FUNCTION(engine, math_engine_context_init);
    ENGINE_FUNCTION(engine, math_engine_context_validate)(nullptr);
    const std::string own = last_message();
    std::string fresh;
    std::thread([&] {
        fresh = last_message();
        init(MATH_ENGINE_MODE_FULL, nullptr);
    }).join();
    findings.holds("own_message", fresh.empty() && !own.empty() && own == last_message());
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "contract.strings",
         .subject = "Invalid arguments",
         .claims = {{"status_name", "Each status has its name, and any other value has one too."},
                    {"identity", "The version and the build information have the stated form."},
                    {"own_message", "Each thread has its own last message, which starts empty."}},
         .judge = judge_strings});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract
