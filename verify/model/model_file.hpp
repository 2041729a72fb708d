// The user's model file, for the commands that take one.
#pragma once

#include "reference/model/model.hpp"
#include "verify/framework/command.hpp"

namespace verify {

struct Setting {
    std::string name{};  ///< As the user wrote it.
    std::string value{}; ///< A finite decimal number, as strtod and Term::decimal read it.
};

struct ModelFile {
    std::string path;
    std::string text;              ///< In UTF-8, for the engine.
    std::vector<Setting> settings; ///< In the order given; of two for one name, the later holds.
    reference::model::Model model; ///< With the settings, and its decimals exact.
    /// The model's, from `--from` and to `--to` where they are given. With `--from` alone it lasts
    /// as long as the text says.
    reference::ode::Problem problem;
};

/// "FILE", `--set NAME=VALUE` and `--from T`. A command may add `--to T`.
std::vector<Parameter> model_parameters();

/// Throws std::runtime_error, which for a fault in the text says "FILE:LINE:COLUMN: cause".
ModelFile read_model_file(const Arguments& arguments);

} // namespace verify
