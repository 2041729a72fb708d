// Eight lanes on every processor, in as many registers as that takes. Each holds one member of an
// ensemble. An interpreted operation then has enough work to pay for its decoding, and a chain of
// dependent operations has another beside it.
#pragma once

#include "numeric/choose.hpp"
#include "numeric/lanes_dispatch.hpp"

#include <utility>

namespace math_engine {

inline constexpr std::size_t gang_width = 8;

/// Some of a gang's lanes: bit i is lane i.
using LaneSet = unsigned;
inline constexpr LaneSet every_lane = (1U << gang_width) - 1;

constexpr LaneSet only(std::size_t lane) {
    return 1U << lane;
}

template <class Visit>
inline void for_each_lane(LaneSet lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(lanes)));
    }
}

/// std::popcount would import a function from the compiler's run-time library.
inline std::size_t count_of(LaneSet lanes) {
    std::size_t count = 0;
    for (std::size_t lane = 0; lane < gang_width; ++lane) {
        count += lanes >> lane & 1;
    }
    return count;
}

/// Those of `lanes` for which `holds(lane)`.
template <class Holds>
inline LaneSet lanes_where(LaneSet lanes, const Holds& holds) {
    LaneSet found = 0;
    for_each_lane(lanes, [&](std::size_t lane) { found |= holds(lane) ? only(lane) : 0; });
    return found;
}

/// From `part(index)` for each register. It is unrolled, so that the parts stay in registers.
template <class Whole, class Part>
[[gnu::always_inline]] inline Whole from_parts(const Part& part) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return Whole(std::in_place, part(Index)...);
    }
    (std::make_index_sequence<Whole::part_count>{});
}

template <class L>
struct GangMask {
    using Part = typename L::Condition;
    static constexpr std::size_t part_count = gang_width / L::width;

    Part parts[part_count];

    template <class... Parts>
    explicit GangMask(std::in_place_t, const Parts&... each) : parts{each...} {}

    static GangMask of(LaneSet lanes) {
        return from_parts<GangMask>([&](std::size_t p) {
            typename L::Bits bits{};
            for (std::size_t j = 0; j < L::width; ++j) {
                bits[j] = 0 - std::uint64_t{lanes >> (p * L::width + j) & 1};
            }
            return Part(bits);
        });
    }

    [[nodiscard]] LaneSet lanes() const {
        LaneSet set = 0;
        for (std::size_t p = 0; p < part_count; ++p) {
            set |= parts[p].as_integer() << (p * L::width);
        }
        return set;
    }

    friend GangMask operator!(const GangMask& a) {
        return from_parts<GangMask>([&](std::size_t p) { return !a.parts[p]; });
    }
    friend GangMask operator&&(const GangMask& a, const GangMask& b) {
        return from_parts<GangMask>([&](std::size_t p) { return a.parts[p] && b.parts[p]; });
    }
    friend GangMask operator||(const GangMask& a, const GangMask& b) { return !(!a && !b); }
    friend bool any(const GangMask& a) { return a.lanes() != 0; }
    friend bool all(const GangMask& a) { return a.lanes() == every_lane; }
};

template <class L>
struct Gang {
    using Condition = GangMask<L>;
    static constexpr std::size_t width = gang_width;
    static constexpr std::size_t part_count = width / L::width;

    L parts[part_count];

    Gang() = default;
    Gang(double everywhere) : Gang(from_parts<Gang>([&](std::size_t) { return L(everywhere); })) {}

    template <class... Parts>
    explicit Gang(std::in_place_t, const Parts&... each) : parts{each...} {}

    static Gang load(const double* from) {
        return from_parts<Gang>([&](std::size_t p) { return L::load(from + p * L::width); });
    }

    void store(double* to) const {
        for (std::size_t p = 0; p < part_count; ++p) {
            parts[p].store(to + p * L::width);
        }
    }

    /// Leaves the other lanes of `to` as they were.
    void store(double* to, const Condition& where) const {
        select(where, *this, load(to)).store(to);
    }

    /// An array of gangs, in memory that holds `width` doubles for each.
    static Gang* array(double* memory) { return reinterpret_cast<Gang*>(memory); }
    static const Gang* array(const double* memory) { return reinterpret_cast<const Gang*>(memory); }

    friend Gang operator-(const Gang& a) {
        return from_parts<Gang>([&](std::size_t p) { return -a.parts[p]; });
    }
    friend Gang operator+(const Gang& a, const Gang& b) {
        return from_parts<Gang>([&](std::size_t p) { return a.parts[p] + b.parts[p]; });
    }
    friend Gang operator-(const Gang& a, const Gang& b) {
        return from_parts<Gang>([&](std::size_t p) { return a.parts[p] - b.parts[p]; });
    }
    friend Gang operator*(const Gang& a, const Gang& b) {
        return from_parts<Gang>([&](std::size_t p) { return a.parts[p] * b.parts[p]; });
    }
    friend Gang operator/(const Gang& a, const Gang& b) {
        return from_parts<Gang>([&](std::size_t p) { return a.parts[p] / b.parts[p]; });
    }

    friend Condition operator==(const Gang& a, const Gang& b) {
        return from_parts<Condition>([&](std::size_t p) { return a.parts[p] == b.parts[p]; });
    }
    friend Condition operator<(const Gang& a, const Gang& b) {
        return from_parts<Condition>([&](std::size_t p) { return a.parts[p] < b.parts[p]; });
    }
    friend Condition operator<=(const Gang& a, const Gang& b) {
        return from_parts<Condition>([&](std::size_t p) { return a.parts[p] <= b.parts[p]; });
    }
    friend Condition operator>(const Gang& a, const Gang& b) { return b < a; }
    friend Condition operator>=(const Gang& a, const Gang& b) { return b <= a; }

    friend Gang abs(const Gang& a) {
        return from_parts<Gang>([&](std::size_t p) { return abs(a.parts[p]); });
    }
    friend Gang sqrt(const Gang& a) {
        return from_parts<Gang>([&](std::size_t p) { return sqrt(a.parts[p]); });
    }
    friend Gang max(const Gang& a, const Gang& b) {
        return from_parts<Gang>([&](std::size_t p) { return max(a.parts[p], b.parts[p]); });
    }
    friend Gang min(const Gang& a, const Gang& b) { return select(a < b, a, b); }
    friend Gang select(const Condition& where, const Gang& a, const Gang& b) {
        return from_parts<Gang>(
            [&](std::size_t p) { return select(where.parts[p], a.parts[p], b.parts[p]); });
    }

    /// As numeric/choose.hpp.
    template <class Function>
    friend Gang lane_by_lane(const Function& function, const Gang& a, const Gang& b) {
        double first[width];
        double second[width];
        a.store(first);
        b.store(second);
        for (std::size_t lane = 0; lane < width; ++lane) {
            first[lane] = function(first[lane], second[lane]);
        }
        return load(first);
    }
};

/// Calls `work<G>()` for some Gang G. AVX-512 gained nothing here: loads and stores set the pace.
template <class Work>
inline auto on_gangs(bool baseline_only, const Work& work) {
    return on_lanes(baseline_only, [&]<class L>() { return work.template operator()<Gang<L>>(); });
}

} // namespace math_engine
