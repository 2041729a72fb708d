#include "verify/check/row_judge.hpp"

#include "verify/framework/token.hpp"
#include "verify/runner/worker.hpp"

#include <fmt/core.h>

#include <cmath>

namespace verify::sheets {

RowJudge::RowJudge(const Query& query, Settings settings)
    : query_(query), settings_(std::move(settings)) {
    const Outcome loaded =
        isolated([&] { return Engine(settings_.engine).path(); }, settings_.timeout_seconds);
    if (!loaded.completed) {
        throw std::runtime_error(settings_.engine + ": " + loaded.text);
    }
}

// One exchange with the child for each row would double the time. So the child answers for all at
// once, and when it dies the rows before the fatal one are judged again.
void RowJudge::judge(std::span<const Row> rows,
                     const std::function<void(const Ledger&)>& deliver) const {
    const auto judge_all = [&](std::uint64_t, Heartbeat& heartbeat) {
        const Engine engine(settings_.engine);
        Ledger ledger;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto begin = [&](std::size_t mode) {
                heartbeat.begin({static_cast<double>(i), static_cast<double>(mode)});
            };
            try {
                enter(rows[i], engine, begin, ledger);
            } catch (const MissingFunction&) {
                heartbeat.begin({}); // No row is to blame.
                throw;
            }
        }
        return ledger.to_bytes();
    };
    while (!rows.empty()) {
        Worker worker(judge_all, settings_.timeout_seconds);
        const Outcome outcome = worker.run(0);
        if (outcome.completed) {
            deliver(Ledger::from_bytes(outcome.text));
            return;
        }
        const Input place = worker.last_input();
        if (place.size() != 2 || !(place[0] >= 0 && place[0] < static_cast<double>(rows.size()))) {
            throw std::runtime_error(settings_.engine + ": " + outcome.text);
        }
        const auto fatal = static_cast<std::size_t>(place[0]);
        judge(rows.first(fatal), deliver);
        deliver(unanswered(rows[fatal], static_cast<std::size_t>(place[1]), outcome.text));
        rows = rows.subspan(fatal + 1);
    }
}

void RowJudge::enter(const Row& row, const Engine& engine,
                     const std::function<void(std::size_t)>& begin, Ledger& ledger) const {
    if (!row.problem.empty()) {
        ledger.messages.emplace_back(Topic::unreadable, row.problem);
        return;
    }
    bool refusal_told = false;
    for (std::size_t i = 0; i < modes_of(query_).size(); ++i) {
        const Mode& mode = modes_of(query_)[i];
        begin(i);
        const Examination examination =
            examine(query_, engine, question_about(row.values, mode.value),
                    settings_.with_table ? Detail::digits : Detail::verdict);
        ledger.totals.at(i).add(row.number, examination);
        if (settings_.with_table) {
            ledger.table += table_lines(row.number, mode, examination);
        }
        if (!examination.verdict.kept_contract()) {
            Violations found(std::array{claim_of_unassigned_flags()}, Tiers::contract_only);
            examination.verdict.report(found);
            ledger.messages.emplace_back(Topic::violation, with_replay(row, mode, found.text()));
        } else if (examination.answer.status != MATH_ENGINE_STATUS_OK && !refusal_told) {
            ledger.messages.emplace_back(Topic::refusal, refusal(row, engine));
            refusal_told = true;
        }
    }
}

Ledger RowJudge::unanswered(const Row& row, std::size_t mode_index,
                            const std::string& cause) const {
    Ledger ledger;
    ledger.totals.at(mode_index).add_unanswered();
    const Mode& mode = modes_of(query_)[mode_index];
    ledger.table = unanswered_line(row.number, mode);
    ledger.messages.emplace_back(Topic::no_answer,
                                 with_replay(row, mode, "no answer: " + cause + '\n'));
    return ledger;
}

std::string RowJudge::with_replay(const Row& row, const Mode& mode,
                                  const std::string& lines) const {
    // Without --contract-only, `replay` refuses a library that has only some functions.
    const std::string token = encode({study_id(query_, mode, "everyday"), row.values});
    return fmt::format("row {}, {}: {}  {}", row.number, mode.title, lines,
                       settings_.engine_given
                           ? replay_command(token, settings_.engine, Tiers::contract_only)
                           : replay_command(token, ""));
}

std::string RowJudge::refusal(const Row& row, const Engine& engine) const {
    for (std::size_t i = 0; i < row.values.size(); ++i) {
        const double value = row.values[i];
        const abi::Rule& rule = std::isfinite(value) ? query_.fields[i].rule : abi::real;
        if (!rule.admits(value)) {
            return fmt::format("{}: the engine rightly refuses {}, as it must be {}",
                               row.layout->place(row.number, i), value, rule.text);
        }
    }
    return fmt::format("row {}: the engine refuses it, as the contract allows: {}", row.number,
                       engine.has("math_engine_last_error_message")
                           ? ENGINE_FUNCTION(engine, math_engine_last_error_message)()
                           : "it gives no reason");
}

} // namespace verify::sheets
