#include "verify/oracles/contract/judge.hpp"

#include "verify/oracles/contract/certified.hpp"
#include "verify/oracles/contract/ensemble.hpp"
#include "verify/oracles/contract/model.hpp"
#include "verify/oracles/contract/ode.hpp"
#include "verify/oracles/contract/staging.hpp"

#include <cctype>
#include <utility>

namespace verify::contract {
namespace {

bool overlaps(const Call& call) {
    const auto [host, guest, offset] = *call.placement;
    return std::max<std::ptrdiff_t>(offset, 0) <
           std::min(std::ssize(call.arguments[host].bytes),
                    offset + std::ssize(call.arguments[guest].bytes));
}

bool overlaps_unlawfully(const Call& call) {
    if (!call.placement) {
        return false;
    }
    const auto [host, guest, offset] = *call.placement;
    const bool in_place =
        offset == 0 && (call.arguments[guest].inside == call.arguments[host].name ||
                        call.arguments[host].inside == call.arguments[guest].name);
    return !call.may_overlap(host, guest) && !in_place && overlaps(call);
}

bool must_fail(const Faults& faults) {
    return std::ranges::any_of(faults, &Fault::certain);
}

Faults faults_of(const Call& call) {
    Faults faults;
    for (const Argument& argument : call.arguments) {
        const bool empty = !argument.count.empty() && call.length(argument) == 0;
        if (argument.null && !argument.optional) {
            faults.push_back(
                {invalid, argument.held_as.empty() ? argument.name : argument.held_as, {}, !empty});
        }
        argument.for_each_number([&](const Number& number, std::size_t at) {
            const Status status = number.rule.verdict(read(argument.bytes, at, number.rule));
            if (status != ok) {
                faults.push_back({status, argument.name, number.field, !argument.sampled});
            }
        });
        if (is_overstated(call, argument)) {
            // If it were that long, it would run into its neighbours.
            faults.push_back({invalid, "overlap", {}, false});
        }
    }
    if (overlaps_unlawfully(call)) {
        // It may lie among the members before the range, which are not touched.
        const bool certain = !is_ensemble(call) || call.word("range.first") == 0;
        faults.push_back({invalid, call.arguments[call.placement->host].name, {}, certain});
        faults.push_back({invalid, call.arguments[call.placement->guest].name, {}, certain});
    }
    add_relations(call, faults);
    if ((is_solver(call) || call.name == certified_solve || is_ensemble(call)) &&
        must_fail(faults)) {
        // It has so many ways to end a run that they would excuse almost any wrong refusal.
        std::erase_if(faults,
                      [](const Fault& fault) { return !fault.certain && fault.argument.empty(); });
    }
    return faults;
}

bool has_word(std::string_view message, std::string_view word) {
    const auto is_letter = [&](std::size_t at) {
        return at < message.size() &&
               (std::isalnum(static_cast<unsigned char>(message[at])) != 0 || message[at] == '_');
    };
    for (auto at = message.find(word); at != message.npos; at = message.find(word, at + 1)) {
        if (!is_letter(at - 1) && !is_letter(at + word.size())) {
            return true;
        }
    }
    return word.empty();
}

bool names(std::string_view message, const Fault& fault) {
    return has_word(message, fault.argument) && has_word(message, fault.field);
}

/// What the callbacks did overrules what valid arguments might have led to.
Faults with_callbacks(Faults faults, const Trace& trace) {
    if (must_fail(faults)) {
        return faults;
    }
    if (trace.ending != ok) {
        return {{trace.ending}};
    }
    if (trace.first_poisoned != 0 || trace.stop_poisoned) {
        faults.push_back(possible(non_finite));
    }
    return faults;
}

void explain(const Faults& faults, const Outcome& outcome, Findings& findings) {
    for (const Fault& fault : faults) {
        findings.note((fault.certain ? "a fault: status " : "allowed: status ") +
                      std::to_string(fault.status) + ' ' + std::string(fault.argument) + ' ' +
                      std::string(fault.field));
    }
    findings.note("returned " + std::to_string(outcome.status) + " after " +
                  std::to_string(outcome.trace.evaluations()) +
                  " evaluations; last message: " + std::string(outcome.message));
}

void judge_status(const Faults& faults, const Outcome& outcome, Findings& findings) {
    if (findings.explaining()) {
        explain(faults, outcome, findings);
    }
    if (outcome.status == ok) {
        findings.holds("status", !must_fail(faults), "a call that must fail succeeded");
    } else {
        findings.holds("status", std::ranges::count(faults, outcome.status, &Fault::status) != 0,
                       outcome.message);
    }
}

void judge_message(const Faults& faults, const Outcome& outcome, bool kept, Findings& findings) {
    if (outcome.status == ok) {
        findings.holds("message", kept || outcome.trace.called_library,
                       "a success changed the last error message");
    } else {
        findings.holds("message", !outcome.message.empty(), "a failure left no message");
    }
    const auto fits = [&](const Fault& fault) { return fault.status == outcome.status; };
    const auto named = [&](const Fault& fault) {
        return fits(fault) && names(outcome.message, fault);
    };
    findings.holds("details",
                   std::ranges::none_of(faults, fits) || std::ranges::any_of(faults, named),
                   outcome.message);
}

/// What an `_init` writes need not be valid yet.
void judge_outputs(const Outcome& outcome, Findings& findings) {
    for (const Argument& argument : outcome.after.arguments) {
        if (argument.role != Role::output || outcome.after.name.ends_with("_init")) {
            continue;
        }
        for (std::size_t start = 0; start < argument.bytes.size(); start += argument.layout->size) {
            for (const Number& number : argument.layout->numbers) {
                const Word bits = read(argument.bytes, start + number.offset, number.rule);
                if (number.rule.verdict(bits) != ok) {
                    const bool new_flag = number.path == "flags" && number.rule.is_unassigned(bits);
                    findings.holds(new_flag ? "details" : "promises", false,
                                   number.path.empty() ? argument.name : number.path);
                }
            }
        }
    }
}

void judge_memory(const Call& before, const Outcome& outcome, bool refused, Findings& findings) {
    const bool failed = outcome.status != ok;
    for (std::size_t i = 0; i < before.arguments.size(); ++i) {
        const Argument& argument = before.arguments[i];
        const bool shared = before.placement && overlaps(before) &&
                            (before.placement->guest == i || before.placement->host == i);
        if ((argument.role == Role::input && (failed || !shared)) ||
            (argument.role == Role::output && failed) ||
            (argument.role == Role::record && refused)) {
            findings.holds("untouched", argument.bytes == outcome.after.arguments[i].bytes,
                           argument.name);
        }
    }
}

/// Whether nothing keeps the engine from going past the end of an overstated array. The first
/// functions check their arrays last, and the later ones need not.
bool is_a_lie(const Call& call, const Argument& array, const Faults& faults) {
    const bool suffices =
        array.name == "workspace" && call.model_workspace * sizeof(double) <= call.largest_argument;
    if (suffices || !is_overstated(call, array)) {
        return false;
    }
    const auto refuses_its_count = [&](const Fault& fault) {
        const std::string_view count = fault.field.empty() ? fault.argument : fault.field;
        return fault.certain && fault.status == invalid_size && has_word(array.count, count);
    };
    return Version{} < call.since ? std::ranges::none_of(faults, refuses_its_count)
                                  : !must_fail(faults);
}

/// Without the addresses of what it holds, or of what lies in a model.
Bytes contents(const Call& call, std::size_t argument) {
    Bytes bytes = call.arguments[argument].bytes;
    if (const Layout& layout = *call.arguments[argument].layout; call.model) {
        const Number* const address = layout.find(call.has("out_items") ? "name" : "model");
        for (std::size_t at = 0; address != nullptr && at < bytes.size(); at += layout.size) {
            write(bytes, at + address->offset, address->rule, 0);
        }
    }
    for (const Argument& held : call.arguments) {
        if (held.holder == call.arguments[argument].name) {
            write(bytes, held.held_at, address_of("void"), 0);
        }
    }
    return bytes;
}

std::optional<Outcome> judge_twice(const Engine& engine, const Call& call, Findings& findings) {
    auto first = judge_at(Edge::end, engine, call, findings);
    // Whether an overstated buffer runs into another depends on where the two happen to lie.
    if (!first || std::ranges::any_of(call.arguments, [&](const Argument& argument) {
            return is_overstated(call, argument);
        })) {
        return first;
    }
    findings.result(first->status);

    // A lawful placement must give what separate storage gives.
    const bool unlawful = overlaps_unlawfully(first->after);
    Call moved = call;
    if (!unlawful) {
        moved.placement.reset();
    }
    const auto second = judge_at(Edge::start, engine, moved, findings);
    // Garbage may show through an overlap, or where GAME_FAST trusts a callback to have written.
    if (!second || unlawful || first->trace.left_unwritten) {
        return first;
    }
    const bool alike = first->status == second->status;
    findings.holds("storage", alike, "the status");
    if (alike && first->status != ok && engine.has(message_function)) {
        findings.holds("message", first->message == second->message, "a failure left no message");
    }
    for (std::size_t i = 0; alike && first->status == ok && i < call.arguments.size(); ++i) {
        const Argument& argument = first->after.arguments[i];
        if (argument.role == Role::output || argument.role == Role::record) {
            findings.holds("storage", contents(first->after, i) == contents(second->after, i),
                           argument.name);
        }
    }
    return first;
}

template <class Test>
bool has_number(const Call& call, Test test) {
    bool found = false;
    for (const Argument& argument : call.arguments) {
        argument.for_each_number([&](const Number& number, std::size_t at) {
            found |= test(number.rule, read(argument.bytes, at, number.rule));
        });
    }
    return found;
}

/// Whether a value has a meaning only in versions later than this one.
bool is_later(const Rule& rule, Word bits, Version version) {
    return ((bits & rule.added_bits) != 0 && version < Version{1, 1}) ||
           (rule.first_added != 0 && bits >= rule.first_added && rule.verdict(bits) == ok &&
            version < Version{1, 2});
}

/// The call under the rules as they were before anything was added to them.
Call without_additions(Call call) {
    for (Argument& argument : call.arguments) {
        argument.change_rules([](Number& number) {
            Rule& rule = number.rule;
            rule.added_bits = 0;
            if (rule.first_added != 0) {
                rule.first_unassigned = std::exchange(rule.first_added, 0);
                rule.highest = rule.first_unassigned - 1;
            }
        });
    }
    return call;
}

} // namespace

std::vector<Claim> general_claims() {
    return {
        {"status", "A faulty call returns the status of one of its faults, and a valid one is "
                   "not refused."},
        {"message", "A failure leaves a message, and a success leaves the last one alone."},
        engine_claim(
            "details",
            "A failure's message names the argument or field at fault, a result has no flag beyond "
            "those in the header, and a stop function's unwritten value is caught."),
        {"untouched", "A failure leaves every byte of every output as it was, and no call changes "
                      "an input."},
        {"storage", "A call stays inside its arguments, which lie against guard pages, and its "
                    "outcome depends neither on where they lie nor on what its outputs and "
                    "workspace held."},
        {"promises", "What a call writes, and what it passes to its callbacks, has the form that "
                     "the header promises."},
        engine_claim("traps", "With floating-point traps on, a call never traps, runs its "
                              "callbacks with them (but for a model's), and leaves them on."),
    };
}

Claim unassigned_claim() {
    return engine_claim("unassigned", "A method, mode, kind, version or flag that a later version "
                                      "may add is refused like any other invalid value.");
}

std::optional<Outcome> judge_at(Edge edge, const Engine& engine, const Call& call,
                                Findings& findings) {
    Staging staging(call.model ? with_model(engine, call) : call, edge);
    const Call& before = staging.before();
    const Faults faults = faults_of(before);
    if (std::ranges::any_of(before.arguments, [&](const Argument& argument) {
            return is_a_lie(before, argument, faults);
        })) {
        return std::nullopt;
    }

    const bool with_traps = edge == Edge::start && findings.judges("traps");
    Outcome outcome = staging.run(engine, with_traps);
    if (with_traps) {
        findings.holds("traps", outcome.respected_traps);
    }
    const Trace& trace = outcome.trace;
    const Faults endings = with_callbacks(faults, trace);
    judge_status(endings, outcome, findings);
    if (findings.needs("message", engine, message_function)) {
        judge_message(endings, outcome, staging.kept_message(outcome), findings);
    }
    judge_memory(before, outcome, must_fail(faults) && !may_diagnose(before, outcome), findings);
    const char* broken = trace.complaint;
    if (must_fail(faults) && trace.calls != decltype(trace.calls){}) {
        broken = "the callback ran although an argument is invalid";
    }
    if (outcome.status == ok && !must_fail(faults)) {
        judge_outputs(outcome, findings);
    }
    if (!must_fail(faults)) {
        broken = broken != nullptr ? broken : broken_promise(before, outcome);
    }
    findings.holds("promises", broken == nullptr, broken == nullptr ? "" : broken);
    return outcome;
}

std::optional<Outcome> judge(const Engine& engine, const Call& call, Findings& findings) {
    // Asking for the version is slow, and few calls need it.
    if (has_number(call, [&](const Rule& rule, Word n) {
            return is_later(rule, n, call.since) && is_later(rule, n, version_of(engine));
        })) {
        return judge(engine, without_additions(call), findings);
    }
    if (call.has("model") && !call.model) {
        return judge(engine, with_model(engine, call), findings);
    }
    if (is_ensemble(call) && call.word("context.max_evaluations") > largest_members_budget) {
        Call brief = call;
        brief.set_word("context.max_evaluations", largest_members_budget);
        return judge(engine, brief, findings);
    }
    if (call.name == dense_evaluation && !call.kept_run) {
        return judge(engine, with_dense_output(engine, call), findings);
    }
    if (!has_number(call, [](const Rule& rule, Word n) { return rule.is_unassigned(n); })) {
        return judge_twice(engine, call, findings);
    }
    Pooled pooled(findings, "unassigned");
    return findings.judges("unassigned") ? judge_twice(engine, call, pooled) : std::nullopt;
}

} // namespace verify::contract
