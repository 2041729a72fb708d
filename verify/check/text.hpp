// The text of a file, whichever system saved it.
#pragma once

#include <unicode/ucnv.h>

#include <istream>
#include <stdexcept>
#include <string>

namespace verify::sheets {

/// A fault in the user's file that ends the reading of it.
struct BadFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline constexpr std::size_t longest_row = 1 << 20;

/// The unread part of a stream, with LF for every line end. A file that begins with a byte-order
/// mark is given in UTF-8, and any other as it is.
class Text {
  public:
    explicit Text(std::istream& stream);

    /// The line that begins `offset` bytes on, with its LF; empty at the end of the file. The view
    /// lasts until the next call.
    std::string_view line_at(std::size_t offset);

    void skip(std::size_t size);

  private:
    std::string read_block();
    void append(std::string_view block);
    std::string decode(std::string_view block);

    std::streambuf& bytes_;
    icu::LocalUConverterPointer encoding_;
    std::string held_;
    std::size_t start_ = 0; ///< Of the unread part of `held_`.
    std::size_t lines_skipped_ = 0;
    char last_ = '\n';
    bool ended_ = false;
};

/// The user's text, quoted, and made short and safe for a terminal.
std::string in_quotes(std::string_view text);

} // namespace verify::sheets
