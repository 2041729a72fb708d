#include "reference/model/formula.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "reference/model/names.hpp"

namespace reference::model {
namespace {

using ode::Term;
using Op = Term::Kind;

template <Op Kind, std::size_t Arity = 1>
constexpr Builtin primitive(std::string_view name) {
    return {name, Arity, [](const Term* x) { return Term(Kind, x[0], x[Arity - 1]); }};
}

// Truth is 1 or 0, and all of it is made from signs, which are the switches that a solution knows.
Term is_positive(const Term& a) {
    const Term s = sign(a);
    return s * (s + 1) / 2;
}

Term is_negative(const Term& a) {
    const Term s = sign(a);
    return s * (s - 1) / 2;
}

Term is_not_zero(const Term& a) {
    const Term s = sign(a);
    return s * s;
}

Term choose(const Term& condition, const Term& a, const Term& b) {
    const Term holds = is_not_zero(condition);
    return when(holds, a) + when(1 - holds, b);
}

Term floor_of(const Term& a) {
    return {Op::floor, a, a};
}

constexpr std::array functions{
    primitive<Op::sqrt>("sqrt"),
    primitive<Op::exp>("exp"),
    primitive<Op::log>("ln"),
    primitive<Op::log>("log"),
    primitive<Op::log10>("log10"),
    primitive<Op::sin>("sin"),
    primitive<Op::cos>("cos"),
    primitive<Op::tan>("tan"),
    primitive<Op::asin>("asin"),
    primitive<Op::acos>("acos"),
    primitive<Op::atan>("atan"),
    primitive<Op::sinh>("sinh"),
    primitive<Op::cosh>("cosh"),
    primitive<Op::tanh>("tanh"),
    primitive<Op::sign>("sign"),
    primitive<Op::floor>("flr"),
    primitive<Op::atan2, 2>("atan2"),
    primitive<Op::max, 2>("max"),
    Builtin{"min", 2, [](const Term* x) { return -max(-x[0], -x[1]); }},
    Builtin{"abs", 1, [](const Term* x) { return max(x[0], -x[0]); }},
    Builtin{"heav", 1, [](const Term* x) { return 1 - is_negative(x[0]); }},
    Builtin{"mod", 2, [](const Term* x) { return x[0] - x[1] * floor_of(x[0] / x[1]); }},
    Builtin{"if", 3, [](const Term* x) { return choose(x[0], x[1], x[2]); }},
};

constexpr Builtin negation{"-", 1, [](const Term* x) { return -x[0]; }};
constexpr Builtin power = primitive<Op::power, 2>("^");

struct Infix {
    int level; ///< The higher binds the tighter.
    std::u32string_view symbol;
    Builtin operation;
};

constexpr Infix comparison(std::u32string_view symbol, Term (*apply)(const Term*)) {
    return {2, symbol, {"", 2, apply, true}};
}

constexpr auto at_most = [](const Term* x) { return 1 - is_positive(x[0] - x[1]); };
constexpr auto at_least = [](const Term* x) { return 1 - is_negative(x[0] - x[1]); };
constexpr auto unequal = [](const Term* x) { return is_not_zero(x[0] - x[1]); };

/// A symbol comes before those with which it begins.
constexpr std::array infixes{
    Infix{0,
          U"|",
          {"", 2, [](const Term* x) { return choose(x[0], 1, is_not_zero(x[1])); }, false, true}},
    Infix{1,
          U"&",
          {"", 2, [](const Term* x) { return when(is_not_zero(x[0]), is_not_zero(x[1])); }, false,
           true}},
    comparison(U"<=", at_most),
    comparison(U"≤", at_most),
    comparison(U">=", at_least),
    comparison(U"≥", at_least),
    comparison(U"!=", unequal),
    comparison(U"≠", unequal),
    comparison(U"==", [](const Term* x) { return 1 - unequal(x); }),
    comparison(U"<", [](const Term* x) { return is_negative(x[0] - x[1]); }),
    comparison(U">", [](const Term* x) { return is_positive(x[0] - x[1]); }),
    Infix{3, U"+", primitive<Op::add, 2>("")},
    Infix{3, U"-", primitive<Op::subtract, 2>("")},
    Infix{4, U"*", primitive<Op::multiply, 2>("")},
    Infix{4, U"/", primitive<Op::divide, 2>("")},
};

/// By precedence climbing. `depth` counts the parentheses, signs and powers that are open.
class FormulaParser {
  public:
    FormulaParser(Line& line, std::size_t& room, bool may_have_radius)
        : line_(line), room_(room), may_have_radius_(may_have_radius) {}

