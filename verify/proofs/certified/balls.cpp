// The operations on balls and bounds that are written in terms of words.
#include "certified/gradient.hpp"
#include "verify/proofs/certified/word.hpp"

namespace verify::proofs::certified {
namespace {

using math_engine::certified::Ball;
using Bound = math_engine::certified::Upper<Word>;

template <class T>
Ball<T> any_ball() {
    if constexpr (std::is_same_v<T, Word>) {
        return {Word::any(), Word::any_size()};
    } else {
        return {any_pair(), Word::any_size()};
    }
}

template <class T>
Term any_member(const Ball<T>& a) {
    const Term offset = variable();
    assume(at_most(offset, a.radius.term));
    return named(format("(+ {} {})", value_of(a.mid), offset));
}

template <class T>
void require_inside(const Term& x, const Ball<T>& a, bool is_twin) {
    require(at_most(format("(- {} {})", x, value_of(a.mid)), upper(a.radius, is_twin)));
}

template <class T, class Apply>
void trace_sum(char symbol, Apply apply, bool is_twin) {
    const auto a = any_ball<T>();
    const auto b = any_ball<T>();
    const Term x = any_member(a);
    const Term y = any_member(b);
    require_inside(format("({} {} {})", symbol, x, y), apply(a, b), is_twin);
}

/// Z3 cannot manage a ball's product with its roundings at once. So it is told only these linear
/// facts about ab = a b, left = |a| rb and right = ra (|b| + rb), which a lemma proves.
std::string product_facts() {
    return format(R"(
        (define-fun nearly ((x Real) (y Real)) Bool (>= x (* {0} y)))
        (define-fun covers ((x Real) (y Real) (p Real) (v Real) (w Real) (q Real)) Bool
            (=> (or (and (nearly x v) (nearly y w)) (and (nearly x w) (nearly y v)))
                (>= p (* {0} {0} q))))
        (define-fun is_product ((x Real) (y Real) (p Real)) Bool
            (and (=> (and (= x a) (= y b)) (= p ab))
                 (covers x y p {1} rb left) (covers x y p ra (+ {2} rb) right)))
        (define-fun is_within_reach ((xy Real)) Bool {3}))",
                  number(1 - 0x1p-52), size_of("a"), size_of("b"),
                  at_most("(- xy ab)", "(+ left right)"));
}

Obligation product_lemma() {
    return traced(
        "lemma.product", "The linear facts that the proofs of a * b use hold for true products.",
        [](bool is_twin) {
            declare({"a", "b", "ra", "rb", "x", "y"});
            assume("(and (>= ra 0.0) (>= rb 0.0))");
            define("ab", "(* a b)");
            define("left", format("(* {} rb)", size_of("a")));
            define("right", format("(* ra (+ {} {}))", size_of("b"), is_twin ? "0.0" : "rb"));
            state(product_facts());
            require("(is_product x y (* x y))");
            assume(at_most("x", "ra"));
            assume(at_most("y", "rb"));
            require("(is_within_reach (* (+ a x) (+ b y)))");
        });
}

template <class T>
void trace_product(bool is_twin) {
    const auto a = any_ball<T>();
    const auto b = any_ball<T>();
    define("a", value_of(a.mid));
    define("b", value_of(b.mid));
    define("ra", a.radius.term);
    define("rb", b.radius.term);
    declare({"ab", "left", "right", "xy"});
    state(product_facts());
    assume("(is_within_reach xy)");
    require_inside("xy", a * b, is_twin);
}

template <class T>
void add_balls(std::vector<Obligation>& all, const std::string& precision) {
    const auto add = [&](const char* name, const char* statement, void (*trace)(bool)) {
        all.push_back(traced(format("{}.{}", precision, name), statement, trace));
    };
    add("most", "most() is at least the size of each number in a ball.", [](bool is_twin) {
        const auto a = any_ball<T>();
        const Term x = any_member(a);
        require(at_most(x, upper(a.most(), is_twin)));
    });
    add("least", "A positive least() is at most the size of each number in a ball.",
        [](bool is_twin) {
            const auto a = any_ball<T>();
            const Term x = any_member(a);
            if (const Word least = a.least(); least > 0) {
                require(format("(<= {} {})", lower(least, is_twin), size_of(x)));
            }
        });
    add("sign", "A sign other than 0 is that of each number in a ball.", [](bool is_twin) {
        const auto a = any_ball<T>();
        const Term x = any_member(a);
        if (const int sign = sign_of(a); sign != 0) {
            require(format("(> (* {} {}) 0.0)", number(is_twin ? 1 : sign), x));
        }
    });
    add("widened", "A widened ball holds each number that is so near the first.", [](bool is_twin) {
        const auto a = any_ball<T>();
        const Ball<Word> more{0.0, Word::any_size()};
        const Term x = any_member(a);
        const Term y = any_member(more);
        require_inside(format("(+ {} {})", x, y), a.widened(more.radius), is_twin);
    });
    add("sum", "a + b holds each sum of a number in a and one in b.",
        [](bool is_twin) { trace_sum<T>('+', std::plus(), is_twin); });
    add("difference", "a - b holds each difference of a number in a and one in b.",
        [](bool is_twin) { trace_sum<T>('-', std::minus(), is_twin); });
    add("product", "a * b holds each product of a number in a and one in b.", trace_product<T>);
}

void add_bounds(std::vector<Obligation>& all) {
    const auto add = [&](const char* name, const char* statement,
                         void (*trace)(const Bound&, const Word&, bool)) {
        all.push_back(traced(format("bound.{}", name), statement, [=](bool is_twin) {
            state(exact_operations);
            const Bound a{Word::any_size()};
            trace(a, Word::any_size(), is_twin);
        }));
    };
    add("sum", "A sum of bounds is at least their exact sum.",
        [](const Bound& a, const Word& b, bool is_twin) {
            require(format("(<= (+ {} {}) {})", a.most.term, b.term,
                           upper((a + Bound{b}).most, is_twin)));
        });
    add("product", "A product of bounds is at least their exact product.",
        [](const Bound& a, const Word& b, bool is_twin) {
            require(format("(<= (* {} {}) {})", a.most.term, b.term,
                           upper((a * Bound{b}).most, is_twin)));
        });
    add("over", "A bound over a positive number is at least the exact quotient.",
        [](const Bound& a, const Word& b, bool is_twin) {
            if (const Word quotient = a.over(b).most; !quotient.is_nan()) {
                require(format("(<= {} (* {} {}))", a.most.term, b.term, upper(quotient, is_twin)));
            }
        });
    add("taken_from", "What a bound leaves of a number, if positive, is at most the difference.",
        [](const Bound& a, const Word& /*b*/, bool is_twin) {
            const Word least = Word::any();
            if (const Word left = a.taken_from(least); left > 0) {
                require(format("(<= {} (- {} {}))", lower(left, is_twin), least.term, a.most.term));
            }
        });
}

void trace_factor(bool is_twin) {
    using Factor = math_engine::certified::FactorOf<Word>;
    const auto a = any_ball<Word>();
    const Term x = any_member(a);
    const Factor factor(a);
    require(at_most(x, factor.most.term));
    require(format("(<= (+ {} (* {} {})) {})", size_of(format("(- {} {})", x, factor.mid.term)),
                   number((Factor::most_terms + 1) * math_engine::unit_roundoff),
                   size_of(factor.mid.term), upper(factor.radius, is_twin)));
}

std::vector<Obligation> obligations() {
    std::vector<Obligation> all{product_lemma()};
    add_balls<Word>(all, "double");
    add_balls<Pair>(all, "double_word");
    all.push_back(traced("double_word.coarse", "A ball of doubles holds the ball it was made from.",
                         [](bool is_twin) {
                             const auto a = any_ball<Pair>();
                             const Term x = any_member(a);
                             require_inside(x, coarse(a), is_twin);
                         }));
    all.push_back(traced("sums.factor",
                         "A factor's radius has room for its share of a sum's rounding.",
                         trace_factor));
    add_bounds(all);
    return all;
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::certified
