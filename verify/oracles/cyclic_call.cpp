#include "verify/oracles/cyclic_call.hpp"

#include "verify/abi/description.hpp"

#include <bit>

namespace verify {
namespace {

constexpr auto unwritten = std::bit_cast<double>(std::uint64_t{0x7ff8'0000'dead'beef});

struct Signature {
    std::string name;
    std::vector<std::string> arguments{};
    const abi::Function* function = nullptr;
};

const Signature& signature_of(Cyclic function) {
    static const std::vector<Signature> signatures = [] {
        std::vector<Signature> all{{"bound"}, {"wrap"},          {"difference"}, {"midpoint"},
                                   {"map"},   {"nearest_limit"}, {"remap"}};
        for (Signature& one : all) {
            one.function = &abi::find_function("cyclic_" + one.name + "_f64");
            for (const abi::Argument& argument : one.function->arguments) {
                one.arguments.emplace_back(argument.name);
            }
            one.arguments.pop_back();
        }
        return all;
    }();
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
    const Signature& signature = signature_of(function);
    const std::size_t count = signature.arguments.size();
    std::array<abi::Word, 8> words{};
    std::transform(in.data(), in.data() + count, words.begin(), std::bit_cast<abi::Word, double>);
    words[count] = reinterpret_cast<abi::Word>(out_value);
    return signature.function->invoke(engine, words.data());
}

CyclicResult call(const Engine& engine, Cyclic function, std::span<const double> input) {
    CyclicResult result{MATH_ENGINE_STATUS_OK, unwritten};
    result.status = call_into(engine, function, input, &result.value);
    return result;
}

bool CyclicResult::untouched() const {
    return same_bits(value, unwritten);
}

} // namespace verify
