#include "verify/claims/contract/injection.hpp"

#include "verify/oracles/contract/model.hpp"

namespace verify::contract {
namespace {

Study study_of(const std::vector<const Call*>& calls, const Injection& injection) {
    std::vector<Claim> claims = general_claims();
    claims.push_back({"fault", injection.sentence});
    if (injection.is_promised != nullptr && !injection.is_promised(*calls[0])) {
        for (Claim& claim : claims) {
            claim.tier = Tier::engine;
        }
    }
    // The first third has each method. The rest have tighter tolerances, or ask for less.
    const bool adaptive = !calls[0]->has("position");
    const std::size_t quick = adaptive ? (calls.size() + 2) / 3 : calls.size();
    const std::size_t parts = injection.shared_out ? shares : 1;
    const std::size_t all = parts * calls.size();
    return {
        .id = "contract.faults." + std::string(calls[0]->name) + '.' + injection.id,
        .subject = "Injected faults",
        .claims = claims,
        .cases = {quick,
                  calls[0]->has("model") ? quick * std::min<std::size_t>(parts, 2)
                  : injection.shared_out ? quick * parts
                                         : all,
                  all},
        .fields = {"call", "first"},
        .draw =
            [=, count = calls.size()](Random&, std::uint64_t index) {
                // `quick` calls at a time take all their shares. The last group may be smaller.
                const Word group = index % all / (quick * parts) * quick;
                const Word size = std::min(quick, count - group);
                const Word place = index % all - group * parts;
                const Word first = 1 + place / size;
                return Input{static_cast<double>(group + place % size), static_cast<double>(first)};
            },
        .judge =
            [calls, injection](const Engine& engine, const Input& input, Findings& findings) {
                const Call& listed = *calls.at(static_cast<std::size_t>(input[0]));
                const Call call = listed.has("model") ? with_model(engine, listed) : listed;
                const Outcome clean = judge(engine, call, findings).value();
                if (findings.holds("fault", clean.status == ok, "it fails with no fault")) {
                    injection.inject({engine, findings, call, clean, static_cast<Word>(input[1])});
                }
            },
        .since = calls[0]->since};
}

} // namespace

Outcome Trial::run(const Call& changed, std::string_view what, Word n) const {
    if (findings.explaining()) {
        findings.note(std::string(what) + ", N = " + std::to_string(n));
    }
    // The solver's runs are long, so each is made once. Some lie against each guard page.
    if (is_solver(changed)) {
        return judge_at(n % 3 == 0 ? Edge::start : Edge::end, engine, changed, findings).value();
    }
    return judge(engine, changed, findings).value();
}

Outcome Trial::run(const Script& script, std::string_view what, Word n) const {
    Call changed = call;
    changed.script = script;
    return run(changed, what, n);
}

void Trial::expect_clean(const Outcome& outcome) const {
    const std::string_view differs = difference(outcome, clean);
    findings.holds("fault", differs.empty(), differs);
}

void add_injections(std::span<const Injection> injections, std::vector<Study>& studies, Runs last) {
    const auto add = [&](const std::vector<const Call*>& calls, Reach reach) {
        for (const Injection& injection : injections) {
            if (injection.reach <= reach) {
                studies.push_back(study_of(calls, injection));
            }
        }
    };
    // The first is the projectile whose coefficients come from a callback.
    add({calls_of("projectile_acceleration_f64").front()}, Reach::coefficients);
    add(calls_of("second_order_step_f64"), Reach::steps);
    add(calls_of("second_order_substeps_f64"), Reach::steps);
    add(calls_of("rigid_integrator_step_f64"), Reach::steps);
    add({calls_of("projectile_load_f64").front()}, Reach::coefficients);
    add(calls_of("inertial_step_f64"), Reach::steps);
    add(calls_of("trajectory_integrate_f64"), Reach::trajectories);
    add(calls_of("trajectory_record_f64"), Reach::logs);
    add(calls_of(ode_solve), Reach::solver);
    add(calls_of(second_order_solve), Reach::solver);
    add(calls_of(stiff_solve), Reach::solver);
    if (last == Runs::certified) {
        add(calls_of(certified_solve), Reach::solver);
    }
    if (last >= Runs::of_models) {
        add(calls_of(model_solve), Reach::solver);
    }
}

} // namespace verify::contract
