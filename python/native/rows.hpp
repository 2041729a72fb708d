// Calls a function of the engine once for each row of some arrays.
#pragma once

#include "arrays.hpp"
#include "interrupt.hpp"

#include <cstring>
#include <deque>

namespace native {

/// One call's numbers, which it reads and writes in order.
class Row {
  public:
    Row(const double* in, double* out) : in_(in), out_(out) {}

    double number() { return *in_++; }
    math_engine_vec3_f64_t vector() { return {number(), number(), number()}; }

    template <class... Values>
    void write(const Values&... values) {
        (put(values), ...);
    }

  private:
    void put(double value) { *out_++ = value; }
    void put(const math_engine_vec3_f64_t& vector) { write(vector.x, vector.y, vector.z); }

    const double* in_;
    double* out_;
};

/// Arrays of two dimensions with the same number of rows. A stride may be 0.
class Columns {
  public:
    Columns(const py::list& arrays, std::size_t width) : count(py::len(arrays[0])) {
        for (const py::handle array : arrays) {
            const Buffer& buffer = buffers_.emplace_back(array, PyBUF_STRIDES);
            if (!buffer.holds("d") || buffer->ndim != 2 || py::len(array) != count) {
                throw py::type_error("matrices of float64 with equally many rows are needed");
            }
            for (Py_ssize_t j = 0; j < buffer->shape[1]; ++j) {
                columns_.push_back({static_cast<const char*>(buffer->buf) + j * buffer->strides[1],
                                    buffer->strides[0]});
            }
        }
        if (columns_.size() != width) {
            throw py::type_error("the arrays have the wrong number of columns");
        }
    }

    void read(std::size_t row, double* out) const {
        for (const Column& column : columns_) {
            std::memcpy(out++, column.first + static_cast<Py_ssize_t>(row) * column.stride,
                        sizeof(double));
        }
    }

    const std::size_t count;

  private:
    struct Column {
        const char* first;
        Py_ssize_t stride;
    };

    std::deque<Buffer> buffers_;
    std::vector<Column> columns_;
};

/// Gives the rows that were written, and the status, message and row of the first failure.
template <std::size_t InWidth, std::size_t OutWidth, class Call>
py::tuple for_each_row(const py::list& arrays, const Call& call) {
    const Columns columns(arrays, InWidth);
    const py::object results = make_array(py::make_tuple(columns.count, OutWidth));
    const Doubles<double> out(results);
    Interrupt interrupt;
    math_engine_status_t status = MATH_ENGINE_STATUS_OK;
    std::size_t i = 0;
    {
        const Unlocked unlocked;
        for (; i < columns.count && (i % 4096 != 0 || !interrupt.requested()); ++i) {
            double in[InWidth];
            columns.read(i, in);
            Row row(in, out.data() + i * OutWidth);
            if ((status = call(row)) != MATH_ENGINE_STATUS_OK) {
                break;
            }
        }
    }
    interrupt.rethrow();
    return py::make_tuple(results, status, math_engine_last_error_message(), i);
}

} // namespace native
