// Cuts a model's text into tokens. It cannot fail: what it does not know is a token by itself.
#pragma once

#include "model/text/source.hpp"

namespace math_engine::model {

/// A token's kind is its character, or one of these.
namespace kinds {

inline constexpr char32_t name = 'a';
inline constexpr char32_t number = '0';
inline constexpr char32_t equal = not_utf8 + 1;
inline constexpr char32_t plus_minus = not_utf8 + 2; ///< `+-`, which may also be two operators.

} // namespace kinds

struct Token {
    char32_t kind;
    Name text;
    std::uint32_t line;
    bool follows_blank = false;

    [[nodiscard]] const char* at() const { return text.letters; }
    [[nodiscard]] bool is_word(const char* word) const {
        return kind == kinds::name && text.is(word);
    }
    [[nodiscard]] bool ends_line() const { return kind == '\n' || kind == end_of_text; }
};

class Lexer {
  public:
    explicit Lexer(const Source& source) : next_(source.begin), end_(source.end) { advance(); }

    Token token{};

    /// Returns the token that it leaves.
    Token advance();

    /// Advances past a token of this kind, if that is the next.
    bool take(char32_t kind) {
        const bool is_next = token.kind == kind;
        if (is_next) {
            advance();
        }
        return is_next;
    }

    [[nodiscard]] Token peek() const {
        Lexer ahead = *this;
        ahead.advance();
        return ahead.token;
    }

    /// The comment that the token, an end of line, follows; or an empty name.
    [[nodiscard]] Name comment() const { return comment_; }

    /// Takes the rest of the line as a comment.
    void skip_comment();

    /// Takes the characters from the token up to one of `stops`, a comment or the end of the line,
    /// without the spaces at their end.
    Name take_until(const char* stops);

  private:
    [[nodiscard]] char32_t look(std::size_t bytes_ahead = 0) const {
        return plain(decode(next_ + bytes_ahead, end_).code);
    }
    void step() { next_ += decode(next_, end_).bytes; }
    bool step_over(char32_t code);
    bool step_over_line_end();
    void step_to_line_end();
    void skip_blanks();
    void read_name();
    void read_number();
    char32_t read_operator();

    const char* next_;
    const char* end_;
    std::uint32_t line_ = 1;
    Name comment_;
};

} // namespace math_engine::model
