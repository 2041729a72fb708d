#include <math_engine/math_engine_core.h>

#include "build_info.hpp"

const char* math_engine_version_string() {
    return MATH_ENGINE_VERSION;
}

const char* math_engine_build_info() {
    return MATH_ENGINE_BUILD_INFO;
}
