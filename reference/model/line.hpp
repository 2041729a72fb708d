// A model's text as lines without comments, joined where they are continued, and with plain
// characters for what a word processor substitutes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "reference/model/refusal.hpp"

namespace reference::model {

/// A line and a position in it. Every function first passes over spaces.
class Line {
  public:
    /// Takes the first line off `text`, and adds to `line_count` those that it was made of.
    Line(std::string_view& text, std::size_t& line_count);

    bool at_end() { return peek() == 0; }
    /// 0 at the end.
    char32_t peek();
    Place place();
    /// Whether a space was just passed.
    bool after_space();

    /// These take what they find, and else nothing.
    bool take(std::u32string_view symbol);
    bool take_keyword(std::string_view lower_case_word);
    std::string take_name();
    /// With the primes that follow it.
    std::string take_primed_name();
    /// Without a sign. Throws Refusal for one beyond the largest double.
    std::string take_number();
    std::string take_signed_number();
    /// Printable characters of one line of the file, up to a backslash and without the last spaces.
    std::string take_until(std::u32string_view ends);
    void skip_rest();

    void expect(std::u32string_view symbol);
    /// Throws Refusal: "expected WHAT, but found ...".
    [[noreturn]] void expected(const std::string& what);

    /// For looking ahead.
    std::size_t position = 0;

  private:
    char32_t at(std::size_t index) const { return index < text_.size() ? text_[index] : 0; }
    std::string take_to(std::size_t end);

    std::u32string text_;
    std::vector<std::size_t> starts_; ///< In `text_`, of each line that was joined.
    std::size_t first_line_;
};

/// A name from outside the text as the text would hold it: x′ gives x'.
std::string plain_name(std::string_view name);

} // namespace reference::model
