// The functions that return a string and cannot fail.
#include "verify/oracles/contract/judge.hpp"

#include <thread>

namespace verify::contract::strings_claims {
namespace {

void judge_strings(const Engine& engine, const Input& /*input*/, Findings& findings) {
    if (findings.needs("status_name", engine, "math_engine_status_name")) {
        const auto name_of = ENGINE_FUNCTION(engine, math_engine_status_name);
        const Status last =
            version_of(engine) < Version{1, 1} ? MATH_ENGINE_STATUS_CALLBACK_FAILED : output_full;
        Status next = ok;
        for (; next >= last; --next) {
            findings.holds("status_name", name_of(next) == status_names[-next],
                           status_names[-next]);
        }
        findings.holds("unassigned", name_of(next) == std::string_view("UNKNOWN"));
        for (const Status other : {-999, 1, INT32_MAX, -1000, -1001, INT32_MIN}) {
            const std::string_view name = other <= -1000 ? "CALLER_DEFINED" : "UNKNOWN";
            findings.holds("status_name", name_of(other) == name, name);
        }
    }
    if (findings.needs("identity", engine, "math_engine_version_string")) {
        const std::string_view version = ENGINE_FUNCTION(engine, math_engine_version_string)();
        findings.holds("identity",
                       std::ranges::count(version, '.') == 2 &&
                           version.find_first_not_of("0123456789.") == version.npos,
                       version);
    }
    if (findings.needs("identity", engine, "math_engine_build_info")) {
        const std::string_view build = ENGINE_FUNCTION(engine, math_engine_build_info)();
        for (const char* key : {"commit=", " sources=", " compiler=", " target=", " flags="}) {
            findings.holds("identity", build.find(key) != build.npos, key);
        }
    }
    if (findings.needs("own_message", engine, message_function)) {
        const std::string own = fail_on_purpose(engine, 1);
        std::string fresh;
        std::thread([&] {
            fresh = last_message(engine);
            fail_on_purpose(engine, 0);
        }).join();
        findings.holds("own_message", fresh.empty() && own == last_message(engine));
    }
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "contract.strings",
         .subject = "Invalid arguments",
         .claims = {{"status_name", "Each status has its name, and any other value has one too."},
                    engine_claim("unassigned",
                                 "The next status that a later version may add has no name."),
                    {"identity", "The version and the build information have the stated form."},
                    {"own_message", "Each thread has its own last message, which starts empty."}},
         .judge = judge_strings});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract::strings_claims
