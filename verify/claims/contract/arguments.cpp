// Every invalid argument, by table: each call of the catalogue with each edit, one at a time.
#include "verify/oracles/contract/edit.hpp"
#include "verify/oracles/contract/ensemble.hpp"
#include "verify/oracles/contract/judge.hpp"
#include "verify/oracles/contract/ode.hpp"

#include <memory>

namespace verify::contract::arguments_claims {
namespace {

using Calls = std::vector<const Call*>;

struct Row {
    std::size_t call;
    Edit edit;
};

/// The rows of one function: every edit of every call. The first `quick` make each edit to one of
/// the calls, and in every call make each pointer NULL and each number its neighbour or infinite.
/// A model's runs and symplectic ones are slow, so they leave out the latter, and the rest to the
/// deep profile. An ensemble shares most of its checks with its single call, so it leaves out the
/// latter and two edits in three, but only from the quick profile.
struct Table {
    std::vector<Row> rows;
    std::size_t quick;
};

bool are_slow(const Calls& calls) {
    const Call& call = *calls.front();
    return (call.has("model") && call.has("context")) || call.name == second_order_solve ||
           is_ensemble(call);
}

Table table_of(const Calls& calls) {
    std::vector<Row> first;
    std::vector<Row> rest;
    const std::size_t period = (is_ensemble(*calls.front()) ? 3 : 1) * calls.size();
    for (std::size_t call = 0; call < calls.size(); ++call) {
        std::size_t turn = 0;
        const auto add = [&](const Edit& edit, bool always) {
            (turn++ % period == call ||
                     (always && (!are_slow(calls) || edit.kind != Edit::Kind::number))
                 ? first
                 : rest)
                .push_back({call, edit});
        };
        add({}, true);
        for (const Edit& edit : storage_edits(*calls[call])) {
            add(edit, edit.kind == Edit::Kind::null);
        }
        for (Edit edit : number_edits(*calls[call])) {
            const Word valid = edit.word;
            for (const Word word : probes(edit, *calls[call])) {
                edit.word = word;
                add(edit, word == valid - 1 || word == valid + 1 ||
                              word == std::bit_cast<Word>(HUGE_VAL));
            }
        }
    }
    const std::size_t quick = first.size();
    first.insert(first.end(), rest.begin(), rest.end());
    return {std::move(first), quick};
}

Input input_of(const Row& row) {
    return {static_cast<double>(row.call), static_cast<double>(row.edit.kind),
            static_cast<double>(row.edit.argument), static_cast<double>(row.edit.offset),
            std::bit_cast<double>(row.edit.word)};
}

void judge_row(const Calls& calls, const Engine& engine, const Input& input, Findings& findings) {
    Call call = *calls.at(static_cast<std::size_t>(input[0]));
    const Edit edit{static_cast<Edit::Kind>(input[1]), static_cast<std::size_t>(input[2]),
                    static_cast<std::ptrdiff_t>(input[3]), std::bit_cast<Word>(input[4])};
    if (findings.explaining()) {
        findings.note(describe(edit, call));
    }
    apply(edit, call);
    const auto outcome = judge(engine, call, findings);
    if (edit.kind == Edit::Kind::none) {
        findings.holds("status", outcome && outcome->status == ok, "the unchanged call failed");
    }
}

std::vector<Claim> claims_of(const Call& call) {
    std::vector<Claim> claims = general_claims();
    if (std::ranges::any_of(number_edits(call), [&](const Edit& edit) {
            return number_of(edit, call).rule.last_unassigned != 0;
        })) {
        claims.push_back(unassigned_claim());
    }
    return claims;
}

void add_studies(std::vector<Study>& studies) {
    for (const Call& first : catalogue()) {
        const Calls calls = calls_of(first.name);
        if (calls.front() != &first) {
            continue;
        }
        const auto table = std::make_shared<const Table>(table_of(calls));
        studies.push_back(
            {.id = "contract.arguments." + std::string(first.name),
             .subject = "Invalid arguments",
             .claims = claims_of(first),
             .cases = {table->quick,
                       are_slow(calls) && !is_ensemble(first) ? table->quick : table->rows.size(),
                       table->rows.size()},
             .fields = {"call", "edit", "argument", "offset", "bits"},
             .draw =
                 [table](Random&, std::uint64_t index) {
                     return input_of(table->rows[index % table->rows.size()]);
                 },
             .judge = [calls](const Engine& engine, const Input& input,
                              Findings& findings) { judge_row(calls, engine, input, findings); },
             .since = first.since});
    }
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::contract::arguments_claims
