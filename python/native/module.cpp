#include "arrays.hpp"
#include "failure.hpp"

#include <math_engine/math_engine.h>

namespace native {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Failure& failure) {
        const py::object error =
            call_python(import_module("math_engine._errors").attr("refusal"), failure.what(),
                        math_engine_status_name(failure.status));
        PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
    }
}

} // namespace
} // namespace native

PYBIND11_MODULE(_native, module) {
    pybind11::register_local_exception_translator(native::translate);
    native::make_array = pybind11::getattr(pybind11::module_::import("numpy"), "empty").release();
    module.def("version", math_engine_version_string);
    module.def("build_info", math_engine_build_info);
    module.def("status_name", math_engine_status_name);
    native::bind_run(module);
    native::bind_ivp(module);
    native::bind_model(module);
    native::bind_solve(module);
    native::bind_ensemble(module);
    native::bind_certify(module);
    native::bind_queries(module);
    native::bind_batch(module);
}