    void operations(int loosest, std::size_t depth) {
        signed_operand(depth, false);
        for (bool compared = false;;) {
            const Place place = line_.place();
            const std::size_t start = line_.position;
            if (may_have_radius_ && line_.take(U"+-")) {
                throw Refusal(place, "a radius follows a number alone, and is a number");
            }
            const auto infix =
                std::ranges::find_if(infixes, [&](const Infix& i) { return line_.take(i.symbol); });
            if (infix == infixes.end() || infix->level < loosest) {
                line_.position = start;
                return;
            }
            if (std::exchange(compared, infix->operation.compares) && compared) {
                throw Refusal(place, "comparisons cannot be chained; write a < b & b < c");
            }
            operations(infix->level + 1, depth);
            emit(infix->operation, place);
        }
    }

    Formula formula;

  private:
    void emit(Token token) {
        if (room_-- == 0) {
            refuse_as_too_long(token.place);
        }
        formula.push_back(std::move(token));
    }

    void emit(const Builtin& builtin, Place place) {
        emit({.kind = Token::Kind::builtin, .place = place, .builtin = &builtin});
    }

    static std::size_t deeper(std::size_t depth, Place place) {
        if (depth == deepest_nesting) {
            throw Refusal(place, "the formula is nested more than 200 deep",
                          Refusal::Kind::too_large);
        }
        return depth + 1;
    }

    void signed_operand(std::size_t depth, bool is_exponent) {
        Place place = line_.place();
        if (const bool negative = line_.take(U"-"); negative || line_.take(U"+")) {
            signed_operand(deeper(depth, place), is_exponent);
            if (negative) {
                emit(negation, place);
            }
            return;
        }
        operand(depth);
        place = line_.place();
        if (line_.take(U"^") || line_.take(U"**")) {
            if (is_exponent) {
                throw Refusal(place, "programs disagree on a^b^c; write a^(b^c) or (a^b)^c");
            }
            signed_operand(deeper(depth, place), true);
            emit(power, place);
        }
    }

    void parenthesised(std::size_t depth) {
        const Place place = line_.place();
        line_.expect(U"(");
        operations(0, deeper(depth, place));
        line_.expect(U")");
    }

    void operand(std::size_t depth) {
        const Place place = line_.place();
        if (line_.peek() == '(') {
            parenthesised(depth);
        } else if (std::string number = line_.take_number(); !number.empty()) {
            emit({Token::Kind::number, place, std::move(number)});
        } else if (std::string name = line_.take_primed_name(); name.empty()) {
            line_.expected("a number, a name or \"(\"");
        } else if (lower_case(name) == "int" && (line_.peek() == '{' || line_.peek() == '[')) {
            refuse_feature(place, "Volterra integrals");
        } else if (line_.peek() != '(') {
            emit({Token::Kind::name, place, std::move(name)});
        } else if (lower_case(name) == "if") {
            choice(place, depth);
        } else {
            call({Token::Kind::call, place, std::move(name)}, depth);
        }
    }

    void choice(Place place, std::size_t depth) {
        parenthesised(depth);
        for (const char* word : {"then", "else"}) {
            if (!line_.take_keyword(word)) {
                line_.expected(quoted_name(word));
            }
            parenthesised(depth);
        }
        emit(*builtin_function("if"), place);
    }

    void call(Token token, std::size_t depth) {
        line_.expect(U"(");
        do {
            operations(0, deeper(depth, token.place));
            ++token.arity;
        } while (line_.take(U","));
        line_.expect(U")");
        if (lower_case(token.text) == "sum" && line_.take_keyword("of")) {
            refuse_feature(token.place, "sums over arrays");
        }
        emit(std::move(token));
    }

    Line& line_;
    std::size_t& room_;
    bool may_have_radius_;
};

} // namespace

std::span<const Builtin> builtin_functions() {
    return functions;
}

const Builtin* builtin_function(const std::string& name) {
    const auto found = std::ranges::find(functions, lower_case(name), &Builtin::name);
    return found == functions.end() ? nullptr : &*found;
}

Formula take_formula(Line& line, std::size_t& room, bool may_have_radius) {
    FormulaParser parser(line, room, may_have_radius);
    parser.operations(0, 0);
    return std::move(parser.formula);
}

void refuse_as_too_long(Place place) {
    throw Refusal(place,
                  "the formulas have more than 8,388,608 numbers, names and operators, with every "
                  "call expanded",
                  Refusal::Kind::too_large);
}

void refuse_feature(Place place, const std::string& feature) {
    throw Refusal(place, feature + " are not supported", Refusal::Kind::unsupported);
}

} // namespace reference::model
