#include "verify/oracles/cyclic_call.hpp"

#include <math_engine/math_engine_cyclic.h>

#include <bit>

namespace verify {
namespace {

constexpr auto unwritten = std::bit_cast<double>(std::uint64_t{0x7ff8'0000'dead'beef});

struct Signature {
    std::string name;
    std::vector<std::string> arguments;
};

const Signature& signature_of(Cyclic function) {
    static const std::array<Signature, cyclic_functions.size()> signatures{{
        {"bound", {"value", "lower", "upper"}},
        {"wrap", {"value", "lower", "upper"}},
        {"difference", {"from", "to", "lower", "upper"}},
        {"midpoint", {"from", "to", "lower", "upper"}},
        {"map", {"value", "to_in", "to_out", "lower", "upper"}},
        {"nearest_limit", {"value", "to_in", "to_out", "lower", "upper"}},
        {"remap", {"value", "from_start", "from_end", "to_start", "to_end", "lower", "upper"}},
    }};
    return signatures[static_cast<std::size_t>(function)];
}

} // namespace

const std::string& name_of(Cyclic function) {
    return signature_of(function).name;
}

const std::vector<std::string>& arguments_of(Cyclic function) {
    return signature_of(function).arguments;
}

Study cyclic_study(Cyclic function, const std::string& name) {
    return {.id = "cyclic." + name_of(function) + '.' + name,
            .subject = "Cyclic " + name_of(function),
            .fields = arguments_of(function)};
}

std::int32_t call_into(const Engine& engine, Cyclic function, std::span<const double> in,
                       double* out_value) {
    switch (function) {
    case Cyclic::bound:
        return ENGINE_FUNCTION(engine, math_engine_cyclic_bound_f64)(in[0], in[1], in[2],
                                                                     out_value);
    case Cyclic::wrap:
        return ENGINE_FUNCTION(engine, math_engine_cyclic_wrap_f64)(in[0], in[1], in[2], out_value);
    case Cyclic::difference:
        return ENGINE_FUNCTION(engine, math_engine_cyclic_difference_f64)(in[0], in[1], in[2],
                                                                          in[3], out_value);
    case Cyclic::midpoint:
        return ENGINE_FUNCTION(engine, math_engine_cyclic_midpoint_f64)(in[0], in[1], in[2], in[3],
                                                                        out_value);
    case Cyclic::map:
        return ENGINE_FUNCTION(engine, math_engine_cyclic_map_f64)(in[0], in[1], in[2], in[3],
                                                                   in[4], out_value);
    case Cyclic::nearest_limit:
        return ENGINE_FUNCTION(engine, math_engine_cyclic_nearest_limit_f64)(
            in[0], in[1], in[2], in[3], in[4], out_value);
    case Cyclic::remap:
        break;
    }
    return ENGINE_FUNCTION(engine, math_engine_cyclic_remap_f64)(in[0], in[1], in[2], in[3], in[4],
                                                                 in[5], in[6], out_value);
}

CyclicResult call(const Engine& engine, Cyclic function, std::span<const double> input) {
    CyclicResult result{MATH_ENGINE_STATUS_OK, unwritten};
    result.status = call_into(engine, function, input, &result.value);
    return result;
}

bool CyclicResult::untouched() const {
    return same_bits(value, unwritten);
}

bool same_bits(double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

} // namespace verify
