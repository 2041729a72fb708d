#include "tests/properties/generators.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace properties {
namespace {

/// The same cases on every run, unless the caller chooses others.
[[maybe_unused]] const int seeded = setenv("RC_PARAMS", "seed=1 max_success=1000", 0);

constexpr int fraction_bits = 52;

/// Random, or one of the patterns at which rounding is exact or at its worst.
double significand_from(std::uint64_t choice, std::uint64_t bits) {
    constexpr std::uint64_t all = (std::uint64_t{1} << fraction_bits) - 1;
    const std::uint64_t patterns[] = {0,          1,          all,        bits << 48 & all,
                                      bits & all, bits & all, bits & all, bits & all};
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(1.0) | patterns[choice % 8]);
}

double number_from(Reach reach, std::uint64_t choice, std::uint64_t bits) {
    const auto next = [&choice](std::uint64_t count) {
        return std::exchange(choice, choice / count) % count;
    };
    const auto exponent = [&](int lowest, int highest) {
        return lowest + static_cast<int>(next(static_cast<std::uint64_t>(highest - lowest) + 1));
    };
    const double signed_significand = (next(2) == 0 ? 1 : -1) * significand_from(next(8), bits);
    const std::uint64_t kind = next(16);
    if (kind == 0) {
        return 0 * signed_significand;
    }
    if (reach == Reach::everyday || kind < 4) {
        return std::ldexp(signed_significand, exponent(-8, 7));
    }
    if (reach == Reach::moderate || kind < 6) {
        return std::ldexp(signed_significand, exponent(-99, 98));
    }
    if (reach == Reach::any_bits && kind == 6) {
        const std::uint64_t payload = next(2) == 0 ? 0 : bits >> 12;
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(signed_significand * HUGE_VAL) |
                                     payload);
    }
    if (kind == 7) {
        return std::copysign(std::array{DBL_TRUE_MIN, DBL_MIN, DBL_MAX}[next(3)],
                             signed_significand);
    }
    return std::ldexp(signed_significand, exponent(-1074, kind == 8 ? -1023 : 1023));
}

double with_digits(double x, int digits) {
    std::array<char, 32> text{};
    std::to_chars(text.data(), text.data() + text.size(), x, std::chars_format::scientific,
                  digits - 1);
    return std::strtod(text.data(), nullptr);
}

/// Each is simpler in a way that cannot go on for ever, and stays within the reach of `number`.
rc::Seq<Number> simpler_than(const Number& number) {
    const double x = number.value;
    std::vector<Number> simpler;
    if (x == 0) {
        return std::signbit(x) ? rc::seq::just(Number{0}) : rc::Seq<Number>();
    }
    simpler.push_back({0});
    if (x != 1) {
        simpler.push_back({1});
    }
    if (x < 0 && x != -1) {
        simpler.push_back({-x});
    }
    if (std::isfinite(x)) {
        for (int shift = std::ilogb(x); shift != 0; shift /= 2) {
            if (std::abs(std::ilogb(x)) > 1) {
                simpler.push_back({std::ldexp(x, -shift)});
            }
        }
        for (int digits = 1; digits < DBL_DECIMAL_DIG && with_digits(x, digits) != x; ++digits) {
            if (const double rounded = with_digits(x, digits);
                std::ilogb(rounded) == std::ilogb(x)) {
                simpler.push_back({rounded});
            }
        }
    }
    return rc::seq::fromContainer(std::move(simpler));
}

class Property : public testing::Test {
  public:
    explicit Property(std::function<void()> property) : property_(std::move(property)) {}
    void TestBody() override { rc::detail::checkGTest(property_); }

  private:
    std::function<void()> property_;
};

} // namespace

void showValue(const Number& number, std::ostream& stream) {
    std::array<char, 32> text{};
    std::to_chars(text.data(), text.data() + text.size(), number.value);
    stream << text.data();
}

void showValue(Reach reach, std::ostream& stream) {
    stream << std::array{"everyday", "moderate", "finite",
                         "any bits"}[static_cast<std::size_t>(reach)];
}

rc::Gen<Number> numbers(Reach reach) {
    return [reach](const rc::Random& stream, int /*size*/) {
        rc::Random random = stream;
        const std::uint64_t choice = random.next();
        return rc::shrinkable::shrinkRecur(Number{number_from(reach, choice, random.next())},
                                           &simpler_than);
    };
}

double draw(const std::string& name, Reach reach) {
    return (*numbers(reach).as(name)).value;
}

double draw_positive(const std::string& name, Reach reach) {
    const auto positive = [](Number x) { return Number{x.value == 0 ? 1 : std::abs(x.value)}; };
    return (*rc::gen::map(numbers(reach), positive).as(name)).value;
}

double draw_between(const std::string& name, double lowest, double highest) {
    constexpr int steps = 1 << 20;
    const auto place = [=](int step) { return Number{lowest + (highest - lowest) * step / steps}; };
    return (*rc::gen::map(rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, steps + 1)), place)
                 .as(name))
        .value;
}

std::size_t draw_index(const std::string& name, std::size_t count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, count)).as(name);
}

Reach draw_reach(Reach widest) {
    const auto indices = rc::gen::inRange(0, static_cast<int>(widest) + 1);
    return *rc::gen::cast<Reach>(rc::gen::resize(rc::kNominalSize, indices)).as("reach");
}

void require_none(const verify::Violations& violations) {
    if (!violations.text().empty()) {
        RC_FAIL(violations.text());
    }
}

void add_property(const std::string& suite, const std::string& name,
                  const std::function<void()>& property) {
    testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [property]() -> testing::Test* { return new Property(property); });
}

namespace {

TEST(Generators, ReachEveryExponentAndEverySpecialValue) {
    std::array<int, 2048> exponents{};
    std::array<std::array<int, 2>, 5> classes{};
    int extremes = 0;
    rc::Random random;
    for (int i = 0; i < 100'000; ++i) {
        const double x = numbers(Reach::any_bits)(random.split()).value().value;
        ++exponents[std::bit_cast<std::uint64_t>(x) >> fraction_bits & 2047];
        const std::array kinds{FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL};
        ++classes.at(static_cast<std::size_t>(std::ranges::find(kinds, std::fpclassify(x)) -
                                              kinds.begin()))[std::signbit(x)];
        extremes += std::abs(x) == DBL_MAX;
    }
    EXPECT_EQ(std::ranges::count(exponents, 0), 0);
    for (const auto& [positive, negative] : classes) {
        EXPECT_GT(std::min(positive, negative), 1000);
    }
    EXPECT_GT(extremes, 1000);
}

TEST(Generators, ShrinkToAReadableCase) {
    const auto fails = [](const Number& x) { return std::isfinite(x.value) && x.value > 1e200; };
    const auto start = rc::shrinkable::shrinkRecur(Number{0x1.23456789abcdep+900}, &simpler_than);
    const double shrunk = rc::shrinkable::findLocalMin(start, fails).first.value;
    EXPECT_LT(shrunk, 4e200);
    EXPECT_EQ(with_digits(shrunk, 2), shrunk);
}

} // namespace
} // namespace properties
