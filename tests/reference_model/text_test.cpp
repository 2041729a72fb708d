// The reference's parser, against the manual's page on model files.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "reference/model/model.hpp"
#include "reference/ode/point.hpp"

namespace reference::model {
namespace {

/// Of the first state, at the time 7 and the initial state.
double first_rate(const Model& model) {
    return ode::values_at(model.problem().rates, 7, model.problem().start)[0].nearest;
}

double first_rate(const std::string& text) {
    return first_rate(Model(text));
}

/// "LINE:COLUMN: cause"
std::string refusal_of(const std::string& text, Refusal::Kind kind = Refusal::Kind::mistake) {
    try {
        const Model model(text);
    } catch (const Refusal& refusal) {
        EXPECT_EQ(refusal.kind, kind) << refusal.what();
        return std::to_string(refusal.place.line) + ':' + std::to_string(refusal.place.column) +
               ": " + refusal.what();
    }
    return "accepted";
}

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    while (count-- > 0) {
        all += text;
    }
    return all;
}

TEST(Text, GivesEachFormulaItsValue) {
    const std::pair<const char*, double> cases[] = {{"-3^2", -9},
                                                    {"2**-1", 0.5},
                                                    {"2^-1*4", 2},
                                                    {"8/4/2", 1},
                                                    {"8-4-2", 2},
                                                    {"1+-2", -1},
                                                    {"t<2*pi", 0},
                                                    {"1|0&0", 1},
                                                    {"2&3", 1},
                                                    {"0&ln(-1)|1|ln(-1)", 1},
                                                    {"1<2&3>=3", 1},
                                                    {"1!=1|2<=1", 0},
                                                    {"0.1*3==0.3", 1},
                                                    {"flr(0.3/0.1)", 3},
                                                    {"flr(-1.5)", -2},
                                                    {"mod(-1,3)", 2},
                                                    {"sign(0)+heav(0)", 1},
                                                    {"0^0+ln(-1)^0", 2},
                                                    {"(-2)^3", -8},
                                                    {"atan2(0,0)", 0},
                                                    {"atan2(0,-1)", std::numbers::pi},
                                                    {"atan2(-1,0)", -std::numbers::pi / 2},
                                                    {"min(1,2)-max(3,4)*abs(-2)", -7},
                                                    {"If(0)Then(ln(-1))Else(.5+5.+1E1)", 15.5},
                                                    {"log(exp(2))+LOG10(1e3)", 5},
                                                    {"T+PI-π", 7},
                                                    {"6÷2×3−1", 8},
                                                    {"(1≤1)+(1≥2)+(1≠2)", 2}};
    for (const auto& [formula, value] : cases) {
        EXPECT_EQ(first_rate(std::string("x'=") + formula), value) << formula;
    }
    for (const char* formula : {"(-8)^(1/3)", "max(1,sqrt(-1))", "sqrt(-1)>0", "sin(exp(1e8))"}) {
        EXPECT_TRUE(std::isnan(first_rate(std::string("x'=") + formula))) << formula;
    }
}

TEST(Text, ReadsEachKindOfLine) {
    for (const char* text : {
             "dx/dt = a*b\nPAR a=2 b = 3,c",
             "x'=p*x\np = 2\ni X=n\nnum n=3",
             "x'=b\n!b=2*a\np a=3 +- 0.1",
             "x'=f(1,G)*g\nf(g,b)=g+b*k\nparams g=2,G=1,k=2",
             "x''=0\nx'(0)=6 ± 1",
             "x'=2*y\naux y=z\naux z=z\nz=3\naux P.E.=1",
             "\" title\nx'=1+\\  \n5 # more \\\nset a {b=1}\nb x-x'\nonly x\n@ xp=x\nd\n???",
             "\ufeff“ \xff\r\nθ₁″\u00a0=\t0\rθ₁’(0)=6 #\xff",
             "x'=pi+T\npar pi=2,T=4",
         }) {
        EXPECT_EQ(first_rate(text), 6) << text;
    }
}

TEST(Text, DescribesTheModel) {
    const Model model("par k=2+-0.25\n!v=3*k\nz''=0\nz'(0)=v\naux P.E. = z\nstop low: z falling\n"
                      "global 1 {z-1} {z=0;}\n@ t0=1, total=4 dt=-.5");
    EXPECT_EQ(model.states().at(1).name, "z'");
    EXPECT_EQ(model.outputs().at(0).name, "P.E.");
    EXPECT_EQ(model.events().at(1).name, "global");
    EXPECT_EQ(model.events()[0].line, 6);
    EXPECT_EQ(value_of(model.parameters().at(0).radius).nearest, 0.25);
    EXPECT_EQ(value_of(model.problem().end_time).nearest, -3);
    EXPECT_EQ(value_of(model.sample_spacing()).nearest, 0.5);
    EXPECT_EQ(first_rate(model.with("K", 5)), 15);
    EXPECT_EQ(first_rate(model.with("z′", 1).with("k", 5)), 1);
    EXPECT_THROW(static_cast<void>(model.with("v", 1)), Refusal);
}

TEST(Text, TakesDecimalsExactlyOrRounded) {
    EXPECT_EQ(first_rate(Model("x'=0.1+0.2-0.3", Decimals::nearest_double)), 0x1p-55);
    EXPECT_LT(std::abs(first_rate("x'=0.1+0.2-0.3")), 1e-56);
}

TEST(Text, NamesThePlaceAndTheCauseOfAMistake) {
    const std::pair<const char*, const char*> cases[] = {
        {"par speed=1\nθ'=1+\\\n  sped", R"(3:3: unknown name "sped"; the nearest is "speed")"},
        {"θ'=sine(1)", R"(1:4: unknown function "sine"; the nearest is "sin")"},
        {"x'=AB\npar ab,Ab", R"(1:4: "AB" could mean "ab" or "Ab")"},
        {"x'=(1", R"x(1:6: expected ")", but found the end)x"},
        {"x'=2x", "1:5: expected an operator"},
        {"x'=1\npar a=2b", "2:8: expected an operator"},
        {"x'=2^3^4", "1:7: programs disagree"},
        {"x'=1<2+1<3", "1:9: comparisons cannot"},
        {"x'=1e309", "1:4: the number"},
        {"x'=\xe9", "1:4: expected a number, a name or \"(\", but found a byte"},
        {"x'=a\na=f(1)\nf(u)=a", "3:6: \"a\" depends on itself"},
        {"x'=1\nx=2", "2:1: \"x\" is already defined on line 1"},
        {"x'=1\naux x=2", "2:5: \"x\" is already"},
        {"x'=1\ninit x=1\nx(0)=2", "3:1: \"x\" already has an initial value"},
        {"x'=1\nx(0)=a\na=t", "2:6: an initial value, a parameter or a constant cannot"},
        {"x'=1\ny'=x'", "2:4: \"x'\" is unknown: a prime"},
        {"x'=max(1)", "1:4: \"max\" takes 2 arguments, not 1"},
        {"t'=1", "1:1: \"t\" is built in"},
        {"x'=1\nsin(u)=u", "2:1: \"sin\" is built in"},
        {"x'=1\nstop a: x>1", "2:10: an event is a zero"},
        {"x'=1\nstop a: x\nevent a: t", "3:7: two events"},
        {"x'=1\nglobal 2 x {x=0}", "2:8: the sign"},
        {"x'=1\n@ total=2*pi", "2:9: the option total takes a number"},
        {"par a=1", "1:1: the model has no state"}};
    for (const auto& [text, beginning] : cases) {
        EXPECT_TRUE(refusal_of(text).starts_with(beginning)) << refusal_of(text);
    }
}

