// Reads a model's lines into definitions.
#include "model/text/formula.hpp"

#include <algorithm>
#include <utility>

namespace math_engine::model {
namespace {

enum class Line { list, output, event, stop, global, ignored, done, refused };

struct Keyword {
    const char* word;
    Line line;
    Role role{};
    const char* features = nullptr;
};

constexpr Keyword keywords[] = {
    {"init", Line::list, Role::initial},
    {"i", Line::list, Role::initial},
    {"par", Line::list, Role::parameter},
    {"p", Line::list, Role::parameter},
    {"param", Line::list, Role::parameter},
    {"params", Line::list, Role::parameter},
    {"number", Line::list, Role::constant},
    {"num", Line::list, Role::constant},
    {"aux", Line::output},
    {"event", Line::event},
    {"stop", Line::stop},
    {"global", Line::global},
    {"set", Line::ignored},
    {"b", Line::ignored},
    {"bdry", Line::ignored},
    {"bndry", Line::ignored},
    {"only", Line::ignored},
    {"done", Line::done},
    {"d", Line::done},
    {"wiener", Line::refused, {}, features::noise},
    {"markov", Line::refused, {}, "Markov variables"},
    {"volterra", Line::refused, {}, features::volterra},
    {"volt", Line::refused, {}, features::volterra},
    {"special", Line::refused, {}, features::arrays},
    {"table", Line::refused, {}, "tables"},
    {"tabular", Line::refused, {}, "tables"},
    {"solve", Line::refused, {}, features::algebraic},
    {"solv", Line::refused, {}, features::algebraic},
    {"export", Line::refused, {}, "calls of external code (export)"},
    {"options", Line::refused, {}, "options files"},
};

class LineReader : FormulaReader {
  public:
    LineReader(const Source& source, Arena& arena, Syntax& syntax)
        : FormulaReader(source, arena, syntax.terms), source_(source), arena_(arena),
          syntax_(syntax) {}

    Status read_all() {
        do {
            MATH_ENGINE_TRY(line());
        } while (!is_done_ && lexer.take('\n'));
        MATH_ENGINE_TRY(is_done_ ? ok : expect(end_of_text, "an operator or the end of the line"));
        MATH_ENGINE_TRY(define({Role::time, Name::of("t")}));
        MATH_ENGINE_TRY(define({Role::pi, Name::of("pi")}));
        MATH_ENGINE_TRY(define({Role::pi, Name::of("π")}));
        std::reverse(syntax_.definitions.begin(), syntax_.definitions.end());
        return ok;
    }

  private:
    /// Until they are reversed, the newest definition is the first.
    Status define(const Definition& definition) {
        return arena_.prepend(definition, syntax_.definitions);
    }

    [[nodiscard]] Definition begin(Role role, const Token& name) const {
        const auto next = static_cast<std::uint32_t>(syntax_.terms.size());
        return {role, name.text, name.line, next, next};
    }

    Status finish(Definition definition) {
        definition.end = static_cast<std::uint32_t>(syntax_.terms.size());
        return define(definition);
    }

    /// From the `=` on.
    Status define_by_formula(Definition definition) {
        MATH_ENGINE_TRY(expect('=', "\"=\""));
        const bool may_be_uncertain =
            definition.role == Role::initial || definition.role == Role::parameter;
        MATH_ENGINE_TRY(may_be_uncertain ? uncertain_formula(definition.radius) : formula());
        return finish(definition);
    }

    Status plain_name(Token& out) {
        out = lexer.token;
        return out.text.primes == 0 ? expect(kinds::name, "a name")
                                    : unexpected("a name with no prime");
    }

    Status line() {
        Token first = lexer.token;
        switch (first.kind) {
        case '\n':
        case end_of_text:
            return check_comment();
        case '"':
            lexer.skip_comment();
            return ok;
        case '@':
            lexer.advance();
            return entries("a comma or a space, as an option is no formula",
                           [this] { return option(); });
        case '!':
            lexer.advance();
            MATH_ENGINE_TRY(plain_name(first));
            return define_by_formula(begin(Role::constant, first));
        case '%':
            return source_.unsupported(first.at(), features::arrays);
        case kinds::name:
            return named_line(lexer.advance());
        default:
            return first.text.is("0") && lexer.peek().kind == '='
                       ? source_.unsupported(first.at(), features::algebraic)
                       : unexpected("a definition");
        }
    }

    /// XPPAUT's `#include FILE` looks like a comment, and a model would be incomplete without it.
    [[nodiscard]] Status check_comment() const {
        const Name comment = lexer.comment();
        constexpr Name start = Name::of("#include");
        std::size_t word_count = 0;
        for (std::size_t i = start.length; i < comment.length; ++i) {
            const auto is_blank = [&](std::size_t at) {
                return comment[at] == ' ' || comment[at] == '\t';
            };
            word_count += is_blank(i - 1) && !is_blank(i) ? 1U : 0U;
        }
        const bool includes = word_count == 1 &&
                              Name{comment.letters, start.length}.is("#include") &&
                              !continues_name(static_cast<char32_t>(comment[start.length]));
        return includes ? source_.unsupported(comment.letters, "included files (#include)") : ok;
    }

