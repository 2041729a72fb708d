#include "verify/check/ledger.hpp"

#include <fmt/core.h>

#include <cstring>

namespace verify::sheets {
namespace {

std::string line_without_numbers(std::size_t row, const Mode& mode, std::string_view status,
                                 std::string_view contract) {
    return fmt::format("{},{},{},,,,,,{}\n", row, mode.title, status, contract);
}

} // namespace

std::string table_lines(std::size_t row, const Mode& mode, const Examination& examination) {
    const std::string_view status = name_of_status(examination.answer.status);
    const std::string_view contract = examination.verdict.kept_contract() ? "kept" : "VIOLATED";
    if (examination.verdict.measurements.empty()) {
        return line_without_numbers(row, mode, status, contract);
    }
    std::string lines;
    for (const OutputError& output : examination.verdict.measurements) {
        lines += fmt::format("{},{},{},{},{},{},{:.3g},{:.3g},{}\n", row, mode.title, status,
                             output.name(), output.computed, output.exact.decimal(printed_digits),
                             output.error.to_double(), output.bound, contract);
    }
    return lines;
}

std::string unanswered_line(std::size_t row, const Mode& mode) {
    return line_without_numbers(row, mode, "NO_ANSWER", "VIOLATED");
}

void ModeTotals::add(std::size_t row, const Examination& examination) {
    const Verdict& verdict = examination.verdict;
    ++(examination.answer.status == MATH_ENGINE_STATUS_OK ? answered_ : refused_);
    violations_ += verdict.kept_contract() ? 0 : 1;
    ulps_.keep({verdict.worst_ulps, row});
    share_of_bound_.keep({verdict.load(Rule::bound), row});
}

void ModeTotals::add(const ModeTotals& later) {
    answered_ += later.answered_;
    refused_ += later.refused_;
    violations_ += later.violations_;
    ulps_.keep(later.ulps_);
    share_of_bound_.keep(later.share_of_bound_);
}

std::string ModeTotals::line(const Mode& mode) const {
    std::string text = fmt::format("{:<13} {} answered, {} refused, {} in violation", mode.title,
                                   answered_, refused_, violations_);
    if (ulps_.row != 0) {
        text += fmt::format("; worst error {:.3g} ulp (row {})", ulps_.value, ulps_.row);
    }
    if (share_of_bound_.row != 0) {
        text += fmt::format(", {:.3g} of its bound (row {})", share_of_bound_.value,
                            share_of_bound_.row);
    }
    return text;
}

// Both sides are the same program, so the totals go as they lie in memory. No text holds a NUL.
std::string Ledger::to_bytes() const {
    std::string bytes(reinterpret_cast<const char*>(&totals), sizeof totals);
    for (const auto& [topic, message] : messages) {
        bytes += static_cast<char>(topic) + message + '\0';
    }
    return bytes + table;
}

Ledger Ledger::from_bytes(std::string_view bytes) {
    Ledger ledger;
    std::memcpy(&ledger.totals, bytes.data(), sizeof ledger.totals);
    bytes.remove_prefix(sizeof ledger.totals);
    for (std::size_t end = 0; (end = bytes.find('\0', 1)) != bytes.npos;) {
        ledger.messages.emplace_back(static_cast<Topic>(bytes.front()), bytes.substr(1, end - 1));
        bytes.remove_prefix(end + 1);
    }
    ledger.table = bytes;
    return ledger;
}

} // namespace verify::sheets
