// The interpreter's lock. As Python exits, it ends each daemon thread that asks for the lock by
// unwinding its stack, and our destructors would then free objects without the lock. So whatever
// may ask goes through `or_stay`, and such a thread sleeps until the process is gone.
#pragma once

#include "bindings.hpp"

#include <chrono>
#include <span>
#include <thread>
#include <utility>

namespace native {

/// For a function of Python's C interface, which throws nothing else.
template <class Function, class... Values>
auto or_stay(Function* function, Values... values) {
    try {
        return function(values...);
    } catch (...) {
        while (true) {
            std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }
}

inline py::object owned(PyObject* result) {
    if (result == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::object>(result);
}

inline py::object import_module(const char* name) {
    return owned(or_stay(PyImport_ImportModule, name));
}

/// Python code lets the lock go at any time, and so does NumPy.
inline py::object call_python_with(py::handle function, std::span<PyObject* const> arguments) {
    return owned(
        or_stay(PyObject_Vectorcall, function.ptr(), arguments.data(), arguments.size(), nullptr));
}

template <class... Values>
py::object call_python(py::handle function, const Values&... values) {
    const py::tuple arguments = py::make_tuple(values...);
    return call_python_with(function, {PySequence_Fast_ITEMS(arguments.ptr()), sizeof...(values)});
}

/// Not null while this thread has let the lock go.
inline thread_local PyThreadState* unlocked_thread = nullptr;

class Unlocked {
  public:
    Unlocked() { unlocked_thread = PyEval_SaveThread(); }
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { or_stay(PyEval_RestoreThread, std::exchange(unlocked_thread, nullptr)); }
};

/// For a thread that Python called, whether it has the lock or is within an `Unlocked`.
class Locked {
  public:
    Locked() {
        if (thread_ != nullptr) {
            or_stay(PyEval_RestoreThread, thread_);
        }
    }
    Locked(const Locked&) = delete;
    Locked& operator=(const Locked&) = delete;
    ~Locked() {
        if (thread_ != nullptr) {
            unlocked_thread = PyEval_SaveThread();
        }
    }

  private:
    PyThreadState* thread_ = std::exchange(unlocked_thread, nullptr);
};

} // namespace native
