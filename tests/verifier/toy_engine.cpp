#include "tests/verifier/toy_engine.hpp"

#include <math_engine/math_engine_core.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string_view>

namespace {

const char* setting(const char* name, const char* fallback) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : fallback;
}

/// Each new process survives one call fewer than the last, as counted by the size of a file.
bool is_worn_out() {
    static long calls_left = [] {
        std::ofstream deaths(setting("TOY_DEATHS", ""), std::ios::app);
        return 50 - static_cast<long>((deaths << '.').tellp());
    }();
    return --calls_left < 0;
}

[[maybe_unused]] void misbehave(std::string_view fault) {
    if (fault == "crash" || (fault == "erratic" && is_worn_out())) {
        std::raise(SIGSEGV);
    } else if (fault == "exit") {
        std::exit(0);
    } else if (fault == "throw") {
        throw std::runtime_error("the toy threw");
    } else if (fault == "sleep") {
        pause();
    }
    for (volatile bool spinning = fault == "spin"; spinning;) {
    }
}

} // namespace

#ifndef TOY_HAS_ONLY_SQUARE
const char* math_engine_version_string() {
    return setting("TOY_VERSION", "1.1.0");
}

const char* math_engine_build_info() {
    return setting("TOY_BUILD_INFO", "commit=none sources=0123abcd compiler=any target=any flags=");
}

/// y(1) for y' = -y and y(0) = 1, by the midpoint method.
double toy_decay(double step) {
    const bool first_order = std::string_view(setting("TOY_FAULT", "")) == "first_order";
    return std::pow(1 - step + (first_order ? 0 : step * step / 2), 1 / step);
}
#endif

#ifndef TOY_LACKS_SQUARE
double toy_square(double x, double* out_bound) {
    const std::string_view fault = setting("TOY_FAULT", "");
    if (x > std::strtod(setting("TOY_FAULT_ABOVE", "1.9"), nullptr)) {
        misbehave(fault);
    }
    const double square = x * x;
    *out_bound = square * 0x1p-53 * std::strtod(setting("TOY_BOUND_FACTOR", "4"), nullptr);
    if (fault == "nan") {
        return NAN;
    }
    return fault == "one_ulp_high" ? std::nextafter(square, 8) : square;
}
#endif
