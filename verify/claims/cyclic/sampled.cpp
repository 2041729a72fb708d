// Each cyclic function against the exact reference: in each region, on bad input, and under the
// caller's floating-point settings.
#include "verify/inputs/cyclic.hpp"
#include "verify/oracles/cyclic.hpp"
#include "verify/oracles/float_settings.hpp"

namespace verify::sampled_claims {
namespace {

Study region_study(Cyclic function, const CyclicRegion& region) {
    Study study = cyclic_study(function, region.name);
    study.claims = cyclic_claims(function);
    study.cases = {.quick = 1'500, .standard = 20'000, .deep = 300'000};
    study.draw = [=](Random& random, std::uint64_t) {
        return draw_cyclic(random, function, region);
    };
    study.judge = [=](const Engine& engine, const Input& input, Findings& findings) {
        judge_cyclic(engine, function, input, findings, region.name);
    };
    return study;
}

Study invalid_study(Cyclic function) {
    Study study = cyclic_study(function, "invalid");
    study.claims = cyclic_claims(function);
    study.cases = {.quick = 500, .standard = 5'000, .deep = 100'000};
    study.draw = [=](Random& random, std::uint64_t index) {
        // A valid input among them shows the NULL output as the only fault.
        return index % 8 == 0 ? draw_cyclic(random, function)
                              : draw_invalid_cyclic(random, function);
    };
    study.judge = [=](const Engine& engine, const Input& input, Findings& findings) {
        judge_cyclic(engine, function, input, findings, "invalid");
        judge_cyclic_without_output(engine, function, input, findings);
    };
    return study;
}

void judge_settings(const Engine& engine, Cyclic function, const Input& input, Findings& findings) {
    const CyclicResult usual = call(engine, function, input);
    for (const FloatSetting& setting : unusual_float_settings) {
        CyclicResult result{};
        bool left_as_found = false;
        {
            const ScopedFloatSetting scope(setting);
            result = call(engine, function, input);
            left_as_found = scope.still_in_force();
        }
        findings.holds("same_bits",
                       result.status == usual.status && same_bits(result.value, usual.value),
                       setting.name);
        findings.holds("settings_kept", left_as_found, setting.name);
    }
}

Study settings_study(Cyclic function) {
    Study study = cyclic_study(function, "float_settings");
    study.claims = {
        {"same_bits", "Flush-to-zero and the rounding mode change no bit of the outcome."},
        {"settings_kept", "The caller's floating-point settings are left as they were found."}};
    study.cases = {.quick = 1'000, .standard = 20'000, .deep = 300'000};
    study.draw = [=](Random& random, std::uint64_t index) {
        return index % 8 == 0 ? draw_invalid_cyclic(random, function)
                              : draw_cyclic(random, function);
    };
    study.judge = [=](const Engine& engine, const Input& input, Findings& findings) {
        judge_settings(engine, function, input, findings);
    };
    return study;
}

void add_studies(std::vector<Study>& studies) {
    for (const Cyclic function : cyclic_functions) {
        for (const CyclicRegion& region : cyclic_regions()) {
            studies.push_back(region_study(function, region));
        }
        studies.push_back(invalid_study(function));
        studies.push_back(settings_study(function));
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::sampled_claims
