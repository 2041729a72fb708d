// NumPy's arrays, through the buffer protocol. NumPy's own C interface changed with NumPy 2, and
// without it one build serves every version.
#pragma once

#include "lock.hpp"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

namespace native {

/// Holds an object's memory in place. It is made and destroyed under the interpreter's lock.
class Buffer {
  public:
    /// It is empty, with no exception set, if the object has no such memory to offer.
    Buffer(py::handle object, int flags) {
        if (PyObject_GetBuffer(object.ptr(), &view_, flags | PyBUF_FORMAT) != 0) {
            PyErr_Clear();
            view_.obj = nullptr;
        }
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }

    bool holds(std::string_view format) const {
        return view_.obj != nullptr && view_.format == format;
    }
    const Py_buffer* operator->() const { return &view_; }

  private:
    Py_buffer view_{};
};

/// A contiguous array of doubles. `Element` is `const double` unless it is to be written.
template <class Element>
class Doubles {
  public:
    explicit Doubles(py::handle array)
        : buffer_(array, PyBUF_C_CONTIGUOUS | (std::is_const_v<Element> ? 0 : PyBUF_WRITABLE)) {
        if (!buffer_.holds("d")) {
            throw py::type_error("a contiguous array of float64 is needed");
        }
    }

    Element* data() const { return static_cast<Element*>(buffer_->buf); }
    std::size_t size() const { return static_cast<std::size_t>(buffer_->len) / sizeof(double); }
    std::span<Element> span() const { return {data(), size()}; }

  private:
    Buffer buffer_;
};

inline std::vector<double> copy_of(py::handle array) {
    const Doubles<const double> doubles(array);
    return {doubles.data(), doubles.data() + doubles.size()};
}

/// `numpy.empty`. The module sets it as it loads: a static's guard could deadlock with the
/// interpreter's lock, which an import lets go.
inline py::handle make_array;

/// A new array of doubles with this shape.
template <class... Extents>
py::object array_of(const double* values, Extents... extents) {
    py::object array = make_array(py::make_tuple(extents...));
    const Doubles<double> doubles(array);
    std::copy_n(values, doubles.size(), doubles.data());
    return array;
}

inline py::object array_of(const std::vector<double>& values) {
    return array_of(values.data(), values.size());
}

inline py::object rows_of(const std::vector<double>& values, std::size_t width) {
    return array_of(values.data(), values.size() / width, width);
}

/// The engine takes a number that all share by value, and one for each of `count` by pointer.
inline void set_one_or_each(std::span<const double> given, std::size_t count, double& shared,
                            const double*& each, const char* refusal) {
    if (given.size() == 1) {
        shared = given[0];
    } else if (given.size() == count) {
        each = given.data();
    } else {
        throw py::value_error(refusal);
    }
}

} // namespace native
