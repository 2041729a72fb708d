// The engine's coefficients are what coefficients.sollya prints.
#include "verify/proofs/driver/obligation.hpp"
#include "verify/proofs/driver/text.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace verify::proofs {
namespace {

constexpr const char* header = MATH_ENGINE_SOURCE_DIR "/src/numeric/coefficients.hpp";
constexpr const char* generator =
    MATH_ENGINE_SOURCE_DIR "/verify/proofs/elementary/coefficients.sollya";

/// Warnings land in the text, and so make it differ.
std::string regenerate() {
    setenv("GENERATOR", generator, 1);
    std::FILE* sollya = popen("sollya \"$GENERATOR\" 2>&1", "r");
    std::string text;
    for (int c = 0; sollya != nullptr && (c = std::fgetc(sollya)) != EOF;) {
        text += static_cast<char>(c);
    }
    if (sollya == nullptr || pclose(sollya) != 0) {
        throw std::runtime_error("sollya failed: " + text);
    }
    return text;
}

Check is_regenerated(std::string (*shipped)()) {
    return native([=](std::ostream& remarks) {
        const std::string text = regenerate();
        remarks << text;
        return text == shipped();
    });
}

std::string with_one_digit_changed() {
    std::string text = read_file(header);
    text.at(text.rfind("p-") - 1) ^= 1;
    return text;
}

std::vector<Obligation> obligations() {
    return {{"coefficients", "The constants of exp, sin and cos are what their script prints.",
             is_regenerated([] { return read_file(header); }),
             is_regenerated(with_one_digit_changed), native([](std::ostream&) {
                 return read_file(header).find("constexpr double") != std::string::npos;
             })}};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs
