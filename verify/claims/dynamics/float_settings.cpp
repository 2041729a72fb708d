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

void judge_settings(const Integrator& integrator, const Engine& engine, const Input& in,
                    Findings& findings) {
    const FloatSetting& setting =
        unusual_float_settings.at(static_cast<std::size_t>(in[setting_index]));
    const auto succeeds = [&](Driver& driver) {
        const ScopedFloatSetting scope(setting);
        const math_engine_status_t status = driver.step(frame_seconds);
        findings.holds("kept", scope.still_in_force(), setting.name);
        return status == MATH_ENGINE_STATUS_OK;
    };
    const Problem coasting = started_from(integrator.fit(pushed({}, {}, 1)), in);

    Driver far(engine, integrator, coasting);
    (integrator.rigid ? far.body.position_m.x : far.position[0]) = in[huge];
    if (findings.holds("status", succeeds(far), setting.name)) {
        // The other components are lost beside this one.
        findings.within("norm", std::abs(far.result.final_state_norm / in[huge] - 1),
                        16 * unit_roundoff, setting.name);
    }

    if (integrator.rigid) {
        Driver whirling(engine, integrator, coasting);
        whirling.context.max_evaluations = 50;
        whirling.body.angular_velocity_radps.x = in[huge];
        const bool stepped = succeeds(whirling);
        const auto& [w, x, y, z] = whirling.body.orientation;
        findings.holds("unit", !stepped || std::abs(w * w + x * x + y * y + z * z - 1) < 0x1p-48,
                       setting.name);
    }
}

void add_studies(std::vector<Study>& studies) {
    for (const Integrator& integrator : integrators) {
        std::vector<Claim> claims{
            {"status", "A step succeeds under flush-to-zero and each rounding mode."},
            {"kept", "It leaves those settings as it found them."},
            {"norm", "final_state_norm is then within 16 roundings, though its square overflows."}};
        if (integrator.rigid) {
            claims.push_back({"unit", "A spin whose square overflows makes the step fail, or "
                                      "leaves a unit orientation."});
        }
        studies.push_back(study_of(integrator, "float_settings",
                                   {.claims = claims,
                                    .cases = {.quick = 30, .standard = 1'000, .deep = 10'000},
                                    .fields = with_state_fields({"setting", "huge"}),
                                    .draw = draw},
                                   judge_settings));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::dynamics::float_settings_claims
