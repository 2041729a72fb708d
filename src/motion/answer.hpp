// What a query's kernel returns, and the choice of the number type that it runs on.
//
// A kernel is a struct with an `Input<Number>` of nothing but numbers, a `window` for them
// (numeric/window.hpp), and a `run<T>(input)` written once for every precision T.
#pragma once

#include "core/checks.hpp"
#include "numeric/enclosure.hpp"
#include "numeric/fused.hpp"
#include "numeric/window.hpp"

namespace math_engine {

enum class Outcome : std::uint32_t { answered, no_direction, left_window, overflowed };

constexpr std::uint32_t flag_if(bool condition, std::uint32_t flag) {
    return condition ? flag : 0;
}

template <class W, std::size_t Count>
struct Answer {
    Outcome outcome = Outcome::answered;
    std::uint32_t flags = 0;
    std::array<W, Count> values{};
    W bound{}; ///< Covers every one of `values`.
    W aside{}; ///< The residual or score, which the bound does not cover.

    void cover(std::size_t slot, const Enclosure<W>& x) {
        values[slot] = x.value;
        bound = max(bound, x.radius);
    }

    void cover(std::size_t slot, const Vec3<Enclosure<W>>& v) {
        values[slot] = v.x.value;
        values[slot + 1] = v.y.value;
        values[slot + 2] = v.z.value;
        bound = max(bound, max(max(v.x.radius, v.y.radius), v.z.radius));
    }

    template <Tracked X>
    void cover(std::size_t slot, const X& x) {
        cover(slot, enclose(x));
    }

    template <Tracked X>
    void cover(std::size_t slot, const Vec3<X>& v) {
        cover(slot, Vec3{enclose(v.x), enclose(v.y), enclose(v.z)});
    }

    [[nodiscard]] Vec3<W> vector(std::size_t slot) const {
        return {values[slot], values[slot + 1], values[slot + 2]};
    }
};

template <Binary64 W, std::size_t Count>
inline Answer<double, Count> in_doubles(const Answer<W, Count>& answer) {
    return {answer.outcome, answer.flags, in_doubles(answer.values),
            static_cast<double>(answer.bound), static_cast<double>(answer.aside)};
}

template <std::size_t Count>
Answer<double, Count> narrow(const Answer<Wide, Count>& wide) {
    Answer<double, Count> answer{wide.outcome, wide.flags};
    answer.bound = narrow_radius(wide.bound);
    answer.aside = narrow(wide.aside);
    bool finite = all_finite(answer.bound, answer.aside);
    for (std::size_t i = 0; i < Count; ++i) {
        answer.values[i] = narrow(wide.values[i]);
        finite = finite && all_finite(answer.values[i]);
    }
    if (!finite) {
        answer.outcome = Outcome::overflowed;
    }
    return answer;
}

template <class Kernel>
using InputOf = typename Kernel::template Input<double>;

template <class Kernel>
[[gnu::cold, gnu::noinline]] auto evaluate_wide(const InputOf<Kernel>& input, bool doubled) {
    if (doubled) {
        return narrow(Kernel::template run<DoubleWord<Wide>>(input));
    }
    return narrow(Kernel::template run<Wide>(input));
}

/// FULL, and whatever plain doubles cannot hold.
template <class Kernel, class Read, class Commit>
[[gnu::noinline]] Status evaluate_slowly(bool doubled, Read read, Commit commit) {
    return on_fastest_word([&]<class W>() {
        if (const InputOf<Kernel> input = read(); doubled && in_window<Kernel::window>(input)) {
            const auto answer = Kernel::template run<DoubleWord<W>>(input);
            if (answer.outcome != Outcome::left_window) [[likely]] {
                return commit(in_doubles(answer));
            }
        }
        return commit(evaluate_wide<Kernel>(read(), doubled));
    });
}

/// Runs a kernel on the finite inputs that `read()` gives, and returns `commit(answer)`. Passing
/// and returning those structs instead would put them in memory, to be shared with the slow path,
/// and reading them back stalls for as long as the query itself takes.
///
/// GAME_FAST shares PC_PRECISION's arithmetic: tracking the error costs too little for a looser
/// bound to be worth a second path.
template <class Kernel, class Read, class Commit>
inline Status evaluate(std::uint32_t mode, Read read, Commit commit) {
    const bool doubled = mode == MATH_ENGINE_MODE_FULL;
    if (!doubled && in_window<Kernel::window>(read())) [[likely]] {
        const auto answer = Kernel::template run<double>(read());
        if (answer.outcome != Outcome::left_window) [[likely]] {
            return commit(answer);
        }
    }
    return evaluate_slowly<Kernel>(doubled, read, commit);
}

} // namespace math_engine
