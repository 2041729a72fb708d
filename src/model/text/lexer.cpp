#include "model/text/lexer.hpp"

namespace math_engine::model {
namespace {

Name between(const char* begin, const char* end) {
    return {begin, static_cast<std::uint32_t>(end - begin)};
}

} // namespace

Token Lexer::advance() {
    const Token last = token;
    const char* const last_end = next_;
    skip_blanks();
    const char* const begin = next_;
    const char32_t first = look();
    token = {first, {begin}, line_, begin != last_end};
    if (begins_name(first)) {
        read_name();
        return last;
    }
    if (is_digit(first) || (first == '.' && is_digit(look(1)))) {
        read_number();
    } else if (!step_over_line_end()) {
        token.kind = read_operator();
    }
    token.text = between(begin, next_);
    return last;
}

void Lexer::skip_comment() {
    step_to_line_end();
    advance();
}

Name Lexer::take_until(const char* stops) {
    const auto is_stop = [stops](char32_t code) {
        const char* stop = stops;
        while (*stop != 0 && static_cast<char32_t>(*stop) != code) {
            ++stop;
        }
        return *stop != 0 || !is_printable(code) || code == '#' || code == '\\';
    };
    const char* const begin = token.at();
    const char* last = next_ = begin;
    line_ = token.line;
    while (!is_stop(look())) {
        const bool is_space = look() == ' ';
        step();
        last = is_space ? last : next_;
    }
    next_ = last;
    advance();
    return between(begin, last);
}

bool Lexer::step_over(char32_t code) {
    const bool is_next = look() == code;
    if (is_next) {
        step();
    }
    return is_next;
}

bool Lexer::step_over_line_end() {
    if (look() != '\n') {
        return false;
    }
    next_ += *next_ == '\r' && decode(next_ + 1, end_).code == '\n' ? 2 : 1;
    ++line_;
    return true;
}

void Lexer::step_to_line_end() {
    while (next_ != end_ && *next_ != '\n' && *next_ != '\r') {
        ++next_;
    }
}

void Lexer::skip_blanks() {
    const auto skip_spaces = [this] {
        while (step_over(' ')) {
        }
    };
    for (skip_spaces(); look() == '\\'; skip_spaces()) {
        const char* const backslash = next_++;
        skip_spaces();
        if (next_ != end_ && !step_over_line_end()) {
            next_ = backslash;
            break;
        }
    }
    const char* const comment = next_;
    if (look() == '#') {
        step_to_line_end();
    }
    comment_ = between(comment, next_);
}

void Lexer::read_name() {
    while (continues_name(look())) {
        step();
    }
    token.kind = kinds::name;
    token.text = between(token.at(), next_);
    for (; look() == '\'' || look() == '"'; step()) {
        token.text.primes += look() == '"' ? 2U : 1U;
    }
}

void Lexer::read_number() {
    const auto skip_digits = [this] {
        while (is_digit(look())) {
            ++next_;
        }
    };
    token.kind = kinds::number;
    skip_digits();
    step_over('.');
    skip_digits();
    const char* const significand_end = next_;
    if (step_over('e') || step_over('E')) {
        static_cast<void>(step_over('+') || step_over('-'));
        next_ = is_digit(look()) ? next_ : significand_end;
        skip_digits();
    }
}

char32_t Lexer::read_operator() {
    struct Digraph {
        char32_t first;
        char32_t second;
        char32_t kind;
    };
    static constexpr Digraph digraphs[] = {{'*', '*', '^'},          {'<', '=', U'≤'},
                                           {'>', '=', U'≥'},         {'!', '=', U'≠'},
                                           {'=', '=', kinds::equal}, {'+', '-', kinds::plus_minus}};
    const char32_t first = look();
    step();
    for (const Digraph& digraph : digraphs) {
        if (first == digraph.first && step_over(digraph.second)) {
            return digraph.kind;
        }
    }
    return first;
}

} // namespace math_engine::model
