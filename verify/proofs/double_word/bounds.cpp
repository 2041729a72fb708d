// The engine's double-word templates, run on every operand of a toy format against their published
// bounds. The bounds are theorems for every precision; this shows that the code is the algorithm
// that they are about, and finds what underflow, which they exclude, can add.
#include "numeric/fused.hpp"
#include "verify/proofs/double_word/toy.hpp"
#include "verify/proofs/driver/obligation.hpp"

#include <fmt/core.h>

namespace verify::proofs {
namespace {

using math_engine::DoubleWord;
using math_engine::sloppy_sum;
using math_engine::two_product;
using math_engine::two_sum;

enum class Kind { word, double_word, none };
enum class Family { sum, product, quotient, root };

/// |error| <= (squares u^2 + cubes u^3) |exact| + subnormals * amplification * the least subnormal
struct Bound {
    double squares;
    double cubes;
    double subnormals;
    bool of_terms = false; ///< With |x| + |y| in place of |exact|.
};

template <class Apply>
struct Operation {
    const char* name;
    Family family;
    Kind left;
    Kind right;
    Bound bound;
    Apply apply;
};

template <class Apply>
Operation(const char*, Family, Kind, Kind, Bound, Apply) -> Operation<Apply>;

double exact_result(Family family, double x, double y) {
    return family == Family::sum        ? x + y
           : family == Family::product  ? x * y
           : family == Family::quotient ? x / y
                                        : std::sqrt(x);
}

/// A quotient or a root divides its remainder, and with it whatever the remainder lost.
double amplification(Family family, double y, double exact) {
    const double divisor = family == Family::quotient ? y : family == Family::root ? exact : 1;
    return 1 / std::min(divisor, 1.0);
}

template <class T>
double value_of(const DoubleWord<T>& x) {
    return x.hi.value + x.lo.value;
}

/// Every multiple of `grid` whose high word is in [low, high), and which the kind can hold.
template <class T>
std::vector<DoubleWord<T>> operands(Kind kind, double low, double high, double grid) {
    if (kind == Kind::none) {
        return {{T(1), T(0)}};
    }
    std::vector<DoubleWord<T>> all;
    for (auto i = std::llround(-high / grid); i < std::llround(high / grid); ++i) {
        const double real = static_cast<double>(i) * grid;
        const T hi(real);
        const T lo(kind == Kind::word ? 0 : real - hi.value);
        if (hi.value + lo.value == real && hi.value >= low && hi.value < high) {
            all.push_back({hi, lo});
        }
    }
    return all;
}

template <class T>
struct Cases {
    std::vector<DoubleWord<T>> left;
    std::vector<DoubleWord<T>> right;
    bool underflow;
};

/// Scaling by a power of two and negating change nothing here, so one binade stands for all.
template <class T, class Apply>
Cases<T> without_underflow(const Operation<Apply>& op) {
    const double grid = two_to(-2 * T::precision - 1);
    const bool sum = op.family == Family::sum;
    // A word may be the larger term of a sum, and a root needs both parities of the exponent.
    const double right_limit = sum && op.left != op.right ? two_to(T::precision + 1) : 2;
    return {operands<T>(op.left, 1, op.family == Family::root ? 4 : 2, grid),
            operands<T>(op.right, sum ? -right_limit : 1, right_limit, grid), false};
}

template <class T, class Apply>
Cases<T> with_underflow(const Operation<Apply>& op) {
    return {operands<T>(op.left, T::least, 4, T::least),
            operands<T>(op.right, op.family == Family::sum ? -4 : T::least, 4, T::least), true};
}

/// The exact result is rounded to binary64, some 2^-35 of any bound here.
template <class T, class Apply>
[[gnu::flatten]] bool holds(const Operation<Apply>& op, const Cases<T>& cases, Bound bound,
                            std::ostream& remarks) {
    constexpr double u = two_to(-T::precision);
    const double relative = (bound.squares + bound.cubes * u) * u * u;
    const double absolute = cases.underflow ? bound.subnormals * T::least : 0;
    // The words of an error-free product that underflows can be of one size.
    const bool may_overlap =
        cases.underflow && op.family == Family::product && op.left == Kind::word;
    T::unmet_preconditions = 0;
    for (const DoubleWord<T>& x : cases.left) {
        for (const DoubleWord<T>& y : cases.right) {
            const DoubleWord<T> z = op.apply(x, y);
            const double exact = exact_result(op.family, value_of(x), value_of(y));
            const double size =
                bound.of_terms ? std::abs(value_of(x)) + std::abs(value_of(y)) : std::abs(exact);
            const double allowed =
                relative * size + absolute * amplification(op.family, value_of(y), exact);
            const bool well_formed = (T::unmet_preconditions == 0 || cases.underflow) &&
                                     (z.hi + z.lo == z.hi || may_overlap);
            if (!(std::abs(value_of(z) - exact) <= allowed) || !well_formed) {
                remarks << fmt::format("{:a} and {:a} give {:a} + {:a} for {:a}\n", value_of(x),
                                       value_of(y), z.hi.value, z.lo.value, exact);
                return false;
            }
        }
    }
    remarks << cases.left.size() * cases.right.size() << " cases\n";
    return true;
}

/// The operands are what the theorems ask for, and reach what the obligation's name says.
template <class T>
bool are_representative(const std::vector<DoubleWord<T>>& all, Kind kind, bool underflow) {
    bool low_word = kind != Kind::double_word;
    bool subnormal = kind == Kind::none || !underflow;
    for (const DoubleWord<T>& x : all) {
        low_word = low_word || x.lo.value != 0;
        subnormal = subnormal || x.hi.value == T::least;
        if (!(x.hi + x.lo == x.hi)) {
            return false;
        }
    }
    return !all.empty() && low_word && subnormal;
}

template <class T, class Apply>
Obligation obligation(const Operation<Apply>& op, bool underflow) {
    const auto cases = [=] { return underflow ? with_underflow<T>(op) : without_underflow<T>(op); };
    const auto within = [=](Bound bound) {
        return native([=](std::ostream& remarks) { return holds(op, cases(), bound, remarks); });
    };
    // What is exact has no constant to shrink, so its twin asks for less than no error.
    const Bound weakened{op.bound.squares > 0 ? op.bound.squares / 4 : -1, 0, 0, op.bound.of_terms};
    return {fmt::format("double_word.{}.{}", op.name, underflow ? "underflow" : "normal"),
            fmt::format(
                "In a {}-bit format, the error is at most {}u^2 + {}u^3 of {}, {}.", T::precision,
                op.bound.squares, op.bound.cubes, op.bound.of_terms ? "|x| + |y|" : "the result",
                underflow ? fmt::format("plus {} least subnormals (over any divisor below 1)",
                                        op.bound.subnormals)
                          : "and each fast_two_sum is exact"),
            within(op.bound), within(weakened), native([=](std::ostream&) {
                const Cases<T> all = cases();
                return are_representative(all.left, op.left, underflow) &&
                       are_representative(all.right, op.right, underflow);
            })};
}

/// Two double words have too many pairs at 7 bits. Binary64's precision is odd, as 5 and 7 are,
/// which is the harder case for Veltkamp's split.
template <int Precision, class Apply>
void add(std::vector<Obligation>& all, const Operation<Apply>& op) {
    all.push_back(obligation<Toy<Precision, -500>>(op, false));
    all.push_back(obligation<Toy<5, -11>>(op, true));
}

/// An fma gives the exact error wherever that is a word, so there it agrees with Dekker's product.
Obligation exact_from_least_product() {
    using T = Toy<5, -11>;
    constexpr double largest = 256;
    constexpr double least = math_engine::least_exact_product(T::precision, T::least_normal);
    const auto exact_from = [](double limit) {
        return native([limit](std::ostream& remarks) {
            const auto words = operands<T>(Kind::word, T::least, largest, T::least);
            std::size_t count = 0;
            for (const DoubleWord<T>& x : words) {
                for (const DoubleWord<T>& y : words) {
                    const DoubleWord<T> z = two_product(x.hi, y.hi);
                    if (z.hi.value >= limit && value_of(z) != x.hi.value * y.hi.value) {
                        return false;
                    }
                    count += z.hi.value >= limit ? 1 : 0;
                }
            }
            remarks << count << " cases\n";
            return count > 0;
        });
    };
    return {"double_word.two_product.fused",
            "In a 5-bit format with subnormals, Dekker's product is exact wherever the engine puts "
            "an fma in its place.",
            exact_from(least), exact_from(least / 4),
            // A subnormal factor can reach it.
            native([](std::ostream&) { return T::least_normal / 2 * largest > least; })};
}

std::vector<Obligation> obligations() {
    std::vector<Obligation> all{exact_from_least_product()};
    add<7>(all,
           Operation{"two_sum", Family::sum, Kind::word, Kind::word, {0, 0, 0}, [](auto x, auto y) {
                         return two_sum(x.hi, y.hi);
                     }});
    add<7>(
        all,
        Operation{
            "two_sum_swapped", Family::sum, Kind::word, Kind::word, {0, 0, 0}, [](auto x, auto y) {
                return two_sum(y.hi, x.hi);
            }});
    add<7>(
        all,
        Operation{
            "two_product", Family::product, Kind::word, Kind::word, {0, 0, 2}, [](auto x, auto y) {
                return two_product(x.hi, y.hi);
            }});
    add<7>(
        all,
        Operation{
            "plus_word", Family::sum, Kind::double_word, Kind::word, {2, 0, 0}, [](auto x, auto y) {
                return x + y.hi;
            }});
    add<6>(all, Operation{"plus",
                          Family::sum,
                          Kind::double_word,
                          Kind::double_word,
                          {3, 13, 0},
                          [](auto x, auto y) { return x + y; }});
    add<6>(all, Operation{"sloppy_sum",
                          Family::sum,
                          Kind::double_word,
                          Kind::double_word,
                          {3, 6, 0, true},
                          [](auto x, auto y) { return sloppy_sum(x, y); }});
    add<7>(all, Operation{"times_word",
                          Family::product,
                          Kind::double_word,
                          Kind::word,
                          {1.5, 4, 3},
                          [](auto x, auto y) { return x * y.hi; }});
    add<6>(all, Operation{"times",
                          Family::product,
                          Kind::double_word,
                          Kind::double_word,
                          {7, 0, 3},
                          [](auto x, auto y) { return x * y; }});
    add<7>(all, Operation{"over_word",
                          Family::quotient,
                          Kind::double_word,
                          Kind::word,
                          {3, 0, 3},
                          [](auto x, auto y) { return x / y.hi; }});
    add<6>(all, Operation{"over",
                          Family::quotient,
                          Kind::double_word,
                          Kind::double_word,
                          {15, 56, 3},
                          [](auto x, auto y) { return x / y; }});
    add<7>(
        all,
        Operation{
            "sqrt", Family::root, Kind::double_word, Kind::none, {3.125, 0, 3}, [](auto x, auto) {
                return sqrt(x);
            }});
    return all;
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs
