// The real engine, but for spin decay in FULL with a spin of 101, 102 or 103 about x.
#include <math_engine/math_engine_motion.h>

#include <dlfcn.h>

#include <csignal>
#include <cstdlib>

namespace {

[[gnu::constructor]] void load() {
    if (std::getenv("FRAGILE_AT_LOAD") != nullptr) {
        std::exit(0);
    }
}

} // namespace

math_engine_status_t
math_engine_motion_spin_decay_f64(const math_engine_vec3_f64_t* angular_velocity_radps,
                                  double decay_rate_per_second, double local_interval_seconds,
                                  uint64_t frame_id, const math_engine_context_t* context,
                                  math_engine_motion_model_result_f64_t* out_result) {
    const volatile double spin =
        context->mode == MATH_ENGINE_MODE_FULL ? angular_velocity_radps->x : 0;
    if (spin == 101) {
        std::raise(SIGSEGV);
    }
    if (spin == 102) {
        std::exit(0);
    }
    while (spin == 103) { // NOLINT(bugprone-infinite-loop)
    }
    const auto real = reinterpret_cast<decltype(&math_engine_motion_spin_decay_f64)>(
        dlsym(RTLD_NEXT, "math_engine_motion_spin_decay_f64"));
    return real(angular_velocity_radps, decay_rate_per_second, local_interval_seconds, frame_id,
                context, out_result);
}
