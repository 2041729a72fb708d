// How finely a column was printed, as its cells show it. A cell alone does not: 0.5 may be all that
// a format of 17 digits needed.
#pragma once

#include <climits>
#include <cstdint>

#include "verify/check/number.hpp"

namespace verify::audit {

class Printing {
  public:
    void see(double value, sheets::Digits digits);

    int most_digits() const { return most_digits_; }
    /// The most that printing can have changed a value, in a format with fixed decimals or with
    /// fixed significant digits. A column of single digits is taken as exact.
    double rounding_of(double value) const;

  private:
    int most_digits_ = 0;
    int finest_place_ = INT_MAX;
};

/// Times such as 0.1, 0.2, 0.3 are short because they are exact. Rounded ones are unevenly spaced.
class PrintedTimes {
  public:
    void see(double time, sheets::Digits digits);

    int most_digits() const { return printing_.most_digits(); }
    double rounding_of(double time) const;

  private:
    Printing printing_;
    std::uint64_t count_ = 0;
    std::uint64_t changes_of_spacing_ = 0;
    double last_ = 0;
    double spacing_ = 0;
};

} // namespace verify::audit
