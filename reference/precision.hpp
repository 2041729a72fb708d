// The precision of the reference's numbers, chosen at run time.
#pragma once

#include <utility>

namespace reference {

/// Sets the bits of the balls and numbers that this thread makes, while it lives.
class WorkingPrecision {
  public:
    /// Three limbs, which is as far as the fast paths of MPFR and Arb go.
    static constexpr int default_bits = 191;

    explicit WorkingPrecision(int bits) : previous_(std::exchange(current_, bits)) {}
    WorkingPrecision(const WorkingPrecision&) = delete;
    WorkingPrecision& operator=(const WorkingPrecision&) = delete;
    ~WorkingPrecision() { current_ = previous_; }

    static int bits() { return current_; }

  private:
    static inline thread_local int current_ = default_bits;
    int previous_;
};

} // namespace reference
