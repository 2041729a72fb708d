#include "verify/proofs/elementary/trace.hpp"

#include "verify/proofs/driver/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace verify::proofs {
namespace {

constexpr const char* preamble =
    "#@ -Eprecision=160 -Eno-auto-dichotomy\n@rnd = float<ieee_64, ne>;\n";

Trace& trace_of(const Traced& a, const Traced& b) {
    if (a.trace == nullptr && b.trace == nullptr) {
        throw std::logic_error("an operation on two constants belongs to no trace");
    }
    return *(a.trace != nullptr ? a.trace : b.trace);
}

Traced rounded(const Traced& a, char operation, const Traced& b) {
    Trace& trace = trace_of(a, b);
    const std::string value =
        trace.define(fmt::format("rnd({} {} {})", a.value, operation, b.value));
    trace.goal("|" + value + "| <= 1b900"); // Gappa's formats have no greatest exponent.
    return {&trace, value, trace.define(fmt::format("{} {} {}", a.ideal, operation, b.ideal))};
}

/// The ideal words carry the same rounding error as the computed ones, so it cancels in their sum.
math_engine::DoubleWord<Traced> error_free(const Traced& a, char operation, const Traced& b) {
    const Traced hi = rounded(a, operation, b);
    Trace& trace = *hi.trace;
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

Traced::Traced(double constant) : value(exact(constant)), ideal(value) {}

Traced::Traced(Trace* owner, std::string rounded, std::string unrounded)
    : trace(owner), value(std::move(rounded)), ideal(std::move(unrounded)) {}

Traced operator+(const Traced& a, const Traced& b) {
    return rounded(a, '+', b);
}

Traced operator-(const Traced& a, const Traced& b) {
    return rounded(a, '-', b);
}

Traced operator*(const Traced& a, const Traced& b) {
    return rounded(a, '*', b);
}

Traced operator-(const Traced& a) {
    return {a.trace, "(-" + a.value + ")", "(-" + a.ideal + ")"};
}

math_engine::DoubleWord<Traced> two_sum(const Traced& a, const Traced& b) {
    return error_free(a, '+', b);
}

math_engine::DoubleWord<Traced> fast_two_sum(const Traced& a, const Traced& b) {
    trace_of(a, b).goal(fmt::format("|{} / {}| <= 1", b.value, a.value));
    return error_free(a, '+', b);
}

math_engine::DoubleWord<Traced> two_product(const Traced& a, const Traced& b) {
    math_engine::DoubleWord<Traced> product = error_free(a, '*', b);
    Trace& trace = trace_of(a, b);
    // Underflow costs Dekker's product a few least subnormals; this allows far more.
    const std::string underflow = trace.unknown(0x1p-1000);
    product.lo.value = trace.define(product.lo.value + " + " + underflow);
    trace.hint(fmt::format("{} - {} -> {}", product.lo.value, product.lo.ideal, underflow));
    return product;
}

Traced Trace::input(const std::string& name, double low, double high) {
    definitions_ += fmt::format("{0} = rnd({0}_real);\n", name);
    assume(name, low, high);
    return {this, name, name};
}

std::string Trace::unknown(double magnitude) {
    std::string name = fmt::format("unknown{}", names_.size());
    names_.emplace(name, name);
    assume(name, -magnitude, magnitude);
    return name;
}

void Trace::assume(const std::string& name, double low, double high) {
    hypotheses_ +=
        fmt::format("{}{} in [{:a}, {:a}]", hypotheses_.empty() ? "" : " /\\\n  ", name, low, high);
    // Each hypothesis is on a variable of its own, so all can be met if each can.
    example_ += fmt::format("{}rnd({:a}) in [{:a}, {:a}]", example_.empty() ? "" : " /\\\n  ", high,
                            low, high);
}

std::string Trace::define(const std::string& expression) {
    const auto [entry, is_new] = names_.emplace(expression, fmt::format("t{}", names_.size()));
    if (is_new) {
        definitions_ += fmt::format("{} = {};\n", entry->second, expression);
    }
    return entry->second;
}

void Trace::goal(const std::string& property) {
    add_once(goals_, property);
}

void Trace::hint(const std::string& text) {
    add_once(hints_, text + ";\n");
}

std::string Trace::script(const std::string& last_goal) const {
    return fmt::format("{}{}\n{{ {}\n  ->\n  {} /\\\n  {} }}\n\n{}", preamble, definitions_,
                       hypotheses_, fmt::join(goals_, " /\\\n  "), last_goal,
                       fmt::join(hints_, ""));
}

Obligation Trace::bound(const std::string& name, const std::string& statement,
                        const std::string& error, double bound) const {
    return {name,
            statement,
            {Prover::gappa, script(fmt::format("|{}| <= {:a}", error, bound))},
            {Prover::gappa, script(fmt::format("|{}| <= {:a}", error, bound / 2))},
            {Prover::gappa, fmt::format("{}{{ {} }}\n", preamble, example_)}};
}

} // namespace verify::proofs
