// Compiled models under the symplectic methods.
#include <cmath>

#include "verify/claims/symplectic/methods.hpp"
#include "verify/oracles/model/run.hpp"

namespace verify::symplectic::model_claims {
namespace {

/// x'' = t - x*y*k and y'' = x, from (0.5, 0.25) at rest, as people may write it.
constexpr const char* spellings[] = {
    "x''=t-x*y*k\ny''=x",
    "x'=u\ny'=w\nu'=t-x*y*k\nw'=x",
    "dw/dt=x\ndu/dt=push\npush=t-x*y*k\nspeed=w\ndy/dt=speed\ndx/dt=u",
    "y''=x\nu'=t-x*y*k\nx'=u\naux energy=u^2+y'^2\nevent turn: u+abs(y')+1",
};

void judge_spelling(const Solver& solver, const Input& in, Findings& findings) {
    const std::string text = spellings[static_cast<std::size_t>(in[0])];
    const model::Compiled compiled(solver.engine,
                                   text + "\npar k=1.5\ninit x=0.5,y=0.25\n@ total=1");
    model::Run run(compiled, solver.method.number, 1e-9, 0.125);
    run.differentiate_by("k");
    run.sample_times = {0.3};

    Problem problem{.start = {0.5, 0.25, 0, 0, 0, 0, 0, 0}, .duration = 1};
    problem.second_order_force = [](const double& t, State x, State, std::span<double> a) {
        a[0] = t - x[0] * x[1] * 1.5;
        a[1] = x[0];
        a[2] = -(x[2] * x[1] + x[0] * x[3]) * 1.5 - x[0] * x[1];
        a[3] = x[2];
    };
    Run twin = solver.run(problem, 8);
    twin.sample_times = run.sample_times;
    if (!run.succeeds(findings, text) || !twin.succeeds(findings)) {
        return;
    }
    const std::size_t x = compiled.find("x").value();
    const std::size_t y = compiled.find("y").value();
    const std::size_t u = compiled.find(in[0] == 0 ? "x'" : "u").value();
    for (const auto& [ours, theirs] : {std::pair{run.reached.state, twin.reached.state},
                                       std::pair{run.samples.at(0), twin.samples.at(0)}}) {
        findings.within("same",
                        distance(std::array{ours[x], ours[y], ours[4 + x], ours[4 + y], ours[u]},
                                 State(theirs).first(5)),
                        8 * unit_roundoff, text);
    }
}

/// Parabolas that meet at x = 0, with a period of 4.
void judge_switches(const Solver& solver, const Input& /*in*/, Findings& findings) {
    const model::Compiled compiled(solver.engine, "x''=-2*sign(x)\nx(0)=1\n@ total=40");
    model::Run run(compiled, solver.method.number, 1e-9, 0.3);
    run.differentiate_by("x");
    if (run.succeeds(findings)) {
        // The period is 4 sqrt(x(0)), so ten of them end 20 later for each unit of x(0).
        findings.within("exact", distance(run.reached.state, std::array{1.0, 0.0, 1.0, 40.0}),
                        1e-11);
    }
}

struct Form {
    const char* text;
    std::uint32_t line = 0; ///< 0 if it is accepted.
    std::vector<const char*> names{};
};

const std::vector<Form>& forms() {
    static const std::vector<Form> all{
        {"x''=-x"},
        {"v'=-x\nx'=v"},
        {"x'=v\nv'=x"},
        {"v'=y\nw'=x\nx'=v\ny'=w"},
        {"z'=s\ns'=x\nx'=v\nv'=y\ny'=w\nw'=x"},
        {"x''=y\ny''=x\nglobal 1 x'-1 {x'=-x'}"},
        {"x''=-x-0.1*x'", 1, {"x", "x'"}},
        {"x''=x'", 1, {"x", "x'"}},
        {"x''=-x\ny''=x'", 2, {"y", "x'"}},
        {"x''=-x\ndrag=speed^2\npos'=speed\nspeed'=-pos-drag", 4, {"pos", "speed"}},
        {"x''=if(x>0)then(1)else(x')", 1, {"x'"}},
        {"x''=-sign(x')", 1, {"x'"}},
        {"x'=v\nv'=v", 2, {"x", "v"}},
        {"heat'=-heat", 1, {"heat"}},
        {"clock'=1\nx''=-x", 1, {"clock"}},
        {"area'=x\nx''=-x", 1, {"area"}},
        {"x''=-x\ntwin'=x'", 2, {"twin"}},
        {"x'=v\nv'=-x\ntwin'=v", 3, {"twin"}},
        {"q'=2*p\np'=-q", 1, {"q"}},
        {"a'=b\nb'=c\nc'=-a", 1, {"a"}},
        {"a'=b\nb'=c\nc'=a", 3, {"c"}},
    };
    return all;
}

void judge_form(const Engine& engine, const Input& in, Findings& findings) {
    const Form& form = forms().at(static_cast<std::size_t>(in[0]));
    const model::Compiled compiled(engine, form.text);
    const math_engine_status_t expected = form.line == 0 ? abi::ok : MATH_ENGINE_STATUS_UNSUPPORTED;
    for (const Method& method : methods) {
        model::Run run(compiled, method.number);
        run.end_time = 0.25;
        findings.holds("verdict", run.solve() == expected, form.text);
    }
    const model::Run run(compiled);
    const auto problem = run.problem();
    std::vector<double> workspace(run.workspace_count(), NAN);
    auto diagnostic = abi::versioned<model::Diagnostic>();
    const math_engine_status_t status =
        ENGINE_FUNCTION(engine, math_engine_model_check_second_order_f64)(
            &problem, workspace.data(), workspace.size(), &diagnostic);
    findings.holds("verdict", status == expected, form.text);
    findings.holds("name", diagnostic.line == form.line, form.text);
    const std::string_view cause = diagnostic.cause;
    for (const std::string name : form.names) {
        findings.holds("name", cause.find('"' + name + '"') != cause.npos, form.text);
    }
}

void add_studies(std::vector<Study>& studies) {
    const std::uint64_t count = std::size(spellings);
    add_for_each(
        studies, "model",
        {.claims = {{"same", "A model and its sensitivities have the states and samples of "
                             "a callback, to rounding, in any order of its lines."}},
         .cases = {count, count, count}},
        judge_spelling);
    add_for_each(studies, "switches",
                 {.claims = {{"exact", "A force that jumps at a switch is followed to rounding, "
                                       "and so is the sensitivity to the start."}}},
                 judge_switches);
    studies.push_back(
        {.id = "ode.second_order.models",
         .subject = "General solver: second-order form",
         .claims = {{"verdict", "A symplectic method takes a model of the form x'' = a(t, x), and "
                                "calls any other UNSUPPORTED."},
                    {"name", "The diagnostic names the state that is in the way, and its line."}},
         .cases = {forms().size(), forms().size(), forms().size()},
         .judge = judge_form,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::symplectic::model_claims
