#include "verify/oracles/model/meaning.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace verify::model {
namespace {

struct Undecided {};

bool is_step(const std::string& word) {
    static const std::set<std::string> steps{"<", "<=", ">", ">=", "sign", "heav", "flr"};
    return steps.contains(word);
}

/// Operands move to the corners of their errors. That bounds an operation which is monotonic in
/// each; for the others it needs errors too small to reach a bend, a pole or a cut.
bool corners_suffice(const std::string& word, const Meaning& operand) {
    static const std::set<std::string> monotonic{"+", "-", "*", "abs", "min", "max"};
    return is_step(word) || monotonic.contains(word) ||
           operand.rounding <= 0x1p-20 * std::min(1.0, std::abs(operand.value.nearest()));
}

bool is_nan(const Number& x) {
    return mpfr_nan_p(x.raw()) != 0;
}

Meaning rounded(const std::string& word, const Meaning& a, const Meaning& b = {0.0}) {
    if (word == "^" && abs(b.value) <= b.rounding) {
        return b.rounding == 0 ? Meaning{1.0} : throw Undecided();
    }
    if (is_nan(a.value) || is_nan(b.value)) {
        return {NAN};
    }
    if (!corners_suffice(word, a) || !corners_suffice(word, b) || (word == "/" && b.value == 0)) {
        throw Undecided();
    }
    const auto [value, exact] = apply(word, a.value, b.value);
    double moved = 0;
    for (const double da : {-a.rounding, a.rounding}) {
        for (const double db : {-b.rounding, b.rounding}) {
            const Number corner = apply(word, a.value + da, b.value + db).value;
            if (is_nan(corner) != is_nan(value)) {
                throw Undecided();
            }
            moved = std::max(moved, mpfr_get_d(abs(corner - value).raw(), MPFR_RNDU));
        }
    }
    if (is_nan(value)) {
        // Rounding may make an exponent whole.
        return word == "^" && apply("flr", b.value - b.rounding, 0).value !=
                                  apply("flr", b.value + b.rounding, 0).value
                   ? throw Undecided()
                   : Meaning{NAN};
    }
    const double size = std::abs(value.nearest()) + moved;
    if (!(size < 1e100) || (is_step(word) && moved > 0) ||
        (word == "tan" && moved > 0x1p-10 * size)) {
        throw Undecided();
    }
    if (exact && moved == 0 && value == value.nearest()) {
        return {value};
    }
    const double operations = word == "^" ? 1 + std::abs(b.value.nearest()) : 1;
    return {value, (1 + 0x1p-10) * moved + operations * ulp_of(size)};
}

/// 1 if it is not 0, else 0.
Meaning truth_of(const Meaning& x) {
    return {abs(rounded("sign", x).value)};
}

class Evaluator {
  public:
    using Arguments = std::map<std::string, Meaning>;

    Evaluator(const RandomModel& model, double time) : model_(model), time_(time) {}

    Meaning evaluate(const Formula& formula, const Arguments& arguments = {}) const {
        const std::string& word = formula.word;
        const auto operand = [&](std::size_t i) {
            return evaluate(formula.operands[i], arguments);
        };
        if (const auto found = arguments.find(word); found != arguments.end()) {
            return found->second;
        }
        const auto definition = std::ranges::find_if(model_, [&](const Definition& it) {
            return it.name == word && it.kind != Definition::Kind::rate;
        });
        if (definition != model_.end()) {
            Arguments passed;
            for (std::size_t i = 0; i < formula.operands.size(); ++i) {
                passed[definition->arguments[i]] = operand(i);
            }
            return evaluate(definition->formula, passed);
        }
        switch (formula.operands.size()) {
        case 0:
            return leaf(word);
        case 1:
            return word == "-" ? rounded("-", {0.0}, operand(0)) : rounded(word, operand(0));
        case 2:
            if (word == "&" || word == "|") {
                const Meaning left = truth_of(operand(0));
                return left.value == (word == "&" ? 1 : 0) ? truth_of(operand(1)) : left;
            }
            return binary(word, operand(0), operand(1));
        default:
            const Meaning condition = truth_of(operand(0));
            return is_nan(condition.value) ? condition : operand(condition.value == 1 ? 1 : 2);
        }
    }

  private:
    Meaning leaf(const std::string& word) const {
        const Number value = word == "t"    ? Number(time_)
                             : word == "pi" ? apply("acos", -1, 0).value
                                            : Number::decimal(word);
        return {value, value == value.nearest() ? 0 : ulp_of(value)};
    }

    static Meaning binary(const std::string& word, const Meaning& a, const Meaning& b) {
        if (word == "mod") {
            return rounded("-", a, rounded("*", b, rounded("flr", rounded("/", a, b))));
        }
        if (word == "==" || word == "!=") {
            const Meaning differs = truth_of(rounded("-", a, b));
            return word == "!=" ? differs : Meaning{1 - differs.value};
        }
        return rounded(word, a, b);
    }

    const RandomModel& model_;
    double time_;
};

class TermEvaluator {
  public:
    using Term = reference::ode::Term;

