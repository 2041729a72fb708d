// A compiled model. It is only read, so threads share it.
#pragma once

#include "bindings.hpp"

#include <math_engine/math_engine_model.h>

#include <string_view>
#include <vector>

namespace native {

class Model {
  public:
    /// `name` is what a mistake in the text is said to be in.
    Model(std::string_view text, py::object name);

    const math_engine_model_info_t& info() const { return info_; }
    /// With the text's own values and interval.
    math_engine_model_problem_f64_t problem() const;
    std::vector<std::string> names() const;
    std::size_t find(std::string_view name) const;
    /// The initial state and then the parameters.
    py::object defaults() const;
    /// Throws unless the symplectic methods take the model.
    void check_second_order() const;

  private:
    [[noreturn]] void refuse(math_engine_status_t status,
                             const math_engine_model_diagnostic_t& mistake) const;

    py::object name_;
    std::vector<std::uint64_t> words_;
    math_engine_model_info_t info_{};
};

} // namespace native
