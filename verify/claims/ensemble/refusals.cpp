// The refusals that no single edit of a valid call leads to.
#include "verify/claims/ensemble/studies.hpp"
#include "verify/oracles/contract/ensemble.hpp"
#include "verify/oracles/contract/judge.hpp"

namespace verify::ensemble::refusals_claims {
namespace {

using contract::Call;

void judge_combinations(const Engine& engine, const Input& /*input*/, Findings& findings) {
    const auto expect = [&](const Call& call, Status status, const char* what) {
        const auto outcome = contract::judge(engine, call, findings);
        findings.holds("status", outcome && outcome->status == status, what);
    };
    const Call& models = *contract::calls_of(contract::ensemble_solve).front();
    Call watched = models;
    watched.set_word("outputs.on_step", reinterpret_cast<abi::Word>(contract::scripted_step));
    expect(watched, abi::unsupported, "on_step");

    Call symplectic = models;
    symplectic.set_word("options.method", MATH_ENGINE_ODE_SYMPLECTIC_4_F64);
    expect(symplectic, abi::unsupported, "a model that is not of the second order");

    Call endless = models;
    endless.set("problem.start_time", {-DBL_MAX});
    endless.set("problem.end_time", {DBL_MAX});
    expect(endless, abi::overflow, "a model's interval");

    const Call& bodies = *contract::calls_of(contract::ensemble_integrate).front();
    endless = bodies;
    endless.set("request.local_start_seconds", {-DBL_MAX});
    endless.set("request.local_end_seconds", {DBL_MAX});
    expect(endless, abi::overflow, "a body's interval");

    Call unrecorded = bodies;
    unrecorded["event_records"].null = true;
    unrecorded.set_word("outputs.event_capacity", 0);
    expect(unrecorded, abi::invalid, "states without records");
}

/// `inflate` changes a count once the arrays are made.
template <class Members, class Inflate>
void expect_too_long(Members& members, Inflate inflate, const char* what, Findings& findings) {
    members.event_capacity = 1;
    Attempt attempt(members, members.range(), 0);
    inflate(attempt.range);
    attempt.make();
    findings.holds("refused",
                   attempt.status == abi::invalid_size && attempt.failed_count == SIZE_MAX &&
                       attempt.written.is_untouched(Array::statuses, 0),
                   what);
}

template <class Members>
void judge_lengths_of(Members& members, Findings& findings) {
    expect_too_long(
        members, [](Range& range) { range.first = SIZE_MAX / 32; }, "the range", findings);
    expect_too_long(
        members, [&](Range&) { members.event_capacity = SIZE_MAX / 256; }, "the events", findings);
}

void judge_lengths(const Engine& engine, const Input& /*input*/, Findings& findings) {
    Models models(engine, 32, "x'' = -x\nevent zero: x");
    judge_lengths_of(models, findings);

    Bodies bodies(engine, 32);
    bodies.initial.assign(bodies.size, abi::state_at_rest(abi::frame));
    bodies.projectiles.assign(bodies.size, abi::in_frame<math_engine_projectile_f64_t>(abi::frame));
    bodies.request.method = MATH_ENGINE_RIGID_INTEGRATOR_DORMAND_PRINCE_54_F64;
    judge_lengths_of(bodies, findings);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back({.id = "ensemble.refusals",
                       .subject = "Invalid arguments",
                       .claims = contract::general_claims(),
                       .judge = judge_combinations,
                       .since = since});
    studies.push_back(
        {.id = "ensemble.lengths",
         .subject = subject,
         .claims = {engine_claim("refused", "An ensemble whose members and counts multiply to more "
                                            "than any array can hold is INVALID_SIZE.")},
         .judge = judge_lengths,
         .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ensemble::refusals_claims
