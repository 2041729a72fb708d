// The functions of models, and their callbacks, have their own floating-point settings.
#include "verify/claims/model_contract/studies.hpp"
#include "verify/oracles/float_settings.hpp"
#include "verify/oracles/model/certificate.hpp"
#include "verify/oracles/traps.hpp"

namespace verify::model_contract::arithmetic_claims {
namespace {

/// Its numbers round, one state is subnormal, and outputs overflow and leave their domains.
constexpr std::string_view text = R"(par a=0.1/3, tiny=1e-310/7
x' = -x*exp(a*t)/3 + if(x > 9)then(ln(x - 9))else(a)
y' = tiny - y/3
init x=a/7, y=3*tiny
aux large = 1e308/x
aux outside = sqrt(-x)
aux pole = 1/(x - x)
global 1 x - 0.02 {x = x/3}
@ t0=0.1, total=1.1
)";

/// For callbacks: notes whether arithmetic is other than the default. A trap would be noted too.
void look(void* is_default) {
    const volatile double one = 1;
    const volatile double least = DBL_MIN;
    const volatile double half = least / 2;
    *static_cast<bool*>(is_default) &=
        one + 0x1p-60 == 1 && one - 0x1p-60 == 1 && half * 2 == DBL_MIN && !traps::are_on();
}

struct Results {
    std::vector<Word> words;
    std::vector<std::vector<double>> numbers;
    bool callbacks_had_defaults = true;
    bool succeeded = false;
};

Results results_of(const Engine& engine, std::uint32_t method) {
    Results results;
    const Compiled compiled(engine, text);
    results.words = compiled.words;
    // Run's own end time is rounded as the caller has set.
    math_engine_model_problem_f64_t problem{};
    ENGINE_FUNCTION(engine, math_engine_model_problem_f64_init)
    (compiled.words.data(), compiled.words.size(), &problem);
    Run run(compiled, method, 1e-9, 0.1);
    run.differentiate_by("a");
    std::vector<double> state = run.initial().values;
    results.numbers = {{problem.end_time},
                       state,
                       run.parameters().values,
                       run.rate(0.3, state).values,
                       run.outputs(0.3, state).values,
                       run.jacobian(0.3, state).values,
                       run.series(0.3, state, 9).values};

    auto outputs = versioned<math_engine_ode_outputs_f64_t>();
    outputs.user_data = run.context.cancel_user_data = &results.callbacks_had_defaults;
    outputs.on_step = [](double, const double*, std::size_t, void* is_default) {
        return look(is_default), ok;
    };
    run.context.cancel = [](void* is_default) { return look(is_default), 0; };
    std::vector<double> workspace(run.workspace_count());
    if (ENGINE_FUNCTION(engine, math_engine_model_solve_f64)(
            &problem, nullptr, &run.options, &run.context, workspace.data(), workspace.size(),
            nullptr, &outputs, state.data(), nullptr) == ok) {
        results.numbers.push_back(state);
        results.succeeded = true;
    }
    return results;
}

Results certified_results_of(const Engine& engine, std::uint32_t precision) {
    const Compiled compiled(
        engine, "par a=0.1/3\nx' = a - x*exp(a*t)/3\ny' = -y/3\ninit x=0.7 +- 1e-9, y=1e-310\naux "
                "pole = 1/(x - x)\nevent e: x - 0.6\n@ t0=0.1, total=1.1");
    model::CertifiedRun run(compiled, precision);
    run.request.sample_spacing = model::ball_of(engine, "0.3");
    Results results;
    run.context.cancel_user_data = &results.callbacks_had_defaults;
    run.context.cancel = [](void* is_default) { return look(is_default), 0; };
    model::Certificate certificate = run.solve();
    certificate.samples.push_back(certificate.last);
    for (const model::CertifiedEvent& event : certificate.events) {
        certificate.samples.push_back(event.row);
    }
    for (const model::CertifiedRow& row : certificate.samples) {
        for (const auto& [value, radius, correction, fine_radius] : row) {
            results.numbers.push_back({value, radius, correction, fine_radius});
        }
    }
    results.succeeded = certificate.status == ok;
    return results;
}

bool are_alike(const Results& one, const Results& other) {
    const auto same = [](const std::vector<double>& a, const std::vector<double>& b) {
        return std::ranges::equal(a, b, same_bits<double>);
    };
    return one.words == other.words && std::ranges::equal(one.numbers, other.numbers, same);
}

void judge_arithmetic(const Engine& engine, std::size_t index, Findings& findings) {
    const std::size_t methods = model::all_methods.size();
    const auto run = [&] {
        return index < methods
                   ? results_of(engine, model::all_methods[index])
                   : certified_results_of(engine, static_cast<std::uint32_t>(1 + index - methods));
    };
    const Results expected = run();
    findings.holds("same", expected.succeeded, "the run");
    Results results;
    for (const FloatSetting& setting : unusual_float_settings) {
        {
            const ScopedFloatSetting scope(setting);
            results = run();
            findings.holds("restored", scope.still_in_force(), setting.name);
        }
        findings.holds("same", are_alike(results, expected), setting.name);
        findings.holds("callbacks", results.callbacks_had_defaults, setting.name);
    }
    findings.holds("restored", traps::are_respected_by([&] { results = run(); }), "traps");
    findings.holds("same", are_alike(results, expected), "traps");
    findings.holds("callbacks", results.callbacks_had_defaults, "traps");
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(study_of(
        "arithmetic",
        {{"same", "Compiling, evaluating, solving and certifying give the same bits under each "
                  "rounding mode, "
                  "flush-to-zero and traps."},
         {"restored", "They spring no trap, and leave those settings as they found them."},
         {"callbacks", "Their callbacks round to nearest, with gradual underflow and no traps."}},
        all_of(model::all_methods.size() + 2), judge_arithmetic));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::model_contract::arithmetic_claims
