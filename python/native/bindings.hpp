// What each file adds to the module. python/math_engine/_native.pyi has the signatures.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace native {

namespace py = pybind11;

void bind_batch(py::module_& module);
void bind_certify(py::module_& module);
void bind_ensemble(py::module_& module);
void bind_ivp(py::module_& module);
void bind_model(py::module_& module);
void bind_queries(py::module_& module);
void bind_run(py::module_& module);
void bind_solve(py::module_& module);

} // namespace native
