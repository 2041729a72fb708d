#include "verify/inputs/formulas.hpp"

#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>

namespace verify {
namespace {

// Operands are drawn inside braces, where the order of evaluation is fixed.
class FormulaSource {
  public:
    FormulaSource(Random& random, Formulas formulas) : random_(random), formulas_(formulas) {}

    std::vector<std::string> names{"pi"};
    std::vector<std::pair<std::string, std::size_t>> functions;

    Formula number() {
        if (formulas_ == Formulas::any && random_.chance(0.5)) {
            return {
                random_.pick(std::array{"0", "1", "2", "3", ".5", "4.", "1e1", "25E-2", "007"})};
        }
        return {fmt::format("{:.3f}", random_.uniform(0.1, 2))};
    }

    Formula draw(int depth) {
        if (depth <= 0 || random_.chance(0.1)) {
            return random_.chance(0.25) ? number() : Formula{random_.pick(names)};
        }
        if (!functions.empty() && random_.chance(0.1)) {
            const auto [name, count] = random_.pick(functions);
            return call(name, count, depth);
        }
        if (random_.chance(0.4)) {
            return call(random_.pick(std::array{"+", "-", "*"}), 2, depth);
        }
        if (formulas_ == Formulas::any) {
            return unguarded(depth);
        }
        return formulas_ == Formulas::switching && random_.chance(0.4) ? switched(depth)
                                                                       : analytic(depth);
    }

    /// Small enough to be an operand of any function, or a rate.
    Formula bounded(int depth) {
        return call(random_.pick(std::array{"sin", "cos", "tanh"}), 1, depth);
    }

  private:
    Formula call(const std::string& word, std::size_t count, int depth) {
        Formula formula{word};
        while (formula.operands.size() < count) {
            formula.operands.push_back(draw(depth - 1));
        }
        return formula;
    }

    Formula unguarded(int depth) {
        switch (random_.below(8)) {
        case 0:
            return call("if", 3, depth);
        case 1:
            return call(random_.pick(std::array{"<", "<=", ">", ">=", "==", "!=", "&", "|"}), 2,
                        depth);
        case 2:
            return call(random_.pick(std::array{"/", "/", "^", "atan2", "min", "max", "mod"}), 2,
                        depth);
        case 3:
            return {"^", {draw(depth - 1), whole_number(-3, 5)}};
        case 4:
            return call(random_.pick(std::array{"-", "-", "-", "abs", "sign", "heav", "flr"}), 1,
                        depth);
        default:
            return call(
                random_.pick(std::array{"sqrt", "exp", "ln", "log", "log10", "sin", "cos", "tan",
                                        "asin", "acos", "atan", "sinh", "cosh", "tanh"}),
                1, depth);
        }
    }

    Formula whole_number(int lowest, int highest) {
        const int n = random_.integer(lowest, highest);
        const Formula size{std::to_string(std::abs(n))};
        return n < 0 ? Formula{"-", {size}} : size;
    }

    Formula positive(int depth) { return {"+", {{"1.5"}, bounded(depth)}}; }

    Formula analytic(int depth) {
        switch (random_.below(9)) {
        case 0:
            return {random_.pick(std::array{"sqrt", "ln", "log10"}), {positive(depth)}};
        case 1:
            return {random_.pick(std::array{"exp", "sinh", "cosh", "tan"}), {bounded(depth)}};
        case 2:
            return {random_.pick(std::array{"asin", "acos"}), {{"*", {{"0.7"}, bounded(depth)}}}};
        case 3:
            return {random_.pick(std::array{"/", "atan2"}), {draw(depth - 1), positive(depth)}};
        case 4:
            return {"^", {positive(depth), random_.chance(0.5) ? bounded(depth) : number()}};
        case 5:
            return {"^", {bounded(depth), whole_number(0, 5)}};
        case 6:
            return {"^", {positive(depth), whole_number(-3, -1)}};
        default:
            return call(random_.pick(std::array{"-", "atan", "sin", "cos", "tanh"}), 1, depth);
        }
    }

    /// Its offset keeps it from being 0 throughout, where rounding would choose the side.
    Formula margin(int depth) {
        return {"-", {draw(depth - 1), {fmt::format("{:.6f}1", random_.uniform())}}};
    }

