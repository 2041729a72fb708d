#include "verify/proofs/elementary/trace.hpp"

#include "verify/proofs/driver/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace verify::proofs {
namespace {

constexpr const char* preamble =
    "#@ -Eprecision=160 -Eno-auto-dichotomy\n@rnd = float<ieee_64, ne>;\n";

GappaTrace& trace_of(const GappaScalar& a, const GappaScalar& b) {
    if (a.trace == nullptr && b.trace == nullptr) {
        throw std::logic_error("an operation on two constants belongs to no trace");
    }
    return *(a.trace != nullptr ? a.trace : b.trace);
}

GappaScalar rounded(const GappaScalar& a, char operation, const GappaScalar& b) {
    GappaTrace& trace = trace_of(a, b);
    const std::string value =
        trace.define(fmt::format("rnd({} {} {})", a.value, operation, b.value));
    trace.goal("|" + value + "| <= 1b900"); // Gappa's formats have no greatest exponent.
    return {&trace, value, trace.define(fmt::format("{} {} {}", a.ideal, operation, b.ideal))};
}

/// The ideal words carry the same rounding error as the computed ones, so it cancels in their sum.
math_engine::DoubleWord<GappaScalar> error_free(const GappaScalar& a, char operation,
                                                const GappaScalar& b) {
    const GappaScalar hi = rounded(a, operation, b);
    GappaTrace& trace = *hi.trace;
    const std::string unrounded = fmt::format("({} {} {})", a.value, operation, b.value);
    const std::string lo = trace.define(fmt::format("-({} - {})", hi.value, unrounded));
    const std::string ideal = trace.define(hi.ideal + " - " + lo);
    trace.hint(fmt::format("{} - {} -> {} - {}", hi.value, ideal, unrounded, hi.ideal));
    return {{&trace, hi.value, ideal}, {&trace, lo, lo}};
}

void add_once(std::vector<std::string>& list, const std::string& item) {
    if (std::find(list.begin(), list.end(), item) == list.end()) {
        list.push_back(item);
    }
}

} // namespace

GappaScalar::GappaScalar(double constant) : value(exact(constant)), ideal(value) {}

GappaScalar::GappaScalar(GappaTrace* owner, std::string rounded, std::string unrounded)
    : trace(owner), value(std::move(rounded)), ideal(std::move(unrounded)) {}

GappaScalar operator+(const GappaScalar& a, const GappaScalar& b) {
    return rounded(a, '+', b);
}

GappaScalar operator-(const GappaScalar& a, const GappaScalar& b) {
    return rounded(a, '-', b);
}

GappaScalar operator*(const GappaScalar& a, const GappaScalar& b) {
    return rounded(a, '*', b);
}

GappaScalar operator-(const GappaScalar& a) {
    return {a.trace, "(-" + a.value + ")", "(-" + a.ideal + ")"};
}

math_engine::DoubleWord<GappaScalar> two_sum(const GappaScalar& a, const GappaScalar& b) {
    return error_free(a, '+', b);
}

math_engine::DoubleWord<GappaScalar> fast_two_sum(const GappaScalar& a, const GappaScalar& b) {
    trace_of(a, b).goal(fmt::format("|{} / {}| <= 1", b.value, a.value));
    return error_free(a, '+', b);
}

math_engine::DoubleWord<GappaScalar> two_product(const GappaScalar& a, const GappaScalar& b) {
    math_engine::DoubleWord<GappaScalar> product = error_free(a, '*', b);
    GappaTrace& trace = trace_of(a, b);
    // Underflow costs Dekker's product a few least subnormals; this allows far more.
    const std::string underflow = trace.unknown(0x1p-1000);
    product.lo.value = trace.define(product.lo.value + " + " + underflow);
    trace.hint(fmt::format("{} - {} -> {}", product.lo.value, product.lo.ideal, underflow));
    return product;
}

GappaScalar GappaTrace::input(const std::string& name, double low, double high) {
    definitions_ += fmt::format("{0} = rnd({0}_real);\n", name);
    assume(name, low, high);
    return {this, name, name};
}

std::string GappaTrace::unknown(double magnitude) {
    std::string name = fmt::format("unknown{}", names_.size());
    names_.emplace(name, name);
    assume(name, -magnitude, magnitude);
    return name;
}

void GappaTrace::assume(const std::string& name, double low, double high) {
    hypotheses_ +=
        fmt::format("{}{} in [{:a}, {:a}]", hypotheses_.empty() ? "" : " /\\\n  ", name, low, high);
    // Each hypothesis is on a variable of its own, so all can be met if each can.
    example_ += fmt::format("{}rnd({:a}) in [{:a}, {:a}]", example_.empty() ? "" : " /\\\n  ", high,
                            low, high);
}

std::string GappaTrace::define(const std::string& expression) {
    const auto [entry, is_new] = names_.emplace(expression, fmt::format("t{}", names_.size()));
    if (is_new) {
        definitions_ += fmt::format("{} = {};\n", entry->second, expression);
    }
    return entry->second;
}

void GappaTrace::goal(const std::string& property) {
    add_once(goals_, property);
}

void GappaTrace::hint(const std::string& text) {
    add_once(hints_, text + ";\n");
}

std::string GappaTrace::script(const std::string& last_goal) const {
    return fmt::format("{}{}\n{{ {}\n  ->\n  {} /\\\n  {} }}\n\n{}", preamble, definitions_,
                       hypotheses_, fmt::join(goals_, " /\\\n  "), last_goal,
                       fmt::join(hints_, ""));
}

Obligation GappaTrace::bound(const std::string& name, const std::string& statement,
                             const std::string& error, double bound) const {
    return {name,
            statement,
            {Prover::gappa, script(fmt::format("|{}| <= {:a}", error, bound))},
            {Prover::gappa, script(fmt::format("|{}| <= {:a}", error, bound / 2))},
            {Prover::gappa, fmt::format("{}{{ {} }}\n", preamble, example_)}};
}

} // namespace verify::proofs
