#include "verify/check/ledger.hpp"

#include <fmt/core.h>

namespace verify {

void print_table_header(std::FILE* out) {
    fmt::print(out, "row,mode,status,output,value,exact,error,bound,contract\n");
}

void print_table_lines(std::FILE* out, std::size_t row, const Mode& mode,
                       const Examination& examination) {
    const std::string_view status = name_of_status(examination.answer.status);
    const std::string_view contract = examination.verdict.passed() ? "kept" : "VIOLATED";
    if (examination.verdict.measurements.empty()) {
        fmt::print(out, "{},{},{},,,,,,{}\n", row, mode.title, status, contract);
    }
    for (const Measurement& output : examination.verdict.measurements) {
        fmt::print(out, "{},{},{},{},{},{},{:.3g},{:.3g},{}\n", row, mode.title, status,
                   output.name(), output.computed, output.exact.decimal(printed_digits),
                   output.error.to_double(), output.bound, contract);
    }
}

void ModeTotals::add(std::size_t row, const Examination& examination) {
    const Verdict& verdict = examination.verdict;
    ++(examination.answer.status == MATH_ENGINE_STATUS_OK ? answered_ : refused_);
    violations_ += verdict.passed() ? 0 : 1;
    const auto keep = [row](Worst& worst, double value) {
        if (value > worst.value) {
            worst = {value, row};
        }
    };
    keep(ulps_, verdict.worst_ulps);
    keep(share_of_bound_, verdict.load(Rule::bound));
}

void ModeTotals::print(std::FILE* out, const Mode& mode) const {
    fmt::print(out, "{:<13} {} answered, {} refused, {} in violation", mode.title, answered_,
               refused_, violations_);
    if (ulps_.row != 0) {
        fmt::print(out, "; worst error {:.3g} ulp (row {})", ulps_.value, ulps_.row);
    }
    if (share_of_bound_.row != 0) {
        fmt::print(out, ", {:.3g} of its bound (row {})", share_of_bound_.value,
                   share_of_bound_.row);
    }
    fmt::print(out, "\n");
}

} // namespace verify
