#include "core/status.hpp"

#include <array>

namespace math_engine {
namespace {

// In a library opened by dlopen, glibc allocates ordinary thread-local storage on first use.
// Initial-exec storage is set aside at load, so that failing never allocates.
#ifdef __GLIBC__
[[gnu::tls_model("initial-exec")]]
#endif
constinit thread_local const char* last_failure = "";

constexpr Status first_caller_status = -1000;

// Indexed by the negated status.
constexpr const char* status_names[] = {"OK",
                                        "INVALID_ARGUMENT",
                                        "INVALID_SIZE",
                                        "UNSUPPORTED_VERSION",
                                        "UNSUPPORTED",
                                        "NON_FINITE",
                                        "OVERFLOW",
                                        "DEGENERATE",
                                        "WORKSPACE_TOO_SMALL",
                                        "CANCELLED",
                                        "BUDGET_EXHAUSTED",
                                        "STEP_UNDERFLOW",
                                        "CALLBACK_FAILED",
                                        "EVENTS_ACCUMULATE",
                                        "OUTPUT_FULL"};
static_assert(std::size(status_names) == 1 - MATH_ENGINE_STATUS_OUTPUT_FULL);

} // namespace

void remember_failure(const char* message) {
    last_failure = message;
}

} // namespace math_engine

using namespace math_engine;

const char* math_engine_last_error_message() {
    return last_failure;
}

const char* math_engine_status_name(math_engine_status_t status) {
    if (status <= ok && status >= MATH_ENGINE_STATUS_OUTPUT_FULL) {
        return status_names[-status];
    }
    return status <= first_caller_status ? "CALLER_DEFINED" : "UNKNOWN";
}