    Status named_line(const Token& name) {
        const char32_t next = lexer.token.kind;
        if (next == '(') {
            return line_with_arguments(name);
        }
        if (next == '=') {
            return name.text.primes > 0 ? state(name)
                                        : define_by_formula(begin(Role::formula, name));
        }
        if (next == '/' && name.text.length > 1 && name.text.primes == 0 &&
            lower_case(*name.at()) == 'd' && lexer.peek().is_word("dt")) {
            return leibniz_state(name);
        }
        for (const Keyword& keyword : keywords) {
            if (name.is_word(keyword.word)) {
                return keyword_line(name, keyword);
            }
        }
        return next == kinds::name
                   ? source_.mistake(name.at(), {name.text, " is no keyword, and no \"=\" follows "
                                                            "it; a comment begins with \"#\""})
                   : unexpected("\"=\"");
    }

    Status keyword_line(const Token& word, const Keyword& keyword) {
        switch (keyword.line) {
        case Line::list:
            return entries("an operator, a comma or a space", [&] { return entry(keyword.role); });
        case Line::output:
            return output();
        case Line::event:
            return event(0);
        case Line::stop:
            return event(MATH_ENGINE_MODEL_ITEM_STOPS);
        case Line::global:
            return global(word);
        case Line::ignored:
            while (!lexer.token.ends_line()) {
                lexer.advance();
            }
            return ok;
        case Line::done:
            is_done_ = true;
            return lexer.token.ends_line() ? ok : unexpected("the end of the line");
        default:
            return source_.unsupported(word.at(), keyword.features);
        }
    }

    Status leibniz_state(Token name) {
        name.text = {name.at() + 1, name.text.length - 1, 1};
        if (!begins_name(decode(name.at(), source_.end).code)) {
            return source_.mistake(name.at(), {"expected a name between \"d\" and \"/dt\""});
        }
        lexer.advance();
        lexer.advance();
        return state(name);
    }

    Status state(Token name) {
        if (name.text.primes > 2) {
            return source_.mistake(name.at(), {name.text, " is of an order above 2; write it as "
                                                          "several states"});
        }
        const std::uint32_t order = std::exchange(name.text.primes, 0);
        MATH_ENGINE_TRY(order == 1 ? ok : define(begin(Role::state, name)));
        name.text.primes = order - 1;
        return define_by_formula(begin(Role::state, name));
    }

    /// From after the "(" of x(0).
    Status initial_value(const Token& name) {
        MATH_ENGINE_TRY(lexer.token.text.is("0") ? ok : unexpected("0"));
        lexer.advance();
        MATH_ENGINE_TRY(expect(')', "\")\""));
        return define_by_formula(begin(Role::initial, name));
    }

    Status line_with_arguments(const Token& name) {
        lexer.advance();
        if (lexer.token.text.is("0")) {
            return initial_value(name);
        }
        if (lexer.token.is_word("t") && lexer.peek().kind == '+') {
            return source_.unsupported(name.at(), features::maps);
        }
        if (name.text.primes > 0 || lexer.token.kind != kinds::name) {
            return unexpected("the form x(0) = ..., x' = ... or f(a, b) = ...");
        }
        MATH_ENGINE_TRY(define(begin(Role::function, name)));
        Definition& function = syntax_.definitions.front();
        do {
            Token argument;
            MATH_ENGINE_TRY(plain_name(argument));
            MATH_ENGINE_TRY(define(begin(Role::argument, argument)));
            ++function.member_count;
        } while (lexer.take(','));
        MATH_ENGINE_TRY(expect(')', "\",\" or \")\""));
        MATH_ENGINE_TRY(expect('=', "\"=\""));
        MATH_ENGINE_TRY(formula());
        function.end = static_cast<std::uint32_t>(syntax_.terms.size());
        return ok;
    }

    template <class Entry>
    Status entries(const char* what_may_follow, Entry read_entry) {
        while (!lexer.token.ends_line()) {
            if (lexer.take(',')) {
                continue;
            }
            MATH_ENGINE_TRY(read_entry());
            // Else "w=2pi" would be two entries.
            if (const Token& next = lexer.token;
                !next.follows_blank && !next.ends_line() && next.kind != ',') {
                return unexpected(what_may_follow);
            }
        }
        return ok;
    }

