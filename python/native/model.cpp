#include "model.hpp"

#include "arrays.hpp"
#include "failure.hpp"

#include <memory>

namespace native {
namespace {

math_engine_model_diagnostic_t no_mistake() {
    math_engine_model_diagnostic_t mistake;
    check(math_engine_model_diagnostic_init(&mistake));
    return mistake;
}

std::vector<double> workspace_for(const math_engine_model_problem_f64_t& problem) {
    std::size_t count = 0;
    check(math_engine_model_workspace_count_f64(&problem, nullptr, &count));
    return std::vector<double>(count);
}

math_engine_status_t compile(std::string_view text, std::vector<std::uint64_t>& words,
                             math_engine_model_diagnostic_t& mistake) {
    const Unlocked unlocked;
    // The header's count is for the worst text, and is gigabytes for the longest.
    constexpr std::size_t first_try = 1 << 24;
    for (auto room = std::min(MATH_ENGINE_MODEL_MEMORY_COUNT(text.size()), first_try);; room *= 2) {
        const auto memory = std::make_unique_for_overwrite<std::uint64_t[]>(room);
        std::size_t count = 0;
        const math_engine_status_t status = math_engine_model_compile(
            text.data(), text.size(), memory.get(), room, &mistake, &count);
        if (status != MATH_ENGINE_STATUS_WORKSPACE_TOO_SMALL) {
            words.assign(memory.get(), memory.get() + count);
            return status;
        }
    }
}

} // namespace

Model::Model(std::string_view text, py::object name) : name_(std::move(name)) {
    auto mistake = no_mistake();
    const math_engine_status_t status = compile(text, words_, mistake);
    if (status != MATH_ENGINE_STATUS_OK) {
        refuse(status, mistake);
    }
    check(math_engine_model_info_init(&info_));
    check(math_engine_model_describe(words_.data(), words_.size(), &info_));
}

math_engine_model_problem_f64_t Model::problem() const {
    math_engine_model_problem_f64_t problem;
    check(math_engine_model_problem_f64_init(words_.data(), words_.size(), &problem));
    return problem;
}

std::vector<std::string> Model::names() const {
    std::vector<math_engine_model_item_t> items(info_.state_count + info_.parameter_count +
                                                info_.output_count + info_.event_count);
    check(math_engine_model_items(words_.data(), words_.size(), items.size(), items.data()));
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &math_engine_model_item_t::name);
    return names;
}

std::size_t Model::find(std::string_view name) const {
    auto mistake = no_mistake();
    std::size_t item = 0;
    const math_engine_status_t status = math_engine_model_find(
        words_.data(), words_.size(), name.data(), name.size(), &mistake, &item);
    if (mistake.cause[0] != '\0') {
        throw Failure(status, mistake.cause);
    }
    check(status);
    return item;
}

py::object Model::defaults() const {
    const auto own = problem();
    std::vector<double> workspace = workspace_for(own);
    std::vector<double> values(info_.state_count + info_.parameter_count);
    check(math_engine_model_initial_f64(&own, workspace.data(), workspace.size(), values.data(),
                                        values.data() + info_.state_count));
    return array_of(values);
}

void Model::check_second_order() const {
    const auto own = problem();
    std::vector<double> workspace = workspace_for(own);
    auto mistake = no_mistake();
    const math_engine_status_t status = math_engine_model_check_second_order_f64(
        &own, workspace.data(), workspace.size(), &mistake);
    if (status != MATH_ENGINE_STATUS_OK) {
        refuse(status, mistake);
    }
}

void Model::refuse(math_engine_status_t status,
                   const math_engine_model_diagnostic_t& mistake) const {
    if (mistake.cause[0] == '\0') {
        throw Failure(status);
    }
    const py::object error =
        call_python(import_module("math_engine._errors").attr("mistake"), mistake.cause,
                    math_engine_status_name(status), name_, mistake.line, mistake.column);
    PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
    throw py::error_already_set();
}

void bind_model(py::module_& module) {
    module.attr("MAX_TEXT_LENGTH") = MATH_ENGINE_MODEL_MAX_TEXT_LENGTH;
    using Info = math_engine_model_info_t;
    py::class_<Info>(module, "Info", py::module_local())
        .def_readonly("state_count", &Info::state_count)
        .def_readonly("parameter_count", &Info::parameter_count)
        .def_readonly("output_count", &Info::output_count)
        .def_readonly("start_time", &Info::start_time)
        .def_readonly("duration", &Info::duration);
    py::class_<Model>(module, "Compiled", py::module_local())
        .def(py::init<std::string_view, py::object>())
        .def("info", &Model::info)
        .def("names", &Model::names)
        .def("find", &Model::find)
        .def("defaults", &Model::defaults)
        .def("check_second_order", &Model::check_second_order);
}

} // namespace native
