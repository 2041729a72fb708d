// The reference's solutions of models, against closed forms and published values.
#include <gtest/gtest.h>

#include <cmath>
#include <sstream>
#include <string>

#include "reference/model/model.hpp"
#include "reference/ode/flow.hpp"
#include "reference/ode/point.hpp"

namespace reference::model {
namespace {

using ode::Ending;
using ode::Flow;

Flow flow_of(const std::string& text, ode::Effort effort = {}) {
    return Flow(Model(text).problem(), effort);
}

/// From a constant formula, which is evaluated and not solved for.
double miss(const Wide& value, const std::string& formula) {
    const Term exact = Model("x'=0\nx(0)=" + formula).states()[0].value;
    return std::abs(ode::value_of(value.term() - exact).nearest);
}

struct ClosedForm {
    const char* text;
    double time;
    const char* first_state;
};

void expect_closed_forms(std::initializer_list<ClosedForm> cases) {
    for (const auto& [text, time, exact] : cases) {
        Flow flow = flow_of(text);
        const auto state = flow.at(time);
        EXPECT_LT(state ? miss(state->at(0), exact) : 1, 1e-19)
            << text << "\nat " << flow.reach().time.nearest << ": " << flow.reach().cause();
    }
}

TEST(Flow, IntegratesEveryFunction) {
    expect_closed_forms({
        {"x'=sqrt(1+t)", 3, "14/3"},
        {"x'=exp(-x)", 3, "ln(4)"},
        {"x'=ln(1+t)", 2, "3*ln(3)-2"},
        {"x'=log10(1+t)", 9, "10-9/ln(10)"},
        {"x'=sin(t)*cos(t)", 2, "sin(2)^2/2"},
        {"x'=tan(t)", 1.5, "-ln(cos(1.5))"},
        {"x'=asin(t)", 1, "pi/2-1"},
        {"x'=acos(t)", 0.5, "pi/6+1-sqrt(3)/2"},
        {"x'=atan(t)", 1, "pi/4-ln(2)/2"},
        {"x'=atan2(1,t)", 1, "pi/4+ln(2)/2"},
        {"x'=sinh(t)+2*cosh(t)", 1, "cosh(1)-1+2*sinh(1)"},
        {"x'=tanh(t)", 15, "ln(cosh(15))"},
        {"x'=x^-2\nx(0)=1", 7, "22^(1/3)"},
        {"x'=x^0.25\nx(0)=1", 4, "4^(4/3)"},
        {"x'=(1+t)^(1+t)*(1+ln(1+t))", 1, "3"},
        {"x'=2^t", 3, "7/ln(2)"},
        {"x'=(t-3)^n\nn'=0\nn(0)=2", 2, "26/3"},
    });
}

TEST(Flow, PassesSwitches) {
    expect_closed_forms({
        {"x'=abs(sin(t))", 10, "7+cos(10)"},
        {"x'=flr(t)", 4.5, "8"},
        {"x'=tan(t)>1", 7, "pi/2"},
        {"x'=mod(t,0.3)", 1, "0.14"},
        {"x'=mod(t,1)<0.25", 10, "2.5"},
        {"x'=min(t,1)+max(t,2)", 3, "2.5+6.5"},
        {"x'=(t>1)&(t<2)|(t>=5)", 7, "3"},
        {"x'=if(t>1)then(ln(t-0.5))else(0)", 1.5, "-0.5-0.5*ln(0.5)"},
        {"x'=atan2(sin(t),cos(t))", 4, "(4-2*pi)^2/2"},
        {"x'=atan2(0,1-t)", 3, "2*pi"},
        {"x'=asin(sin(t))", 3, "pi^2/4-(pi-3)^2/2"},
        {"x''=-sign(x)\nx(0)=0.5", 11, "0"},
        {"x'=heav(t+1)\n@ dt=-1", -3, "-1"},
        {"x'=heav(1e-9-abs(t-3))*1e9", 5, "2"},
    });
}

TEST(Flow, StartsOnASwitchAndRestsOnOne) {
    expect_closed_forms({
        {"x'=heav(x)-2", 1, "-2"},
        {"x'=1+abs(x)", 1, "exp(1)-1"},
        {"x'=sign(x)", 1, "0"},
        {"x'=sign(sin(t)^2+cos(t)^2-1)", 20, "0"},
        {"x'=-sign(x)\nx(0)=0.3", 5, "0"},
        {"x'=1-heav(x-0.7)", 5, "0.7"},
        {"x'=if(x>0.7)then(0)else(1)", 5, "0.7"},
        {"x''=-0.3*sign(x')\nx'(0)=1", 9, "1/0.6"},
        {"x''=-0.5*x'/abs(x')-1\nx'(0)=1.5", 3, "0.75-1"},
        // Each swing loses 2, and static friction holds the third at -0.5.
        {"x''=if(x'==0&abs(x)<=1)then(0)else(-x-sign(x'))\nx(0)=6.5", 15, "-0.5"},
    });
}

TEST(Flow, PassesPointsThatHaveNoSeries) {
    expect_closed_forms({
        {"z''=1-sqrt(z'^2+x'^2)*z'\nx''=-sqrt(z'^2+x'^2)*x'", 3, "ln(cosh(3))"},
        {"z''=-1-sqrt(z'^2)*z'\nz'(0)=1", 3, "ln(2)/2-ln(cosh(3-pi/4))"},
        {"z''=-1-(z'^2)^0.5*z'\nz'(0)=1", 3, "ln(2)/2-ln(cosh(3-pi/4))"},
        {"x'=sqrt(t)", 4, "16/3"},
        {"x'=max(0,t-1)^1.5", 5, "64/5"},
        {"x'=if(t<0.3)then((0.3-t)^1.5)else(0)", 5, "0.4*0.3^2.5"},
        {"x'=-sqrt(max(x,0))\nx(0)=2", 5, "0"},
        // A Hertzian contact gives the speed back.
        {"v'=-max(0,x)^1.5\nx'=v\ninit x=-1,v=1", 9, "-1"},
        {"v'=-if(x>0.1)then((x-0.1)^1.5)else(0)\nx'=v\ninit x=0.1,v=1", 9, "-1"},
    });
}

// No spring is stretched before t = 2, so the contacts act as springs in a chain with free ends.
TEST(Flow, CarriesAWaveIntoContactsAtRest) {
    const auto chain = [](const std::string& contact) {
        std::ostringstream text;
        text << "f(d)=" << contact << "\nx0'(0)=1\nx0''=-f(x0-x1)\nx30''=f(x29-x30)\n";
        for (int i = 1; i < 30; ++i) {
            text << 'x' << i << "''=f(x" << i - 1 << "-x" << i << ")-f(x" << i << "-x" << i + 1
                 << ")\n";
        }
        return flow_of(text.str()).at(2).value_or(std::vector<Wide>{{NAN}})[0].nearest;
    };
    EXPECT_EQ(chain("max(0,d)"), chain("d"));
}

TEST(Flow, SeesWhatASeriesHides) {
    expect_closed_forms({
        {"x'=t^60", 1, "1/61"},
        {"y'=sign(x)\nx'=t^40", 1, "1"},
        {"x'=2^(-((t-7)/0.01)^2)", 20, "0.01*sqrt(pi/ln(2))"},
        {"x'=sin(t)^100000*abs(cos(t))", 3, "2/100001"},
        {"x'=exp(-((t-7)/0.001)^2)", 20, "0.001*sqrt(pi)"},
        {"x'=tanh(1e4*(t-7))-tanh(1e4*(t-7.01))", 20, "0.02"},
        {"x'=1/(1+exp(-1e4*(t-7)))-1/(1+exp(-1e4*(t-7.01)))", 20, "0.01"},
    });
}

TEST(Flow, KeepsItsDigitsAtAnyScale) {
    EXPECT_LT(miss(flow_of("x''=-x\nx(0)=1e-40").at(20)->at(0), "1e-40*cos(20)"), 1e-59);
    EXPECT_LT(miss(flow_of("x'=-x\nx(0)=1\naux y=ln(x)\n@ total=80").at(80)->at(1), "-80"), 1e-18);
    EXPECT_LT(miss(flow_of("x''=-1e24*x\nx(0)=1").at(0x1p-36)->at(0), "cos(1e12/2^36)"), 1e-19);
}

TEST(Flow, ClosesArenstorfsOrbit) { // Hairer, Nørsett and Wanner, Solving ODEs I, section II.0.
    Flow flow = flow_of(R"(par m=0.012277471
        a = ((x+m)^2+y^2)^1.5
        b = ((x-1+m)^2+y^2)^1.5
        x'' = x + 2*y' - (1-m)*(x+m)/a - m*(x-1+m)/b
        y'' = y - 2*x' - (1-m)*y/a - m*y/b
        init x=0.994, y'=-2.00158510637908252240537862224
        @ total=17.0652165601579625588917206249)");
    ASSERT_EQ(flow.finish().ending, Ending::completed);
    EXPECT_LT(miss(flow.at(flow.reach().time)->at(0), "0.994"), 1e-20);
}

TEST(Flow, SolvesStiffClosedForms) {
    expect_closed_forms({
        {"x'=1e9*(sin(t)-x)+cos(t)\nx(0)=1", 10, "sin(10)"},
        {"x'=1e9*(x-sin(t))+cos(t)\n@ dt=-1", -10, "-sin(10)"},
        {"y'=-(1e8+2)*y+1e8*z^2\nz'=y-z-z^2\ninit y=1,z=1", 5, "exp(-10)"}, // Kaps's problem.
        {"s'=x\nx'=1e8*(abs(t-3)-x)", 5, "6.5-2e-8+1e-16"},
        {"s'=x\nx'=1e8*(1-x)\nglobal 1 sin(pi*t) {x=0}", 5, "5-3e-8"},
        {"s'=x\nx'=1e7*(exp(-((t-7)/0.01)^2)-x)", 9, "0.01*sqrt(pi)"},
    });
}

// It falls to e^-5000 and comes back. A method that damps what grows would leave it at 0.
TEST(Flow, DoesNotDampAModeThatTurnsUnstable) {
    const auto state = flow_of("x'=1e4*(t-1)*x\nx(0)=1", {.work = 0.1}).at(2);
    EXPECT_LT(state ? miss(state->at(0), "1") : 0, 1e-19);
}

TEST(Flow,
     ReproducesTheStiffProblemsOfTheTestSet) { // Mazzia and Magherini, Test Set for IVP Solvers.
    const auto expect_end = [](const char* text, double first, double second, double relative) {
        Flow flow = flow_of(text);
        ASSERT_EQ(flow.finish().ending, Ending::completed) << text;
        const std::vector<Wide> y = flow.at(flow.reach().time).value();
        EXPECT_NEAR(y[0].nearest / first, 1, relative) << text;
        EXPECT_NEAR(y[1].nearest / second, 1, relative) << text;
    };
    expect_end("a'=-0.04*a+1e4*b*c\nb'=0.04*a-1e4*b*c-3e7*b^2\nc'=3e7*b^2\na(0)=1\n@ total=1e11",
               0.2083340149701255e-7, 0.8333360770334713e-13, 1e-13);
    expect_end("y''=1000*(1-y^2)*y'-y\ny(0)=2\n@ total=2000", 1.706167732170469,
               -0.8928097010248125e-3, 1e-13);
}

TEST(Flow, BouncesUntilTheBouncesAccumulate) {
    for (const std::string floor : {"0", "0.7"}) {
        Flow flow = flow_of("par h=" + floor + "\nz''=-2\nz(0)=1+h\nglobal -1 z-h {z'=-0.5*z'}");
        EXPECT_EQ(flow.finish().ending, Ending::accumulating);
        EXPECT_NEAR(flow.reach().time.nearest, 3, 1e-9);
        EXPECT_LT(miss(flow.firings().at(3).time, "2.75"), 1e-20);
        EXPECT_EQ(flow.firings()[0].before[1].nearest, -2);
        EXPECT_EQ(flow.at(1)->at(1).nearest, 1);
        EXPECT_FALSE(flow.at(3.001));
    }
    EXPECT_EQ(flow_of("z''=-2\nz(0)=1\nglobal 0 z {z'=0}").finish().ending, Ending::accumulating);
}

/// "0 at 1.5 rising; ...", to six digits.
std::string firings_of(const std::string& text) {
    Flow flow = flow_of(text);
    testing::Message list;
    list << (flow.finish().gave_up() ? flow.reach().cause() : "");
    for (const ode::Firing& firing : flow.firings()) {
        list << firing.event << (firing.rising ? "+" : "-")
             << std::round(firing.time.nearest * 1024) / 1024 << ' ';
    }
    return list.GetString();
}

TEST(Flow, FiresByTheSolversRules) {
    const std::string wave = "x''=-pi^2*x\nx'(0)=1\n@ total=3.5\n";
    EXPECT_EQ(firings_of(wave + "event a: x"), "0-1 0+2 0-3 ");
    EXPECT_EQ(firings_of(wave + "event a: x rising"), "0+2 ");
    EXPECT_EQ(firings_of(wave + "event a: x falling\n@ dt=-1"), "0--1 0--3 ");
    EXPECT_EQ(firings_of(wave + "stop a: x"), "0-1 ");
    EXPECT_EQ(firings_of(wave + "stop a: x rising"), "0+0 ");
    EXPECT_EQ(firings_of(wave + "stop a: t-1\nevent b: x^3+x"), "0+1 1-1 ");
    EXPECT_EQ(firings_of(wave + "event a: t-3.5\nevent b: t-3.501"), "0+3.5 ");
    EXPECT_EQ(firings_of(wave + "event a: x-1/pi"), "");
    EXPECT_EQ(firings_of("x'=1\nevent a: tan(pi*x)\n@ total=1.2"), "0-0.5 0+1 ");
    EXPECT_EQ(firings_of(wave + "event a: heav(t-2)-0.5\nevent b: heav(1-t)"), "1-1 0+2 ");
    EXPECT_EQ(firings_of(wave + "n'=0\nglobal -1 x {n=n+1}"), "0-1 0-3 ");
    EXPECT_EQ(firings_of("x'=1\nglobal 1 x-1 {x=-1}\nevent a: x\n@ total=3.5"), "0+1 1+2 0+3 ");
    EXPECT_EQ(firings_of("x'=-x\nx(0)=1\nevent a: x\n@ total=100"), "");
}

TEST(Flow, AssignsFromLeftToRight) {
    Flow flow = flow_of("x'=0\ny'=0\nz'=0\nx(0)=1\nold=x\nglobal 1 t-1 {x=5; y=x; z=old}\n"
                        "global 1 t-1 {x=x+y}");
    const std::vector<Wide> y = flow.at(2).value();
    EXPECT_EQ(std::vector({y[0].nearest, y[1].nearest, y[2].nearest}), std::vector({10., 5., 1.}));
}

TEST(Flow, SaysHowFarItGotAndWhy) {
    const auto expect_end = [](const char* text, Ending ending, double earliest, double latest) {
        Flow flow = flow_of(text, {.work = ending >= Ending::stiff ? 0.01 : 1});
        EXPECT_EQ(flow.finish().ending, ending) << text << '\n' << flow.reach().cause();
        EXPECT_GE(flow.reach().time.nearest, earliest) << text;
        EXPECT_LE(flow.reach().time.nearest, latest) << text;
        EXPECT_FALSE(flow.at(latest + 1e-9)) << text;
    };
    expect_end("x'=x^2\nx(0)=1", Ending::singular, 1 - 1e-12, 1);
    expect_end("x'=-1/x\nx(0)=1", Ending::singular, 0.5 - 1e-12, 0.5);
    expect_end("x'=sqrt(1-t)", Ending::singular, 1 - 1e-12, 1);
    expect_end("x'=0.5^tan(t)", Ending::singular, 1.5707, 1.5708);
    expect_end("x'=1/x", Ending::singular, 0, 0);
    expect_end("x'=1\nx(0)=ln(-1)", Ending::singular, 0, 0);
    expect_end("x'=0.5-sign(x)\nx(0)=1", Ending::sliding, 2, 2);
    expect_end("x'=x-sin(t)+cos(t)\n@ total=400", Ending::sensitive, 100, 250);
    expect_end("x'=1e9*(cos(1e3*t)-x)", Ending::stiff, 1e-6, 1);
    expect_end("x''=-x\nx(0)=1\n@ total=1e9", Ending::laborious, 100, 1e6);
}

TEST(Flow, GivesTheSameAsAStreamAndForgets) {
    const char* text = "x''=-sin(x)\nx(0)=3\nevent a: x\n@ total=100";
    Flow stored = flow_of(text);
    Flow stream = flow_of(text);
    stored.finish();
    for (int time = 0; time <= 100; time += 5) {
        stream.forget_before(time);
        EXPECT_EQ(stream.at(time)->at(0).nearest, stored.at(time)->at(0).nearest);
        EXPECT_LE(stream.firings().size(), 1);
    }
    EXPECT_THROW(stream.at(50), std::out_of_range);
    EXPECT_THROW(stored.at(-1), std::out_of_range);
}

TEST(Point, GivesTaylorCoefficients) {
    const std::vector<Term> zero(1);
    const auto tangent = ode::series_at(Model("x'=1+x^2").problem().rates, 0, zero, 7);
    EXPECT_LT(miss(tangent[7][0], "17/315"), 1e-32);
    EXPECT_FALSE(std::isfinite(
        ode::series_at(Model("x'=sqrt(t)").problem().rates, 0, zero, 2)[2][0].nearest));
}

} // namespace
} // namespace reference::model
