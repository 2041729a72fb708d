// A Python function of the time and the state, as the general solver calls it.
#pragma once

#include "arrays.hpp"
#include "interrupt.hpp"

#include <array>
#include <cstring>

namespace native {

/// Makes the arguments of a call. Each is new, since a function may keep or change what it gets.
class Arguments {
  public:
    /// `like` has the shape and the type of a state, real or complex, and is overwritten.
    Arguments(const py::object& like, const py::object& as_doubles)
        : state_(as_doubles), copy_(like.attr("copy")),
          time_type_(import_module("numpy").attr("float64")) {}

    py::object call(const py::object& function, double time, const double* state,
                    std::vector<PyObject*>& arguments) const {
        std::copy_n(state, state_.size(), state_.data());
        const py::object t = call_python_with(time_type_, std::array{py::float_(time).ptr()});
        const py::object y = call_python_with(copy_, {});
        arguments[0] = t.ptr();
        arguments[1] = y.ptr();
        return call_python_with(function, arguments);
    }

  private:
    Doubles<double> state_;
    py::object copy_, time_type_;
};

/// A copy of `math_engine._ivp_states.Callback`.
class Callback {
  public:
    Callback(const py::handle& callback, const Arguments& arguments, Interrupt& interrupt)
        : function_(callback.attr("function")), convert_(callback.attr("convert")),
          extra_(callback.attr("args")), is_complex_(callback.attr("is_complex").cast<bool>()),
          arguments_(arguments), interrupt_(interrupt), stack_(2) {
        for (const py::handle argument : extra_) {
            stack_.push_back(argument.ptr());
        }
    }

    math_engine_status_t operator()(double time, const double* state, std::span<double> out) {
        ++calls;
        return interrupt_.guard([&] {
            const py::object value = arguments_.call(function_, time, state, stack_);
            if (!read_floats(value, out) && !read_array(value, out) &&
                !read_array(call_python(convert_, value), out)) {
                throw py::value_error("a callback's result has the wrong size");
            }
        });
    }

    std::uint64_t calls = 0;

  private:
    /// This and the next take what functions usually return, in a fraction of `convert`'s time.
    bool read_floats(const py::object& value, std::span<double> out) const {
        PyObject* single = value.ptr();
        const bool several = PyList_CheckExact(single) || PyTuple_CheckExact(single);
        const std::span items(several ? PySequence_Fast_ITEMS(single) : &single,
                              several ? py::len(value) : 1);
        if (is_complex_ || items.size() != out.size()) {
            return false;
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (!PyFloat_Check(items[i])) {
                return false;
            }
            out[i] = PyFloat_AS_DOUBLE(items[i]);
        }
        return true;
    }

    bool read_array(const py::object& value, std::span<double> out) const {
        const Buffer buffer(value, PyBUF_C_CONTIGUOUS);
        if (!buffer.holds(is_complex_ ? "Zd" : "d") || buffer->ndim != 1 ||
            static_cast<std::size_t>(buffer->len) != out.size_bytes()) {
            return false;
        }
        std::memcpy(out.data(), buffer->buf, out.size_bytes());
        return true;
    }

    py::object function_, convert_;
    py::tuple extra_;
    bool is_complex_;
    const Arguments& arguments_;
    Interrupt& interrupt_;
    std::vector<PyObject*> stack_;
};

} // namespace native
