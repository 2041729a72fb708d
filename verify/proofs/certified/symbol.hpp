// A ball for code that is built from the operations of balls.cpp. Those hold their exact result for
// all numbers in their operands, so it is enough to follow one number through them, without
// rounding.
//
// A result that is unknown is passed on, so an operation may assume that its own is known.
#pragma once

#include "certified/ball.hpp"
#include "verify/proofs/certified/word.hpp"

namespace verify::proofs::certified {

/// A midpoint of either precision, about whose accuracy nothing is known.
struct Centre : Pair {
    Centre(double x = 0) : Pair{x, 0.0} {}
    explicit Centre(Pair words) : Pair(std::move(words)) {}
};

Centre operator/(const Centre& x, const Centre& y);
/// Its value is the script's `guess`, which is not negative.
Centre sqrt(const Centre& x);

} // namespace verify::proofs::certified

template <>
struct math_engine::certified::Ball<verify::proofs::certified::Centre> {
    using Centre = verify::proofs::certified::Centre;
    using Word = verify::proofs::certified::Word;
    using Term = verify::proofs::certified::Term;

    /// Any ball that holds this number.
    explicit Ball(const Term& x);
    /// It follows its midpoint.
    Ball(Centre centre, Word reach);
    /// If the constant has a radius, it follows the next of `choose_members`, which must be in it.
    Ball(const Fine& constant);

    static Ball exactly(const Word& x) { return {Centre({x, 0.0}), 0.0}; }
    static Ball unknown() { return {Centre(), not_a_number}; }

    [[nodiscard]] Word size() const { return Arithmetic<DoubleWord<Word>>::size(mid); }
    [[nodiscard]] Word most() const;
    [[nodiscard]] Word least() const;

    Centre mid;
    Word radius = 0.0; ///< It holds all that is so near `member`.
    Term member;
    Term least_size;
};

namespace verify::proofs::certified {

using Symbol = math_engine::certified::Ball<Centre>;

void choose_members(std::vector<Term> members);

/// Unless the ball is unknown.
void require_inside(const Term& x, const Symbol& a, bool is_twin = false);

// The engine's templates find these before their own.

Symbol operator-(const Symbol& a);
Symbol operator+(const Symbol& a, const Symbol& b);
Symbol operator-(const Symbol& a, const Symbol& b);
Symbol operator*(const Symbol& a, const Symbol& b);
Symbol operator/(const Symbol& a, const Symbol& b);
int sign_of(const Symbol& a);

} // namespace verify::proofs::certified
