#include "verify/model/model_file.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "reference/model/line.hpp"
#include "reference/model/names.hpp"

namespace verify {
namespace {

using reference::model::Model;
using reference::model::Refusal;
using reference::ode::Term;

/// A file with no byte-order mark is in UTF-8 if it can be, and else in Windows-1252. One that is
/// too long is read only so far that it is still too long, in any encoding.
std::string text_of_model(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    for (std::string block(1 << 16, '\0');
         file && bytes.size() <= 4 * (reference::model::longest_text + 1);) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
    }
    if (file.fail() && !file.eof()) {
        throw std::runtime_error(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
    }
    UErrorCode status = U_ZERO_ERROR;
    const auto size = static_cast<std::int32_t>(bytes.size());
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
    if (encoding == nullptr) {
        u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), size, &status);
        encoding = status == U_INVALID_CHAR_FOUND ? "windows-1252" : "UTF-8";
    }
    std::string text;
    return icu::UnicodeString(bytes.data(), size, encoding).toUTF8String(text);
}

/// Written as in a model file.
std::string decimal_for(std::string_view option, std::string_view text) {
    std::string_view rest = text;
    std::size_t lines = 0;
    reference::model::Line line(rest, lines);
    std::string number;
    try {
        number = line.take_signed_number();
    } catch (const Refusal& refusal) {
        throw std::runtime_error(fmt::format("{}: {}", option, refusal.what()));
    }
    if (number.empty() || !line.at_end() || !rest.empty()) {
        throw std::runtime_error(fmt::format("{} takes a number such as -1.5 or 2e-3, not {}",
                                             option, reference::model::quoted_name(text)));
    }
    return number;
}

Model model_in(const std::string& path, const std::string& text) {
    try {
        return Model(text);
    } catch (const Refusal& refusal) {
        throw std::runtime_error(fmt::format("{}:{}:{}: {}", path, refusal.place.line,
                                             refusal.place.column, refusal.what()));
    }
}

void apply_setting(const std::string& text, ModelFile& file) {
    const std::size_t equals = text.find('=');
    if (equals == text.npos) {
        throw std::runtime_error("--set takes NAME=VALUE, not " +
                                 reference::model::quoted_name(text));
    }
    std::string name = reference::model::plain_name(text.substr(0, equals));
    name.resize(name.size() - (name.ends_with("(0)") ? 3 : 0));
    try {
        const Setting setting{name, decimal_for("--set " + name, text.substr(equals + 1))};
        file.model = file.model.with(name, Term::decimal(setting.value));
        file.settings.push_back(setting);
    } catch (const Refusal& refusal) {
        throw std::runtime_error(fmt::format("--set: {}", refusal.what()));
    }
}

} // namespace

std::vector<Parameter> model_parameters() {
    return {{"FILE", "The model, as a text file of equations", Parameter::required},
            {"--set", "Replace a parameter or an initial value", Parameter::repeated, "NAME=VALUE"},
            {"--from", "The time of the initial values (default: the model's t0)",
             Parameter::optional, "T"}};
}

ModelFile read_model_file(const Arguments& arguments) {
    const std::string& path = arguments.text("FILE");
    const std::string text = text_of_model(path);
    ModelFile file{path, text, {}, model_in(path, text), {}};
    for (const std::string& setting : arguments.all("--set")) {
        apply_setting(setting, file);
    }
    const auto time_or = [&](const char* option, const Term& otherwise) {
        return arguments.has(option) ? Term::decimal(decimal_for(option, arguments.text(option)))
                                     : otherwise;
    };
    file.problem = file.model.problem();
    file.problem.start_time = time_or("--from", file.problem.start_time);
    file.problem.end_time = time_or("--to", file.problem.start_time + file.model.duration());
    return file;
}

} // namespace verify
