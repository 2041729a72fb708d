// The rules that several oracles share.
#pragma once

#include "verify/oracles/motion/query.hpp"

namespace verify {

using BallVector = reference::Vector<Ball>;
using ModelResult = math_engine_motion_model_result_f64_t;

/// The contract adds this to every limit, to leave room for underflow.
inline constexpr double underflow_allowance = 0x1p-500;

bool is_finite(const Triple& v);
bool is_zero(const math_engine_vec3_f64_t& v);

/// Whether every argument is 0 or of magnitude in [1e-30, 1e30], where bounds must be tight.
bool is_moderate(const Question& question);

/// Allows OVERFLOW to an otherwise valid call that has an argument above 1e30, or another `excuse`.
void allow_overflow(const Question& question, Outcomes& outcomes, bool excuse = false);

/// Predicts the refusal of an orientation that is off unit length.
void predict_orientation(const Rotation& orientation, double unit_tolerance, Outcomes& outcomes);

/// Where a direction stands to the band [tau/2, 2 tau], in which the engine may call it lost or
/// not.
enum class Direction { lost, either, found };

/// For the quantity |a x b| / sqrt(`squared_lengths`). Squares keep the test free of roots, so that
/// even a tie with an edge of the band is decided.
Direction direction_across(const BallVector& a, const BallVector& b, const Ball& squared_lengths,
                           double zero_tolerance);

/// The limit of the tightness table, for a scale S. Quantities that FULL does not refine, such as a
/// residual, keep to that of PC_PRECISION.
Ball plain_limit(std::uint32_t mode, const Ball& scale, double roundings = 64);

/// Sets a returned number beside its true value and holds the error to `limit` under `rule`.
void measure(Verdict& verdict, Rule rule, std::string_view field, std::string_view component,
             double computed, Ball exact, const Ball& limit);

/// The outputs that one `error_bound` covers.
class Coverage {
  public:
    Coverage(Verdict& verdict, double error_bound);

    Coverage& add(std::string_view field, double computed, Ball exact);
    Coverage& add(std::string_view field, const math_engine_vec3_f64_t& computed, BallVector exact);
    /// Holds the bound to the tightness table, and in FULL each output to its own last place.
    void judge_tightness(const Question& question, const Ball& scale, double roundings = 64);

  private:
    Verdict& verdict_;
    bool bound_is_usable_;
    Ball bound_;
};

/// `flags` must be those of the mode, and `required`, and any of `permitted`.
void judge_flags(Verdict& verdict, const Question& question, std::uint32_t flags,
                 std::uint32_t required = 0, std::uint32_t permitted = 0);

} // namespace verify
