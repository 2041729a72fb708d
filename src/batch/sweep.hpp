// Takes a range of bodies through a calculation that needs no memory between them.
//
// Lanes do only the ordinary case. A group with anything else in it (a bad number, a huge or tiny
// one) and the remainder of the range go to the single call, whose status and message they get.
#pragma once

#include "batch/arguments.hpp"
#include "batch/arrays.hpp"
#include "numeric/lanes_dispatch.hpp"

#include <algorithm>

namespace math_engine::batch {

/// A Job has `Status alone(At)`, and `for_lanes<L>()`, which gives a function from At to whether it
/// took the group; it may decline until it overwrites an input. That function holds copies of all
/// that it needs, which no store to an array can be suspected of changing. Returns how many bodies
/// failed.
template <class Job>
std::size_t sweep(const Job& job, bool suits_lanes, std::uint32_t flags, std::size_t first,
                  std::size_t count, Status* statuses) {
    const std::size_t end = first + count;
    std::size_t failed = 0;
    for (std::size_t next = first; next != end;) {
        std::size_t alone_until = end;
        if (suits_lanes) {
            on_lanes(baseline_only(flags), [&]<class L>() {
                const auto take_group = job.template for_lanes<L>();
                Status* const out = statuses;
                const std::size_t last = end;
                std::size_t i = next;
                for (; i + L::width <= last && take_group(At{i}); i += L::width) {
                    for (std::size_t lane = 0; lane < L::width; ++lane) {
                        out[i + lane] = ok;
                    }
                }
                next = i;
                alone_until = std::min(i + L::width, last);
            });
        }
        for (; next != alone_until; ++next) {
            statuses[next] = job.alone(At{next});
            failed += statuses[next] != ok ? 1 : 0;
        }
    }
    return failed;
}

/// The test of numeric/window.hpp, for every lane of the scalars and vectors that it is shown.
template <int Window, class L>
class WindowTest {
  public:
    template <class... Numbers>
    static bool passes(const Numbers&... numbers) {
        WindowTest test;
        (for_each_part([&](const L& x) { test.add(x); }, numbers), ...);
        return all(L(typename L::Doubles(test.offsets_ & beyond)) == 0.0);
    }

  private:
    static constexpr std::uint64_t lowest = bits_of(power_of_two(-Window));
    static constexpr std::uint64_t beyond = std::uint64_t{0x800 - 2 * Window} << 52;

    void add(const L& x) { offsets_ |= ~(x == 0.0).bits & (typename L::Bits(x.doubles) - lowest); }

    typename L::Bits offsets_{};
};

} // namespace math_engine::batch