    Formula comparison(int depth) {
        return {random_.pick(std::array{"<", "<=", ">", ">="}), {margin(depth), draw(depth - 1)}};
    }

    Formula switched(int depth) {
        switch (random_.below(6)) {
        case 0:
            return {"if", {comparison(depth), draw(depth - 1), draw(depth - 1)}};
        case 1:
            return {random_.pick(std::array{"&", "|"}), {comparison(depth), comparison(depth)}};
        case 2:
            return {random_.pick(std::array{"min", "max"}), {margin(depth), draw(depth - 1)}};
        case 3:
            return {random_.pick(std::array{"mod", "atan2"}),
                    {margin(depth), {"-", {positive(depth - 1)}}}};
        default:
            return {random_.pick(std::array{"abs", "abs", "sign", "heav", "flr"}), {margin(depth)}};
        }
    }

    Random& random_;
    Formulas formulas_;
};

} // namespace

Formula draw_certifiable(Random& random, const std::vector<std::string>& names, int depth) {
    const auto operand = [&] { return draw_certifiable(random, names, depth - 1); };
    const auto number = [&] { return Formula{fmt::format("{:.2f}", random.uniform(0.1, 2))}; };
    const auto mostly_positive = [&]() -> Formula {
        if (random.chance(0.2)) {
            return operand();
        }
        return {"+", {number(), {"^", {operand(), {"2"}}}}};
    };
    if (depth <= 0) {
        return random.chance(0.2) ? number() : Formula{random.pick(names)};
    }
    switch (random.below(10)) {
    case 0:
        return {random.pick(std::array{"sqrt", "sqrt", "ln", "log10"}), {mostly_positive()}};
    case 1:
        return {"/", {operand(), mostly_positive()}};
    case 2:
        if (random.chance(0.5)) {
            return {"^", {mostly_positive(), operand()}};
        }
        return {"^", {operand(), {std::to_string(random.integer(2, 5))}}};
    case 3:
    case 4:
        return {random.pick(
                    std::array{"-", "exp", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh"}),
                {operand()}};
    default:
        return {random.pick(std::array{"+", "-", "*", "*"}), {operand(), operand()}};
    }
}

RandomModel draw_model(Random& random, Formulas formulas) {
    using Kind = Definition::Kind;
    FormulaSource source(random, formulas);
    RandomModel model;
    const auto define = [&](Kind kind, const char* name, Formula formula) {
        model.push_back({kind, name, std::move(formula)});
        source.names.emplace_back(name);
    };
    define(Kind::parameter, "a", source.number());
    define(Kind::parameter, "g", source.number());
    define(Kind::constant, "G", source.number());
    define(Kind::derived, "ω₁", source.bounded(2));

    std::vector<std::string> states{"x", "θ", "Speed_2"};
    states.resize(1 + random.below(states.size()));
    const bool second_order = random.chance(0.4);
    if (second_order) {
        states.emplace_back("x'");
    }
    for (const std::string& state : states) {
        model.push_back({Kind::initial, state, source.bounded(2)});
    }
    source.names.emplace_back("t");
    for (int weight = 0; weight < 3; ++weight) {
        source.names.insert(source.names.end(), states.begin(), states.end());
    }

    // Each may use those before it. An argument may hide a parameter or a state.
    for (const char* name : {"f", "drag"}) {
        std::vector<std::string> arguments{"u", random.pick(std::array{"w", "a", "x"})};
        arguments.resize(1 + random.below(2));
        const std::size_t outer = source.names.size();
        for (int weight = 0; weight < 4; ++weight) {
            source.names.insert(source.names.end(), arguments.begin(), arguments.end());
        }
        model.push_back({Kind::function, name, source.draw(2), arguments});
        source.names.resize(outer);
        source.functions.emplace_back(name, arguments.size());
    }
    define(Kind::formula, "p", source.draw(2));
    define(Kind::formula, "e1", source.draw(2));

    for (const std::string& state : std::span(states).subspan(second_order ? 1 : 0)) {
        model.push_back({Kind::rate, state,
                         formulas == Formulas::any
                             ? source.draw(3)
                             : Formula{"-", {source.bounded(4), source.bounded(2)}}});
    }
    for (const char* name : {"out1", "out2", "out3"}) {
        model.push_back({Kind::output, name, source.draw(random.integer(1, 5))});
    }
    return model;
}

} // namespace verify