    TermEvaluator(double time, std::span<const double> state) : time_(time), state_(state) {}

    std::optional<Meaning> evaluate(const Term::Node& node, int depth = 0) {
        constexpr int deepest = 1000;
        const auto [known, is_new] = known_.try_emplace(&node);
        if (is_new && depth < deepest) {
            try {
                const Meaning meaning = operate(node, depth);
                const bool is_plain = meaning.value == 0 || abs(meaning.value) >= 1e-100;
                known->second = is_plain ? std::optional(meaning) : std::nullopt;
            } catch (const Undecided&) {
                known->second.reset();
            }
        }
        return known->second;
    }

  private:
    Meaning operate(const Term::Node& node, int depth) {
        using enum Term::Kind;
        static const std::map<Term::Kind, std::string> words{
            {add, "+"},       {subtract, "-"}, {multiply, "*"},  {divide, "/"},  {power, "^"},
            {atan2, "atan2"}, {max, "max"},    {sign, "sign"},   {floor, "flr"}, {sqrt, "sqrt"},
            {exp, "exp"},     {log, "ln"},     {log10, "log10"}, {sin, "sin"},   {cos, "cos"},
            {tan, "tan"},     {asin, "asin"},  {acos, "acos"},   {atan, "atan"}, {sinh, "sinh"},
            {cosh, "cosh"},   {tanh, "tanh"}};
        const auto operand = [&](const Term::Operand& which) {
            const auto meaning = evaluate(*which.node, depth + 1);
            return meaning ? *meaning : throw Undecided();
        };
        switch (node.kind) {
        case number:
            return {node.number};
        case variable:
            return {node.variable == 0 ? time_ : state_[node.variable - 1]};
        case when:
            return truth_of(operand(node.left)).value == 0 ? Meaning{0.0} : operand(node.right);
        default:
            return rounded(words.at(node.kind), operand(node.left),
                           node.kind < sign ? operand(node.right) : Meaning{0.0});
        }
    }

    double time_;
    std::span<const double> state_;
    std::map<const Term::Node*, std::optional<Meaning>> known_;
};

} // namespace

Applied apply(const std::string& word, const Number& a, const Number& b) {
    using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    using Binary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    using Test = int (*)(mpfr_srcptr, mpfr_srcptr);
    static const std::map<std::string, Unary> unary{
        {"sqrt", mpfr_sqrt},   {"exp", mpfr_exp},   {"ln", mpfr_log},    {"log", mpfr_log},
        {"log10", mpfr_log10}, {"sin", mpfr_sin},   {"cos", mpfr_cos},   {"tan", mpfr_tan},
        {"asin", mpfr_asin},   {"acos", mpfr_acos}, {"atan", mpfr_atan}, {"sinh", mpfr_sinh},
        {"cosh", mpfr_cosh},   {"tanh", mpfr_tanh}, {"abs", mpfr_abs},   {"flr", mpfr_rint_floor}};
    static const std::map<std::string, Binary> binary{
        {"+", mpfr_add}, {"-", mpfr_sub},   {"*", mpfr_mul},   {"/", mpfr_div},
        {"^", mpfr_pow}, {"min", mpfr_min}, {"max", mpfr_max}, {"atan2", mpfr_atan2}};
    static const std::map<std::string, Test> tests{{"<", mpfr_less_p},
                                                   {"<=", mpfr_lessequal_p},
                                                   {">", mpfr_greater_p},
                                                   {">=", mpfr_greaterequal_p}};
    if (word == "sign" || word == "heav") {
        return {word == "sign" ? a.sign() : static_cast<int>(a.sign() >= 0), true};
    }
    if (tests.contains(word)) {
        return {static_cast<int>(tests.at(word)(a.raw(), b.raw()) != 0), true};
    }
    // A zero of a model has no sign.
    const Number x = a + 0;
    const Number y = b + 0;
    Number result;
    const int direction = unary.contains(word)
                              ? unary.at(word)(result.raw(), x.raw(), MPFR_RNDN)
                              : binary.at(word)(result.raw(), x.raw(), y.raw(), MPFR_RNDN);
    return {result, direction == 0};
}

double ulp_of(const Number& x) {
    const long exponent = x == 0 ? -1074 : mpfr_get_exp(x.raw()) - 53;
    return std::ldexp(1.0, static_cast<int>(std::clamp(exponent, -1074L, 971L)));
}

std::optional<Meaning> meaning_of(const Formula& formula, const RandomModel& model, double time) {
    try {
        return Evaluator(model, time).evaluate(formula);
    } catch (const Undecided&) {
        return std::nullopt;
    }
}

std::vector<std::optional<Meaning>> meanings_of(std::span<const reference::ode::Term> terms,
                                                double time, std::span<const double> state) {
    TermEvaluator evaluator(time, state);
    std::vector<std::optional<Meaning>> meanings;
    for (const auto& term : terms) {
        meanings.push_back(evaluator.evaluate(term.node()));
    }
    return meanings;
}

} // namespace verify::model
