// A certified run of a compiled model, through the C ABI.
#pragma once

#include "math_engine/math_engine_certified.h"
#include "verify/oracles/model/compiled.hpp"

namespace verify::model {

using Ball = math_engine_ball_f64_t;
using Enclosure = math_engine_enclosure_f64_t;

/// NaN if the engine refuses the text.
Ball ball_of(const Engine& engine, std::string_view decimal);

/// The time, the states and the outputs.
using CertifiedRow = std::vector<Enclosure>;

struct CertifiedEvent {
    std::uint32_t index;
    CertifiedRow row;
};

struct Certificate {
    math_engine_status_t status = abi::ok;
    math_engine_certified_result_f64_t result = abi::versioned<decltype(result)>();
    std::vector<CertifiedRow> samples{};
    std::vector<CertifiedEvent> events{};
    CertifiedRow last{}; ///< The final row, or after a failure the last that was certified.
};

class CertifiedRun {
  public:
    /// Over the text's own interval. It borrows the model.
    CertifiedRun(const Compiled& compiled, std::uint32_t precision);
    CertifiedRun(const Compiled&&, std::uint32_t) = delete;

    /// Throws std::bad_optional_access for a name that is no state or parameter.
    void set(std::string_view name, const Ball& value);
    /// It does no arithmetic of its own.
    Certificate solve() const;

    math_engine_certified_request_f64_t request = abi::versioned<decltype(request)>();
    math_engine_context_t context = abi::default_context(MATH_ENGINE_MODE_PC_PRECISION);
    std::vector<Ball> sample_times;

  private:
    const Compiled* model_;
    std::vector<math_engine_certified_setting_f64_t> settings_;
};

} // namespace verify::model
