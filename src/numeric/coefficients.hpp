// Printed by verify/proofs/elementary/coefficients.sollya; change that, never this.
#pragma once

// clang-format off
namespace math_engine::coefficients {

inline constexpr double inverse_ln2 = 0x1.71547652b82fep0;
// The first two pieces have 41 bits, so a 12-bit count multiplies them exactly.
inline constexpr double ln2[] = {
    0x1.62e42fefa4p-1,
    -0x1.8432a1b0e2p-43,
    -0x1.8cff81a12a17ep-85,
};

// e^r = 1 + r + r^2 P(r)
inline constexpr double exp[] = {
    0x1.000000000000ap-1,
    0x1.55555555554fep-3,
    0x1.55555555506bcp-5,
    0x1.1111111126b36p-7,
    0x1.6c16c18477083p-10,
    0x1.a01a012fee99cp-13,
    0x1.a019995efb00fp-16,
    0x1.71df18ef76144p-19,
    0x1.28adfccb26cd8p-22,
    0x1.ad92e899366cbp-26,
};

// e^r = (High + Low)(r) + r^13 Tail(r)
inline constexpr double exp_high[] = {
    0x1p0,
    0x1p0,
    0x1p-1,
    0x1.5555555555555p-3,
    0x1.5555555555555p-5,
    0x1.1111111111111p-7,
    0x1.6c16c16c16c17p-10,
    0x1.a01a01a01a01ap-13,
    0x1.a01a01a01a01ap-16,
    0x1.71de3a556c734p-19,
    0x1.27e4fb7789f5dp-22,
    0x1.ae64567f544d8p-26,
    0x1.1eed8eff8d2b8p-29,
};
inline constexpr double exp_low[] = {
    0,
    0,
    0,
    0x1.5555555554e6cp-57,
    0x1.555555552acfap-59,
    0x1.1111112788e3cp-63,
    -0x1.f49f428c444dcp-65,
    0x1.9ffeec9dbp-73,
    0x1.9017cb5bb6d4p-76,
    -0x1.bd354c3972f6dp-73,
    0x1.7f3f7a532ea4p-81,
    0x1.5285bbbb97cbp-81,
    -0x1.bb62974762b37p-83,
};
inline constexpr double exp_tail[] = {
    0x1.6124613a8b75bp-33,
    0x1.93974a90a5d28p-37,
    0x1.ae7f3e5025771p-41,
    0x1.ae7f1bf7b7db3p-45,
    0x1.952d012018229p-49,
    0x1.68b4703dda1e4p-53,
    0x1.2e8fb1a92599bp-57,
};

inline constexpr double inverse_half_pi = 0x1.45f306dc9c883p-1;
// The first piece has 33 bits, so a 20-bit count multiplies it exactly.
inline constexpr double half_pi[] = {
    0x1.921fb544p0,
    0x1.0b4611a626331p-34,
};

// sin(r) / r = 1 + r^2 P(r^2)
inline constexpr double sinc[] = {
    -0x1.5555555555548p-3,
    0x1.111111110f72cp-7,
    -0x1.a01a019be851p-13,
    0x1.71de355444d3cp-19,
    -0x1.ae5e4ab17566ep-26,
    0x1.5d8b118c927b5p-33,
};

// cos(r) = 1 + r^2 P(r^2)
inline constexpr double cos[] = {
    -0x1p-1,
    0x1.555555555554bp-5,
    -0x1.6c16c16c15029p-10,
    0x1.a01a019c91a73p-16,
    -0x1.27e4f7f3475p-22,
    0x1.1ee9dcb9721c6p-29,
    -0x1.8fa6d077b1a41p-37,
};

} // namespace math_engine::coefficients
// clang-format on
