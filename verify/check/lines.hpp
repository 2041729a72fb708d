// The lines of a text file, whichever system saved it.
#pragma once

#include <istream>
#include <stdexcept>
#include <string>

namespace verify {

/// A fault in the user's file that ends the reading of it.
struct BadFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline constexpr std::size_t longest_row = 1 << 20;

/// Takes UTF-8, or UTF-16 that begins with a byte-order mark, and LF, CRLF or CR.
class Lines {
  public:
    explicit Lines(std::istream& stream);

    /// The next line in UTF-8, without its end. False when there is none.
    bool next(std::string& line);

  private:
    enum class Encoding { bytes, utf16_little, utf16_big };

    int next_byte();
    int next_unit();

    std::streambuf& bytes_;
    std::string read_ahead_;
    Encoding encoding_ = Encoding::bytes;
    bool after_carriage_return_ = false;
    std::size_t count_ = 0;
};

} // namespace verify
