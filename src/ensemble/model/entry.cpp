// The entry points of a model's ensemble: check, then solve each member.
#include "core/float_environment.hpp"
#include "ensemble/model/taylor_gang.hpp"

namespace math_engine::ensemble {
namespace {

/// Those after the problem.
struct Arguments {
    const Settings* settings;
    const Range* range;
    const array::Options* options;
    const Context* context;
    double* workspace;
    std::size_t workspace_count;
    const array::Outputs* outputs;
    double* out_states;
    array::Result* out_results;
    Status* out_statuses;
    std::size_t* out_failed_count;
};

/// First the model's own part, and then either a gang's or the general solver's.
std::size_t workspace_count_of(const model::Problem& problem, const array::Shape& shape) {
    return model::system_count(problem) + (TaylorGang::fits(problem, shape)
                                               ? TaylorGang::workspace_count(problem, shape)
                                               : model::solver_count(problem, shape));
}

Status count_workspace(const model::ProblemArgument* argument, const array::Options* options,
                       std::size_t* out_count) {
    model::Problem problem;
    array::Shape shape{};
    MATH_ENGINE_TRY(model::find_shape(argument, options, problem, shape));
    MATH_ENGINE_TRY(check_pointer<"out_workspace_count">(out_count));
    *out_count = workspace_count_of(problem, shape);
    return ok;
}

Status check_settings(const Settings* settings, const model::Tape& tape) {
    MATH_ENGINE_TRY(batch::check_header<"settings">(settings));
    MATH_ENGINE_REQUIRE(settings->item_count <= SIZE_MAX / sizeof(double), INVALID_SIZE,
                        "settings.item_count must be the length of an array");
    if (settings->item_count > 0) {
        MATH_ENGINE_TRY(check_pointer<"settings.items">(settings->items));
        MATH_ENGINE_TRY(check_pointer<"settings.values">(settings->values));
    }
    for (const std::size_t item : std::span(settings->items, settings->item_count)) {
        MATH_ENGINE_REQUIRE(item < tape.input_count(), INVALID_ARGUMENT,
                            "settings.items must be indices of states or parameters");
    }
    return ok;
}

Status check_arrays(const model::ProblemArgument* argument, const array::Plan& plan,
                    const Arguments& given) {
    MATH_ENGINE_TRY(check_pointer<"out_states">(given.out_states));
    MATH_ENGINE_TRY(check_pointer<"out_statuses">(given.out_statuses));
    MATH_ENGINE_TRY(check_pointer<"out_failed_count">(given.out_failed_count));
    const std::size_t width = plan.shown_count;
    const array::Outputs& wanted = plan.outputs;
    const Settings& settings = *given.settings;
    const auto problem = model::buffers_of(argument);
    Slicer range(*given.range);
    return range.check(
        {problem[0], problem[1], problem[2], problem[3], buffer<"settings">(&settings),
         optional_buffer<"settings.items">(settings.items, settings.item_count),
         range.part<"settings.values">(settings.values, settings.item_count),
         buffer<"range">(given.range), optional_buffer<"options">(given.options),
         buffer<"context">(given.context), optional_buffer<"outputs">(given.outputs),
         optional_buffer<"options.absolute_tolerances">(plan.absolute.each, width),
         optional_buffer<"options.relative_tolerances">(plan.relative.each, width),
         optional_buffer<"outputs.sample_times">(wanted.sample_times, wanted.sample_count)},
        {buffer<"workspace">(given.workspace, given.workspace_count),
         range.part<"outputs.samples">(wanted.samples, wanted.sample_count * width),
         range.part<"outputs.event_records">(wanted.event_records, wanted.event_capacity),
         range.part<"outputs.event_states">(wanted.event_states, wanted.event_capacity * width),
         range.part<"outputs.dense">(wanted.dense, wanted.dense_capacity),
         range.part<"outputs.global_error">(wanted.global_error, width),
         range.part<"out_states">(given.out_states, width),
         range.part<"out_results">(given.out_results),
         range.part<"out_statuses">(given.out_statuses),
         buffer<"out_failed_count">(given.out_failed_count)});
}

void solve_in_turn(Members& members, double* workspace) {
    Roster& roster = members.roster;
    while (roster.has_next()) {
        if (const Status status = roster.check_cancel(); status != ok) {
            return roster.finish_the_rest(status);
        }
        Member member{roster.take_next(), {}, workspace};
        members.solve(member, false);
    }
}

Status solve(const model::ProblemArgument* argument, const Arguments* arguments) {
    const Arguments& given = *arguments;
    model::Problem problem;
    array::Plan plan{};
    MATH_ENGINE_TRY(
        model::plan_run(argument, given.options, given.context, given.outputs, problem, plan));
    MATH_ENGINE_REQUIRE(plan.outputs.on_step == nullptr, UNSUPPORTED,
                        "outputs.on_step must be NULL, since it could not tell the members apart");
    MATH_ENGINE_TRY(check_settings(given.settings, problem.tape));
    MATH_ENGINE_TRY(batch::check_bodies<"range">(given.range));
    MATH_ENGINE_TRY(check_pointer<"workspace">(given.workspace));
    MATH_ENGINE_REQUIRE(
        given.workspace_count >= workspace_count_of(problem, plan), WORKSPACE_TOO_SMALL,
        "workspace_count must be at least what math_engine_ensemble_workspace_count_f64 gives");
    MATH_ENGINE_TRY(check_arrays(argument, plan, given));

    Allotment memory(given.workspace);
    model::System system(problem, memory);
    model::SecondOrder form(problem, memory);
    MATH_ENGINE_TRY(model::attach(system, form, plan));
    Roster roster(*given.range, *given.context, {}, given.out_statuses);
    Members members{plan,  plan.outputs, *given.settings, given.out_states, given.out_results,
                    roster};
    double* const rest = given.workspace + memory.count;
    if (TaylorGang::fits(problem, plan) && TaylorGang::can_solve(plan) &&
        roster.is_worth_a_gang(0)) {
        TaylorGang(members, rest).solve();
    } else {
        solve_in_turn(members, rest);
    }
    *given.out_failed_count = roster.close();
    return ok;
}

} // namespace
} // namespace math_engine::ensemble

using namespace math_engine;
using namespace math_engine::ensemble;

Status math_engine_ensemble_settings_f64_init(const size_t* items, size_t item_count,
                                              const double* values, Settings* out_settings) {
    if (item_count > 0) {
        MATH_ENGINE_TRY(check_pointer<"items">(items));
        MATH_ENGINE_TRY(check_pointer<"values">(values));
    }
    MATH_ENGINE_TRY(init_versioned<"out_settings">(out_settings));
    out_settings->items = items;
    out_settings->item_count = item_count;
    out_settings->values = values;
    return ok;
}

Status math_engine_ensemble_workspace_count_f64(const model::ProblemArgument* problem,
                                                const array::Options* options,
                                                size_t* out_workspace_count) {
    return with_default_arithmetic<count_workspace>(problem, options, out_workspace_count);
}

Status math_engine_ensemble_solve_f64(const model::ProblemArgument* problem,
                                      const Settings* settings, const Range* range,
                                      const array::Options* options, const Context* context,
                                      double* workspace, size_t workspace_count,
                                      const array::Outputs* outputs, double* out_states,
                                      array::Result* out_results, Status* out_statuses,
                                      size_t* out_failed_count) {
    const Arguments arguments{settings,    range,           options,         context,
                              workspace,   workspace_count, outputs,         out_states,
                              out_results, out_statuses,    out_failed_count};
    return with_default_arithmetic<ensemble::solve>(problem, &arguments);
}
