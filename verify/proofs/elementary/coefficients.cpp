// The engine's coefficients are what their Sollya scripts print.
#include "verify/proofs/driver/obligation.hpp"
#include "verify/proofs/driver/text.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace verify::proofs {
namespace {

/// Warnings land in the text, and so make it differ.
std::string regenerate(const std::string& generator) {
    setenv("GENERATOR", generator.c_str(), 1);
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

std::string with_one_digit_changed(std::string text) {
    text.at(text.rfind("p-") - 1) ^= 1;
    return text;
}

/// The script NAME.sollya prints the header NAME.hpp in a folder of the engine.
Obligation is_regenerated(const std::string& name, const std::string& folder,
                          const std::string& statement) {
    const std::string root = MATH_ENGINE_SOURCE_DIR;
    const std::string generator = root + "/verify/proofs/elementary/" + name + ".sollya";
    const std::string header = root + "/src/" + folder + "/" + name + ".hpp";
    const auto compare = [=](bool changed) {
        return native([=](std::ostream& remarks) {
            const std::string text = regenerate(generator);
            remarks << text;
            return text ==
                   (changed ? with_one_digit_changed(read_file(header)) : read_file(header));
        });
    };
    return {name, statement, compare(false), compare(true), native([=](std::ostream&) {
                return read_file(header).find("constexpr double") != std::string::npos;
            })};
}

std::vector<Obligation> obligations() {
    return {is_regenerated("coefficients", "numeric",
                           "The constants of exp, sin and cos are what their script prints."),
            is_regenerated("tables", "numeric/elementary",
                           "The tables of the functions of models are what their script prints.")};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs
