#include "verify/proofs/elementary/lemmas.hpp"

#include "verify/proofs/driver/text.hpp"

#include <fmt/format.h>

namespace verify::proofs {

std::vector<std::string> literals(std::span<const double> values) {
    std::vector<std::string> texts;
    for (const double value : values) {
        texts.push_back(exact(value));
    }
    return texts;
}

std::string sum_of(std::span<const double> values) {
    return fmt::format("({})", fmt::join(literals(values), " + "));
}

std::string horner(const std::vector<std::string>& coefficients, const std::string& variable) {
    std::string text = coefficients.back();
    for (std::size_t i = coefficients.size() - 1; i-- > 0;) {
        text = fmt::format("({} + {} * {})", coefficients[i], variable, text);
    }
    return text;
}

Obligation sollya_bound(const std::string& name, const std::string& statement,
                        const std::string& quantity, double bound,
                        std::optional<double> too_small) {
    const auto at_most = [&](const std::string& limit) {
        return Check{Prover::sollya,
                     fmt::format("prec = 600!;\nquantity = sup(evaluate({}, [0; 0]));\n"
                                 "write(\"# \", single(quantity), \"\\n\");\n"
                                 "quantity <= {};\nquit;\n",
                                 quantity, limit)};
    };
    return {name, statement, at_most(exact(bound)), at_most(exact(too_small.value_or(bound / 2))),
            at_most("1")};
}

std::string approximation_error(const std::string& polynomial, const std::string& function,
                                double limit, const char* absolute_or_relative) {
    return fmt::format("sup(supnorm({}, {}, [{}; {}], {}, 2^-10))", polynomial, function,
                       exact(-limit), exact(limit), absolute_or_relative);
}

GappaScalar whole_periods(const GappaScalar& count, const GappaScalar& x, double inverse,
                          double period) {
    GappaTrace& trace = *count.trace;
    const auto hint = [&](const char* text) {
        trace.hint(fmt::format(fmt::runtime(text), fmt::arg("k", count.value),
                               fmt::arg("K", count.ideal), fmt::arg("x", x.value),
                               fmt::arg("i", exact(inverse)), fmt::arg("p", exact(period))));
    };
    trace.goal("@FIX(" + count.value + ", 0)");
    hint("{k} * {p} - {x} -> ({k} - {K}) * {p} + {x} * ({i} * {p} - 1)");
    hint("{x} - {k} * {p} -> -({k} * {p} - {x})");
    return count.restarted();
}

} // namespace verify::proofs
