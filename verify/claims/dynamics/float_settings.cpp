// Steps run in the caller's floating-point settings. Their bits may then differ, but not their
// worth. The trap is that a directed rounding overflows to DBL_MAX, which looks like a number.
#include <cmath>

#include "verify/oracles/float_settings.hpp"
#include "verify/oracles/integrator.hpp"
#include "verify/problems/catalogue.hpp"
#include "verify/problems/random_start.hpp"

namespace verify::dynamics::float_settings_claims {
namespace {

constexpr double frame_seconds = 0x1p-6;

enum Field { setting_index, huge };

Input draw(Random& random, std::uint64_t index) {
    return with_random_state(random, {static_cast<double>(index % unusual_float_settings.size()),
                                      std::ldexp(random.uniform(1, 2), random.integer(513, 1000))});
}

const FloatSetting& setting_of(const Input& in) {
    return unusual_float_settings.at(static_cast<std::size_t>(in[setting_index]));
}

Problem coasting(const Integrator& integrator, const Input& in) {
    return started_from(integrator.space.fit(pushed({}, {}, 1)), in);
}

bool succeeds(Driver& driver, const FloatSetting& setting, Findings& findings) {
    const ScopedFloatSetting scope(setting);
    const math_engine_status_t status = driver.step(frame_seconds);
    findings.holds("kept", scope.still_in_force(), setting.name);
    return status == MATH_ENGINE_STATUS_OK;
}

void judge_far(const Integrator& integrator, const Engine& engine, const Input& in,
               Findings& findings) {
    const FloatSetting& setting = setting_of(in);
    Problem problem = coasting(integrator, in);
    problem.start[0] = in[huge];
    Driver far(engine, integrator, problem);
    if (findings.holds("status", succeeds(far, setting, findings), setting.name)) {
        // The other components are lost beside this one.
        findings.within("norm", std::abs(far.result.final_state_norm / in[huge] - 1),
                        16 * unit_roundoff, setting.name);
    }
}

void judge_far_and_whirling(const Integrator& integrator, const Engine& engine, const Input& in,
                            Findings& findings) {
    judge_far(integrator, engine, in, findings);
    Driver whirling(engine, integrator, coasting(integrator, in));
    whirling.context.max_evaluations = 50;
    whirling.body.angular_velocity_radps.x = in[huge];
    const bool stepped = succeeds(whirling, setting_of(in), findings);
    const auto& [w, x, y, z] = whirling.body.orientation;
    findings.holds("unit", !stepped || std::abs(w * w + x * x + y * y + z * z - 1) < 0x1p-48,
                   setting_of(in).name);
}

void add_studies(std::vector<Study>& studies) {
    Study study{
        .claims = {{"status", "A step succeeds under flush-to-zero and each rounding mode."},
                   {"kept", "It leaves those settings as it found them."},
                   {"norm",
                    "final_state_norm is then within 16 roundings, though its square overflows."}},
        .cases = {.quick = 30, .standard = 1'000, .deep = 10'000},
        .fields = with_state_fields({"setting", "huge"}),
        .draw = draw};
    for (const Integrator& integrator : second_order_integrators) {
        studies.push_back(study_of(integrator, "float_settings", study, judge_far));
    }
    study.claims.push_back({"unit", "A spin whose square overflows makes the step fail, or "
                                    "leaves a unit orientation."});
    for (const Integrator& integrator : rigid_integrators) {
        studies.push_back(study_of(integrator, "float_settings", study, judge_far_and_whirling));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::float_settings_claims
