// The facts of analysis that the proofs of the elementary functions take. analysis.cpp proves them.
#pragma once

namespace verify::proofs::certified {

/// Something is at most `most` in size, for arguments that are within or past `reach`.
struct Estimate {
    double reach;
    double most;
};

/// The derivatives of exp, sinh and cosh.
inline constexpr Estimate exp_derivative{1, 2.72};
/// e^x, below.
inline constexpr Estimate exp_underflow{-624, 0x1.cp-901};
/// 1 - tanh x, above.
inline constexpr Estimate tanh_saturation{39, 0x1p-111};
/// (log(1 + z) - z + z^2/2) / z^3
inline constexpr Estimate log_cubic{0.5, 0.67};
/// (atan z - z) / z^3, everywhere.
inline constexpr double atan_cubic = 0.34;

} // namespace verify::proofs::certified
