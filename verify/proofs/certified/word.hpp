// A double for Z3. Each operation gives a new variable, of which Z3 knows only what rounding to
// nearest with gradual underflow promises. Overflow is not modelled.
#pragma once

#include "numeric/double_word.hpp"
#include "verify/proofs/certified/path.hpp"

namespace verify::proofs::certified {

struct Word {
    Word(double x = 0);
    Word(Term exact, bool has_no_sign) : term(std::move(exact)), is_size(has_no_sign) {}

    static Word any();
    static Word any_size();

    [[nodiscard]] bool is_nan() const { return term.empty(); }

    Term term;
    bool is_size; ///< It cannot be negative.
    bool is_constant = false;
    /// If it is a rounded sum or its size, the size of the error: a multiple of the least
    /// subnormal.
    Term sum_error;
};

/// Z3 is slow on several nonlinear operations with their roundings. So the script defines what it
/// may know of their exact results, in (is_product x y p), (is_quotient x y q) and (is_root x r).
/// This lets it know all.
inline constexpr const char* exact_operations = R"(
    (define-fun is_product ((x Real) (y Real) (p Real)) Bool (= p (* x y)))
    (define-fun is_quotient ((x Real) (y Real) (q Real)) Bool (= x (* q y))))";

Word abs(const Word& x);
Word sqrt(const Word& x);
Word operator-(const Word& x);
Word operator+(const Word& x, const Word& y);
Word operator-(const Word& x, const Word& y);
Word operator*(const Word& x, const Word& y);
Word operator/(const Word& x, const Word& y);

bool operator<(const Word& x, const Word& y);
bool operator>(const Word& x, const Word& y);
bool operator<=(const Word& x, const Word& y);

/// A bound that the code computed. The twin asks whether a slightly better one would hold.
inline Term upper(const Word& bound, bool is_twin) {
    return is_twin ? format("(* {} {})", number(1 - 0x1p-40), bound.term) : bound.term;
}

inline Term lower(const Word& bound, bool is_twin) {
    return is_twin ? format("(* {} {})", number(1 + 0x1p-40), bound.term) : bound.term;
}

using Pair = math_engine::DoubleWord<Word>;

/// Its high word is the sum of the two, rounded.
Pair any_pair();

/// These stand for the engine's algorithms, and assume their cited bounds.
Pair operator+(const Pair& x, const Pair& y);
Pair operator*(const Pair& x, const Pair& y);
bool operator<(const Pair& x, const Pair& y);

inline Term value_of(const Word& x) {
    return x.term;
}

inline Term value_of(const Pair& x) {
    return format("(+ {} {})", x.hi.term, x.lo.term);
}

} // namespace verify::proofs::certified