    Status entry(Role role) {
        Token name = lexer.token;
        MATH_ENGINE_TRY(role == Role::initial ? expect(kinds::name, "a name") : plain_name(name));
        if (role == Role::initial && lexer.take('(')) {
            return initial_value(name);
        }
        const Definition definition = begin(role, name);
        if (lexer.token.kind == '=') {
            return define_by_formula(definition);
        }
        if (name.is_word("pi") || name.text.is("π")) {
            return source_.mistake(name.at(), {name.text, " alone would be defined as 0; a product "
                                                          "needs its \"*\""});
        }
        MATH_ENGINE_TRY(add_number({}));
        return finish(definition);
    }

    Status option() {
        const Token name = lexer.token;
        MATH_ENGINE_TRY(expect(kinds::name, "an option"));
        MATH_ENGINE_TRY(expect('=', "\"=\""));
        const char* const at = lexer.token.at();
        if (name.is_word("t0")) {
            return signed_number(syntax_.start_time);
        }
        if (name.is_word("total")) {
            MATH_ENGINE_TRY(signed_number(syntax_.total));
            return syntax_.total.hi >= 0 ? ok
                                         : source_.mistake(at, {"total must not be negative; a "
                                                                "negative dt runs backward"});
        }
        if (name.is_word("dt")) {
            MATH_ENGINE_TRY(signed_number(syntax_.dt));
            return syntax_.dt.hi != 0 ? ok : source_.mistake(at, {"dt must not be 0"});
        }
        const Name value = lexer.take_until(" ,");
        // XPPAUT knows a method by its first letter.
        const bool is_method = name.is_word("meth") || name.is_word("method");
        const char method = is_method && value.length > 0 ? lower_case(value[0]) : ' ';
        return method == 'd'   ? source_.unsupported(at, features::maps)
               : method == 'v' ? source_.unsupported(at, features::volterra)
                               : ok;
    }

    Status output() {
        Token name = lexer.token;
        name.text = lexer.take_until("=[");
        return name.text.length > 0 ? define_by_formula(begin(Role::output, name))
                                    : unexpected("a name");
    }

    Status event_formula() {
        const char* const at = lexer.token.at();
        MATH_ENGINE_TRY(formula());
        const Term& last = syntax_.terms.back();
        return last.kind == Term::Kind::primitive && is_truth(last.primitive)
                   ? source_.mistake(at, {"an event happens where its formula crosses zero, so it "
                                          "cannot be a comparison; write x - 1 for x > 1"})
                   : ok;
    }

    Status event(std::uint32_t flags) {
        Token name;
        MATH_ENGINE_TRY(plain_name(name));
        MATH_ENGINE_TRY(expect(':', "\":\" after the event's name"));
        Definition event = begin(Role::event, name);
        MATH_ENGINE_TRY(event_formula());
        event.flags = flags;
        event.direction = lexer.token.is_word("rising")    ? MATH_ENGINE_EVENT_RISING
                          : lexer.token.is_word("falling") ? MATH_ENGINE_EVENT_FALLING
                                                           : MATH_ENGINE_EVENT_EITHER;
        if (event.direction != MATH_ENGINE_EVENT_EITHER) {
            lexer.advance();
        } else if (!lexer.token.ends_line()) {
            return unexpected("an operator, \"rising\" or \"falling\"");
        }
        return finish(event);
    }

    Status global(const Token& word) {
        const char* const at = lexer.token.at();
        Decimal number{};
        MATH_ENGINE_TRY(signed_number(number));
        const double sign = number.hi;
        if (sign != 1 && sign != -1 && sign != 0) {
            return source_.mistake(at, {"the sign of a global must be 1, -1 or 0"});
        }
        Definition begun = begin(Role::event, word);
        begun.flags = MATH_ENGINE_MODEL_ITEM_ASSIGNS;
        begun.direction = sign > 0   ? MATH_ENGINE_EVENT_RISING
                          : sign < 0 ? MATH_ENGINE_EVENT_FALLING
                                     : MATH_ENGINE_EVENT_EITHER;
        const bool is_braced = lexer.take('{');
        MATH_ENGINE_TRY(event_formula());
        MATH_ENGINE_TRY(is_braced ? expect('}', "an operator or \"}\"") : ok);
        MATH_ENGINE_TRY(finish(begun));
        Definition& event = syntax_.definitions.front();
        MATH_ENGINE_TRY(expect('{', "assignments in braces"));
        do {
            if (lexer.token.kind == kinds::name) {
                MATH_ENGINE_TRY(define_by_formula(begin(Role::assignment, lexer.advance())));
                ++event.member_count;
            }
        } while (lexer.take(';'));
        return expect('}', "\";\" or \"}\"");
    }

    const Source& source_;
    Arena& arena_;
    Syntax& syntax_;
    bool is_done_ = false;
};

} // namespace

Status parse(const Source& source, Arena& arena, Syntax& out) {
    return LineReader(source, arena, out).read_all();
}

} // namespace math_engine::model
