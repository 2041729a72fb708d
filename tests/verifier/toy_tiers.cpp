// Studies of both tiers, for a library that may lack some of the toy's functions.

#include "tests/verifier/toy_engine.hpp"
#include "verify/framework/study.hpp"

#include <math_engine/math_engine_core.h>

#include <cmath>

namespace verify {
namespace {

void judge_square(const Engine& engine, const Input& input, Findings& findings) {
    const double x = input[0];
    double bound = 0;
    const double square = ENGINE_FUNCTION(engine, toy_square)(x, &bound);
    findings.result(square);
    findings.within("bound_true", std::abs(std::fma(x, x, -square)), bound, "square");
    findings.holds("our_bound", bound == square * 0x1p-51, "the bound is another");
    if (findings.judges("our_range")) { // Out where a lawful toy may crash.
        findings.holds("our_range", ENGINE_FUNCTION(engine, toy_square)(8, &bound) > 0);
    }
    if (findings.needs("described", engine, "math_engine_build_info")) {
        findings.holds("described", *ENGINE_FUNCTION(engine, math_engine_build_info)() != '\0');
    }
}

void judge_decay(const Engine& engine, const Input&, Findings& findings) {
    findings.holds("decays", ENGINE_FUNCTION(engine, toy_decay)(0.125) < 1);
}

void add_studies(std::vector<Study>& studies) {
    studies.push_back(
        {.id = "tiers.square",
         .claims = {{"bound_true", "The error is within the bound."},
                    {.id = "our_bound", .sentence = "The bound is 4u.", .tier = Tier::engine},
                    {.id = "our_range", .sentence = "8 has a square.", .tier = Tier::engine},
                    {"described", "The build is described."}},
         .cases = {200, 200, 200},
         .fields = {"x"},
         .draw = [](Random& random, std::uint64_t) { return Input{random.uniform(1, 2)}; },
         .judge = judge_square});
    studies.push_back(
        {.id = "tiers.decay", .claims = {{"decays", "It decays."}}, .judge = judge_decay});
    studies.push_back({.id = "tiers.ours",
                       .claims = {{.id = "decays", .sentence = "Ours does.", .tier = Tier::engine}},
                       .judge = judge_decay});
    studies.push_back({.id = "tiers.unaided",
                       .claims = {{"true", "This holds without the engine."}},
                       .judge = [](const Engine&, const Input& input, Findings& findings) {
                           findings.holds("true", input.size() == 1);
                       }});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify
