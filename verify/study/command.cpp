// `study`: the convergence and accuracy of every method, on the user's model.
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "verify/framework/hash.hpp"
#include "verify/framework/token.hpp"
#include "verify/oracles/model/compiled.hpp"
#include "verify/program/model_page.hpp"
#include "verify/program/publish.hpp"
#include "verify/report/wording.hpp"
#include "verify/runner/identity.hpp"
#include "verify/study/establish.hpp"
#include "verify/study/page.hpp"

namespace verify::model_study {
namespace {

EngineIdentity engine_with_models(const std::string& path) {
    constexpr double timeout_seconds = 10;
    EngineIdentity engine = identify(path, timeout_seconds);
    if (const auto version = version_of(engine); version && *version < model::since) {
        throw std::runtime_error(fmt::format(
            "{} is version {}, and has no models; study needs an engine of version {}.{} or later",
            engine.file, engine.version, model::since.major, model::since.minor));
    }
    return engine;
}

Survey survey_of(const ModelFile& file, const Arguments& arguments) {
    Task task{engine_path(arguments), file.text};
    std::string words = shell_word(file.path.starts_with('-') ? "./" + file.path : file.path);
    for (const Setting& setting : file.settings) {
        task.settings.emplace_back(setting.name, setting.value);
        words += " --set " + shell_word(setting.name + '=' + setting.value);
    }
    Survey survey{.file = std::filesystem::path(file.path).filename(),
                  .arguments = words + option_as_given(arguments, "--from"),
                  .to = option_as_given(arguments, "--to")};
    show_progress("Solving with the reference");
    survey.truth = establish(file);
    survey.disagreement = disagreement(task, survey.truth);
    for (const Method& method : methods) {
        if (survey.disagreement.empty()) {
            show_progress(fmt::format("Trying {}", method.name));
            survey.methods.push_back(try_method(method, task, survey.truth));
        }
    }
    if (survey.disagreement.empty()) {
        show_progress("Certifying");
        survey.certification = try_certifying(task, survey.truth);
    }
    show_progress("");
    return survey;
}

/// So that `compare` sets figures side by side only if they are of one problem.
void mark_inputs(Report& report, const Truth& truth) {
    std::vector<double> problem{truth.start, truth.end};
    for (const Wide& value : truth.path.end_state) {
        problem.push_back(value.nearest);
    }
    for (StudyResult& study : report.studies) {
        study.tally.inputs = hash_of(problem);
        for (auto& [name, figure] : study.tally.figures) {
            figure.inputs = study.tally.inputs;
        }
    }
}

void print_summary(const Report& report, const ModelPage& page) {
    print_facts(page);
    print_table(report.studies.front().tally, accuracy_heading);
    print_table(report.studies.front().tally, picks_heading);
    for (const Failure& failure : failures_of(report)) {
        fmt::print("FAIL {}: {}\n", failure.id, printable(failure.reason));
    }
    fmt::print("{}\n", printable(page.conclusion));
}

ExitCode run(const Arguments& arguments) {
    const ModelFile file = read_model_file(arguments);
    const EngineIdentity engine = engine_with_models(engine_path(arguments));
    prepare_to_publish(arguments);

    const Survey survey = survey_of(file, arguments);
    Report report = report_of(survey);
    report.engine = engine;
    report.processors = {processor_name()};
    mark_inputs(report, survey.truth);
    ModelPage& page = report.model.value();
    page.command += option_as_given(arguments, "--engine");

    const std::string path = publish_files(report, arguments);
    print_summary(report, page);
    fmt::print("Report: {}\n", printable(path));
    return totals_of(report).failed == 0 ? all_held : violated;
}

Command make_command() {
    std::vector<Parameter> parameters = model_parameters();
    parameters.insert(parameters.end(),
                      {{"--to", "The end, on either side of the start (default: the model's)",
                        Parameter::optional, "T"},
                       engine_parameter(),
                       out_parameter()});
    return {
        .name = "study",
        .summary = "Measure every method on your own model, and say which to pick",
        .parameters = parameters,
        .examples = {"study ball.ode", "study orbit.ode --set e=0.5 --to 100 --out orbit-report"},
        .run = run};
}

const CommandRegistration registration(make_command);

} // namespace
} // namespace verify::model_study
