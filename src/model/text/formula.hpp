// Reads formulas into postfix terms, by precedence climbing.
#pragma once

#include "model/text/syntax.hpp"

namespace math_engine::model {

class FormulaReader {
  public:
    FormulaReader(const Source& source, Arena& arena, std::span<Term>& terms)
        : lexer(source), source_(source), arena_(arena), terms_(terms) {}

    Lexer lexer;

    /// It ends before the first token that cannot go on.
    Status formula() { return operators(0); }

    /// A formula in which `+-` is no operator, or a number with a radius.
    Status uncertain_formula(double& out_radius);

    Status signed_number(Decimal& out);
    Status add_number(const Decimal& number) {
        return add({.kind = Term::Kind::number, .number = number});
    }

    /// Advances past a token of this kind.
    Status expect(char32_t kind, const char* wanted) {
        return lexer.take(kind) ? ok : unexpected(wanted);
    }

    [[nodiscard]] Status unexpected(const char* wanted) const;

  private:
    Status add(const Term& term) { return arena_.append(term, terms_); }
    Status add(Primitive primitive, std::uint32_t operand_count) {
        return add({Term::Kind::primitive, primitive, operand_count});
    }

    Status operators(int weakest);
    Status factor(bool is_exponent);
    Status nested(Status (FormulaReader::*read)());
    Status signed_factor() { return factor(false); }
    Status exponent() { return factor(true); }
    Status operand();
    Status parenthesised();
    Status condition();
    Status call(const Name& name);
    Status number(Decimal& out);

    const Source& source_;
    Arena& arena_;
    std::span<Term>& terms_;
    int depth_ = 0;
    bool refuses_plus_minus_ = false;
};

} // namespace math_engine::model