TEST(Text, RefusesByNameWhatIsNoOrdinaryEquation) {
    const std::pair<const char*, const char*> cases[] = {
        {"y=delay(x,1)", "delays"},     {"wiener w", "noise"},
        {"y=ran(1)", "noise"},          {"markov z 2", "Markov"},
        {"u(t)=int{u}", "Volterra"},    {"y(t+1)=y", "maps"},
        {"@ meth=disc", "maps"},        {"y[1..3]'=1", "arrays"},
        {"y=sum(0,3)of(i')", "arrays"}, {"table w w.tab", "tables"},
        {"0=x-1", "algebraic"},         {"export {x} {y}", "external"},
        {"#include a.ode", "#include"}, {"par a\nglobal 1 x {a=1}", "parameter"}};
    for (const auto& [line, feature] : cases) {
        const std::string cause =
            refusal_of(std::string("x'=1\n") + line, Refusal::Kind::unsupported);
        EXPECT_NE(cause.find(feature), std::string::npos) << line << ": " << cause;
    }
}

TEST(Text, RefusesWhatIsPastALimit) {
    const auto refused = [](const std::string& text) {
        return refusal_of(text, Refusal::Kind::too_large) != "accepted";
    };
    const auto calls = [](int depth, const char* twice) {
        std::string text = "f0(u)=u\nx'=f" + std::to_string(depth - 1) + "(x)\n";
        for (int i = 1; i < depth; ++i) {
            const std::string inner = "f" + std::to_string(i - 1) + "(u)";
            text += "f" + std::to_string(i) + "(u)=" + inner;
            text += (*twice != 0 ? twice + inner : "") + "\n";
        }
        return text;
    };
    EXPECT_FALSE(refused("x'=" + repeated("(", 200) + "1" + repeated(")", 200)));
    EXPECT_TRUE(refused("x'=" + repeated("(", 201) + "1" + repeated(")", 201)));
    EXPECT_TRUE(refused("x'=" + repeated("-", 100000) + "1"));
    EXPECT_FALSE(refused(calls(200, "")));
    EXPECT_TRUE(refused(calls(201, "")));
    EXPECT_TRUE(refused(calls(150, "+")));
    EXPECT_TRUE(refused("x'=1" + std::string(longest_text, ' ')));
}

TEST(Text, TakesLongChainsWithoutRecursion) {
    constexpr int length = 100000;
    EXPECT_EQ(first_rate("x'=0" + repeated("+t", length)), 7 * length);
    std::string chain = "x'=a0\na" + std::to_string(length) + "=0\n";
    for (int i = 0; i < length; ++i) {
        chain += "a" + std::to_string(i) + "=a" + std::to_string(i + 1) + "+1\n";
    }
    EXPECT_EQ(first_rate(chain), length);
}

} // namespace
} // namespace reference::model
