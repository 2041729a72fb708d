// A model file, compiled.
#pragma once

#include <math_engine/math_engine_model.h>

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace program {

/// A mistake in the text. The message is whole: the place, the cause, and the line with a mark.
struct BadModel : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Throws the engine's own words, for a call that the checks of the options should let succeed.
void check(math_engine_status_t status);

class Model {
  public:
    using Items = std::span<const math_engine_model_item_t>;

    explicit Model(const std::string& path);
    Model(const Model&) = delete; ///< The items point into the words.
    Model& operator=(const Model&) = delete;

    const math_engine_model_info_t& info() const { return info_; }
    Items items() const { return items_; }
    Items states() const { return items().first(info_.state_count); }
    Items outputs() const {
        return items().subspan(info_.state_count + info_.parameter_count, info_.output_count);
    }
    Items events() const { return items().last(info_.event_count); }

    /// With the text's own values and interval.
    math_engine_model_problem_f64_t problem() const;

    /// The item of a parameter, or of a state as `x` or `x(0)`. The complaint names `option`.
    std::size_t find(std::string_view name, std::string_view option) const;

  private:
    std::vector<std::uint64_t> words_;
    math_engine_model_info_t info_{};
    std::vector<math_engine_model_item_t> items_;
};

} // namespace program
