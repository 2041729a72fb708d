// The sums of products that bound their rounding all at once.
#include "certified/convolution.hpp"
#include "certified/gradient.hpp"
#include "certified/problem.hpp"
#include "verify/proofs/certified/summand.hpp"

namespace verify::proofs::certified {
namespace {

namespace engine = math_engine::certified;
using Factor = engine::FactorOf<Summand>;
using Gradient = engine::GradientOf<Summand>;

/// A sum without rounding.
struct Total {
    void add(const Term& term) { terms += " " + term; }
    [[nodiscard]] Term term() const { return format("(+ 0.0{})", terms); }

    std::string terms;
};

Term shrunk(const Summand& bound, bool is_twin) {
    return format("(* {} {})", number(is_twin ? 1 - 0x1p-40 : 1), bound.least());
}

/// Each length on a path of its own.
std::size_t any_length(std::size_t most, bool is_twin) {
    std::size_t count = most;
    while (count > 1 && !is_twin && branch()) {
        --count;
    }
    return count;
}

/// By certified.lemma.product, a product of two members is within |a| rb + ra |b| + ra rb of a b.
void trace_convolution(bool is_twin) {
    const std::size_t count = any_length(engine::Precision::most_terms, is_twin);
    std::vector<engine::Ball<Summand>> a;
    std::vector<engine::Ball<Summand>> b;
    for (std::size_t j = 0; j <= count; ++j) {
        a.push_back({Summand::any(), Summand::any_size()});
        b.push_back({Summand::any(), Summand::any_size()});
    }
    Total centre;
    Total reach;
    for (std::size_t j = 1; j <= count; ++j) {
        centre.add(exact_product(a[j].mid, b[count - j].mid).value);
        reach.add(exact_product(a[j].mid, b[count - j].radius).size);
        reach.add(exact_product(a[j].radius, b[count - j].mid).size);
        reach.add(exact_product(a[j].radius, b[count - j].radius).size);
    }
    const auto sum = engine::convolution<Summand>(a.data(), b.data(), count, 1, count + 1);
    require(format("(= {} {})", sum.mid.value, centre.term()));
    require(format("(<= (+ {} {}) {})", reach.term(), sum.mid.error, shrunk(sum.radius, is_twin)));
}

/// The same, where a middle is the sum of two words and the low one is at most u of the high one.
void trace_fine_convolution(bool is_twin) {
    using Fine = engine::Ball<math_engine::DoubleWord<Summand>>;
    const std::size_t count = any_length(engine::Precision::most_fine_terms, is_twin);
    std::vector<Fine> a;
    std::vector<Fine> b;
    for (std::size_t j = 0; j <= count; ++j) {
        a.push_back({{Summand::any(), Summand::any()}, Summand::any_size()});
        b.push_back({{Summand::any(), Summand::any()}, Summand::any_size()});
    }
    const auto low_times = [](const Fine& x, const Summand& factor) {
        Summand product = exact_product(x.mid.lo, factor);
        assume(format("(<= {} (* {} {}))", product.size, number(math_engine::unit_roundoff),
                      exact_product(x.mid.hi, factor).size));
        return product;
    };
    Total centre;
    Total reach;
    for (std::size_t j = 1; j <= count; ++j) {
        const Fine& x = a[j];
        const Fine& y = b[count - j];
        centre.add(exact_product(x.mid.hi, y.mid.hi).value);
        centre.add(low_times(x, y.mid.hi).value);
        centre.add(low_times(y, x.mid.hi).value);
        reach.add(low_times(x, y.mid.lo).size); // The sum leaves it out.
        reach.add(exact_product(x.mid.hi, y.radius).size);
        reach.add(exact_product(y.mid.hi, x.radius).size);
        reach.add(low_times(x, y.radius).size);
        reach.add(low_times(y, x.radius).size);
        reach.add(exact_product(x.radius, y.radius).size);
    }
    const Fine sum = engine::convolution<Summand>(a.data(), b.data(), count, 1, count + 1);
    require(format("(= (+ {} {}) {})", sum.mid.hi.value, sum.mid.lo.value, centre.term()));
    require(
        format("(<= (+ {} {}) {})", reach.term(), sum.mid.lo.error, shrunk(sum.radius, is_twin)));
}

/// Half of the least error covers the underflow of the middles.
void trace_gradients(std::size_t count, std::size_t width, bool is_twin) {
    std::vector<Summand> extents(width);
    std::generate(extents.begin(), extents.end(), Summand::any_size);
    const engine::ColumnsOf<Summand> columns{width, extents.data(), Summand::any_size()};
    assume(format("(>= {} {})", columns.least_error.value, number(engine::least_radius)));

    std::vector<Factor> factors(count);
    std::vector<Summand> numbers((count + 1) * columns.stride());
    const auto gradient = [&](std::size_t i) { return Gradient{&numbers[i * columns.stride()]}; };
    const auto factor = [&](std::size_t i) -> Factor& { return factors[count - 1 - i]; };
    Total radius;
    for (std::size_t i = 0; i < count; ++i) {
        factor(i).mid = Summand::any();
        factor(i).most = Summand::any_size();
        factor(i).radius = Summand::any_size();
        std::generate_n(gradient(i).numbers, Gradient::header, Summand::any_size);
        std::generate_n(gradient(i).mids(), width, Summand::any);
        radius.add(exact_product(factor(i).most, gradient(i).radius()).size);
        radius.add(exact_product(factor(i).radius, gradient(i).size()).size);
    }
    const Gradient out = gradient(count);
    columns.sum<Summand>(out, engine::ProductsOf<Summand>{&factor(0), gradient(0), count});

    Total size;
    std::string middles;
    for (std::size_t j = 0; j < width; ++j) {
        Total exact;
        Total sizes;
        for (std::size_t i = 0; i < count; ++i) {
            const Summand product = exact_product(factor(i).mid, gradient(i).mids()[j]);
            exact.add(product.value);
            sizes.add(product.size);
        }
        middles +=
            format("(= {} {}) (<= {} {})", out.mids()[j].value, exact.term(), out.mids()[j].error,
                   format("(+ (* {} {}) {})",
                          number((Factor::most_terms + 1) * math_engine::unit_roundoff),
                          sizes.term(), number(engine::least_radius / 2)));
        size.add(exact_product(abs(out.mids()[j]), extents[j]).size);
    }
    require(format("(and {})", middles));
    require(format("(<= {} {})", size.term(), out.size().least()));
    require(format("(<= (+ {} (/ {} 2.0)) {})", radius.term(), columns.least_error.value,
                   shrunk(out.radius(), is_twin)));
}

Obligation gradients(const char* name, std::size_t count, std::size_t width) {
    return traced(format("sums.gradients.{}", name),
                  format("A sum of {} gradients of {} columns rounds its middles within the "
                         "factors' share, and its size and radius upward.",
                         count, width),
                  [=](bool is_twin) { trace_gradients(count, width, is_twin); });
}

std::vector<Obligation> obligations() {
    return {traced("sums.convolution",
                   "A convolution of balls, of any length that a series has, holds each exact one.",
                   trace_convolution),
            traced("sums.fine_convolution",
                   "A convolution of balls of double words, of any length that their series have, "
                   "holds each exact one.",
                   trace_fine_convolution),
            gradients("longest", Factor::most_terms, 4), gradients("wide", 2, 44)};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::certified
