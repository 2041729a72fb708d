#include "model/text/formula.hpp"

#include "numeric/binary64.hpp"
#include "numeric/decimal.hpp"

namespace math_engine::model {
namespace {

using enum Primitive;

constexpr BuiltIn built_ins[] = {
    {"sqrt", sqrt, 1},   {"exp", exp, 1},   {"log", log, 1},      {"ln", log, 1},
    {"log10", log10, 1}, {"sin", sin, 1},   {"cos", cos, 1},      {"tan", tan, 1},
    {"asin", asin, 1},   {"acos", acos, 1}, {"atan", atan, 1},    {"atan2", atan2, 2},
    {"sinh", sinh, 1},   {"cosh", cosh, 1}, {"tanh", tanh, 1},    {"abs", abs, 1},
    {"min", min, 2},     {"max", max, 2},   {"sign", sign, 1},    {"heav", heav, 1},
    {"flr", flr, 1},     {"mod", mod, 2},   {"if", condition, 3},
};

struct Infix {
    char32_t kind;
    Primitive primitive;
    int strength;
};

constexpr int comparison = 2;

constexpr Infix infixes[] = {
    {'*', multiply, 4},
    {'/', divide, 4},
    {'+', add, 3},
    {'-', subtract, 3},
    {kinds::plus_minus, subtract, 3},
    {'<', less, comparison},
    {U'≤', at_most, comparison},
    {'>', greater, comparison},
    {U'≥', at_least, comparison},
    {kinds::equal, equal, comparison},
    {U'≠', unequal, comparison},
    {'&', both, 1},
    {'|', either, 0},
};

/// Its strength is negative if the token is none.
Infix infix_of(const Token& token) {
    for (const Infix& infix : infixes) {
        if (infix.kind == token.kind) {
            return infix;
        }
    }
    return {token.kind, add, -1};
}

bool is_plus_minus(const Token& token) {
    return token.kind == kinds::plus_minus || token.kind == U'±';
}

} // namespace

std::span<const BuiltIn> built_in_functions() {
    return built_ins;
}

const BuiltIn* find_built_in(const Name& name) {
    for (const BuiltIn& built_in : built_ins) {
        if (name.is(built_in.name)) {
            return &built_in;
        }
    }
    return nullptr;
}

Status FormulaReader::unexpected(const char* wanted) const {
    const Token& token = lexer.token;
    if (token.kind == '[') {
        return source_.unsupported(token.at(), features::arrays);
    }
    if (is_plus_minus(token)) {
        return source_.mistake(token.at(), {"a radius stands only in VALUE +- RADIUS, with two "
                                            "numbers, as a whole parameter or initial value"});
    }
    if (token.kind == not_utf8 || token.kind == 0) {
        return source_.mistake(token.at(), {"the text is not in UTF-8"});
    }
    return token.ends_line()
               ? source_.mistake(token.at(), {"expected ", wanted, ", but the line ends"})
               : source_.mistake(token.at(), {"expected ", wanted, ", but found ", token.text});
}

Status FormulaReader::uncertain_formula(double& out_radius) {
    Lexer ahead = lexer;
    static_cast<void>(ahead.take('-') || ahead.take('+'));
    if (!ahead.take(kinds::number) || !is_plus_minus(ahead.token)) {
        refuses_plus_minus_ = true;
        MATH_ENGINE_TRY(formula());
        refuses_plus_minus_ = false;
        return ok;
    }
    Decimal value{};
    MATH_ENGINE_TRY(signed_number(value));
    lexer.advance();
    Decimal radius{};
    MATH_ENGINE_TRY(number(radius));
    out_radius = math_engine::max(radius.hi, radius.lo); // One that underflows is still a radius.
    return add_number(value);
}

Status FormulaReader::signed_number(Decimal& out) {
    const bool is_negative = lexer.take('-');
    static_cast<void>(is_negative || lexer.take('+'));
    MATH_ENGINE_TRY(number(out));
    out = is_negative ? -out : out;
    return ok;
}

Status FormulaReader::number(Decimal& out) {
    const Name digits = lexer.token.text;
    MATH_ENGINE_TRY(expect(kinds::number, "a number"));
    out = nearest_words(digits.letters, digits.length);
    return out.hi <= DBL_MAX ? ok
                             : source_.mistake(digits.letters, {"the number ", digits,
                                                                " is too large for a double"});
}

Status FormulaReader::nested(Status (FormulaReader::*read)()) {
    if (++depth_ > MATH_ENGINE_MODEL_MAX_DEPTH) {
        return source_.past_limit(lexer.token.at(), "the formula is nested more than 200 deep");
    }
    MATH_ENGINE_TRY((this->*read)());
    --depth_;
    return ok;
}

Status FormulaReader::operators(int weakest) {
    MATH_ENGINE_TRY(factor(false));
    for (Infix infix = infix_of(lexer.token); infix.strength >= weakest;) {
        if (refuses_plus_minus_ && is_plus_minus(lexer.token)) {
            return unexpected("");
        }
        lexer.advance();
        MATH_ENGINE_TRY(operators(infix.strength + 1));
        MATH_ENGINE_TRY(add(infix.primitive, 2));
        const bool compared = infix.strength == comparison;
        infix = infix_of(lexer.token);
        if (compared && infix.strength == comparison) {
            return source_.mistake(lexer.token.at(),
                                   {"comparisons cannot be chained; write (a < b) & (b < c)"});
        }
    }
    return ok;
}

Status FormulaReader::factor(bool is_exponent) {
    const bool negates = lexer.take('-') || lexer.take(kinds::plus_minus);
    if (negates || lexer.take('+')) {
        MATH_ENGINE_TRY(
            nested(is_exponent ? &FormulaReader::exponent : &FormulaReader::signed_factor));
        return negates ? add(negate, 1) : ok;
    }
    MATH_ENGINE_TRY(operand());
    if (lexer.token.kind != '^') {
        return ok;
    }
    if (is_exponent) {
        return source_.mistake(lexer.token.at(), {"a^b^c is ambiguous; write (a^b)^c or a^(b^c)"});
    }
    lexer.advance();
    MATH_ENGINE_TRY(nested(&FormulaReader::exponent));
    return add(power, 2);
}

Status FormulaReader::operand() {
    if (lexer.token.kind == '(') {
        return parenthesised();
    }
    if (lexer.token.kind == kinds::number) {
        Decimal value{};
        MATH_ENGINE_TRY(number(value));
        return add_number(value);
    }
    const Name name = lexer.token.text;
    MATH_ENGINE_TRY(expect(kinds::name, "a number, a name or \"(\""));
    if (name.is("int") && (lexer.token.kind == '{' || lexer.token.kind == '[')) {
        return source_.unsupported(name.letters, features::volterra);
    }
    if (lexer.token.kind != '(') {
        return add({.kind = Term::Kind::value, .name = name});
    }
    return name.is("if") ? condition() : call(name);
}

Status FormulaReader::parenthesised() {
    MATH_ENGINE_TRY(expect('(', "\"(\""));
    MATH_ENGINE_TRY(nested(&FormulaReader::formula));
    return expect(')', "an operator or \")\"");
}

Status FormulaReader::condition() {
    MATH_ENGINE_TRY(parenthesised());
    for (const char* word : {"then", "else"}) {
        if (!lexer.token.is_word(word)) {
            return unexpected("the form if(...)then(...)else(...)");
        }
        lexer.advance();
        MATH_ENGINE_TRY(parenthesised());
    }
    return add(Primitive::condition, 3);
}

Status FormulaReader::call(const Name& name) {
    std::uint32_t count = 0;
    do {
        lexer.advance();
        MATH_ENGINE_TRY(nested(&FormulaReader::formula));
        ++count;
    } while (lexer.token.kind == ',');
    MATH_ENGINE_TRY(expect(')', "an operator, \",\" or \")\""));
    if (name.is("sum") && lexer.token.is_word("of")) {
        return source_.unsupported(name.letters, features::arrays);
    }
    const BuiltIn* const built_in = find_built_in(name);
    if (built_in == nullptr) {
        return add({.kind = Term::Kind::call, .operand_count = count, .name = name});
    }
    if (count != built_in->operand_count) {
        return source_.mistake(
            name.letters,
            {name, built_in->operand_count == 1 ? " takes one argument" : " takes two arguments"});
    }
    return add(built_in->primitive, count);
}

} // namespace math_engine::model
